"""Makes the values of a D&D tool's file into the fields and features that a stat block would have."""

from collections.abc import Iterable, Mapping

from bot.combat import limits
from bot.sheets.importing.decoding import printable
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.dnd.features import (
    ATTACK,
    Feature,
    Section,
    pass_usage_to_options,
    split_features,
)
from bot.sheets.importing.statblock.dnd.labels import LABELS, Field

_LONGEST_TEXT = 10_000
_LONGEST_VALUE = 1_000
_PLAIN = str.maketrans(dict.fromkeys("−–—‑", "-") | dict.fromkeys("*_`", "") | {"’": "'", "×": "x"})


def build_creature(values: Mapping[str, object], features: Iterable[Feature]) -> Creature:
    """Build a creature from another tool's values, keyed as in `LABELS`. Empty values are left out."""
    fields = [
        Field(label, _plain_text(str(value), _LONGEST_VALUE), LABELS[label].spellings.partition(",")[0])
        for label, value in values.items()
        if value not in (None, "")
    ]
    creature = Creature(fields, list(features))
    pass_usage_to_options(creature.features)
    return creature


def build_features(name: str, text: str, section: Section, usage: str = "") -> list[Feature]:
    """Build the feature for a trait or action, and one more for each option listed on its own line."""
    name, _, bracket = _plain_text(name, _LONGEST_VALUE).partition("(")
    limits.at_most("characters in one action", len(text), _LONGEST_TEXT)
    first, *others = (_plain_text(line, _LONGEST_TEXT) for line in printable(text).split("\n"))
    own, options = (
        split_features("\n".join(others), section)
        if others and not ATTACK.search(text)
        else (" ".join(others), [])
    )
    feature = Feature(
        name.strip(" ."), " ".join(f"{first} {own}".split()), section, bracket.strip(" .)") or usage
    )
    return [feature, *options]


def _plain_text(text: str, longest: int) -> str:
    limits.at_most("characters in one value", len(text), longest)
    return " ".join(printable(text).translate(_PLAIN).split())
