"""Spends, removes and grants a combatant's actions, under any turn order."""

from typing import Literal

from bot.combat import limits
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, PendingCast, Plan, Slot
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import LostInitiative, Price, WoundUp
from bot.combat.modifiers import in_force
from bot.combat.notation.grants import granted
from bot.combat.record import replace
from bot.combat.refusal import Refusal, plural
from bot.combat.rulebook import Losing
from bot.combat.turns import order_name, order_of, upcoming


def own_actions(encounter: Encounter, combatant: Combatant) -> int:
    """Return a combatant's actions per round, including those from a suit. Effects are ignored."""
    own = combatant.fighting.actions
    return encounter.rule_set.actions if own is None else own


def actions_per_round(encounter: Encounter, combatant: Combatant) -> int:
    """Return a combatant's actions in an ordinary round, counting its effects."""
    own = own_actions(encounter, combatant) - combatant.this_round.deferred
    most = 1 if encounter.hindrance(combatant).one_action else limits.ACTIONS
    gear = combatant.this_round.from_gear if encounter.running else from_gear(encounter, combatant)
    return min(most, max(0, own + gear + _from_effects(combatant)))


def from_gear(encounter: Encounter, combatant: Combatant) -> int:
    """Return the actions that gear, traits and modes grant now. They count from when a round begins."""
    granting = in_force(encounter, combatant, "actions")
    return sum([int(modifier.value) for _, modifier in granting]) - _from_effects(combatant)


def _from_effects(combatant: Combatant) -> int:
    effects = combatant.granting_effects if combatant.effects else ()
    return sum([int(x.value) for effect in effects for x in granted(effect.grants, "actions")])


def is_up(draft: Draft, who: int) -> bool:
    """Check whether a combatant has the turn and hasn't used it yet."""
    turn = draft.state.turn
    return turn is not None and turn.who == who and not turn.over


def require(combatant: Combatant, cost: int, what: str) -> None:
    """Refuse unless the combatant has `cost` actions. `what` names the activity in the error message."""
    if (left := len(combatant.spendable)) < cost:
        name = "the hidden combatant" if combatant.hidden else combatant.name
        held = " Those it held are kept for reactions." if left < len(combatant.left) else ""
        raise Refusal(f"{what} costs {plural(cost, 'action')}, and {name} has {left or 'none'} left.{held}")


def spend(draft: Draft, who: int, cost: int) -> None:
    """Spend a combatant's actions. If it is that combatant's turn, this also ends the turn."""
    turn = draft.state.turn
    if turn and turn.who == who and not turn.over:
        one = draft[who]
        turns = one.turns
        current = (
            turns[0] if turns[0].id == turn.slot else next((x for x in turns if x.id == turn.slot), turns[0])
        )
        draft.edit_round_state(who, slots=_slots_with_state(one, current, "spent"), laps=turn.lap + 1)
        draft.set(turn=replace(turn, over=True))
        if pursuers := draft.state.pursuers:
            draft.set(pursuers={x: tuple(y for y in left if y != who) for x, left in pursuers.items()})
        cost -= 1
    for _ in range(cost):
        paying = order_of(draft.state).slot_to_pay(draft[who].spendable)
        draft.edit_round_state(who, slots=_slots_with_state(draft[who], paying, "spent"))


def spend_if_running(draft: Draft, who: int, what: str) -> None:
    """Spend one action during a round, and none between rounds. `what` names the activity in any error."""
    if draft.state.running:
        require(draft[who], 1, what)
        end_windup(draft, who, "abandoned")
        spend(draft, who, 1)


def take_turn_of(draft: Draft, who: int) -> None:
    """Give the turn to a combatant who is known to be next."""
    if not is_up(draft, who):
        turn = next(turn for turn in upcoming(draft.state) if turn.who == who)
        order_of(draft.state).reach(draft, turn)
        draft.set(turn=turn)
        draft.edit(who, off_guard=False)


def reaction_price(encounter: Encounter, combatant: Combatant, *, may_borrow: bool = False) -> Price | None:
    """Return which action a reaction such as a dodge would use up, or None if the combatant has none."""
    if left := combatant.left:
        return Price(order_name(encounter), left[0].at)
    if may_borrow and encounter.house.borrow and combatant.debt < actions_per_round(encounter, combatant):
        return Price(order_name(encounter), borrowed=True)
    return None


def pay_reaction(draft: Draft, who: int, cost: Price) -> None:
    """Pay for a reaction with one of this round's actions, or with one borrowed from the next round."""
    if cost.borrowed:
        draft.edit(who, debt=draft[who].debt + 1)
    else:
        erase(draft, who)


def erase(draft: Draft, who: int) -> None:
    """Take away the action that the combatant would spend next."""
    one = draft[who]
    draft.edit_round_state(
        who, slots=_slots_with_state(one, order_of(draft.state).slot_to_pay(one.left), "erased")
    )


def end_windup(draft: Draft, who: int, how: Literal["abandoned", "broken"]) -> None:
    """Cancel the multi-turn attack or power that a combatant is preparing, if any, and report why."""
    if windup := draft[who].this_round.windup:
        draft.edit_round_state(who, windup=None)
        draft.tell(windup_event(draft, who, how, windup.plan))


def windup_event(
    draft: Draft, who: int, how: Literal["declared", "continued", "abandoned", "broken"], plan: Plan
) -> WoundUp:
    """Return the event for a multi-turn attack's or power's progress. Only its start names the targets."""
    others = () if how != "declared" or plan.targets == (who,) else plan.targets
    names = tuple(draft[x].name for x in others)
    if isinstance(plan, PendingCast):
        return WoundUp(draft.snapshot(who), how, "normal", names, plan.power.name, plan.aim)
    return WoundUp(draft.snapshot(who), how, plan.style, names)


def resize(draft: Draft, who: int, total: int) -> None:
    """Add or remove actions at the end of a combatant's round until it has `total`. Spent ones stay spent."""
    while len(draft[who].this_round.slots) < total:
        order_of(draft.state).grant(draft, who)
    slots = draft[who].this_round.slots
    latest_first = draft[who].left[::-1]
    docked = latest_first[: len(slots) - total]
    draft.edit_round_state(who, slots=tuple(slot for slot in slots if slot not in docked))


def update_slots(draft: Draft, who: int) -> None:
    """Add or remove a combatant's actions mid-round, after its actions per round may have changed."""
    if draft.state.running:
        total = actions_per_round(draft.state, draft[who]) + draft[who].this_round.granted
        resize(draft, who, min(limits.ACTIONS, max(0, total)))


def lose_initiative(draft: Draft, who: int, how: Losing, cause: int | None) -> None:
    """Move a combatant later in this round's order, possibly behind `cause`, the combatant responsible."""
    draft.tell(LostInitiative(draft.snapshot(who), _fall_back(draft, who, how, cause)))


def knock_down(draft: Draft, who: int, by: int | None, *, horrified: bool = False) -> None:
    """Knock a combatant down, which costs it its next action and then its initiative."""
    if not draft.state.running:  # its next action is the first of the coming round
        draft.edit(who, debt=draft[who].debt + 1)
        draft.tell(LostInitiative(draft.snapshot(who), None, knocked_down=True, horrified=horrified))
        return
    how = draft.house.lose_initiative or "last"
    if draft[who].left:
        erase(draft, who)
    moved = "skip" if how == "skip" else _fall_back(draft, who, how, by)
    draft.tell(LostInitiative(draft.snapshot(who), moved, knocked_down=True, horrified=horrified))


def _fall_back(draft: Draft, who: int, how: Losing, cause: int | None) -> Losing | None:
    moved = order_of(draft.state).lose_initiative(draft, who, how, cause)
    if moved and draft.state.turn and is_up(draft, who):
        draft.set(turn=replace(draft.state.turn, over=True))
    return moved


def _slots_with_state(one: Combatant, slot: Slot, state: Literal["spent", "erased"]) -> tuple[Slot, ...]:
    return tuple([replace(x, state=state) if x is slot else x for x in one.this_round.slots])
