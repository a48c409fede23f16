"""What each family of games calls things."""

from dataclasses import dataclass

from bot.combat.model.combatant import Style
from bot.combat.model.health import Status
from bot.combat.model.profiles.profile import PoolName
from bot.combat.rulebook import D20, PALLADIUM, ProcedureName

STYLES: dict[Style, str] = {
    "normal": "attack",
    "power": "power attack",
    "aimed": "aimed shot",
    "called": "called shot",
    "aimed_called": "aimed called shot",
    "wild": "wild attack",
    "sneak": "sneak attack",
    "knockdown": "knockdown attack",
    "twin": "twin strike",
    "pull": "pulled punch",
    "disarm": "disarming strike",
    "knockout": "knockout blow",
    "death_blow": "death blow",
}


@dataclass(frozen=True)
class Words:
    """What one family of games calls things, such as `strike` or `attack` for the roll to hit."""

    hp: str
    rating: str  # of armor
    armor_points: str  # of armor that isn't M.D.C.
    strike: str  # the roll
    strike_bonus: str
    dodge_bonus: str
    dc: str  # the number that saves against a caster's powers need
    rounds_a_minute: int
    human_square: str  # the size of a square on a map at human scale
    palladium: bool  # whether S.D.C., M.D.C., parries and ranged bonuses mean anything

    def pool(self, name: PoolName) -> str:
        return {"hp": self.hp, "sdc": "S.D.C.", "mdc": "M.D.C."}[name]

    def status(self, status: Status) -> Status:
        """Return the status to show. Only Palladium has comas, so other games show a coma as `down`."""
        return "down" if status == "coma" and not self.palladium else status


_WORDS: dict[ProcedureName, Words] = {
    "palladium": Words(
        "H.P.",
        "A.R.",
        "S.D.C.",
        "strike",
        "strike",
        "dodge",
        "Spell Strength",
        PALLADIUM.rounds_a_minute,
        "2 m",
        palladium=True,
    ),
    "d20": Words(
        "hit points",
        "AC",
        "armor points",
        "attack roll",
        "attack",
        "defence",
        "save DC",
        D20.rounds_a_minute,
        "5 ft",
        palladium=False,
    ),
}
# For a sheet outside any fight, which could be taken into either kind of game.
NEUTRAL = Words(
    "hit points",
    "armor rating",
    "points",
    "attack roll",
    "strike",
    "dodge",
    "save DC",
    PALLADIUM.rounds_a_minute,
    "2 m",
    palladium=True,
)


def words_for(procedure: ProcedureName) -> Words:
    return _WORDS[procedure]
