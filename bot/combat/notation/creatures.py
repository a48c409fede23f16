"""Reads what a creature is, like `large undead`, and whom an attack is only for, like `not undead`."""

import re
from collections.abc import Collection

from bot.combat.notation.lists import split_entries
from bot.combat.refusal import Refusal, quote

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
_WORDS = re.compile(r"[^\W\d_]{2,20}(?:[ -][^\W\d_]{2,20}){0,5}")
_REQUIREMENT = re.compile(
    rf"(?P<largest>{'|'.join(SIZES)}) or smaller"
    r"|(?P<not>not )?(?P<any>[^\W\d_]{2,20}(?: or [^\W\d_]{2,20})*)"
)


def validate_creature(text: str) -> str:
    """Check a creature's size and kind, and return them in lower case, or "" for `none`."""
    words = " ".join(split_entries("a creature's kind", re.sub("[()]", ",", text)))
    if words and not _WORDS.fullmatch(words):
        raise Refusal(
            f"I can't read the creature {quote(text)}. Give its size and kind, like “large undead”."
        )
    return words


def validate_requirements(text: str) -> str:
    """Check a list like `medium or smaller, not undead or construct, prone`, and return it in lower case."""
    entries = split_entries("requirements", text)
    for entry in entries:
        if not _REQUIREMENT.fullmatch(entry):
            raise Refusal(f"I can't read {quote(entry)}. Write it like “large or smaller” or “not undead”.")
    return ", ".join(entries)


def meets(requirements: str, creature: str, conditions: Collection[str]) -> bool:
    """Check a target against every requirement. Unless it says otherwise, a creature is a medium humanoid."""
    words = set(creature.split())
    size = next((size for size in SIZES if size in words), "medium")
    words = {*(words - {size} or {"humanoid"}), size, *conditions}
    for found in map(_REQUIREMENT.fullmatch, split_entries("requirements", requirements)):
        assert found  # it was checked when it was stored
        if found["largest"]:
            if SIZES.index(size) > SIZES.index(found["largest"]):
                return False
        elif words.isdisjoint(found["any"].split(" or ")) != bool(found["not"]):
            return False
    return True
