"""One fighter in one encounter."""

from typing import Annotated, Literal, NamedTuple

from bot.combat import limits
from bot.combat.dice import Rolled
from bot.combat.model.profiles import suits, versions
from bot.combat.model.profiles.conditions import Condition
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Layer, Mode, Profile, ReactSetting, Weapon
from bot.combat.model.profiles.stat import Grants, Stat
from bot.combat.notation.amounts import read_each_round
from bot.combat.notation.grants import Advantage
from bot.combat.record import Record, replace

Side = Literal["player", "ally", "enemy"]
Style = Literal[
    "normal", "power", "aimed", "called", "aimed_called", "wild", "sneak", "knockdown",
    "twin", "pull", "disarm", "knockout", "death_blow",
]  # fmt: skip
Range = Literal["point_blank", "close", "far"]
Square = tuple[int, int]  # column and row, from 0 at the top left

REMAINDER = 0  # the chart's column r
AFTER_REMAINDER = -1
DEATH_SAVES = 3
SIDE_RANK = {"player": 0, "ally": 1, "enemy": 2}


class Slot(Record, frozen=True):
    """One action in this round. `at` is its count or its phase, and 0 in a pool."""

    id: int
    at: int = 0
    lap: int = 0  # which time round the table, within r or after it
    state: Literal["left", "spent", "erased", "lost"] = "left"
    passed: bool = False  # one that is left and passed was held, and is kept for a reaction


# fmt: off
class Effect(Record, frozen=True):
    """Something that a combatant is under for a while, and what it changes."""

    name: str
    rounds: Annotated[int | None, Stat(
        "round", "rounds", "How many rounds it lasts, 1 to 10,000 (default: until removed)",
        (1, limits.EFFECT_ROUNDS), shown="",
    )] = None
    grants: Grants = ""
    condition: Annotated[Condition | None, Stat(
        "condition", "condition", "A condition that the bot enforces", shown="",
    )] = None
    each_round: Annotated[str, Stat(
        "numbers", "each round", "At the end of each round, like 2, 2D6 fire or heal 1D6",
        shown="{value} each round", typed="{value} each round", example="1D6 fire", rare=True,
        synonyms="every round, per round, each melee, every melee, per melee",
        validate=lambda text: str(read_each_round(text)),
    )] = ""
    starts_next: bool = False  # it applies already, but this round isn't counted
    ward: bool = False  # it came with armor, so it ends with the fight at the latest
    holder: int | None = None  # the combatant who has entangled its bearer
    escape: int = 0  # the total that breaks free of that combatant
# fmt: on


class DeathSaves(Record, frozen=True):
    """The count of someone at 0 hit points. Three of either end it."""

    successes: int = 0
    failures: int = 0
    round: int = 0  # the last in which it was called to save

    @property
    def stable(self) -> bool:
        return self.successes >= DEATH_SAVES


class RollOptions(Record, frozen=True):
    """What someone asked for with a d20: a bonus, advantage, or a number from the table."""

    bonus: int = 0
    advantage: Advantage | None = None
    entered: int | None = None


class D20Roll(Record, frozen=True):
    """A d20 with its bonuses."""

    natural: int
    bonuses: tuple[tuple[str, int], ...] = ()
    dropped: int | None = None  # the other die, with advantage or disadvantage
    entered: bool = False

    @property
    def total(self) -> int:
        total = self.natural
        for _, value in self.bonuses:  # three times as fast as sum(), and every attack asks many times
            total += value
        return total


class AttackPlan(Record, frozen=True, tag=True):
    """An attack before it is rolled."""

    targets: tuple[int, ...]
    weapon: Weapon
    style: Style = "normal"
    location: str | None = None
    roll_options: RollOptions = RollOptions()
    cost: int = 1
    frozen: tuple[int, ...] = ()  # the targets whom horror of the attacker leaves with no reaction
    range: Range | None = None  # if the attacker gave one
    volley: int = 0  # missiles; 0 for any other attack
    blast: tuple[int, ...] = ()

    @property
    def shots(self) -> int:
        """How many times it uses the weapon: once for each missile, blade or target."""
        return self.volley or (2 if self.style == "twin" else len(self.targets))

    @property
    def rolls_damage_once(self) -> bool:
        """Whether one damage roll serves every target. Missiles and twin blades each have their own."""
        return self.volley <= 1 and self.style != "twin"

    @property
    def hits_each(self) -> int:
        """How many missiles or blades come at each target."""
        return max(1, self.shots // len(self.targets))


class PendingCast(Record, frozen=True, tag=True):
    """A power on its way to its targets. It is being wound up, or it waits at one of its gates."""

    power: Power
    targets: tuple[int, ...]
    caster: int | None = None  # None for a save that the GM has called
    roll_options: RollOptions = RollOptions()
    cost: int = 1  # in actions
    gate: int = 0  # the index of the open gate, in `power.gates`
    through: tuple[int, ...] = ()  # the targets that have passed this gate, and wait for the next


Plan = AttackPlan | PendingCast
"""Something that a combatant pays actions for."""


class WindUp(Record, frozen=True):
    """An attack or a power that is paid for over several turns."""

    id: int
    plan: Plan
    owed: int  # actions still to pay; it goes off with the last

    @property
    def power(self) -> Power | None:
        return self.plan.power if isinstance(self.plan, PendingCast) else None


class StandingDodge(Record, frozen=True):
    """A paid dodge that goes on stopping the strikes that it beats."""

    roll: D20Roll
    slot: int | None = None  # it lasts until this slot comes; None for a borrowed one


class SheetLink(Record, frozen=True):
    """The sheet that a combatant came from, and is written back to."""

    id: int
    owner: int  # a seat


class OwnVersion(Record, frozen=True):
    """A sheet's profile without the changes that last only for this fight."""

    profile: Profile  # as it would have been written back at the latest such change
    in_play: Profile  # what was being fought with just after that change, from which later wear is counted


class EarlierHit(Record, frozen=True):
    """Damage that a blank combatant took, or healing that it got, before its sheet was brought."""

    points: int  # what the blank's body lost by it, in S.D.C.; healing is negative
    rolled: Rolled  # the amount of each type, after every factor
    strike: int | None = None


class HeldSheet(NamedTuple):
    """A sheet that a fight holds."""

    link: SheetLink
    in_play: Profile
    own: OwnVersion | None

    @property
    def written_back(self) -> Profile:
        """What the sheet would get if it left the fight now."""
        return without_passing_changes(self.in_play, self.own)

    @property
    def has_passing_changes(self) -> bool:
        """Whether it has been changed in ways that its sheet won't get."""
        return self.own is not None and versions.differ_in_more_than_wear(self.own.profile, self.in_play)


def without_passing_changes(in_play: Profile, own: OwnVersion | None) -> Profile:
    """A profile with all its wounds and wear, but none of the changes that last only for this fight."""
    return versions.with_wear_since(own.profile, own.in_play, in_play) if own else in_play


class Suit(Record, frozen=True):
    """Power armor, a mecha or a vehicle, with numbers and damage of its own."""

    name: str
    profile: Profile
    sheet: SheetLink | None = None  # None for a copy of a template
    stands_in: bool = False  # its bonuses and actions replace the pilot's, instead of adding
    pilots_weapons: tuple[str, ...] = ()  # added while in a copy of a template, which won't outlast the fight
    own: OwnVersion | None = None

    @property
    def held(self) -> HeldSheet | None:
        return HeldSheet(self.sheet, self.profile.lasting, self.own) if self.sheet else None

    @property
    def parted(self) -> "tuple[Suit, tuple[Weapon, ...]]":
        """The suit without the weapons that are its pilot's own, and those weapons."""
        taken = tuple(x for x in self.profile.weapons if x.name in self.pilots_weapons)
        left = tuple(x for x in self.profile.weapons if x not in taken)
        return replace(self, profile=replace(self.profile, weapons=left), pilots_weapons=()), taken


class Orders(Record, frozen=True):
    """What tactics do for a combatant in place of asking its player."""

    target: int
    rounds: int = 1  # still to come, this one included
    weapon: str | None = None  # or a power
    style: Style | None = None
    react: ReactSetting | None = None
    volley: int | None = None
    starts_next: bool = False  # it had no turn left when they were given, so this round isn't counted
    badly_hurt: bool = False  # it was already, so that doesn't make them lapse


class Crossing(Record, frozen=True):
    """Progress towards the next square, for a mover too small to get there in one turn."""

    to: Square
    turns: int


class RoundState(Record, frozen=True):
    """A combatant's slots and marks in this round. All of it is forgotten when the round ends."""

    slots: tuple[Slot, ...] = ()
    origin: int = 0  # the count that its chart slots were spread from
    stride: int = 2  # and the step between them, in half counts
    granted: int = 0
    deferred: int = 0  # the change in its actions from entering or leaving a suit, which waits a round
    tiebreak: int = 0  # among those who would act at the same moment, higher goes first
    late: int = 0  # in phases or a pool: above 0 once it has lost initiative, and higher is later
    laps: int = 0  # in a pool: the times its turn has come
    holding: bool = False
    taking: bool = False  # takes every hit that it can't defend for free
    moved: bool = False
    standing_dodge: StandingDodge | None = None
    windup: WindUp | None = None
    frozen_by: tuple[str, ...] = ()  # the horrors to whose first attack it has no reaction


class Combatant(Record, frozen=True):
    """A profile, and all that is true of it in this fight only."""

    id: int
    name: str
    side: Side
    profile: Profile
    seat: int | None = None  # who controls it; None is the GM
    sheet: SheetLink | None = None
    group: str | None = None
    batch: int | None = None  # copies with the same batch share an initiative roll
    hidden: bool = False
    fixed: bool = False
    away: bool = False
    down: bool = False
    initiative: int | None = None
    coming: int | None = None  # rolled or entered for the round after this one
    rolled: bool = False  # its player has had their roll for the coming round
    debt: int = 0  # actions borrowed from the next round
    effects: tuple[Effect, ...] = ()
    this_round: RoundState = RoundState()
    last_target: int | None = None
    square: Square | None = None
    crossing: Crossing | None = None
    awaited_sheet: int | None = None  # the sheet that its player has been asked to bring
    earlier_hits: tuple[EarlierHit, ...] = ()  # taken until then, to be dealt again when that sheet arrives
    own: OwnVersion | None = None  # set once it has been changed for this fight only
    stowed: tuple[Layer, ...] = ()  # armor that these rules don't let it wear as well
    horrors_faced: tuple[str, ...] = ()  # each by its `horror_key`
    death_saves: DeathSaves = DeathSaves()
    temp_hp_from: str | None = None  # the power with whose effect its temporary hit points end
    has_cast: bool = False  # so everyone knows that it has powers
    suit: Suit | None = None
    parked: tuple[Suit, ...] = ()  # copies of templates that it has left, which have no sheet to keep them
    in_hand: str | None = None  # the name of a weapon
    volley: int = 1  # the size that it last fired or chose
    last_range: Range | None = None
    off_guard: bool = False  # after a twin strike it can't parry until it is next up
    auto: bool = False
    orders: Orders | None = None
    timeouts: int = 0  # questions in a row that its player left unanswered

    @property
    def by_tactics(self) -> bool:
        """Whether it is played without asking anyone. That would reveal someone hidden."""
        return (self.auto or self.orders is not None) and not self.hidden

    @property
    def has_player(self) -> bool:
        """Whether it is somebody's character, and not one of the GM's extras."""
        return self.side == "player" or self.seat is not None

    @property
    def fighting(self) -> Profile:
        """Its profile with its suit and its mode counted in. The rules of a fight go by this."""
        if suit := self.suit:
            return suits.piloted(self.profile, suit.name, suit.profile, stands_in=suit.stands_in)
        return suits.in_mode(self.profile) if self.profile.modes else self.profile

    @property
    def outermost(self) -> Profile:
        """The profile whose weapons and modes it uses: its suit's, or with none its own."""
        return self.suit.profile if self.suit else self.profile

    @property
    def modes_in_force(self) -> list[Mode]:
        """The modes whose bonuses count: the combatant's own, unless its suit stands in, and its suit's."""
        profiles = [] if self.suit and self.suit.stands_in else [self.profile]
        profiles += [self.suit.profile] if self.suit else []
        return [mode for profile in profiles if (mode := profile.mode_in_force)]

    @property
    def links(self) -> list[SheetLink]:
        """The sheets that it has checked out: its own and its suit's."""
        return [link for link in (self.sheet, self.suit.sheet if self.suit else None) if link]

    @property
    def held_sheets(self) -> list[HeldSheet]:
        """The same sheets, with what has become of each."""
        own = HeldSheet(self.sheet, self.lasting_profile, self.own) if self.sheet else None
        return [held for held in (own, self.suit.held if self.suit else None) if held]

    @property
    def own_profile(self) -> Profile:
        """`lasting_profile`, without the changes that last only for this fight."""
        return without_passing_changes(self.lasting_profile, self.own)

    @property
    def row(self) -> tuple[int, int]:
        """Row order: players, allies, enemies, each in order of joining."""
        return SIDE_RANK[self.side], self.id

    @property
    def tie_order(self) -> tuple[int, ...]:
        """Where it comes among those who would act at the same moment."""
        return -self.this_round.tiebreak, SIDE_RANK[self.side], self.id

    @property
    def react(self) -> ReactSetting:
        """How it answers attacks."""
        return self.profile.react

    @property
    def defends(self) -> ReactSetting:
        """The same, while any orders say otherwise."""
        return (self.orders.react if self.orders else None) or self.react

    @property
    def lasting_profile(self) -> Profile:
        """What it takes out of the fight: its profile, with its stowed armor and any weapons in its suit."""
        weapons = self.suit.parted[1] if self.suit and self.suit.pilots_weapons else ()
        profile = replace(self.profile, weapons=(*self.profile.weapons, *weapons)).lasting
        worn = {layer.name.casefold() for layer in profile.armor}
        others = (layer for layer in self.stowed if layer.name.casefold() not in worn)
        return replace(profile, armor=(*profile.armor, *others))

    @property
    def conditions(self) -> list[Condition]:
        """Those that its effects carry, each once."""
        return list(dict.fromkeys(effect.condition for effect in self.effects if effect.condition))

    @property
    def horror_key(self) -> str:
        """The same for a whole group, which frightens only once."""
        return f"group {self.group}" if self.group else str(self.id)

    @property
    def left(self) -> list[Slot]:
        """Unspent actions, in order of play."""
        return [slot for slot in self.this_round.slots if slot.state == "left"]

    @property
    def turns(self) -> list[Slot]:
        """The unspent actions whose moment has not passed."""
        return [slot for slot in self.this_round.slots if slot.state == "left" and not slot.passed]

    @property
    def spendable(self) -> list[Slot]:
        """The slots that can pay for an attack or a move.

        Those that passed during a hold count only if the GM acts for it out of turn.
        """
        return self.left if self.this_round.holding else self.turns or self.left

    @property
    def active(self) -> bool:
        """Whether it takes turns, as far as it goes. `Encounter.takes_turns` knows about conditions too."""
        return not (self.down or self.this_round.holding)

    @property
    def asked_seat(self) -> int | None:
        """Who gets its turns and prompts; None is the GM."""
        return None if self.away or self.hidden or self.auto or self.orders else self.seat

    def opposes(self, other: "Combatant") -> bool:
        """Whether the two are in different camps."""
        return (self.side == "enemy") != (other.side == "enemy")
