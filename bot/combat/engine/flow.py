"""Advances the fight automatically until a person has to decide something."""

from typing import assert_never

from bot.combat import checks, limits, saves
from bot.combat.attacks import exchange
from bot.combat.draft import Draft
from bot.combat.effects import concentration, holds
from bot.combat.engine import casting, fleeing, rounds, travel
from bot.combat.equipment import firing
from bot.combat.maps import ranges
from bot.combat.model.checks import PendingCheck
from bot.combat.model.combatant import AttackPlan, Combatant, IfFar
from bot.combat.model.encounter import PendingAttack, PendingSave
from bot.combat.model.events import OrderLapsed
from bot.combat.model.waiting import PendingRound, PendingTurn, waiting_for
from bot.combat.record import replace
from bot.combat.turns import actions, order_of


def advance(draft: Draft) -> None:
    """Pass turns, end rounds and make a group's queued attacks until a person has to decide something.

    It runs after every command or button press, so that none of them has to know whose turn comes next.
    """
    if draft.state.attack or draft.state.save:
        _end_what_has_lapsed(draft)
    while _answer_automatically(draft) and draft.state.running:
        if draft.state.pursuers and fleeing.settle(draft):
            _end_what_has_lapsed(draft)
        if saves.call_due_saves(draft):
            continue
        if not (_turn_is_valid(draft) or _pass_turn(draft)):
            continue
        if not (_continue_windup(draft) or _follow_order(draft)):
            return


def _end_what_has_lapsed(draft: Draft) -> None:
    """End the holds, concentration and wind-ups of combatants who can no longer keep them up."""
    for one in [x for x in draft.state.combatants.values() if x.effects or x.this_round.windup]:
        if one.effects:
            holds.end_if_lapsed(draft, one)
            concentration.end_if_lapsed(draft, one)
        if windup := one.this_round.windup:
            hindrance, power = draft.state.hindrance(draft[one.id]), windup.power
            if (
                one.down
                or hindrance.disabled
                or (hindrance.cannot_attack and (power is None or power.is_attack))
            ):
                actions.end_windup(draft, one.id, "broken")


def _answer_automatically(draft: Draft) -> bool:
    """Resolve every attack and save that needs no person, through a power's gates. Return whether all are."""
    while _resolve_open_question(draft):
        if not (casting.next_gate(draft) or _start_follow_up(draft)):
            return True
    return False


def _start_follow_up(draft: Draft) -> bool:
    """Start the next thing that was waiting for the open questions to end. Return whether there was one."""
    state = draft.state
    if not (state.on_hits or state.queued_saves or state.closing):
        return state.check is not None  # one that a save has interrupted
    if state.on_hits:
        casting.start_on_hit(draft)
    elif state.queued_saves:
        saves.call_next_queued(draft)
    else:
        rounds.close(draft)
    return True


def _resolve_open_question(draft: Draft) -> bool:
    """Answer the open attack or save for those who needn't be asked. Return whether it is over."""
    match waiting := waiting_for(draft.state):
        case PendingAttack():
            over = exchange.resolve_unasked(draft)
        case PendingSave():
            over = saves.resolve_unasked(draft)
        case PendingCheck():
            over = checks.resolve_unasked(draft)
        case PendingTurn() | PendingRound() | None:
            over = True
        case _:
            assert_never(waiting)
    _end_what_has_lapsed(draft)
    return over


def _turn_is_valid(draft: Draft) -> bool:
    """Check whether the combatant whose turn it is can still take that turn."""
    turn = draft.state.turn
    if turn is None or turn.over or (up := draft.state.up) is None:
        return False
    return draft.state.takes_turns(up) and order_of(draft.state).has_action_for(up, turn)


def _pass_turn(draft: Draft) -> bool:
    """Give the turn to whoever is next, or else end the round. Return whether someone got the turn."""
    order = order_of(draft.state)
    if coming := order.first(draft.state):
        order.reach(draft, coming)
        draft.set(turn=coming, cue=draft.new_id())
        if draft[coming.who].off_guard:
            draft.edit(coming.who, off_guard=False)
        return True
    # Don't start another round after one in which no person had a turn, or the rounds would never stop.
    played = draft.state.turn is not None and not draft.began_round
    rounds.end(draft, "then_go_on" if played else "then_wait")
    return False


def _continue_windup(draft: Draft) -> bool:
    """Spend this turn preparing a multi-turn attack or power, unless it is due. Return whether it did."""
    up = draft.state.up
    if up is None or (windup := up.this_round.windup) is None or windup.owed == 1:
        return False
    actions.spend(draft, up.id, 1)
    draft.edit_round_state(up.id, windup=replace(windup, owed=windup.owed - 1))
    draft.tell(actions.windup_event(draft, up.id, "continued", windup.plan))
    return True


def _follow_order(draft: Draft) -> bool:
    """Make this turn's attack if the GM queued one for the whole group. Return whether one was made."""
    if (order := draft.state.group_order) is None:
        return False
    draft.set(group_order=None)
    if (up := draft.state.up) is None or up.id not in order.members:
        return False
    index = order.members.index(up.id)
    plan = order.plans[index]
    targets = tuple(x for x in draft.state.still_targetable(plan.targets) if draft[x].meets(plan.weapon.only))
    unable = len(up.spendable) < plan.cost or draft.state.hindrance(up).cannot_attack
    plan = replace(plan, targets=targets)
    unable = unable or not firing.is_usable(up, plan.weapon, plan.shots)
    if not targets or unable or draft.dice_rolled > limits.COMMAND_DICE:
        draft.tell(OrderLapsed())
        return False
    ready = _get_in_reach(draft, up, plan, order.if_far)
    if ready is None:
        draft.tell(OrderLapsed())
        return False
    draft.set(group_order=replace(order, members=order.members[index + 1 :], plans=order.plans[index + 1 :]))
    if ready:
        exchange.begin(draft, up.id, plan)
    return True


def _get_in_reach(draft: Draft, one: Combatant, plan: AttackPlan, if_far: IfFar) -> bool | None:
    """Close in for a group's order. Return whether the member can attack now, or None if it never could."""
    goal = draft[plan.targets[0]].square
    if if_far == "anyway" or not (goal and ranges.shortfall(draft.state, one, plan.weapon, goal)):
        return True
    ready = travel.close_in(draft, one, plan.weapon, goal, plan.cost) if if_far == "close_in" else None
    return ready and not exchange.plan_winds_up(draft.state, plan)
