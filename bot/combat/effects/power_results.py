"""All that a power does to a target besides damage: healing, armor, a condition and bonuses."""

from itertools import count

from bot.combat import dice, limits
from bot.combat.damage import healing
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.model.combatant import Effect
from bot.combat.model.events import ArmorChanged, StaysDead
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Power
from bot.combat.names import namesake
from bot.combat.record import replace


def bestow(draft: Draft, who: int, power: Power) -> None:
    """It never refuses, since the power may have been paid for in an earlier step."""
    if power.heal and draft[who].profile.dead:
        draft.tell(StaysDead(draft.snapshot(who)))
    elif power.heal:
        rolled = dice.parse(power.heal).roll(draft.roll_unlimited)
        healing.heal(draft, who, rolled if draft.house.unit else replace(rolled, unit=None))
    one = draft[who]
    # A fallen hero may be back up within the round. What else a blast does to a felled extra is noise.
    if not power.lasts or one.profile.dead or (one.down and power.damage and not one.has_player):
        return
    effect = Effect(
        power.name, strike=power.strike, parry=power.parry, dodge=power.dodge, condition=power.condition,
        ward=bool(power.armor),
    )  # fmt: skip
    lasting.put_on(draft, who, effect, power.duration)
    if power.armor:
        _conjure_armor(draft, who, power)


def _conjure_armor(draft: Draft, who: int, power: Power) -> None:
    layer, profile = gear.read_armor(power.armor), draft[who].profile
    if draft.state.rule_set.procedure == "d20":
        healing.give_temp_hp(draft, who, layer.points, power.name)
        return
    # Under the name of something that is worn already, it would be taken for that.
    stem = layer.name[: limits.NAME - 3].strip()
    candidates = (layer.name if number == 1 else f"{stem} {number}" for number in count(1))
    name = next(x for x in candidates if not namesake(x, (worn.name for worn in profile.armor)))
    layer = replace(layer, name=name, power=power.name)
    draft.edit(who, profile=replace(profile, armor=(layer, *profile.armor)))
    draft.tell(ArmorChanged(draft.snapshot(who), "conjured", layer.name, layer))
