"""Applies a power's results other than damage: healing, armor, a weapon, a condition and modifiers."""

from collections.abc import Sequence
from itertools import count

from bot.combat import dice, limits
from bot.combat.damage import healing
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.model import wielding
from bot.combat.model.combatant import Combatant, Effect, PendingCast, RepeatedSave
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import ArmorChanged, StaysDead, WeaponChanged
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.conditions import ESCAPABLE, OTHER_NAMES, USUAL_ESCAPE
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Layer, Weapon
from bot.combat.names import find_same_name, same_name
from bot.combat.notation.amounts import read_duration, read_healing
from bot.combat.notation.distances import is_distant
from bot.combat.powers import poison
from bot.combat.record import replace


def pass_gate(draft: Draft, who: int, *, sealed: bool) -> None:
    """Record that the power being cast, if any, hit this target or that the target failed its save.

    If no roll remains, the power takes effect on the target. With `sealed`, a pilot's suit keeps poison out.
    """
    if (cast := draft.state.cast) is None:
        return
    power = cast.power
    if cast.gate + 1 < len(power.gates):
        draft.set(cast=replace(cast, through=(*cast.through, who)))
        return
    if power.lasts and sealed and poison.is_sealed_from(draft, who, power):
        return
    if power.lasts and poison.is_immune(draft, who, power):
        return
    _apply_result(draft, who, cast)


def got_in(cast: PendingCast) -> bool:
    """Check whether a power came with a damaging hit, which a poison does only if the hit hurt the body."""
    return cast.after_hit is not None and cast.after_hit.damage != gear.NO_DAMAGE


def threats(encounter: Encounter, power: Power) -> tuple[str, ...]:
    """Return the words that a modifier like `saves vs magic` can match: magic, damage types, a condition."""
    parts = dice.parse_damage(power.damage).best.parts if power.damage else ()
    words = {word for part in parts for word in part.words}
    words |= {dice.MAGIC * power.is_magic, power.condition or "", poison.poison_in(encounter, power)}
    words |= {*OTHER_NAMES.get(power.condition, ())} if power.condition else set()
    words |= {"spells"} if power.is_magic else set()
    return tuple(sorted(words - {""}))


def _apply_result(draft: Draft, who: int, cast: PendingCast) -> None:
    """Apply a power's healing and effect to a target. This never refuses, as the cost is already paid."""
    power = cast.power
    if power.heal and draft[who].profile.dead:
        draft.tell(StaysDead(draft.snapshot(who)))
    elif power.heal:
        for amount, pool in read_healing(power.heal):
            rolled = amount.roll(draft.roll_unlimited)
            healing.heal(draft, who, rolled if draft.house.unit else replace(rolled, unit=None), only=pool)
    one = draft[who]
    # A downed player may be back up this round, but effects on a downed non-player would only be clutter.
    if not power.lasts or one.profile.dead or (one.down and power.deals_damage and not one.has_player):
        return
    by = cast.caster if cast.caster in draft.state.combatants else None
    effect = _beside_others(one, _effect_of(draft.state, cast, who))
    lasting.add_effect(draft, who, effect, power.duration, by=by)
    if power.armor:
        _conjure_armor(draft, who, replace(power, name=effect.name))
    if power.by == "weapon":
        _conjure_weapon(draft, who, replace(power, name=effect.name))


def _beside_others(bearer: Combatant, effect: Effect) -> Effect:
    """Name an effect so that it doesn't replace one that another grappler or caster is keeping up."""
    source = effect.holder or effect.kept_up_by
    alike = [x for x in bearer.effects if same_name(x.same_as or x.name, effect.name)]
    replaced = next((x for x in alike if (x.holder or x.kept_up_by) in (None, source)), None)
    if replaced is None and len(bearer.effects) >= limits.EFFECTS:
        replaced = next(iter(alike), None)
    name = replaced.name if replaced and replaced.same_as else effect.name
    if alike and replaced is None:
        name = _unused_name(effect.name, bearer.effects)
    return effect if name == effect.name else replace(effect, name=name, same_as=effect.name)


def _effect_of(encounter: Encounter, cast: PendingCast, bearer: int) -> Effect:
    power, duration = cast.power, read_duration(cast.power.duration)
    effect = Effect(
        power.name,
        grants=power.grants,
        condition=power.condition,
        ward=bool(power.armor) or power.by == "weapon",
        kept_up_by=cast.caster if duration.concentration else None,
        magic=power.is_magic,
    )
    if duration.until_saved:
        effect = replace(
            effect,
            repeat=RepeatedSave(power.save, cast.needs[bearer], threats(encounter, power), cast.immunity),
        )
    if power.condition in ESCAPABLE:
        effect = replace(effect, escape=power.against or USUAL_ESCAPE)
        if _is_a_grip(cast) and cast.caster != bearer:
            effect = replace(
                effect, holder=cast.caster, held_with=cast.after_hit.name if cast.after_hit else ""
            )
    return effect


def _is_a_grip(cast: PendingCast) -> bool:
    """Check whether the caster itself holds the target. A web or a spell holds without its caster."""
    power = cast.power
    from_afar = cast.after_hit.ranged if cast.after_hit else power.is_magic or is_distant(power.range)
    return power.condition == "grappled" or not (from_afar or power.duration)


def _conjure_armor(draft: Draft, who: int, power: Power) -> None:
    layer, profile = gear.read_ward(power.armor, draft.roll_unlimited), draft[who].profile
    if not draft.state.rule_set.game.damage_capacity:
        healing.give_temp_hp(draft, who, layer.points, power.name)
        return
    layer = replace(layer, name=_unused_name(layer.name, profile.armor), power=power.name)
    draft.edit(who, profile=replace(profile, armor=(layer, *profile.armor)))
    draft.tell(ArmorChanged(draft.snapshot(who), "conjured", layer.name, layer))


def _conjure_weapon(draft: Draft, who: int, power: Power) -> None:
    one = draft[who]
    weapon = replace(gear.conjured_weapon(power), name=_unused_name(power.name, one.profile.weapons))
    draft.edit(who, profile=replace(one.profile, weapons=(*one.profile.weapons, weapon)))
    if one.suit is None:
        draft.edit(who, in_hand=weapon.name)
    held = wielding.in_hand(draft[who]).name if one.suit else None
    draft.tell(WeaponChanged(draft.snapshot(who), "conjured", weapon, held))


def _unused_name(name: str, among: Sequence[Layer | Weapon | Effect]) -> str:
    """Number a name if necessary, so that what a power gives isn't mistaken for what is already there."""
    stem = name[: limits.NAME - 3].strip()
    candidates = (name if number == 1 else f"{stem} {number}" for number in count(1))
    return next(x for x in candidates if not find_same_name(x, (item.name for item in among)))
