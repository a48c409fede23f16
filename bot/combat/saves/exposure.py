"""What poison, disease and psionics do to someone who fails a save, and whom they pass over."""

from collections.abc import Sequence

from bot.combat import dice
from bot.combat.attacks import unrolled_damage
from bot.combat.dice import Rolled
from bot.combat.draft import Draft
from bot.combat.effects import power_results
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import PendingSave
from bot.combat.model.events import Unaffected
from bot.combat.model.profiles.powers import Power
from bot.combat.notation.resistances import read_resistances

_DAMAGE_TYPES = {"poison": "poison", "disease": "disease", "psionics": "psychic"}  # by the kind of save
_KEPT_OUT_BY_SUITS = frozenset({"poison", "disease"})


def exposed(draft: Draft, power: Power, targets: Sequence[Combatant]) -> list[Combatant]:
    """The targets that have to save against a power. A pilot is told to be safe from poison and disease."""
    if power.save not in _KEPT_OUT_BY_SUITS:
        return list(targets)
    if power.damage:
        rolled = _typed_by_save(draft, dice.parse_damage(power.damage).best, power.save)
        if not (rolled.types and all(part.type in _KEPT_OUT_BY_SUITS for part in rolled.types)):
            return list(targets)  # some of it harms a suit, or is direct
    for one in targets:
        if one.suit:
            draft.tell(Unaffected(draft.snapshot(one.id), power.save, one.suit.name))
    return [one for one in targets if not one.suit]


def carry_out(draft: Draft, who: int, save: PendingSave, *, success: bool) -> None:
    """Deal the save's damage, and on a failure the rest of what is at stake."""
    stakes, one = save.stakes, draft[who]
    assert stakes is not None
    if save.damage and (stakes.half or not success):
        sealed = one.suit and save.reason == "power"  # a GM who calls a save has ruled that they are exposed
        unrolled_damage.deal(
            draft,
            who,
            _typed_by_save(draft, save.damage, save.kind),
            half=success,
            by=save.by if save.by in draft.state.combatants else None,
            kept_out=_KEPT_OUT_BY_SUITS if sealed else frozenset(),
        )
    if success:
        return
    immune = (
        save.kind in _KEPT_OUT_BY_SUITS and read_resistances(one.profile.resist).get(save.kind) == "immune"
    )
    if immune and stakes.lasts:
        draft.tell(Unaffected(draft.snapshot(who), save.kind))
    else:
        power_results.bestow(draft, who, stakes)


def _typed_by_save(draft: Draft, rolled: Rolled, save_kind: str) -> Rolled:
    """S.D.C. with no type takes the type of the save. M.D. with no type meets armor."""
    kind = _DAMAGE_TYPES.get(save_kind)
    return (
        dice.with_default_type(rolled, kind)
        if kind and not unrolled_damage.is_mega(draft, rolled)
        else rolled
    )
