"""The three turn orders (chart, phases and action pool), which share the `TurnOrder` interface."""

from bot.combat.model.encounter import Encounter, Turn
from bot.combat.rulebook import OrderName
from bot.combat.turns.by_initiative import ActionPool, Phases
from bot.combat.turns.chart import Chart
from bot.combat.turns.order import TurnOrder

_ORDERS: dict[OrderName, TurnOrder] = {"chart": Chart(), "phases": Phases(), "pool": ActionPool()}


def order_name(encounter: Encounter) -> OrderName:
    """Return this round's kind of turn order: chart, phases or pool. A duel may override the usual one."""
    return encounter.order or encounter.rule_set.order


def order_of(encounter: Encounter) -> TurnOrder:
    """Return the turn order that this round is played in."""
    return _ORDERS[encounter.order or encounter.rule_set.order]


def upcoming(encounter: Encounter) -> list[Turn]:
    """Return the upcoming turns in order of play, including the current turn if it isn't used yet."""
    return [turn for _, turn in sorted(order_of(encounter).upcoming(encounter), key=lambda pair: pair[0])]


def group_run(encounter: Encounter, ahead: list[Turn]) -> list[int]:
    """Return the ids of whoever has the turn and of its group's members who act next, at that initiative."""
    now, up = encounter.turn, encounter.up
    if now is None or up is None:
        return []
    run = [up.id]
    for turn in ahead:
        member = encounter.combatants[turn.who]
        same_count = (turn.at, turn.lap) == (now.at, now.lap)
        same_group = up.group is not None and (member.group, member.hidden) == (up.group, up.hidden)
        if not (same_count and (same_group or member.id == up.id)):
            break
        run.append(member.id)
    return list(dict.fromkeys(run))
