"""Rule sets as data. Nothing outside this file asks which rule set it is."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from bot.combat import limits
from bot.combat.dice import Unit
from bot.combat.record import Record, replace, with_values
from bot.combat.refusal import Refusal

RuleSetName = Literal["chart", "classic", "pool", "d20"]
OrderName = Literal["chart", "phases", "pool"]
ProcedureName = Literal["palladium", "d20"]
Steps = Literal["nearest", "down", "favor_players"]
Losing = Literal["last", "behind", "skip"]
DodgeLasts = Literal["attack", "standing"]
EnteredRolls = Literal["everyone", "gm"]
Ties = Literal["rows", "bonus"]
CriticalDice = Literal["double", "reroll"]
EffectRounds = Literal["current", "bearer"]
Gunfire = Literal["off", "by_range", "flat"]
Setting = str | int | bool


class House(Record, frozen=True):
    """A fight's house rules. A value of None means that the rule set has no such rule."""

    steps: Steps | None = None
    lose_initiative: Losing | None = None
    duel: bool | None = None
    dodge_lasts: DodgeLasts | None = None
    borrow: bool | None = None
    ranged_hit: int | None = None
    last_point: bool | None = None
    unit: Unit | None = None
    criticals: bool = True
    free_move: bool = False
    reroll: bool = True
    pause: bool = True
    secret_enemies: bool = True
    entered_rolls: EnteredRolls = "everyone"
    ties: Ties = "rows"
    critical_dice: CriticalDice | None = None
    chart_in_turn: bool = True
    effect_rounds: EffectRounds | None = None
    death_saves: bool | None = None
    gunfire: Gunfire | None = None
    aimed_called: int | None = None
    remind_after: int = 0  # minutes; 0 is never
    act_after: int = 0

    @property
    def settings(self) -> dict[str, Setting]:
        """The rules that have a value, by name."""
        return {rule: value for rule, value in asdict(self).items() if value is not None}


# These rules change only between rounds, as turns were ordered and dodges paid for under the old rule.
BETWEEN_ROUNDS = frozenset({"steps", "duel", "dodge_lasts", "ties"})


class Game(Struct, frozen=True):
    """The differences between Palladium and d20, other than how an attack is resolved."""

    procedure: ProcedureName
    damage_capacity: bool  # it has S.D.C., M.D.C., suits, and wards that are layers of armor
    ranged_strike: bool  # a ranged attack has a bonus of its own
    free_parry: bool
    beats_armor_by: int  # how far above natural armor a strike has to be
    rounds_a_minute: int
    usual_saves: dict[str, int | None]  # each kind of save, with its usual number to reach, if any


PALLADIUM = Game(
    "palladium", damage_capacity=True, ranged_strike=True, free_parry=True, beats_armor_by=1,
    rounds_a_minute=4, usual_saves={"magic": 12, "psionics": 15, "poison": 14},
)  # fmt: skip
D20 = Game(
    "d20", damage_capacity=False, ranged_strike=False, free_parry=False, beats_armor_by=0,
    rounds_a_minute=10, usual_saves=dict.fromkeys(("str", "dex", "con", "int", "wis", "cha")),
)  # fmt: skip
GAMES = (PALLADIUM, D20)


class RuleSet(Struct, frozen=True):
    """A turn order, a game, and the house rules that a fight starts with."""

    title: str
    order: OrderName
    game: Game
    actions: int
    house: House

    @property
    def procedure(self) -> ProcedureName:
        return self.game.procedure


_HOUSE = House(
    dodge_lasts="attack",
    borrow=False,
    ranged_hit=5,
    last_point=True,
    unit="sdc",
    effect_rounds="bearer",
    gunfire="off",
    aimed_called=2,
)
DEFAULT: RuleSetName = "chart"
RULE_SETS: dict[RuleSetName, RuleSet] = {
    "chart": RuleSet(
        "Active chart",
        "chart",
        PALLADIUM,
        4,
        replace(_HOUSE, steps="nearest", lose_initiative="last", duel=False),
    ),
    "classic": RuleSet(
        "Classic phases", "phases", PALLADIUM, 4, replace(_HOUSE, dodge_lasts="standing", last_point=False)
    ),
    "pool": RuleSet("Action pool", "pool", PALLADIUM, 4, replace(_HOUSE, borrow=True, ranged_hit=8)),
    "d20": RuleSet(
        "Active d20",
        "pool",
        D20,
        2,
        House(
            criticals=False,
            free_move=True,
            reroll=False,
            pause=False,
            critical_dice="double",
            effect_rounds="bearer",
            death_saves=True,
        ),
    ),
}


def for_new_fight(rules: RuleSetName, stored: House) -> House:
    """Return the stored house rules, with the rule set's default for any rule that they leave out."""
    return with_values(RULE_SETS[rules].house, stored.settings)


def amend_house_rules(rules: RuleSetName, house: House, changes: dict[str, Setting]) -> House:
    """Return the house rules with these changes. Refuse a rule that the rule set doesn't have."""
    if foreign := [rule for rule in changes if rule not in RULE_SETS[rules].house.settings]:
        raise Refusal(
            f"{RULE_SETS[rules].title} has no {foreign[0]} rule. /rules show lists the ones it has."
        )
    house = with_values(house, changes)
    limits.within("ranged_hit", house.ranged_hit, 1, 30)
    limits.within("aimed_called", house.aimed_called, 2, 3)
    limits.within("remind_after", house.remind_after, 0, limits.TIMER_MINUTES)
    limits.within("act_after", house.act_after, 0, limits.TIMER_MINUTES)
    return house
