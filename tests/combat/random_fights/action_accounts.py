"""The books of a round: every action that is gone was paid for something that an event tells of."""

from collections import Counter

from bot.combat import limits, moves
from bot.combat.model.events import (
    Attacked,
    LostInitiative,
    Moved,
    Passed,
    PickedUp,
    PowerUsed,
    Reacted,
    Reloaded,
    Struggled,
    SuitChanged,
    Withdrew,
    WoundUp,
)
from bot.combat.turns import actions

TWO_ACTIONS = ("power", "aimed", "called", "aimed_called", "death_blow")


def _cost_of(attacked, house, typed_actions):
    style = house.aimed_called if attacked.style == "aimed_called" else 1 + (attacked.style in TWO_ACTIONS)
    return typed_actions or style + (attacked.weapon == "Maul")


def check_shares(state):
    """Everyone has the actions that they are due, unless more than that were gone before they were docked."""
    for one in state.rows if state.running else ():
        due = min(limits.ACTIONS, max(0, actions.actions_per_round(state, one) + one.this_round.granted))
        slots = one.this_round.slots
        assert len(slots) == due or (len(slots) > due and not one.left), one
        assert len({slot.id for slot in slots}) == len(slots), one


def check_payments(before, after, move, events, typed_actions):
    """Both states are of one round. `typed_actions` is that option of the attack that was ordered last."""
    charged, knocked = _charges(before, move, events, typed_actions)
    for who in before.combatants.keys() & after.combatants.keys():
        was, now = before.combatants[who], after.combatants[who]
        assert _gone(was) <= _gone(now), now
        paid = _paid(now) - _paid(was)
        # A knockdown takes an action only from those who have one.
        least = charged[who] + (knocked[who] if now.left else 0)
        assert least <= paid <= charged[who] + knocked[who], (now, events)


def _gone(one):
    return {(slot.id, slot.state) for slot in one.this_round.slots if slot.state != "left"}


def _paid(one):
    return one.debt + sum(state != "lost" for _, state in _gone(one))


def _charges(before, move, events, typed_actions):
    charged, knocked = Counter(), Counter()
    winding = {one.id for one in before.rows if one.this_round.windup}
    casting = set()  # a power that is rolled as an attack is paid for once
    for event in events:
        match event:
            case Passed() | Moved():
                charged[event.who.id] += event.actions
            case Reacted():
                charged[event.who.id] += event.price is not None
            case WoundUp(how="declared" | "continued"):
                charged[event.who.id] += 1
            case WoundUp():
                winding.discard(event.who.id)
            case PowerUsed(after_hit=False):
                casting.add(event.who.id)
                cost = _actions_of(before, event)
                charged[event.who.id] += min(1, cost) if event.who.id in winding else cost
            case Attacked(counter=False) if event.who.id not in casting:
                charged[event.who.id] += (
                    1 if event.who.id in winding else _cost_of(event, before.house, typed_actions)
                )
            case Reloaded(restocked=False) | PickedUp() | Struggled() | Withdrew(how="fleeing"):
                charged[event.who.id] += 1
            case SuitChanged(how="entered" | "left"):
                charged[event.who.id] += not isinstance(move, moves.Recall)
            case LostInitiative(knocked_down=True):
                knocked[event.who.id] += 1
            case LostInitiative(how="skip"):
                charged[event.who.id] += 1
    return charged, knocked


def _actions_of(before, used):
    return next(x.actions for x in before.combatants[used.who.id].profile.powers if x.name == used.power)
