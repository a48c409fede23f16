"""Deals damage that has no attack roll: entered by hand, from a failed save, or at the end of a round."""

from bot.combat import dice
from bot.combat.attacks import procedure_of
from bot.combat.damage import wounds
from bot.combat.dice import Rolled
from bot.combat.dice.damage_types import BODILY_TYPES, POISONS
from bot.combat.draft import Draft
from bot.combat.model.events import Factor
from bot.combat.powers import poison, power_results
from bot.combat.record import replace


def deal(
    draft: Draft,
    who: int,
    rolled: Rolled,
    *,
    half: bool = False,
    direct: bool = False,
    by: int | None = None,
    cause: str | None = None,
    kept_out: frozenset[str] = frozenset(),
) -> None:
    """Deal damage to a combatant, applying its resistances and armor.

    With `direct`, all damage skips armor. Types such as poison always skip it, unless listed in `kept_out`.
    """
    factors: tuple[Factor, ...] = ("half",) if half else ()
    if draft.house.unit is None:  # a sheet can carry a unit into a game that has none
        rolled = replace(rolled, unit=None)
    one, unit = draft[who], rolled.unit or draft.house.unit
    skipping = frozenset({dice.DIRECT}) if direct else BODILY_TYPES - kept_out
    harm = wounds.Harm(
        rolled, wounds.damage_amount(rolled, factors), unit, factors, by, cause=cause, skipping=skipping
    )
    harm = wounds.resisted_by(one, harm)
    wounds.apply_hit(draft, who, harm, procedure_of(draft.state).hit(one, harm.blow(draft.house)))


def land_power(draft: Draft, who: int, damage: Rolled | None, *, saved: bool = False) -> None:
    """Deal the damage of the power being cast to one target and, unless `saved`, go on to its effects."""
    cast = draft.state.cast
    assert cast is not None
    # When the GM calls for a save, even a pilot in a suit is exposed. So is a pilot whom a weapon has hurt.
    sealed = draft[who].suit is not None and cast.caster is not None and not power_results.got_in(cast)
    if damage:
        by = cast.caster if cast.caster in draft.state.combatants else None
        typed = poison.typed_by_save(draft.state, damage, cast.power.save)
        typed = dice.as_magic(typed) if cast.power.is_magic else typed
        deal(draft, who, typed, half=saved, by=by, kept_out=POISONS if sealed else frozenset())
    if not saved:
        power_results.pass_gate(draft, who, sealed=sealed)
