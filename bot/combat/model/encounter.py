"""The whole state of one fight. Undo restores one of these."""

from typing import Literal

from bot.combat.dice import Rolled
from bot.combat.model.battlemap import BattleMap
from bot.combat.model.combatant import AttackPlan, Combatant, D20Roll, PendingCast, RollOptions
from bot.combat.model.profiles import conditions
from bot.combat.model.profiles.conditions import UNHINDERED, Hindrance
from bot.combat.model.reactions import Reaction, Stage
from bot.combat.record import Record
from bot.combat.rulebook import RULE_SETS, House, OrderName, RuleSet, RuleSetName


class Turn(Record, frozen=True):
    """Who is up, and on which slot."""

    who: int
    slot: int
    at: int = 0
    lap: int = 0
    over: bool = False  # paid for; it passes as soon as no attack is open


class Defender(Record, frozen=True):
    """A target of the open attack that has yet to answer."""

    id: int
    stage: Stage = "defence"
    hits: int = 1  # the missiles or blades that are still coming at it


class BlindChoice(Record, frozen=True):
    """A d20 target's choice, kept until every target has chosen. Without options, it takes the hit."""

    id: int
    roll_options: RollOptions | None = None


class PendingAttack(Record, frozen=True):
    """An attack that is paid for and waits for reactions."""

    attacker: int
    plan: AttackPlan
    waiting: tuple[Defender, ...] = ()
    guards: tuple[BlindChoice, ...] = ()
    strike: D20Roll | None = None
    damage: Rolled | None = None  # one roll serves every target


class Saver(Record, frozen=True):
    """Someone who has yet to roll the open save, and the number that they need."""

    id: int
    against: int


SaveReason = Literal["called", "power", "horror", "death"]


class PendingSave(Record, frozen=True):
    """A save that waits for its rolls."""

    kind: str
    reason: SaveReason
    waiting: tuple[Saver, ...]
    damage: Rolled | None = None  # one roll serves every saver
    by: int | None = None  # the caster, or the horror


class RunAnswer(Record, frozen=True):
    """The one reaction that a target has chosen for all the rest of a group's attacks."""

    id: int
    reaction: Reaction


class GroupOrder(Record, frozen=True):
    """An attack that each of these members makes as it comes up. It lasts until the last one is over."""

    members: tuple[int, ...]  # those still to come
    plans: tuple[AttackPlan, ...]
    answers: tuple[RunAnswer, ...] = ()


class Encounter(Record, frozen=True):
    """One fight at one moment: its rules, its combatants, and whose turn it is."""

    rules: RuleSetName
    house: House
    combatants: dict[int, Combatant]
    name: str | None = None
    coming_house: House | None = None  # takes over when the round ends
    round: int = 0
    order: OrderName | None = None  # how the running round is played; None before it and in a break
    turn: Turn | None = None
    attack: PendingAttack | None = None
    group_order: GroupOrder | None = None
    cue: int = 0  # the id that the live buttons carry
    map: BattleMap | None = None
    ended: bool = False
    save: PendingSave | None = None
    cast: PendingCast | None = None  # the power that the open attack or save is a gate of
    had_orders: bool = False  # someone has given orders in this fight

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def running(self) -> bool:
        """Whether a round is under way."""
        return self.order is not None

    @property
    def rows(self) -> list[Combatant]:
        """The combatants in row order."""
        return sorted(self.combatants.values(), key=lambda combatant: combatant.row)

    @property
    def up(self) -> Combatant | None:
        """Whoever has the turn."""
        return self.combatants.get(self.turn.who) if self.turn else None

    def still_targetable(self, targets: tuple[int, ...]) -> tuple[int, ...]:
        """Of targets chosen earlier, those that aren't down or gone."""
        present = (self.combatants.get(target) for target in targets)
        return tuple(one.id for one in present if one and not (one.down or one.hidden))

    def aim_of(self, one: Combatant) -> tuple[int, ...]:
        """The targets that its wind-up can still go off at.

        A power reaches the fallen too, but a harmful one is worth aiming anew once all its targets are down.
        """
        if one.this_round.windup is None:
            return ()
        plan, power = one.this_round.windup.plan, one.this_round.windup.power
        present = [
            x for x in map(self.combatants.get, plan.targets) if x and (x.id == one.id or not x.hidden)
        ]
        fallen_too = power and (power.heal or power.armor or not all(x.down for x in present))
        return tuple(x.id for x in present if fallen_too or x.id == one.id or not x.down)

    def hindrance(self, one: Combatant) -> Hindrance:
        """What all its conditions together do to it."""
        if not one.effects:
            return UNHINDERED
        return conditions.combined(self.rule_set.procedure, frozenset(one.conditions))

    def takes_turns(self, one: Combatant) -> bool:
        """Whether it is neither down, holding, nor disabled by a condition."""
        return one.active and not (one.effects and self.hindrance(one).disabled)

    def taking_turns(self) -> list[Combatant]:
        """All of whom that is true, in order of joining."""
        active = [one for one in self.combatants.values() if not (one.down or one.this_round.holding)]
        return [one for one in active if not (one.effects and self.hindrance(one).disabled)]

    def is_secret(self, combatant: Combatant) -> bool:
        """Whether its numbers are kept from the players."""
        return self.house.secret_enemies and combatant.side == "enemy"
