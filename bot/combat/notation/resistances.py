"""What a body makes of each type of damage, like `laser half, fire immune`."""

import re
from functools import lru_cache
from typing import Literal

from bot.combat import limits
from bot.combat.dice.damage_types import TYPE_WORD
from bot.combat.notation.lists import entries, removals
from bot.combat.refusal import Refusal, quote

Resistance = Literal["immune", "half", "double"]

_WORDS: dict[str, Resistance] = {
    "immune": "immune", "impervious": "immune",
    "half": "half", "resistant": "half",
    "double": "double", "vulnerable": "double",
}  # fmt: skip
_TYPE, _HOW = rf"(?P<type>{TYPE_WORD})", rf"(?P<how>{'|'.join(_WORDS)})"
_SPELLINGS = (re.compile(rf"{_TYPE}[ :=]+{_HOW}"), re.compile(rf"{_HOW} (?:(?:to|from) )?{_TYPE}"))


@lru_cache(maxsize=512)
def read_resistances(text: str) -> dict[str, Resistance]:
    """The resistances by type. The result is shared, so don't change it."""
    resistances: dict[str, Resistance] = {}
    for entry in entries("resistances", text):
        found = next(filter(None, (spelling.fullmatch(entry) for spelling in _SPELLINGS)), None)
        if found is None:
            raise Refusal(
                f"I can't read the resistance {quote(entry)}. Give a type of one word, and immune, half "
                "or double, like “laser half, fire immune”."
            )
        if found["type"] in resistances:
            raise Refusal(f"The resistance to {found['type']} is given twice. Keep one.")
        resistances[found["type"]] = _WORDS[found["how"]]
    limits.at_most("resistances", len(resistances), limits.RESISTANCES)
    return resistances


def understood_resistances(text: str) -> str:
    """The list as it is stored and shown."""
    return _written(read_resistances(text))


def edited_resistances(old: str, typed: str) -> str:
    """The stored list after an edit, which changes only the types that it names."""
    removed, rest = removals("resistances", typed)
    kept = {} if removed is None else {x: how for x, how in read_resistances(old).items() if x not in removed}
    return _written(kept | read_resistances(rest))


def _written(resistances: dict[str, Resistance]) -> str:
    return ", ".join(f"{kind} {how}" for kind, how in resistances.items())
