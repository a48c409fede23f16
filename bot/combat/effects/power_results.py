"""Applies a power's results other than damage: healing, armor, a condition and bonuses."""

from itertools import count

from bot.combat import dice, limits
from bot.combat.damage import healing
from bot.combat.draft import Draft
from bot.combat.effects import lasting, poison
from bot.combat.model.combatant import Effect
from bot.combat.model.events import ArmorChanged, StaysDead
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Power
from bot.combat.names import find_same_name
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
    _apply_result(draft, who, power)


def _apply_result(draft: Draft, who: int, power: Power) -> None:
    """Apply a power's healing and effect to a target. This never refuses, as the cost is already paid."""
    if power.heal and draft[who].profile.dead:
        draft.tell(StaysDead(draft.snapshot(who)))
    elif power.heal:
        rolled = dice.parse(power.heal).roll(draft.roll_unlimited)
        healing.heal(draft, who, rolled if draft.house.unit else replace(rolled, unit=None))
    one = draft[who]
    # A downed player may be back up this round, but effects on a downed non-player would only be clutter.
    if not power.lasts or one.profile.dead or (one.down and power.damage and not one.has_player):
        return
    effect = Effect(power.name, grants=power.grants, condition=power.condition, ward=bool(power.armor))
    lasting.add_effect(draft, who, effect, power.duration)
    if power.armor:
        _conjure_armor(draft, who, power)


def _conjure_armor(draft: Draft, who: int, power: Power) -> None:
    layer, profile = gear.read_armor(power.armor), draft[who].profile
    if not draft.state.rule_set.game.damage_capacity:
        healing.give_temp_hp(draft, who, layer.points, power.name)
        return
    # Number the name if necessary, so that this layer isn't mistaken for one that is already worn.
    stem = layer.name[: limits.NAME - 3].strip()
    candidates = (layer.name if number == 1 else f"{stem} {number}" for number in count(1))
    name = next(x for x in candidates if not find_same_name(x, (worn.name for worn in profile.armor)))
    layer = replace(layer, name=name, power=power.name)
    draft.edit(who, profile=replace(profile, armor=(layer, *profile.armor)))
    draft.tell(ArmorChanged(draft.snapshot(who), "conjured", layer.name, layer))
