"""Decides which powers count as poison, disease or psionics, and who is protected from them."""

from bot.combat import dice, modifiers
from bot.combat.damage import wounds
from bot.combat.dice import Rolled
from bot.combat.dice.damage_types import POISONS
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Unaffected
from bot.combat.model.profiles.powers import Power
from bot.combat.notation.lists import Resist

_DAMAGE_TYPES = {
    "poison": "poison", "toxi": "poison", "venom": "poison", "disease": "disease",
    "psionic": "psychic", "psychic": "psychic",
}  # fmt: skip
"""Maps part of a save's name, such as `poison` in `lethal poison`, to the damage type that it implies."""


def is_sealed_from(draft: Draft, who: int, power: Power) -> bool:
    """Check whether a pilot's suit keeps out a poison or disease power, and report it if so."""
    suit, poison = draft[who].suit, poison_in(draft.state, power)
    if suit is None or not poison or dice.DIRECT in power.damage:
        return False
    draft.tell(Unaffected(draft.snapshot(who), poison, suit.name))
    return True


def is_immune(draft: Draft, who: int, power: Power) -> bool:
    """Check whether a combatant is immune to a poison or disease power, and report it if so."""
    poison = poison_in(draft.state, power)
    immune = bool(poison) and Resist(poison, "immune") in modifiers.resistances(draft[who], inside=True)
    if immune:
        lasting.tell_immunity(draft, who, poison)
    return immune


def poison_in(encounter: Encounter, power: Power) -> str:
    """Return `poison` or `disease` if that is the only kind of harm that a power does, or else ""."""
    kinds = {_type_of(power.save) or ("poison" if power.condition == "poisoned" else "")}
    if power.deals_damage:
        rolled = typed_by_save(encounter, dice.parse_damage(power.damage).best, power.save)
        kinds = {min(part.words & POISONS, default="") for part in rolled.parts}
    return min(kinds) if kinds <= POISONS else ""


def _type_of(save_kind: str) -> str:
    return next((kind for word, kind in _DAMAGE_TYPES.items() if word in save_kind), "")


def typed_by_save(encounter: Encounter, rolled: Rolled, save_kind: str) -> Rolled:
    """Give typeless damage its save's type, like poison. Mega-damage is left alone, so it hits armor."""
    kind = _type_of(save_kind)
    return dice.with_default_type(rolled, kind) if kind and not wounds.is_mega(encounter, rolled) else rolled
