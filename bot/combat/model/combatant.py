"""One fighter in one encounter, with the records of its actions, effects, attacks and sheets."""

from collections import Counter
from typing import Annotated, Literal, NamedTuple

from msgspec import field

from bot.combat import limits
from bot.combat.dice import Rolled
from bot.combat.fields import Stat
from bot.combat.model.profiles import suits, versions
from bot.combat.model.profiles.conditions import Condition
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Layer, Mode, Profile, ReactSetting, Weapon
from bot.combat.names import find_same_name
from bot.combat.notation import creatures
from bot.combat.notation.amounts import read_each_round
from bot.combat.notation.grants import Advantage, grants_stat, read_grants, write_grants
from bot.combat.record import Record, replace
from bot.combat.rulebook import House

Side = Literal["player", "ally", "enemy"]
Style = Literal[
    "normal", "power", "aimed", "called", "aimed_called", "wild", "sneak", "knockdown",
    "twin", "pull", "disarm", "knockout", "death_blow",
]  # fmt: skip
Out = Literal["fled", "surrendered"]
Range = Literal["point_blank", "close", "far"]
# What to do if an attack's or a power's target is out of reach. Only the GM may go on `anyway`.
IfFar = Literal["refuse", "close_in", "anyway"]
Square = tuple[int, int]  # column and row, from 0 at the top left

REMAINDER = 0  # the chart's column r
AFTER_REMAINDER = -1
DEATH_SAVES = 3
SIDE_RANK = {"player": 0, "ally": 1, "enemy": 2}


class Slot(Record, frozen=True):
    """One of a combatant's actions this round. `at` is its initiative count or phase, or 0 if it has none."""

    id: int
    at: int = 0
    lap: int = 0  # which time round the table it comes, within column r or after it
    state: Literal["left", "spent", "erased", "lost"] = "left"
    passed: bool = False  # its turn was skipped, so if unspent it is kept for a reaction


class RepeatedSave(Record, frozen=True):
    """The save that an effect's bearer repeats at the end of each round, until it succeeds."""

    kind: str
    against: int
    about: tuple[str, ...] = ()  # what the power was, like `magic`, for modifiers such as `saves vs magic`
    immunity: str = ""  # what a success adds to the bearer's `immune_to`


# fmt: off
class Effect(Record, frozen=True):
    """Something temporary that affects a combatant, such as a spell's bonus or a condition."""

    name: str
    rounds: Annotated[int | None, Stat(
        "round", "rounds", "How many rounds it lasts, 1 to 10,000 (default: until removed)",
        (1, limits.EFFECT_ROUNDS), shown="",
    )] = None
    grants: Annotated[str, grants_stat("Modifiers while it lasts")] = ""
    condition: Annotated[Condition | None, Stat(
        "condition", "condition", "A condition that the bot enforces", shown="",
    )] = None
    each_round: Annotated[str, Stat(
        "numbers", "each round", "At the end of each round, like 2, 2D6 fire or heal 1D6",
        shown="{value} each round", typed="{value} each round", example="1D6 fire", rare=True,
        synonyms="every round, per round, each melee, every melee, per melee",
        validate=lambda text: str(read_each_round(text)),
    )] = ""
    starts_next: bool = False  # it applies at once, but the current round doesn't count against `rounds`
    ward: bool = False  # it came with armor or a weapon, so it ends with the fight at the latest
    holder: int | None = None  # the id of the combatant who has entangled or grappled the bearer
    escape: int = 0  # the roll that the bearer needs to break free
    held_with: str = ""  # the holder's weapon whose hit began the grapple
    kept_up_by: int | None = None  # the id of the caster who is concentrating on it
    repeat: RepeatedSave | None = None
    same_as: str = ""  # the power's name, if another holder's or caster's effect already goes by it
    magic: bool = False  # the damage that it deals each round is magic

    @property
    def as_seen_on_an_enemy(self) -> "Effect":
        """The effect without the modifiers that help its bearer, which players learn of only in play."""
        return replace(self, grants=write_grants(x for x in read_grants(self.grants) if x.hinders))

    @property
    def is_only_a_condition(self) -> bool:
        """Whether the effect has a condition, and would do nothing without it."""
        return self.condition is not None and not (self.grants or self.each_round or self.ward)
# fmt: on


class DeathSaves(Record, frozen=True):
    """The death saves of a combatant at 0 hit points. They end at three successes or three failures."""

    successes: int = 0
    failures: int = 0
    round: int = 0  # the last round in which a death save was called for

    @property
    def stable(self) -> bool:
        return self.successes >= DEATH_SAVES


class RollOptions(Record, frozen=True):
    """A user's options for a d20 roll: a bonus, advantage, or the result of a die that they rolled."""

    bonus: int = 0
    advantage: Advantage | None = None
    entered: int | None = None


class D20Roll(Record, frozen=True):
    """A d20 with its bonuses."""

    natural: int
    bonuses: tuple[tuple[str, int], ...] = ()
    dropped: int | None = None  # the other die, with advantage or disadvantage
    entered: bool = False
    causes: tuple[tuple[str, Advantage], ...] = ()  # the names of what gave it advantage or disadvantage

    @property
    def total(self) -> int:
        total = self.natural
        for _, value in self.bonuses:  # three times as fast as sum(), and every attack asks many times
            total += value
        return total


class AttackPlan(Record, frozen=True, tag=True):
    """The choices that make up an attack, before it is rolled."""

    targets: tuple[int, ...]
    weapon: Weapon
    style: Style = "normal"
    location: str | None = None
    roll_options: RollOptions = RollOptions()
    cost: int = 1
    frozen: tuple[int, ...] = ()  # the targets who are too horrified by the attacker to react
    range: Range | None = None  # if the attacker gave one
    volley: int = 0  # the number of missiles; 0 for any other attack
    blast: tuple[int, ...] = ()
    against: int | None = None  # for a power with no strike, the number that a dodge must reach

    @property
    def shots(self) -> int:
        """How many times the attack uses the weapon: once per missile, paired weapon or target."""
        return self.volley or (2 if self.style == "twin" else len(self.targets))

    @property
    def rolls_damage_once(self) -> bool:
        """Whether all targets share one damage roll. Missiles and paired weapons each roll their own."""
        return self.volley <= 1 and self.style != "twin"

    @property
    def hits_each(self) -> int:
        """How many missiles or blades come at each target."""
        return max(1, self.shots // len(self.targets))


class PendingCast(Record, frozen=True, tag=True):
    """A spell or other power in mid-use: being prepared over several turns, or awaiting a strike or save."""

    power: Power
    targets: tuple[int, ...]
    caster: int | None = None  # None for a save that the GM has called
    roll_options: RollOptions = RollOptions()
    cost: int = 1  # in actions
    gate: int = 0  # the index in `power.gates` of the gate that is being rolled
    through: tuple[int, ...] = ()  # the targets that have passed this gate, and wait for the next
    # For a save that comes after the first gate: each target's number, fixed at the casting.
    needs: dict[int, int] = field(default_factory=dict)
    after_hit: Weapon | None = None  # the weapon whose hit set the power off, in place of a strike of its own
    aim: Square | None = None  # where on the map its area is aimed

    @property
    def immunity(self) -> str:
        """What names this caster's power among those that a target has become immune to, if it can be one."""
        return f"{self.caster}:{self.power.name}" if self.power.immune_after else ""


Plan = AttackPlan | PendingCast
"""An attack or a power that a combatant pays actions for."""


class WindUp(Record, frozen=True):
    """An attack or a power that is prepared over several turns, and goes off on the last."""

    id: int
    plan: Plan
    owed: int  # the actions still to pay; paying the last one sets the plan off

    @property
    def power(self) -> Power | None:
        return self.plan.power if isinstance(self.plan, PendingCast) else None


class StandingDodge(Record, frozen=True):
    """A dodge that costs one action but stays in force, also stopping later attacks that its roll beats."""

    roll: D20Roll
    slot: int | None = None  # the dodge lasts until this slot comes up; None if its action was borrowed


class SheetLink(Record, frozen=True):
    """Identifies the saved character sheet that a combatant came from and will be saved back to."""

    id: int
    owner: int  # the seat of the sheet's owner


class OwnVersion(Record, frozen=True):
    """A character's stats without the edits that last for this fight only, such as a GM's change to them."""

    profile: Profile  # what the sheet would have been saved as at the latest fight-only change
    in_play: Profile  # the profile in play just after that change; later wear is counted from it


class EarlierHit(Record, frozen=True):
    """Damage or healing that a placeholder combatant took before its player brought their character sheet."""

    points: int  # what the blank combatant's body lost, in S.D.C.; healing is negative
    rolled: Rolled  # the amount of each type, after every factor
    strike: int | None = None


class HeldSheet(NamedTuple):
    """A saved character sheet that a fight is using, with the character's current stats in that fight."""

    link: SheetLink
    in_play: Profile
    own: OwnVersion | None

    @property
    def profile_to_save(self) -> Profile:
        """The profile that would be saved to the sheet if it left the fight now."""
        return without_fight_only_changes(self.in_play, self.own)

    @property
    def has_fight_only_changes(self) -> bool:
        """Whether the character has edits that last for this fight only, and won't be saved to the sheet."""
        return self.own is not None and versions.differ_in_more_than_wear(self.own.profile, self.in_play)


def without_fight_only_changes(in_play: Profile, own: OwnVersion | None) -> Profile:
    """Return the stats to save: with all damage and spent supplies, but no edits made for this fight only."""
    return versions.with_wear_since(own.profile, own.in_play, in_play) if own else in_play


class Suit(Record, frozen=True):
    """Power armor, a mecha or a vehicle, with numbers and damage of its own."""

    name: str
    profile: Profile
    sheet: SheetLink | None = None  # None for a copy of a template
    stands_in: bool = False  # its bonuses and actions replace the pilot's, instead of adding
    pilots_weapons: tuple[str, ...] = ()  # weapons added to a template's copy, which the pilot keeps
    own: OwnVersion | None = None

    @property
    def held(self) -> HeldSheet | None:
        return HeldSheet(self.sheet, self.profile.lasting, self.own) if self.sheet else None

    @property
    def without_pilots_weapons(self) -> "tuple[Suit, tuple[Weapon, ...]]":
        """A pair: the suit minus any weapons that belong to its pilot, and those weapons."""
        taken = tuple(x for x in self.profile.weapons if x.name in self.pilots_weapons)
        left = tuple(x for x in self.profile.weapons if x not in taken)
        return replace(self, profile=replace(self.profile, weapons=left), pilots_weapons=()), taken


class Orders(Record, frozen=True):
    """A player's instructions, like “attack Troll for 3 rounds”, which the bot follows without asking."""

    target: int
    rounds: int = 1  # the rounds left, including the current one
    weapon: str | None = None  # the name of a weapon or a power
    style: Style | None = None
    react: ReactSetting | None = None
    volley: int | None = None
    starts_next: bool = False  # given when the combatant had no turn left, so this round isn't counted
    first: str | None = None  # a power to use before attacking; it is cleared once it is used
    badly_hurt: bool = False  # already badly hurt when given, so being badly hurt doesn't end the orders


class Crossing(Record, frozen=True):
    """The turns spent so far on reaching the next map square, by someone too small to do it in one."""

    to: Square
    turns: int


class RoundState(Record, frozen=True):
    """A combatant's actions and flags for the current round. They are reset when the round ends."""

    slots: tuple[Slot, ...] = ()
    origin: int = 0  # the count that its chart slots were spread from
    stride: int = 2  # the step between its chart slots, in half counts
    granted: int = 0
    deferred: int = 0  # actions gained or lost by entering or leaving a suit, which count from next round
    tiebreak: int = 0  # among those who would act at the same moment, higher goes first
    late: int = 0  # in phases or a pool: above 0 once it has lost initiative, and higher is later
    laps: int = 0  # in an action pool: how many times its turn has come
    holding: bool = False
    taking: bool = False  # takes every hit that it can't defend for free
    moved: bool = False
    standing_dodge: StandingDodge | None = None
    windup: WindUp | None = None
    frozen_by: tuple[str, ...] = ()  # the horrors whose first attack it can't react to
    from_gear: int = 0  # the actions that its gear, traits and mode granted when the round began
    attacks_made: tuple[str, ...] = ()  # the name of each weapon or power used, if its uses are limited
    free_powers_used: tuple[str, ...] = ()


class Clocks(Record, frozen=True):
    """The rounds that a combatant has spent waiting in each way, so that parts of hours and days add up."""

    waited: int = 0
    rested: int = 0
    meditated: int = 0
    cared_for: int = 0  # since its last fight
    unbroken_rest: int = 0


class Combatant(Record, frozen=True):
    """One fighter: its lasting stats and gear (`profile`), and the state that matters only in this fight."""

    id: int
    name: str
    side: Side
    profile: Profile
    seat: int | None = None  # the seat of its player; None is the GM
    sheet: SheetLink | None = None
    group: str | None = None
    batch: int | None = None  # copies with the same batch share an initiative roll
    hidden: bool = False
    fixed: bool = False
    away: bool = False
    down: bool = False
    initiative: int | None = None
    coming: int | None = None  # the initiative that was rolled or entered for the next round
    rolled: bool = False  # its player has already rolled initiative for the next round
    debt: int = 0  # actions borrowed from the next round
    effects: tuple[Effect, ...] = ()
    this_round: RoundState = RoundState()
    last_target: int | None = None
    square: Square | None = None
    crossing: Crossing | None = None
    awaited_sheet: int | None = None  # the sheet that its player has been asked to bring
    earlier_hits: tuple[EarlierHit, ...] = ()  # to be dealt again when the awaited sheet arrives
    own: OwnVersion | None = None  # set once it has been changed for this fight only
    stowed: tuple[Layer, ...] = ()  # spare armor, under rules that allow only one suit of armor
    horrors_faced: tuple[str, ...] = ()  # the `group_key` of each horror that it has faced
    death_saves: DeathSaves = DeathSaves()
    temp_hp_from: str | None = None  # the power that gave its temporary hit points; they end with its effect
    has_cast: bool = False  # it has used a power, so everyone knows that it has powers
    suit: Suit | None = None
    parked: tuple[Suit, ...] = ()  # template suits that it has left, kept here as they have no sheet
    in_hand: str | None = None  # the name of a weapon
    volley: int = 1  # the number of missiles that it last fired or chose
    last_range: Range | None = None
    off_guard: bool = False  # after a twin strike it can't parry until it is next up
    auto: bool = False
    orders: Orders | None = None
    timeouts: int = 0  # questions in a row that its player left unanswered
    recharging: tuple[str, ...] = ()  # the names of the powers that it has to wait for
    immune_to: tuple[str, ...] = ()  # the `immunity` of each cast that can't affect it again
    regeneration_stopped: str = ""  # the type of damage that keeps it from regenerating in this round
    out: Out | None = None  # it has left the fighting, and is then `down` too, whatever its health
    fleeing: bool = False  # it has no more turns, but is a target until its pursuers have had theirs
    clocks: Clocks = Clocks()

    @property
    def fallen(self) -> bool:
        """Whether it is down from harm or by the GM's mark, and not just because it fled or surrendered."""
        return self.down and (self.out is None or self.profile.spent)

    @property
    def by_tactics(self) -> bool:
        """Whether the bot plays this combatant. It never plays a hidden one, as that would reveal it."""
        return (self.auto or self.orders is not None) and not self.hidden

    @property
    def has_player(self) -> bool:
        """Whether this is a player's character, and not one of the GM's NPCs."""
        return self.side == "player" or self.seat is not None

    @property
    def fighting(self) -> Profile:
        """The stats to fight with: the combatant's own, merged with any piloted suit and its current form."""
        if suit := self.suit:
            return suits.piloted(self.profile, suit.name, suit.profile, stands_in=suit.stands_in)
        return suits.in_mode(self.profile) if self.profile.modes else self.profile

    @property
    def outermost(self) -> Profile:
        """The stats and gear of the suit being piloted, or the combatant's own if it is on foot."""
        return self.suit.profile if self.suit else self.profile

    @property
    def modes_in_force(self) -> list[Mode]:
        """The current forms (like Jet) that give bonuses: the suit's, and the pilot's unless `stands_in`."""
        profiles = [] if self.suit and self.suit.stands_in else [self.profile]
        profiles += [self.suit.profile] if self.suit else []
        return [mode for profile in profiles if (mode := profile.mode_in_force)]

    @property
    def links(self) -> list[SheetLink]:
        """The ids and owners of the saved sheets that this combatant uses: its own and its suit's."""
        return [link for link in (self.sheet, self.suit.sheet if self.suit else None) if link]

    @property
    def held_sheets(self) -> list[HeldSheet]:
        """The saved sheets of the combatant and of its suit, each with its current stats in this fight."""
        own = HeldSheet(self.sheet, self.lasting_profile, self.own) if self.sheet else None
        return [held for held in (own, self.suit.held if self.suit else None) if held]

    @property
    def own_profile(self) -> Profile:
        """The stats to save to the sheet: `lasting_profile` without the edits made for this fight only."""
        return without_fight_only_changes(self.lasting_profile, self.own)

    @property
    def row(self) -> tuple[int, int]:
        """The sort key for listing combatants: players, allies, then enemies, each in order of joining."""
        return SIDE_RANK[self.side], self.id

    @property
    def tie_order(self) -> tuple[int, ...]:
        """The sort key that orders combatants who would act at the same moment."""
        return -self.this_round.tiebreak, SIDE_RANK[self.side], self.id

    @property
    def react(self) -> ReactSetting:
        """The combatant's own setting for when to defend: `ask`, `free`, `always` or `never`."""
        return self.profile.react

    @property
    def defends(self) -> ReactSetting:
        """The current setting for when to defend: the one in its player's `orders`, or else `react`."""
        return (self.orders.react if self.orders else None) or self.react

    @property
    def lasting_profile(self) -> Profile:
        """The stats and gear that outlast the fight, including spare armor and own weapons left in a suit."""
        weapons = self.suit.without_pilots_weapons[1] if self.suit and self.suit.pilots_weapons else ()
        profile = replace(self.profile, weapons=(*self.profile.weapons, *weapons)).lasting
        worn = {layer.name.casefold() for layer in profile.armor}
        others = (layer for layer in self.stowed if layer.name.casefold() not in worn)
        return replace(profile, armor=(*profile.armor, *others))

    @property
    def conditions(self) -> list[Condition]:
        """The conditions that the combatant's effects cause, without repeats."""
        return list(dict.fromkeys(effect.condition for effect in self.effects if effect.condition))

    def has_free_move(self, house: House) -> bool:
        """Check whether the house rules give a free move, and the combatant has yet to use it."""
        return house.free_move and not self.this_round.moved

    def is_recharging(self, power: Power) -> bool:
        return bool(self.recharging and power.recharge and find_same_name(power.name, self.recharging))

    def is_ready(self, power: Power) -> bool:
        """Check that a power isn't recharging, and that the limits on a round still allow it."""
        used_up = power.name in self.this_round.free_powers_used or not self._fits_multiattack(power.name)
        return not (used_up or self.is_recharging(power))

    def has_attacks_left(self, weapon: Weapon) -> bool:
        """Check whether a weapon's `per_round` and any Multiattack let it attack again in this round."""
        made = self.this_round.attacks_made
        return not made or (
            made.count(weapon.name) < (weapon.per_round or len(made) + 1)
            and self._fits_multiattack(weapon.name)
        )

    def is_in_multiattack(self, name: str) -> bool:
        return any(name in routine for routine in self.outermost.multiattack)

    def _fits_multiattack(self, name: str) -> bool:
        """Check whether one of the Multiattack's sets holds this attack with those that were already made."""
        if not self.is_in_multiattack(name):
            return True
        wanted = Counter([name, *filter(self.is_in_multiattack, self.this_round.attacks_made)])
        return any(wanted <= Counter(routine) for routine in self.outermost.multiattack)

    def meets(self, requirements: str) -> bool:
        """Check the combatant against a weapon's or a power's `only`, like `prone` or `not undead`."""
        if not requirements:
            return True
        grappled = ["grappled"] if any(effect.holder is not None for effect in self.effects) else []
        return creatures.meets(requirements, self.outermost.creature, [*self.conditions, *grappled])

    @property
    def granting_effects(self) -> list[Effect]:
        """The effects whose modifiers count. The same power from two casters counts once."""
        return list({effect.same_as or effect.name: effect for effect in self.effects}.values())

    @property
    def group_key(self) -> str:
        """An id that a group shares, for what is true of them all, like who has faced their horror."""
        return f"group {self.group}" if self.group else str(self.id)

    @property
    def left(self) -> list[Slot]:
        """The combatant's unspent actions, in order of play."""
        return [slot for slot in self.this_round.slots if slot.state == "left"]

    @property
    def turns(self) -> list[Slot]:
        """The unspent actions whose turn is still to come."""
        return [slot for slot in self.this_round.slots if slot.state == "left" and not slot.passed]

    @property
    def spendable(self) -> list[Slot]:
        """The unspent actions that can pay for an attack or for movement.

        Those skipped to keep them for defence count only if the GM acts for the combatant out of turn.
        """
        return self.left if self.this_round.holding else self.turns or self.left

    @property
    def active(self) -> bool:
        """Whether it is neither defeated nor giving up its turns to defend. Conditions are ignored."""
        return not (self.down or self.this_round.holding or self.fleeing)

    @property
    def asked_seat(self) -> int | None:
        """The number of the player to prompt for this combatant's turns and reactions, or None for the GM."""
        return None if self.away or self.hidden or self.auto or self.orders else self.seat

    def is_open_to_powers(self, *, healing: bool) -> bool:
        """Check whether a power for a crowd or an area includes this combatant. It skips defeated NPCs."""
        return not (self.out or self.profile.dead) and (healing or self.has_player or not self.down)

    def opposes(self, other: "Combatant") -> bool:
        """Check whether one of the two combatants is an enemy and the other is in the party."""
        return (self.side == "enemy") != (other.side == "enemy")
