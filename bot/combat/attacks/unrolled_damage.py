"""Deals damage that has no attack roll: entered by hand, from a failed save, or at the end of a round."""

from bot.combat import dice
from bot.combat.attacks import procedure_of
from bot.combat.damage import wounds
from bot.combat.dice import Rolled
from bot.combat.dice.damage_types import BODILY_TYPES
from bot.combat.draft import Draft
from bot.combat.model.events import Factor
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
    harm = wounds.apply_resistances(harm, one.fighting, one.profile)
    wounds.apply_hit(draft, who, harm, procedure_of(draft.state).hit(one, harm.blow(draft.house)))
