"""Leaving a fight alive: a flight, which every opponent gets one turn to stop, and a surrender."""

from bot.combat import checks, saves
from bot.combat.attacks import exchange
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, Out
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Withdrew
from bot.combat.turns import actions


def begin(draft: Draft, who: int) -> None:
    """Start a combatant's flight. `actions.spend` crosses each pursuer off when it has had its turn."""
    pursuers = tuple(x.id for x in draft.state.combatants.values() if x.opposes(draft[who]))
    draft.edit(who, fleeing=True, orders=None)
    draft.set(pursuers=draft.state.pursuers | {who: pursuers})
    draft.tell(Withdrew(draft.snapshot(who), "fleeing"))


def settle(draft: Draft) -> bool:
    """Let go those whom nobody can pursue, and stop any who can't run. Return whether there were any."""
    before = draft.state.pursuers
    for who, pursuers in before.items():
        one = draft.state.combatants.get(who)
        if one is None or one.down:
            stop(draft, who)
        elif (hindrance := draft.state.hindrance(one)).cannot_move or hindrance.disabled:
            stop(draft, who)
            draft.tell(Withdrew(draft.snapshot(who), "stopped"))
        elif not any(_can_pursue(draft.state, draft.state.combatants.get(x)) for x in pursuers):
            take_out(draft, who, "fled")
    return draft.state.pursuers != before


def _can_pursue(encounter: Encounter, one: Combatant | None) -> bool:
    return one is not None and encounter.takes_turns(one) and actions.actions_per_round(encounter, one) > 0


def stop(draft: Draft, who: int) -> None:
    """End a combatant's flight, if it is fleeing."""
    draft.set(pursuers={x: pursuers for x, pursuers in draft.state.pursuers.items() if x != who})
    if who in draft.state.combatants:
        draft.edit(who, fleeing=False)


def take_out(draft: Draft, who: int, how: Out) -> None:
    """Mark a combatant as fled or surrendered, and drop whatever was being asked of it."""
    stop(draft, who)
    for question in (exchange, saves, checks):
        question.withdraw(draft, who)
    actions.end_windup(draft, who, "abandoned")
    draft.edit(who, out=how, down=True, orders=None)
    if how == "fled":
        draft.edit(who, square=None, crossing=None)
    draft.tell(Withdrew(draft.snapshot(who), how))
