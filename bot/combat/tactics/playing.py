"""Makes the moves of everyone on auto or under orders, and of a player who has run out of time."""

from bot.combat import limits, moves
from bot.combat.caller import Caller
from bot.combat.draft import Draft
from bot.combat.engine import flow
from bot.combat.model import health
from bot.combat.model.combatant import Combatant, Orders
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import LapseReason, Marked, OrdersEnded, TimedOut
from bot.combat.model.waiting import PendingTurn, waiting_for
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.tactics import defending, options, targeting, turns, uses
from bot.combat.turns import actions

AS_GM = Caller(gm=True)
"""Tactics make moves with a GM's rights, but choose them without a GM's knowledge."""


class TimeOut(moves.Move, frozen=True):
    """Has the bot take one turn, reaction or save for each combatant whose player ran out of time."""

    who: tuple[int, ...]

    def apply(self, draft: Draft) -> None:
        draft.limits_dice = False  # there is no user to show a refusal to
        for who in self.who:
            if (move := next_move(draft.state, draft[who])) is None:
                continue
            last_time = draft[who].timeouts + 1 >= limits.TIMEOUTS
            draft.edit(who, timeouts=0 if last_time else draft[who].timeouts + 1)
            draft.tell(TimedOut(draft.snapshot(who), last_time))
            make(draft, move)
            while _leaves_the_turn_open(draft, move, who):
                move = turns.choose_move(draft.state, draft[who])
                make(draft, move)
            if last_time:
                draft.edit(who, away=True)
                draft.tell(Marked(draft.snapshot(who), "away", True))


def _leaves_the_turn_open(draft: Draft, move: moves.Move, who: int) -> bool:
    """Check whether a move was free, so that the combatant's turn is still to be taken now."""
    if not (
        isinstance(move, moves.Go | moves.StandUp | moves.Abandon | moves.Cast) and actions.is_up(draft, who)
    ):
        return False
    turn = draft.state.turn
    flow.advance(draft)  # a free power may call for saves, or even stop its caster
    return draft.state.turn == turn and isinstance(waiting_for(draft.state), PendingTurn)


def play_on(draft: Draft) -> None:
    """Play bot-run combatants until a person must act, a round needs nobody, or the dice limit is hit."""
    caller, draft.caller, draft.limits_dice = draft.caller, AS_GM, False
    while True:
        end_lapsed_orders(draft)
        played = first_played(draft.state)
        # Always finish an open attack, so that the Go on button only ever has to resume a turn.
        if played is None or (draft.dice_rolled >= limits.COMMAND_DICE and draft.state.attack is None):
            break
        move = next_move(draft.state, played)
        assert move is not None
        make(draft, move)
        flow.advance(draft)
    draft.caller = caller


def first_played(encounter: Encounter) -> Combatant | None:
    """Return the first bot-run combatant whose turn, reaction or save the fight is waiting for, if any."""
    if encounter.check and not encounter.save:
        return next(
            (one for x in encounter.check.waiting if (one := encounter.combatants[x]).by_tactics), None
        )
    if pending := encounter.save or encounter.attack:
        return next((one for x in pending.waiting if (one := encounter.combatants[x.id]).by_tactics), None)
    return up if (up := encounter.up) and up.by_tactics else None


def next_move(encounter: Encounter, one: Combatant) -> moves.Move | None:
    """Return the save, reaction or turn that the bot picks for a combatant, or None if none is due."""
    if encounter.save:
        return moves.RollSave(one.id) if any(x.id == one.id for x in encounter.save.waiting) else None
    if encounter.check:
        return moves.RollCheck(one.id) if one.id in encounter.check.waiting else None
    if attack := encounter.attack:
        defender = next((x for x in attack.waiting if x.id == one.id), None)
        return (
            moves.React(defending.choose(encounter, attack, defender).reaction, one.id) if defender else None
        )
    return turns.choose_move(encounter, one) if encounter.turn and encounter.turn.who == one.id else None


def make(draft: Draft, move: moves.Move) -> None:
    """Carry out a move that the bot chose for a combatant.

    A power may be refused, at no cost, as the bot doesn't check the limit on a target's effects. The turn is
    then passed, since the error would otherwise be shown to the last person who acted.
    """
    if (
        isinstance(move, moves.Go)
        and (up := draft.state.up)
        and (target := targeting.choose_target(draft.state, up))
    ):
        # Claim the target now, or everyone still walking would head for the same opponent and then turn away.
        draft.edit(up.id, last_target=target.id)
    try:
        move.apply(draft)
    except Refusal:
        if not isinstance(move, moves.Cast | moves.Fire):
            raise
        moves.Next().apply(draft)


def end_lapsed_orders(draft: Draft) -> None:
    """Bring everyone's orders up to date, and end those that can't or shouldn't be followed any more."""
    for one, given in [(x, x.orders) for x in draft.state.combatants.values() if x.orders]:
        still_badly_hurt = given.badly_hurt and health.band(one, draft.state.rule_set) == "badly hurt"
        orders = replace(given, target=_target_now(draft.state, one, given), badly_hurt=still_badly_hurt)
        draft.edit(one.id, orders=orders)
        if why := _lapse_reason(draft.state, draft[one.id]):
            draft.edit(one.id, orders=None)
            draft.tell(OrdersEnded(draft.snapshot(one.id), why))


def _target_now(encounter: Encounter, one: Combatant, orders: Orders) -> int:
    """Return the target of orders: the one that they name or, once it is down, the nearest of its group."""
    named = encounter.combatants.get(orders.target)
    if not (named and named.down and named.group):
        return orders.target
    fellows = (x for x in uses.nearest(encounter, one, named) if x.group == named.group and x.id != one.id)
    return next((x.id for x in fellows if not x.down), orders.target)


def _lapse_reason(encounter: Encounter, one: Combatant) -> LapseReason | None:
    assert one.orders is not None
    if one.down:
        return "down"
    if not encounter.still_targetable((one.orders.target,)):
        return "target"
    if not one.orders.badly_hurt and health.band(one, encounter.rule_set) == "badly hurt":
        return "hurt"
    waits = (
        one.this_round.windup or encounter.attack or encounter.save or encounter.hindrance(one).cannot_attack
    )
    if waits:
        return None
    if not options.allowed(encounter, one):
        return "weapon"
    is_up = encounter.up is not None and encounter.up.id == one.id
    stuck = (
        is_up
        and options.available(encounter, one)
        and isinstance(turns.choose_move(encounter, one), moves.Hold)
    )
    return "blocked" if stuck else None
