"""Reads damage with its types, like “7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage”."""

import re
from typing import NamedTuple

from bot.combat import dice
from bot.combat.refusal import quote
from bot.sheets.importing.statblock.draft import SheetDraft
from bot.sheets.importing.statblock.terms import AMOUNT, DICE, NUMBER, pattern, verbose_pattern

DAMAGE_TYPES = (
    "acid", "bludgeoning", "cold", "electricity", "fire", "force", "lightning", "necrotic", "piercing",
    "poison", "psychic", "radiant", "slashing", "sonic", "thunder",
)  # fmt: skip

_TYPE = "|".join(DAMAGE_TYPES)
# “7 (1d8 + 3) piercing damage”, “1d8+3 piercing” or “1 damage”, but not “1d4 hours”
_PART = rf"""(?x:
    (?<![\w+/-]) (?: {NUMBER} [ ]? \( [ ]? (?P<dice>{AMOUNT}) [ ]? \) | \(? (?P<bare>{AMOUNT}) \)? )
    [ ] (?:points[ ]of[ ])?
    (?: (?:magical[ ])? (?P<type>{_TYPE}) \b (?! ,?[ ]or[ ](?:{_TYPE}) ) (?:[ ](?:damage|dmg))?+
        | (?P<other> (?:[a-z]{{2,12}},?[ ]){{1,5}}? )?? (?:damage|dmg)  # “fire or cold damage”
    )
)"""
_FIRST = pattern(_PART)
_BARE_DICE = verbose_pattern(rf"""
    (?:{NUMBER}[ ]?\()? (?={DICE}) (?P<bare>{AMOUNT}) \)?+ (?![ ]?[a-z]{{4}})
    (?P<dice>) (?P<type>) (?P<other>)  # empty, so that a match has the same groups as other damage
""")
# More damage counts only if no condition follows it, like “if it had advantage”.
_MORE = verbose_pattern(rf"""
    (?P<alternative> ,[ ]or[ ] [^.,]{{1,120}} (?=,[ ]plus) )?  # “, or 8 damage with two hands, plus”
    ,? [ ] (?:plus|and|\+) [ ] {_PART} (?! ,?[ ](?:if|when|while|against|to|at|each|per)\b )
""")


class ParsedDamage(NamedTuple):
    """Damage as a weapon or power stores it, and the index where it ends in the source text."""

    text: str
    blunt: bool
    end: int


def find_damage(text: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
    """Find the first damage, like “7 (1d8 + 3) piercing damage”, between `start` and `end`."""
    return _FIRST.search(text, start, len(text) if end is None else end)


def find_dice(text: str, start: int, end: int) -> re.Match[str] | None:
    """Find the first dice between `start` and `end`, for an attack that doesn't call them damage."""
    return _BARE_DICE.search(text, start, end)


def read_damage(first: re.Match[str], draft: SheetDraft) -> ParsedDamage:
    """Read the matched damage, with any further damage that follows it, like “plus 3 (1d6) fire”."""
    parts = [first]
    while len(parts) < 5 and (more := _MORE.match(first.string, parts[-1].end())):
        parts.append(more)
    for part in parts:
        if part["other"]:
            draft.notes.warn(f"I gave no type to “{part['other'].strip()} damage”.")
        if alternative := part.groupdict().get("alternative"):
            draft.notes.warn(f"I left out the damage {quote(alternative.lstrip(', '))}.")
    typed = [(draft.parse_dice(part["dice"] or part["bare"]), part["type"] or "") for part in parts]
    return ParsedDamage(join_typed_dice(typed), typed[0][1].lower() == "bludgeoning", parts[-1].end())


def join_typed_dice(parts: list[tuple[str, str]]) -> str:
    """Join (dice, type) pairs like “1D8 fire + 1D6”. Untyped dice go last, or they'd get the next type."""
    ordered = sorted(parts, key=lambda part: not part[1])
    return str(dice.parse_damage(" + ".join(f"{amount} {kind.lower()}".strip() for amount, kind in ordered)))
