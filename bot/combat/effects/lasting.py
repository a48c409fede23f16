"""Adds effects to a combatant and removes them, together with any armor that they give."""

from typing import Literal

from bot.combat import dice, limits, names
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, Effect
from bot.combat.model.events import EffectChanged
from bot.combat.notation.amounts import read_duration, read_each_round
from bot.combat.record import replace
from bot.combat.turns import actions


def require_room(one: Combatant, name: str) -> None:
    """Refuse an effect of this name if adding it would take the combatant past the limit on effects."""
    limits.at_most("effects on one combatant", len(_other_effects(one, name)) + 1, limits.EFFECTS)


def add_effect(draft: Draft, who: int, effect: Effect, duration: str = "") -> None:
    """Add an effect, replacing any of the same name. A `duration` is rolled separately for each combatant."""
    _drop_armor(draft, who, effect.name)
    store_effect(draft, who, effect, duration, renewed=True)


def store_effect(draft: Draft, who: int, effect: Effect, duration: str, *, renewed: bool) -> None:
    """Add or replace an effect, without removing armor that it gave. `renewed` restarts its duration."""
    if duration:
        length = read_duration(duration)
        rolled = length.amount.roll(draft.roll_unlimited).total
        effect = replace(effect, rounds=length.rounds(rolled, draft.state.rule_set.game))
        duration, renewed = str(length) if length.amount.random or length.in_minutes else "", True
    if renewed and effect.rounds and draft.state.running and draft.house.effect_rounds == "bearer":
        has_turn = draft.state.takes_turns(draft[who]) and bool(draft[who].turns)
        effect = replace(effect, starts_next=not has_turn)
    draft.edit(who, effects=(*_other_effects(draft[who], effect.name), effect))
    draft.tell(EffectChanged(draft.snapshot(who), effect, "added", duration, _skips_armor(draft, effect)))
    actions.update_slots(draft, who)


def remove_effect(draft: Draft, who: int, effect: Effect, how: Literal["removed", "expired"]) -> None:
    _drop_armor(draft, who, effect.name)
    draft.edit(who, effects=_other_effects(draft[who], effect.name))
    draft.tell(EffectChanged(draft.snapshot(who), effect, how))
    actions.update_slots(draft, who)


def count_down(draft: Draft, who: int) -> None:
    """Count one round off each of a combatant's effects, and remove the effects that expire."""
    for effect in draft[who].effects:
        if effect.rounds == 1 and not effect.starts_next:
            remove_effect(draft, who, effect, "expired")
    older = (
        replace(x, rounds=x.rounds - (not x.starts_next), starts_next=False) if x.rounds else x
        for x in draft[who].effects
    )
    draft.edit(who, effects=tuple(older))


def end_with_fight(draft: Draft, who: int) -> None:
    """Remove grapples, armor from powers and whatever `Profile.lasting` drops. Other effects carry over."""
    one = draft[who]
    effects = tuple(
        replace(effect, starts_next=False)
        for effect in one.effects
        if not effect.ward and effect.holder is None
    )
    draft.edit(who, profile=one.profile.lasting, effects=effects, temp_hp_from=None)
    if one.suit:
        draft.edit(who, suit=replace(one.suit, profile=one.suit.profile.lasting))


def _other_effects(one: Combatant, name: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in one.effects if not names.same_name(effect.name, name))


def _drop_armor(draft: Draft, who: int, name: str) -> None:
    """Remove the armor or the temporary hit points that the named effect gave."""
    one = draft[who]
    armor = tuple(x for x in one.profile.armor if not (x.power and names.same_name(x.power, name)))
    draft.edit(who, profile=replace(one.profile, armor=armor))
    if one.temp_hp_from and names.same_name(one.temp_hp_from, name):
        draft.edit(who, profile=replace(draft[who].profile, temp_hp=0), temp_hp_from=None)


def _skips_armor(draft: Draft, effect: Effect) -> bool:
    """Check for per-round S.D.C. damage with no type (like fire), which skips armor and may surprise."""
    if not (effect.each_round and draft.house.unit):
        return False
    amount, heals, direct = read_each_round(effect.each_round)
    untyped = isinstance(amount, dice.Dice) or not all(kind for _, kind in amount.parts)
    return untyped and not (heals or direct) and (amount.unit or draft.house.unit) == "sdc"
