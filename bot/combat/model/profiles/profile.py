"""What a character is and carries. A sheet saves this, and a combatant takes it into a fight."""

from typing import Annotated, Literal

from bot.combat import dice, limits
from bot.combat.fields import BONUS_BOUNDS, Stat, stats_of
from bot.combat.model.profiles.powers import Power, Resource, resource_key
from bot.combat.model.profiles.skills import Skill
from bot.combat.names import clean_name, fold_name, same_name
from bot.combat.notation.amounts import validate_regeneration
from bot.combat.notation.creatures import validate_creature
from bot.combat.notation.distances import validate_range
from bot.combat.notation.grants import grants_stat
from bot.combat.notation.lists import (
    edit_resistances,
    edit_saves,
    merge_resistances,
    merge_saves,
    validate_resistances,
    validate_saves,
)
from bot.combat.record import Record, replace

ReactSetting = Literal["ask", "free", "always", "never"]
Speed = Literal["slow", "normal", "fast"]
Scale = Literal["tiny", "human", "car", "jet", "space", "ultra"]
PoolName = Literal["hp", "sdc", "mdc"]
POOLS: tuple[PoolName, ...] = ("hp", "sdc", "mdc")


class Pool(Record, frozen=True):
    """Hit points, S.D.C. or M.D.C. While `dice` is set, the maximum is still to be rolled."""

    maximum: int = 0
    wounds: int = 0
    dice: str | None = None

    @property
    def left(self) -> int:
        return self.maximum - self.wounds


class Location(Record, frozen=True):
    """A body part with its own damage points, such as the head or arm of a suit of armor or a robot."""

    name: str
    maximum: int
    points: int
    penalty: int = 0  # subtracted from the strike of a called shot at this location


class Layer(Record, frozen=True):
    """One piece of worn armor."""

    name: str
    maximum: int
    points: int
    ar: int | None = None
    mega: bool = False
    locations: tuple[Location, ...] = ()
    ruined: bool = False  # destroyed under rules that allow no repair
    power: str | None = None  # the power that made it; the layer ends with that power's effect
    grants: Annotated[str, grants_stat("Modifiers while it is worn and has points")] = ""


# fmt: off
class Weapon(Record, frozen=True):
    """A named attack with its damage, as a dice expression."""

    name: str
    damage: Annotated[str, Stat(
        "damage", "damage", "Like 2D6+3 or 1D4x10 MD. A new weapon needs it", shown="",
        validate=lambda text: str(dice.parse_damage(text)),
    )]
    ranged: Annotated[bool, Stat(
        "kind", "ranged", "It is ranged (default: if it has ammunition or a long range, or is a missile)",
        shown="ranged", example="It is shot or thrown",
    )] = False
    missile: Annotated[bool, Stat(
        "kind", "missiles", "It fires volleys, with this damage for each missile", shown="missile",
        example="Volleys, with this damage for each", rare=True, palladium_only=True,
    )] = False
    paired: Annotated[bool, Stat(
        "kind", "paired", "One in each hand, for twin strikes and for parrying and striking at once",
        shown="paired", example="One in each hand, for twin strikes", rare=True, palladium_only=True,
    )] = False
    blunt: Annotated[bool, Stat(
        "kind", "blunt", "Its target can roll with the hit", shown="blunt",
        example="Its hits can be rolled with", palladium_only=True,
    )] = False
    bonus: Annotated[int, Stat(
        "bonus", "{strike_bonus}", "Its own bonus to strike, -100 to 100", BONUS_BOUNDS,
    )] = 0
    ammo: Annotated[int | None, Stat(
        "firing", "ammo", "The ammunition that it holds when full", (1, limits.AMMO), rare=True,
    )] = None
    spares: Annotated[int | None, Stat(
        "firing", "spares", "How many times it can be reloaded (default: no limit)", (0, limits.AMMO),
        shown="", rare=True,
    )] = None
    feeds_from: Annotated[str | None, Stat(
        "firing", "feeds from", "Makes it a fire mode, such as a burst, that shares this weapon's ammunition",
        shown="mode of {value}", rare=True,
    )] = None
    uses: Annotated[int, Stat(
        "firing", "uses", "How much of its ammunition each attack uses (default: 1)", rare=True,
    )] = 1
    actions: Annotated[int, Stat(
        "firing", "actions", "What an attack with it costs, 1 to 30", (1, limits.ACTIONS),
        shown="{value} actions", rare=True,
    )] = 1
    range: Annotated[str, Stat(
        "aim", "range", "Its range or reach, like 80/320 ft, 30 m or 10 ft", rare=True,
        validate=validate_range,
    )] = ""
    grants: Annotated[str, grants_stat("Modifiers while it is in hand")] = ""
    on_hit: Annotated[str, Stat(
        "aim", "on a hit", "One of its bearer's powers, used on whoever it hits", shown="on a hit: {value}",
        rare=True, validate=clean_name,
    )] = ""
    per_round: Annotated[int | None, Stat(
        "firing", "per round", "How often it can attack in a round, 1 to 30, or 0 for no limit",
        (1, limits.ACTIONS), shown="{value} a round", zero_clears=True, rare=True,
    )] = None
    # These two come only from imports.
    only: str = ""  # whom it can attack, like `prone`
    hurt_damage: str = ""  # replaces its damage while its bearer is badly hurt, as for a swarm
    fired: int = 0
    spares_used: int = 0
    loose: int = 0  # ammunition in reserve that is left over from partly used spares
    dropped: bool = False  # only in a fight
    power: str | None = None  # the power that made it; the weapon ends with that power's effect


class Mode(Record, frozen=True):
    """One form of a transforming suit or vehicle, such as Jet. Its speed and scale replace the suit's."""

    name: str
    grants: Annotated[str, grants_stat("Modifiers while it is in force")] = ""
    speed: Annotated[Speed | None, Stat(
        "trait", "speed", "How far an action takes it on a map (default: as the suit)", shown="{value} speed",
    )] = None
    scale: Annotated[Scale | None, Stat(
        "trait", "scale", "The scale it moves at on a map (default: as the suit)", shown="{value} scale",
    )] = None


class Note(Record, frozen=True):
    """Something that a creature can do and the bot doesn't automate, kept for its GM or player to read."""

    name: str  # of the trait, or of the weapon or power that the note belongs to
    text: str


class SuitChoice(Record, frozen=True):
    """The power armor or vehicle that a character joins fights in, named from its owner's other sheets."""

    name: str
    stands_in: bool = False  # its bonuses and actions replace the pilot's, instead of adding


class Profile(Record, frozen=True):
    """A character's numbers, wounds and gear. A sheet saves everything except what `lasting` removes.

    Annotating a field with a `Stat` gives it a slash option, a line on sheets and a spreadsheet column.
    """

    actions: Annotated[int | None, Stat(
        "round", "actions", "Actions (attacks per melee) a round, 0 to 30", (0, limits.ACTIONS), public=True,
        synonyms="actions, attacks, apm, attacks per melee, attacks per melee round, attacks per round, "
        "attacks melee, actions per melee, actions per round, number of attacks, no of attacks, of attacks, "
        "num attacks, number of actions",
    )] = None  # None takes the rule set's number
    init_bonus: Annotated[int, Stat(
        "bonus", "initiative bonus", "Bonus to initiative", BONUS_BOUNDS, shown="initiative {value}",
        synonyms="initiative, init, ini",
    )] = 0
    strike: Annotated[int, Stat(
        "bonus", "{strike_bonus}", "Bonus to strike up close", BONUS_BOUNDS,
        synonyms="strike, to strike, melee strike, to hit, hit bonus, attack bonus, attack mod, atk bonus",
    )] = 0
    ranged_strike: Annotated[int, Stat(
        "bonus", "ranged strike", "Bonus to strike at range", BONUS_BOUNDS, palladium_only=True,
        synonyms="ranged strike, strike ranged, ranged bonus, shoot",
    )] = 0
    parry: Annotated[int, Stat(
        "bonus", "parry", "Bonus to parry", BONUS_BOUNDS, palladium_only=True, synonyms="parry, to parry",
    )] = 0
    dodge: Annotated[int, Stat(
        "bonus", "{dodge_bonus}", "Bonus to dodge, or to defend in d20", BONUS_BOUNDS,
        synonyms="dodge, to dodge, defence, defense",
    )] = 0
    auto_dodge: Annotated[int | None, Stat(
        "bonus", "auto-dodge", "Gives a dodge that costs no action, with this bonus, -100 to 100",
        BONUS_BOUNDS, rare=True, palladium_only=True, synonyms="auto dodge, automatic dodge",
    )] = None
    roll_with: Annotated[int, Stat(
        "bonus", "roll with it", "Bonus to roll with a blunt hit, -100 to 100", BONUS_BOUNDS, rare=True,
        palladium_only=True, synonyms="roll, roll with, roll with impact, roll with punch, roll with it",
    )] = 0
    entangle: Annotated[int | None, Stat(
        "bonus", "entangle", "Lets it entangle a melee attacker, with this bonus, -100 to 100",
        BONUS_BOUNDS, rare=True, palladium_only=True, synonyms="entangle, to entangle",
    )] = None
    natural_ar: Annotated[int | None, Stat(
        "trait", "natural {rating}", "Natural A.R., 1 to 100, or 0 for none", (1, limits.BONUS),
        zero_clears=True,
        synonyms="natural ar, nat ar, natural ac, natural armor, natural armour, natural armor rating",
    )] = None
    pe: Annotated[int | None, Stat(
        "trait", "P.E.", "P.E.: how far below 0 hit points it survives", (0, 1_000), palladium_only=True,
        synonyms="pe, physical endurance",
    )] = None
    critical: Annotated[int, Stat(
        "trait", "critical on", "The lowest natural roll that is a critical, 2 to 20", (2, 20),
        shown="critical on {value}+", rare=True, synonyms="critical, crit, critical strike, crit range",
    )] = 20
    knockout: Annotated[int, Stat(
        "trait", "knockout on", "The lowest natural roll with which a knockout attack stuns, 2 to 20",
        (2, 20), shown="knockout on {value}+", rare=True, palladium_only=True, synonyms="knockout, ko",
    )] = 20
    trained: Annotated[bool, Stat(
        "trait", "trained", "Has combat training, so parries are free",
        shown="untrained (a parry costs an action)", palladium_only=True, synonyms="trained",
    )] = True
    react: Annotated[ReactSetting, Stat(
        "trait", "react", "When attacked: ask, defend if free, always defend, or never",
        shown={"free": "defends by itself when it is free", "always": "always defends by itself",
               "never": "never defends"},
        synonyms="react, reaction",
    )] = "ask"
    hp: Pool | None = None
    sdc: Pool | None = None
    mdc: Pool | None = None
    tally: int = 0  # damage to a body with neither hit points nor M.D.C.
    locations: tuple[Location, ...] = ()  # of an M.D.C. body
    armor: tuple[Layer, ...] = ()  # outermost first
    weapons: tuple[Weapon, ...] = ()  # the default first
    speed: Annotated[Speed, Stat(
        "trait", "speed", "How far an action takes it on a map", shown="{value} mover", rare=True,
        public=True, from_suit=True,
    )] = "normal"
    scale: Annotated[Scale, Stat(
        "trait", "scale", "The scale it moves at on a map", shown="{value} scale", rare=True, public=True,
        from_suit=True,
    )] = "human"
    ignores_terrain: Annotated[bool, Stat(
        "trait", "ignores terrain", "Difficult terrain doesn't slow it", shown="ignores terrain", rare=True,
        public=True, from_suit=True,
    )] = False
    saves: Annotated[str, Stat(
        "trait", "saves", "Like magic +3, psionics +2 needs 12. Remove one with poison none",
        rare=True, validate=validate_saves, edit=edit_saves, merge=merge_saves,
    )] = ""
    horror: Annotated[int | None, Stat(
        "trait", "Horror Factor", "Opponents save against this on first sight, 1 to 100, or 0 for none",
        (1, limits.BONUS), rare=True, zero_clears=True, synonyms="horror factor, horror, hf",
    )] = None
    resist: Annotated[str, Stat(
        "trait", "resists", "Like fire immune, slashing half unless magic. Remove one with fire none",
        rare=True, validate=validate_resistances, edit=edit_resistances, merge=merge_resistances,
        from_suit=True,
    )] = ""
    regenerate: Annotated[str, Stat(
        "trait", "regenerates", "What it heals each round, like 1D6 or 10 unless fire, or 2D6 an hour",
        shown="regenerates {value} a round", rare=True, validate=validate_regeneration,
    )] = ""
    grants: Annotated[str, grants_stat("Modifiers that always apply", trait=True)] = ""
    level: Annotated[int, Stat(
        "trait", "level", "Its level, for powers that grow per level, 1 to 30", (1, limits.LEVEL), rare=True,
    )] = 1
    dc: Annotated[int | None, Stat(
        "trait", "{dc}", "The number that saves against its powers need (Spell Strength), or 0 for none",
        (1, limits.BONUS), rare=True, zero_clears=True, synonyms="spell save dc, save dc, spell strength",
    )] = None
    creature: Annotated[str, Stat(
        "trait", "creature", "Its size and kind, like large undead (default: medium humanoid)", rare=True,
        shown="{value}", validate=validate_creature, from_suit=True,
    )] = ""
    # The sets of attacks to choose between in a round, where `per_round` alone can't say them.
    multiattack: tuple[tuple[str, ...], ...] = ()
    strike_at_range: bool = False  # as for a D&D creature, `strike` counts at range even in Palladium
    notes: tuple[Note, ...] = ()
    skills: tuple[Skill, ...] = ()
    resources: tuple[Resource, ...] = ()
    powers: tuple[Power, ...] = ()
    slain: bool = False  # by failed death saves, or by massive damage
    temp_hp: int = 0  # only in a fight, like armor from a power
    modes: tuple[Mode, ...] = ()
    mode: str | None = None  # the name of the current mode; None means the first
    in_suit: SuitChoice | None = None

    @property
    def life(self) -> Pool | None:
        """The M.D.C. or hit points whose loss defeats the character, or None if health isn't tracked."""
        return self.mdc or self.hp

    @property
    def pools(self) -> dict[PoolName, Pool]:
        """The kinds of health that the character has, by name, in the order `hp`, `sdc`, `mdc`."""
        return {name: pool for name in POOLS if (pool := getattr(self, name))}

    @property
    def spent(self) -> bool:
        """Whether the character's hit points or M.D.C. are at 0 or below."""
        return self.life is not None and self.life.dice is None and self.life.left <= 0

    @property
    def dead(self) -> bool:
        """Whether it was slain, or its health is further below 0 than its P.E. (endurance) allows."""
        if self.life is None or not self.spent:
            return False
        return self.slain or (self.pe is not None and self.life.left < -self.pe)

    @property
    def lasting(self) -> "Profile":
        """The profile after a fight: no temporary hit points or conjured gear, and no weapon dropped."""
        armor = tuple(layer for layer in self.armor if layer.power is None)
        weapons = tuple(replace(weapon, dropped=False) for weapon in self.weapons if weapon.power is None)
        return replace(self, temp_hp=0, armor=armor, weapons=weapons)

    @property
    def mode_in_force(self) -> Mode | None:
        return next((x for x in self.modes if x.name == self.mode), self.modes[0]) if self.modes else None

    def resource(self, name: str) -> Resource | None:
        """Return the resource with this name, ignoring dots, spaces and letter case."""
        return next((x for x in self.resources if resource_key(x.name) == resource_key(name)), None)

    @property
    def castable(self) -> list[Power]:
        """The powers that are used by themselves, and not by a weapon when it hits."""
        on_hit = {fold_name(weapon.on_hit) for weapon in self.weapons if weapon.on_hit}
        return [power for power in self.powers if not (on_hit and fold_name(power.name) in on_hit)]

    def power(self, name: str) -> Power | None:
        return next((power for power in self.powers if same_name(power.name, name)), None)

    def can_pay_for(self, power: Power) -> bool:
        """Check whether the character has enough of the resource that the power costs."""
        resource = self.resource(power.resource) if power.cost else None
        return not power.cost or (resource is not None and resource.left >= power.cost)

    def with_pool(self, name: PoolName, pool: Pool | None) -> "Profile":
        """Return a copy with its hit points, S.D.C. or M.D.C. replaced, or removed if `pool` is None."""
        match name:
            case "hp":
                return replace(self, hp=pool)
            case "sdc":
                return replace(self, sdc=pool)
            case "mdc":
                return replace(self, mdc=pool)
# fmt: on


STATS = stats_of(Profile)
"""The table of stats, by the name of the field that holds each."""
