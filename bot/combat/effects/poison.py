"""Decides which powers count as poison, disease or psionics, and who is protected from them."""

from bot.combat import dice
from bot.combat.damage import wounds
from bot.combat.dice import Rolled
from bot.combat.dice.damage_types import POISONS
from bot.combat.draft import Draft
from bot.combat.model.events import Unaffected
from bot.combat.model.profiles.powers import Power
from bot.combat.notation.lists import read_resistances

_DAMAGE_TYPES = {
    "poison": "poison", "toxi": "poison", "venom": "poison", "disease": "disease",
    "psionic": "psychic", "psychic": "psychic",
}  # fmt: skip
"""Maps part of a save's name, such as `poison` in `lethal poison`, to the damage type that it implies."""


def is_sealed_from(draft: Draft, who: int, power: Power) -> bool:
    """Check whether a pilot's suit keeps out a poison or disease power, and report it if so."""
    suit, poison = draft[who].suit, _poison_in(draft, power)
    if suit is None or not poison or dice.DIRECT in power.damage:
        return False
    draft.tell(Unaffected(draft.snapshot(who), poison, suit.name))
    return True


def is_immune(draft: Draft, who: int, power: Power) -> bool:
    """Check whether a combatant is immune to a poison or disease power, and report it if so."""
    poison = _poison_in(draft, power)
    immune = bool(poison) and read_resistances(draft[who].profile.resist).get(poison) == "immune"
    if immune:
        draft.tell(Unaffected(draft.snapshot(who), poison))
    return immune


def _poison_in(draft: Draft, power: Power) -> str:
    """Return `poison` or `disease` if that is the only kind of harm that a power does, or else ""."""
    kinds = {_type_of(power.save)}
    if power.damage:
        rolled = typed_by_save(draft, dice.parse_damage(power.damage).best, power.save)
        kinds = {part.kind for part in rolled.types}
    return min(kinds) if kinds and kinds <= POISONS else ""


def _type_of(save_kind: str) -> str:
    return next((kind for word, kind in _DAMAGE_TYPES.items() if word in save_kind), "")


def typed_by_save(draft: Draft, rolled: Rolled, save_kind: str) -> Rolled:
    """Give typeless damage its save's type, like poison. Mega-damage is left alone, so it hits armor."""
    kind = _type_of(save_kind)
    return dice.with_default_type(rolled, kind) if kind and not wounds.is_mega(draft, rolled) else rolled
