"""Poison, disease and psionics: which powers count as such, and who is safe from them."""

from collections.abc import Sequence

from bot.combat import dice
from bot.combat.damage import wounds
from bot.combat.dice import Rolled
from bot.combat.dice.damage_types import POISONS
from bot.combat.draft import Draft
from bot.combat.effects import power_results
from bot.combat.model.combatant import Combatant
from bot.combat.model.events import Unaffected
from bot.combat.model.profiles.powers import Power
from bot.combat.notation.resistances import read_resistances

_DAMAGE_TYPES = {
    "poison": "poison", "toxi": "poison", "venom": "poison", "disease": "disease",
    "psionic": "psychic", "psychic": "psychic",
}  # fmt: skip
"""By a part of the name of a kind of save, such as `lethal poison`, the type that it gives to damage."""


def afflict(draft: Draft, who: int, power: Power, *, sealed: bool) -> None:
    """Apply what a power does besides damage. A poison passes over the immune and the `sealed` in."""
    one, poison = draft[who], _poison_in(draft, power) if power.lasts else ""
    if poison and sealed and one.suit and dice.DIRECT not in power.damage:
        draft.tell(Unaffected(draft.snapshot(who), poison, one.suit.name))
    elif poison and read_resistances(one.profile.resist).get(poison) == "immune":
        draft.tell(Unaffected(draft.snapshot(who), poison))
    else:
        power_results.bestow(draft, who, power)


def _poison_in(draft: Draft, power: Power) -> str:
    """Return the type of a power that is nothing but a poison or a disease. Any other has none."""
    kinds = {_type_of(power.save)}
    if power.damage:
        rolled = typed_by_save(draft, dice.parse_damage(power.damage).best, power.save)
        kinds = {part.kind for part in rolled.types}
    return min(kinds) if kinds and kinds <= POISONS else ""


def _type_of(save_kind: str) -> str:
    return next((kind for word, kind in _DAMAGE_TYPES.items() if word in save_kind), "")


def typed_by_save(draft: Draft, rolled: Rolled, save_kind: str) -> Rolled:
    """Give S.D.C. with no type the type of the save. M.D. with no type meets armor."""
    kind = _type_of(save_kind)
    return dice.with_default_type(rolled, kind) if kind and not wounds.is_mega(draft, rolled) else rolled


def exposed(draft: Draft, power: Power, targets: Sequence[Combatant]) -> list[Combatant]:
    """Return the targets that have to save against a power, and tell of the pilots that it passes over."""
    poison = _poison_in(draft, power)
    in_the_open = []
    for one in targets:
        if one.suit and poison and dice.DIRECT not in power.damage:
            draft.tell(Unaffected(draft.snapshot(one.id), poison, one.suit.name))
        else:
            in_the_open.append(one)
    return in_the_open
