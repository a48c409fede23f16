"""Reads the words that limit an action to some targets, like “a Large or smaller creature”."""

import re

from bot.combat.notation.creatures import SIZES
from bot.sheets.importing.statblock.terms import pattern

KINDS = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant",
    "humanoid", "monstrosity", "ooze", "plant", "undead", "elf",
)  # fmt: skip
_KIND = rf"(?:an? )?(?:{'|'.join(KINDS)})\b"
WHOM = (
    rf"(?:(?P<size>(?:{'|'.join(SIZES)}) or smaller)(?: (?:creature|target))?"
    r"|(?P<state>prone|grappled|restrained|frightened) (?:creature|target)"
    rf"|creature (?:other than|that isn't) (?P<others>{_KIND}(?: or {_KIND}){{0,3}})"
    rf"|(?P<kinds>{_KIND}(?: or {_KIND}){{0,3}}))"
)
"""A pattern for one such limit, without the “a” or “one” before it."""
_ARTICLE = pattern(r"\ban? ")


def requirement(found: re.Match[str]) -> str:
    """Return a match of `WHOM` as an entry of a weapon's or a power's `only`, like `not elf or undead`."""
    words = found["size"] or found["state"] or found["kinds"] or f"not {found['others']}"
    return _ARTICLE.sub("", words).lower()
