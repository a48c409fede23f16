"""The whole state of one fight. Undo restores an earlier `Encounter`."""

from typing import Literal

from msgspec import field

from bot.combat.dice import Rolled
from bot.combat.model.battlemap import BattleMap
from bot.combat.model.checks import CheckRoll, PendingCheck
from bot.combat.model.combatant import AttackPlan, Combatant, D20Roll, IfFar, PendingCast, RollOptions
from bot.combat.model.profiles import conditions
from bot.combat.model.profiles.conditions import UNHINDERED, Hindrance
from bot.combat.model.reactions import Reaction, Stage
from bot.combat.notation.lists import Resist
from bot.combat.record import Record
from bot.combat.rulebook import RULE_SETS, House, OrderName, RuleSet, RuleSetName


class Turn(Record, frozen=True):
    """The current turn: whose it is, and which of their actions it uses."""

    who: int
    slot: int
    at: int = 0
    lap: int = 0
    over: bool = False  # the turn is paid for, and ends as soon as no attack is open


class Defender(Record, frozen=True):
    """A target of the attack in progress that has yet to choose a reaction, such as a dodge."""

    id: int
    stage: Stage = "defence"
    hits: int = 1  # the missiles or blades that are still coming at it


class BlindChoice(Record, frozen=True):
    """A target's secret choice in a d20 attack, kept until all choose. No `roll_options` means no defence."""

    id: int
    roll_options: RollOptions | None = None


class PendingAttack(Record, frozen=True):
    """An attack whose actions are already spent, and which is waiting for its targets to react."""

    attacker: int
    plan: AttackPlan
    waiting: tuple[Defender, ...] = ()
    guards: tuple[BlindChoice, ...] = ()
    strike: D20Roll | None = None
    damage: Rolled | None = None  # one roll serves every target


class Saver(Record, frozen=True):
    """A combatant who has yet to roll the pending saving throw, and the total that the roll must reach."""

    id: int
    against: int


SaveReason = Literal["called", "power", "horror", "death", "repeat", "concentration"]
Closing = Literal["then_wait", "then_go_on"]


class PendingSave(Record, frozen=True):
    """A saving throw that one or more combatants have yet to roll."""

    kind: str
    reason: SaveReason
    waiting: tuple[Saver, ...]
    damage: Rolled | None = None  # one roll serves every saver
    by: int | None = None  # the caster, or the horror
    about: tuple[str, ...] = ()  # what the threat is, like `magic`, for modifiers such as `saves vs magic`
    effect: str = ""  # the effect that a repeated save can end, or that a caster is concentrating on


class RunAnswer(Record, frozen=True):
    """A reaction, like parry, that a target chose once for all the remaining attacks of an enemy group."""

    id: int
    reaction: Reaction


class GroupOrder(Record, frozen=True):
    """The GM's order for each member of a group to attack on its turn. It ends after the last attack."""

    members: tuple[int, ...]  # the members who have yet to attack
    plans: tuple[AttackPlan, ...]
    answers: tuple[RunAnswer, ...] = ()
    if_far: IfFar = "refuse"


class Shown(Record, frozen=True):
    """What a secret enemy, or a group of them, has given away in play."""

    damage: str = ""  # of the weapon that it last attacked with
    ranged: bool = False
    bonus: int = 0  # to that attack
    resists: tuple[Resist, ...] = ()
    mega: bool = False


_NOTHING_SHOWN = Shown()


class Encounter(Record, frozen=True):
    """One fight at one moment: its rules, its combatants, and whose turn it is."""

    rules: RuleSetName
    house: House
    combatants: dict[int, Combatant]
    name: str | None = None
    coming_house: House | None = None  # the house rules that take over when the round ends
    round: int = 0
    order: OrderName | None = None  # the turn order of the running round; None outside a round
    turn: Turn | None = None
    attack: PendingAttack | None = None
    group_order: GroupOrder | None = None
    cue: int = 0  # the id that the live buttons carry
    map: BattleMap | None = None
    ended: bool = False
    save: PendingSave | None = None
    cast: PendingCast | None = None  # the power that the open attack or save belongs to
    had_orders: bool = False  # someone has given orders in this fight
    # These wait until no attack, save or cast is open, and then follow in this order.
    on_hits: tuple[PendingCast, ...] = ()
    queued_saves: tuple[PendingSave, ...] = ()
    closing: Closing | None = None  # the round is over, and its effects have yet to run down
    scene: bool = False  # no fight is in view, so the bot stays quiet unless someone is asked something
    had_scene: bool = False  # the table is likely to carry on with a scene after the fight
    check: PendingCheck | None = None
    secret_checks: tuple[tuple[str, CheckRoll], ...] = ()  # the latest that players rolled for the GM's eyes
    # For each combatant who is fleeing, the opponents who have yet to take their one more turn.
    pursuers: dict[int, tuple[int, ...]] = field(default_factory=dict)
    shown: dict[str, Shown] = field(default_factory=dict)  # by `group_key`
    in_forecast: bool = False  # it is played by tactics alone, so they may spend what is the players'

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def running(self) -> bool:
        """Whether a round is under way."""
        return self.order is not None

    @property
    def rows(self) -> list[Combatant]:
        """The combatants in listing order: players, allies, then enemies."""
        return sorted(self.combatants.values(), key=lambda combatant: combatant.row)

    @property
    def up(self) -> Combatant | None:
        """The combatant whose turn it is."""
        return self.combatants.get(self.turn.who) if self.turn else None

    def still_targetable(self, targets: tuple[int, ...]) -> tuple[int, ...]:
        """Return the targets that are still in the fight, and are neither defeated nor hidden."""
        present = (self.combatants.get(target) for target in targets)
        return tuple(one.id for one in present if one and not (one.down or one.hidden))

    def windup_targets(self, one: Combatant) -> tuple[int, ...]:
        """Return the still valid targets of the attack or power that the combatant is preparing.

        A power can affect defeated targets. But if all the targets of a harmful power are defeated, they are
        dropped, so that it can be aimed again.
        """
        if one.this_round.windup is None:
            return ()
        plan, power = one.this_round.windup.plan, one.this_round.windup.power
        present = [
            x
            for x in map(self.combatants.get, plan.targets)
            if x and (x.id == one.id or not (x.hidden or x.out))
        ]
        fallen_too = power and (power.heal or power.armor or not all(x.down for x in present))
        return tuple(x.id for x in present if fallen_too or x.id == one.id or not x.down)

    def hindrance(self, one: Combatant) -> Hindrance:
        """Return the combined effect of all the combatant's conditions."""
        if not one.effects:
            return UNHINDERED
        return conditions.combined(self.rule_set.procedure, frozenset(one.conditions))

    def takes_turns(self, one: Combatant) -> bool:
        """Check that the combatant isn't defeated, giving up turns to defend, or disabled by a condition."""
        return one.active and not (one.effects and self.hindrance(one).disabled)

    def taking_turns(self) -> list[Combatant]:
        """Return those who aren't defeated, giving up turns to defend, or disabled, in order of joining."""
        active = [
            one for one in self.combatants.values() if not (one.down or one.this_round.holding or one.fleeing)
        ]
        return [one for one in active if not (one.effects and self.hindrance(one).disabled)]

    def shown_by(self, combatant: Combatant) -> Shown:
        return self.shown.get(combatant.group_key, _NOTHING_SHOWN)

    def is_secret(self, combatant: Combatant) -> bool:
        """Check whether the combatant's stats, such as its hit points, are kept from the players."""
        return self.house.secret_enemies and combatant.side == "enemy"
