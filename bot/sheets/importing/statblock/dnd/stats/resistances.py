"""Reads the types of damage that a creature resists, ignores or suffers doubly from."""

from bot.combat.notation.resistances import understood_resistances
from bot.combat.refusal import quote
from bot.sheets.importing.notes import Notes
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.dnd.labels import Field
from bot.sheets.importing.statblock.dnd.stats.damage import DAMAGE_TYPES
from bot.sheets.importing.statblock.terms import pattern

_TYPE = pattern(rf"(?a:\b(?:{'|'.join(DAMAGE_TYPES)})\b)")
_ONLY_TYPE = pattern(rf"(?:{_TYPE.pattern})(?: damage)?\.?")
_BETWEEN_TYPES = pattern(r",? (?:and|or) |[,/]")
# “bludgeoning, piercing, and slashing from nonmagical attacks”: the condition covers the types before it.
_CONDITION = pattern(r"\b(?:non-?magical|from|that|except|while|unless|not made|dealt)\b|\(")
# “fire 10” takes points off each hit, which is not the same as halving it.
_TYPE_WITH_POINTS = pattern(rf"{_TYPE.pattern} [0-9]")


def read_resistances(creature: Creature, notes: Notes) -> str:
    """Return the resistances as a profile stores them. An unconditional entry beats a conditional one."""
    plain: dict[str, str] = {}
    conditional: dict[str, str] = {}
    for field in creature.labelled("immune", "half", "double"):
        unread = []
        for clause in field.value.split(";"):
            types, rest = _split_damage_types(clause)
            has_condition = bool(types and _CONDITION.search(clause))
            for kind in types:
                if (conditional if has_condition else plain).setdefault(kind, field.label) != field.label:
                    notes.warn(f"It has two resistances to {kind}, and I kept the first.")
            if has_condition and any(conditional[kind] == field.label for kind in types):
                written = quote(f"{field.written} {clause}", 140)
                notes.warn(
                    f"I made {written} hold against all damage of those types. Untyped damage gets past it."
                )
            unread += rest
        _leave_unread(field, unread)
    resisted = plain | {kind: how for kind, how in conditional.items() if kind not in plain}
    return understood_resistances(", ".join(f"{kind} {how}" for kind, how in resisted.items()))


def _split_damage_types(clause: str) -> tuple[list[str], list[str]]:
    """Return the damage types in a clause, and separately its other items, such as conditions."""
    if _TYPE_WITH_POINTS.search(clause):
        return [], [clause]
    if condition := _CONDITION.search(clause):
        # In “nonmagical slashing” the types come after the condition.
        types = _TYPE.findall(
            clause if condition[0].lower().startswith("non") else clause[: condition.start()]
        )
        return [kind.lower() for kind in types], [] if types else [clause]
    items = [item.strip() for item in _BETWEEN_TYPES.split(clause)]
    types = [item.split()[0].rstrip(".").lower() for item in items if _ONLY_TYPE.fullmatch(item)]
    return types, [item for item in items if item and not _ONLY_TYPE.fullmatch(item)]


def _leave_unread(field: Field, unread: list[str]) -> None:
    """Leave the items that aren't damage types in the field, so that they are reported as left out."""
    field.value = ", ".join(item.strip() for item in unread if item.strip().lower() != "none")
    field.was_read = not field.value
