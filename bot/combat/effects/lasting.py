"""Adds effects to a combatant and removes them, together with any armor or weapon that they give."""

from bot.combat import dice, limits, names, showing
from bot.combat.draft import Draft
from bot.combat.model.combatant import AttackPlan, Combatant, Effect
from bot.combat.model.events import EffectChanged, Ending, Unaffected
from bot.combat.model.profiles.conditions import CONDITIONS, ESCAPABLE, USUAL_ESCAPE, Condition
from bot.combat.modifiers import is_immune
from bot.combat.notation.amounts import read_duration, read_each_round
from bot.combat.notation.lists import Resist
from bot.combat.record import replace
from bot.combat.turns import actions


def require_room(one: Combatant, name: str) -> None:
    """Refuse an effect of this name if adding it would take the combatant past the limit on effects."""
    others = [x for x in one.effects if not names.same_name(x.same_as or x.name, name)]
    limits.at_most("effects on one combatant", len(others) + 1, limits.EFFECTS)


def add_effect(draft: Draft, who: int, effect: Effect, duration: str = "", *, by: int | None = None) -> None:
    """Add an effect, replacing any of the same name. A `duration` is rolled separately for each combatant.

    `by` is the combatant who caused the effect, if any.
    """
    _drop_gear(draft, who, effect.name)
    store_effect(draft, who, effect, duration, renewed=True, by=by)


def store_effect(
    draft: Draft, who: int, effect: Effect, duration: str, *, renewed: bool, by: int | None = None
) -> None:
    """Add or replace an effect, without removing gear that it gave. `renewed` restarts its duration."""
    if effect.condition and not _takes_hold(draft, who, effect.condition, by):
        if effect.is_only_a_condition:
            return
        effect = _without_condition(effect)
    if effect.holder is None or effect.condition != "entangled":
        effect = replace(
            effect, escape=(effect.escape or USUAL_ESCAPE) if effect.condition in ESCAPABLE else 0
        )
    length, told = read_duration(duration), ""
    if length.amount:
        rolled = length.amount.roll(draft.roll_unlimited).total
        effect, renewed = replace(effect, rounds=length.rounds(rolled, draft.state.rule_set.game)), True
        told = length.time if length.amount.random or length.unit != "round" else ""
    if renewed and (effect.rounds or effect.repeat):
        effect = replace(effect, starts_next=_misses_this_round(draft, who))
    draft.edit(who, effects=(*_other_effects(draft[who], effect.name), effect))
    draft.tell(EffectChanged(draft.snapshot(who), effect, "added", told, _skips_armor(draft, effect)))
    actions.update_slots(draft, who)
    for condition in draft[who].conditions if effect.grants else ():
        if is_immune(draft[who], condition):  # gaining an immunity cures the condition
            end_condition(draft, who, condition, "removed")


def knock_down(draft: Draft, who: int, by: int | None) -> None:
    """Knock a combatant down as Palladium does, unless it is immune to being prone."""
    if is_immune(draft[who], "prone"):
        tell_immunity(draft, who, "prone")
    else:
        actions.knock_down(draft, who, by)


def tell_immunity(draft: Draft, who: int, immune_to: str) -> None:
    draft.tell(Unaffected(draft.snapshot(who), immune_to))
    showing.note_defences(draft, who, [Resist(immune_to, "immune")])


def remove_effect(draft: Draft, who: int, effect: Effect, how: Ending) -> None:
    _drop_gear(draft, who, effect.name)
    draft.edit(who, effects=_other_effects(draft[who], effect.name))
    power = effect.same_as or effect.name
    stays = any((other.same_as or other.name) == power for other in draft[who].effects)
    draft.tell(EffectChanged(draft.snapshot(who), effect, how, another_stays=stays))
    actions.update_slots(draft, who)


def end_condition(draft: Draft, who: int, condition: Condition, how: Ending) -> None:
    """End a condition, whichever effects cause it. An effect that does more than that goes on without it."""
    for effect in [x for x in draft[who].effects if x.condition == condition]:
        if effect.is_only_a_condition:
            remove_effect(draft, who, effect, how)
            continue
        effects = (_without_condition(x) if x == effect else x for x in draft[who].effects)
        draft.edit(who, effects=tuple(effects))
        draft.tell(
            EffectChanged(draft.snapshot(who), Effect(condition.capitalize(), condition=condition), how)
        )
        actions.update_slots(draft, who)


def count_down(draft: Draft, who: int, rounds: int = 1) -> None:
    """Count rounds off each of a combatant's effects, and remove the effects that expire."""
    if not draft[who].effects:
        return
    for effect in draft[who].effects:
        if effect.rounds and effect.rounds <= rounds - effect.starts_next:
            remove_effect(draft, who, effect, "expired")
    older = (
        replace(x, rounds=x.rounds and x.rounds - (rounds - x.starts_next), starts_next=False)
        for x in draft[who].effects
    )
    draft.edit(who, effects=tuple(older))


def after_fighting(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Return the effects that go on once the fighting stops: all but holds, falls and cover."""
    kept = []
    for effect in effects:
        if effect.holder or effect.escape or effect.condition in ("prone", "cover"):
            kept += [_without_condition(effect)] if effect.ward else []
        else:
            kept.append(effect)
    return tuple(replace(effect, starts_next=False) for effect in kept)


def end_with_fight(draft: Draft, who: int) -> None:
    """Remove holds, falls, cover and conjured gear. Other effects carry over to the next fight."""
    one = draft[who]
    effects = tuple(effect for effect in after_fighting(one.effects) if not effect.ward)
    draft.edit(who, profile=one.profile.lasting, effects=effects, temp_hp_from=None, recharging=())
    if one.suit:
        draft.edit(who, suit=replace(one.suit, profile=one.suit.profile.lasting))


def _other_effects(one: Combatant, name: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in one.effects if not names.same_name(effect.name, name))


def _takes_hold(draft: Draft, who: int, condition: Condition, by: int | None) -> bool:
    """Check whether a condition will last on a combatant. If not, apply and report what happens instead."""
    if is_immune(draft[who], condition):
        tell_immunity(draft, who, condition)
        return False
    if not CONDITIONS[draft.state.rule_set.procedure][condition].knocks_down:
        return True
    if not draft[who].down:
        actions.knock_down(draft, who, by)
    return False


def _without_condition(effect: Effect) -> Effect:
    return replace(effect, condition=None, holder=None, escape=0, held_with="")


def _misses_this_round(draft: Draft, who: int) -> bool:
    """Check whether the current round shouldn't count towards a new effect's duration."""
    if not draft.state.running:
        return draft.state.closing is not None  # the round is over, though its effects have yet to run down
    return draft.house.effect_rounds == "bearer" and not (
        draft.state.takes_turns(draft[who]) and draft[who].turns
    )


def _drop_gear(draft: Draft, who: int, name: str) -> None:
    """Remove the armor, the weapon or the temporary hit points that the named effect gave."""
    one = draft[who]
    armor = tuple(x for x in one.profile.armor if not (x.power and names.same_name(x.power, name)))
    weapons = tuple(x for x in one.profile.weapons if not (x.power and names.same_name(x.power, name)))
    draft.edit(who, profile=replace(one.profile, armor=armor, weapons=weapons))
    if one.temp_hp_from and names.same_name(one.temp_hp_from, name):
        draft.edit(who, profile=replace(draft[who].profile, temp_hp=0), temp_hp_from=None)
    windup = one.this_round.windup
    conjured = windup.plan.weapon.power if windup and isinstance(windup.plan, AttackPlan) else None
    if conjured and names.same_name(conjured, name):
        actions.end_windup(draft, who, "broken")


def _skips_armor(draft: Draft, effect: Effect) -> bool:
    """Check for per-round S.D.C. damage with no type (like fire), which skips armor and may surprise."""
    if not (effect.each_round and draft.house.unit):
        return False
    amount, heals, direct = read_each_round(effect.each_round)
    untyped = isinstance(amount, dice.Dice) or not all(kind for _, kind in amount.parts)
    return untyped and not (heals or direct) and (amount.unit or draft.house.unit) == "sdc"
