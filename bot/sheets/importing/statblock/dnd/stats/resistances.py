"""Reads a D&D creature's resistances, immunities and vulnerabilities, with their exceptions."""

from bot.combat import limits
from bot.combat.notation.lists import unless_text, validate_resistances
from bot.sheets.importing.statblock.dnd.actions.damage import DAMAGE_TYPES
from bot.sheets.importing.statblock.dnd.actions.results import CONDITION_NAMES
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.terms import pattern

_PHYSICAL = ["bludgeoning", "piercing", "slashing"]
_NAME = pattern(rf"(?a:(?P<name>{'|'.join((*DAMAGE_TYPES, *CONDITION_NAMES))}))(?: damage)?\.?")
_BETWEEN = pattern(r",? (?:and|or) |[,/]")
_METAL = r"(?a:silver(?:ed)?|adamantine)"
_NONMAGICAL = pattern(
    r"(?P<before>.*?)(?:(?:damage )?from )?non-?magical(?P<after>.*?)(?: ?(?:weapon )?(?:attacks|weapons))?"
    rf"(?: (?:that (?:aren't|are not)|not made with) (?P<metals>{_METAL}(?: or {_METAL})?)(?: weapons)?)?\.?"
)
_LIMITED = pattern(r"\b(?:non-?magical|from|that|except|while|unless|not made|dealt)\b|\(")


def read_resistances(creature: Creature) -> str:
    """Return the resistances as text like “fire half”. What can't be written so stays in its field."""
    found: dict[str, tuple[str, tuple[str, ...]]] = {}
    for field in creature.labelled("immune", "half", "double", "conditions"):
        how, unread = "immune" if field.label == "conditions" else field.label, []
        for clause in filter(None, map(str.strip, field.value.split(";"))):
            entries, rest = _read_clause(clause)
            for name, unless in entries:
                has_room = name in found or len(found) < limits.RESISTANCES
                if not has_room or found.setdefault(name, (how, unless)) != (how, unless):
                    rest.append(f"{name}{unless_text(unless)}")  # a type has only one entry
            unread.append(", ".join(item for item in rest if item.lower().strip(".-") not in ("none", "")))
        field.value = "; ".join(filter(None, unread))
        field.was_read = not field.value
    if "unconscious" in found and len(found) < limits.RESISTANCES:
        found["asleep"] = found["unconscious"]  # D&D's sleep is a kind of unconsciousness
    return validate_resistances(", ".join(f"{x} {how}{unless_text(but)}" for x, (how, but) in found.items()))


def _read_clause(clause: str) -> tuple[list[tuple[str, tuple[str, ...]]], list[str]]:
    """Return each type or condition in a clause with its exceptions, and separately the other items."""
    if limited := _NONMAGICAL.fullmatch(clause):
        names, rest = _split_names(f"{limited['before']}, {limited['after']}")
        metals = (limited["metals"] or "").lower().replace("silvered", "silver").split(" or ")
        unless = ("magic", *filter(None, metals))
        if rest:
            return [], [clause]
        # In “cold, piercing and slashing from nonmagical attacks”, the limit is on the weapons' types alone.
        physical = [name for name in names if name in _PHYSICAL] or names or _PHYSICAL
        return [(name, unless if name in physical else ()) for name in names or _PHYSICAL], []
    if limited := _LIMITED.search(clause):
        # The limit is on the last type, or on the types that weapons deal. Those before it always apply.
        *items, _ = _BETWEEN.split(clause[: limited.start()])
        names, _ = _split_names(", ".join(items))
        return [(name, ()) for name in names if name not in _PHYSICAL], [clause]
    names, rest = _split_names(clause)
    return [(name, ()) for name in names], rest


def _split_names(text: str) -> tuple[list[str], list[str]]:
    items = [(item, _NAME.fullmatch(item)) for item in map(str.strip, _BETWEEN.split(text)) if item]
    return [found["name"].lower() for _, found in items if found], [x for x, found in items if not found]
