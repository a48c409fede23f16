"""What must hold of resources, saves, conditions and wards after any step."""

from collections import Counter

from bot.combat import limits
from bot.combat.effects import concentration
from bot.combat.model.events import (
    Attacked,
    EffectChanged,
    Ended,
    Moved,
    PowerUsed,
    Reacted,
    ResourceChanged,
    Saved,
)
from bot.combat.modifiers import horror_factor


def check_state(state):
    assert not (state.save and state.attack)
    assert (
        state.save or state.attack or not (state.cast or state.on_hits or state.queued_saves or state.closing)
    )
    if state.save:
        savers = [state.combatants[x.id] for x in state.save.waiting]
        assert savers
        assert all(one.asked_seat and one.react == "ask" for one in savers)
    elif state.up and not state.attack:
        assert not state.hindrance(state.up).disabled
        horrors = [x for x in state.rows if horror_factor(state, x) and not (x.hidden or x.down)]
        for one in state.rows:
            assert one.down or all(x.group_key in one.horrors_faced for x in horrors if x.opposes(one))
    for one in state.rows:
        profile, effects = one.profile, [effect.name for effect in one.effects]
        assert all(0 <= x.left <= x.maximum for x in profile.resources)
        assert len(set(effects)) == len(effects)
        assert all(effect.rounds is None or effect.rounds > 0 for effect in one.effects)
        wards = [layer.power for layer in profile.armor if layer.power]
        assert wards == [layer.power for layer in profile.armor[: len(wards)]], "wards are outermost"
        assert {*wards, one.temp_hp_from} <= {*effects, None}, "a ward ends with its effect"
        assert {weapon.power for weapon in profile.weapons} <= {*effects, None}, "and so does a weapon"
        assert profile.temp_hp >= 0
        assert len({effect.name for _, effect in concentration.kept_up(state, one.id)}) <= (not one.down), (
            one.down,
            concentration.kept_up(state, one.id),
        )
        for weapon in one.outermost.weapons:
            assert one.this_round.attacks_made.count(weapon.name) <= (weapon.per_round or limits.ACTIONS)
        assert not state.ended or profile == profile.lasting
        assert profile.spent or one.death_saves.successes == one.death_saves.failures == 0
        assert one.down or not profile.slain


def check_step(before, after, events):
    _check_spending(before, after, events)
    changed = {event.who.id for event in events if isinstance(event, EffectChanged)}
    for event in events:
        if isinstance(event, Saved):
            assert event.success == (event.roll.total >= event.against)
        if isinstance(event, Attacked | Moved | PowerUsed | Reacted) and event.who.id not in changed:
            one = before.combatants.get(event.who.id)
            hindrance = before.hindrance(one or after.combatants[event.who.id])
            assert not hindrance.disabled or (isinstance(event, Reacted) and event.reaction == "take"), event
            assert not (hindrance.cannot_attack and isinstance(event, Attacked)), event
            assert not (hindrance.cannot_move and isinstance(event, Moved)), event


def _check_spending(before, after, events):
    """Resources change only by hand, by a rest, or by the cost of a power that went off."""
    if any(isinstance(event, ResourceChanged | Ended) for event in events):
        return
    spent = Counter()
    for event in events:
        if isinstance(event, PowerUsed):
            spent[event.who.id] += event.cost
    for who in before.combatants.keys() & after.combatants.keys():
        had, has = (sum(x.left for x in state.combatants[who].profile.resources) for state in (before, after))
        assert had - has == spent[who]
