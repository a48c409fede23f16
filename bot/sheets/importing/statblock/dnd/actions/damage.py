"""Reads damage with its types, like “7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage”."""

import re

from bot.combat import dice
from bot.combat.dice.rolled import MAGIC
from bot.sheets.importing.statblock.dnd.actions.action import Passage
from bot.sheets.importing.statblock.draft import SheetDraft
from bot.sheets.importing.statblock.terms import AMOUNT, DICE, NUMBER, pattern, verbose_pattern

DAMAGE_TYPES = (
    "acid", "bludgeoning", "cold", "electricity", "fire", "force", "lightning", "necrotic", "piercing",
    "poison", "psychic", "radiant", "slashing", "sonic", "thunder",
)  # fmt: skip

TypedAmount = tuple[str, str]
"""Dice with their type of damage, which may be empty."""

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
    (?:{NUMBER}[ ]?\()? (?={DICE}) (?P<bare>{AMOUNT}) \)?+ (?![ ]?(?!plus)[a-z]{{4}})
    (?P<dice>) (?P<type>) (?P<other>)  # empty, so that a match has the same groups as other damage
""")
_PLUS = pattern(r",? (?:plus|and|\+) ")
# More damage counts only if no condition follows it, like “if it had advantage”.
_CONDITIONAL = pattern(r",? (?:if|when|while|against|to|at|each|per)\b")
_LATER = pattern(
    r"[^.]{0,20}\b(?:at the (?:start|end) of|every|each (?:round|turn|minute)|for (?:each|every))\b"
)
_MOST_PARTS = 5


def find_damage(text: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
    """Find the first damage, like “7 (1d8 + 3) piercing damage”, between `start` and `end`."""
    return _FIRST.search(text, start, len(text) if end is None else end)


def find_dice(text: str, start: int, end: int) -> re.Match[str] | None:
    """Find the first dice between `start` and `end`, for an attack that doesn't call them damage."""
    return _BARE_DICE.search(text, start, end)


def damage_at(text: str, start: int) -> re.Match[str] | None:
    """Match damage, or bare dice, at the index `start`."""
    return _FIRST.match(text, start) or _BARE_DICE.match(text, start)


def comes_later(text: str, end: int) -> bool:
    """Check whether the damage that ends at this index is dealt later or again, and not at once."""
    return bool(_LATER.match(text, end))


def take_damage(passage: Passage, draft: SheetDraft) -> list[TypedAmount]:
    """Read the damage that comes next, if any, with what is added to it, like “plus 3 (1d6) fire”."""
    found = _FIRST.match(passage.text, passage.at)
    return read_damage(found, passage, draft) if found else []


def read_damage(found: re.Match[str], passage: Passage, draft: SheetDraft) -> list[TypedAmount]:
    """Read damage that was found in a passage, with what is added to it, and move past it."""
    return [_read_part(found, passage, draft), *take_added_damage(passage, draft)]


def take_added_damage(passage: Passage, draft: SheetDraft) -> list[TypedAmount]:
    """Read each “plus 3 (1d6) fire damage” that comes next."""
    parts: list[TypedAmount] = []
    while len(parts) < _MOST_PARTS - 1 and (plus := _PLUS.match(passage.text, passage.at)):
        found = _FIRST.match(passage.text, plus.end())
        if found is None or _CONDITIONAL.match(passage.text, found.end()):
            break
        parts.append(_read_part(found, passage, draft))
    return parts


def _read_part(found: re.Match[str], passage: Passage, draft: SheetDraft) -> TypedAmount:
    if found["other"]:  # like “fire or cold”, so the damage gets no type
        passage.leave(*found.span("other"))
    passage.at = found.end()
    return draft.parse_dice(found["dice"] or found["bare"]), found["type"] or ""


def as_magic(damage: str) -> str:
    """Add the word `magic` to each type in damage like “1D8 slashing + 1D6 fire”."""
    amount = dice.parse_damage(damage)
    parts = amount.parts if isinstance(amount, dice.TypedDice) else [(amount, "")]
    return join_typed_dice([(part.bare, f"{MAGIC} {kind}") for part, kind in parts])


def join_typed_dice(parts: list[TypedAmount]) -> str:
    """Join (dice, type) pairs like “1D8 fire + 1D6”. Untyped dice go last, or they'd get the next type."""
    ordered = sorted(parts, key=lambda part: not part[1])
    return str(dice.parse_damage(" + ".join(f"{amount} {kind.lower()}".strip() for amount, kind in ordered)))
