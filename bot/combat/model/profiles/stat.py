"""The description of one stat, from which its option, its checks, its wording and its column are made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from bot.combat import limits

Section = Literal["round", "bonus", "body", "gear", "trait"]
"""In the order in which commands offer their options."""


# Compared by identity, since it is part of a type annotation and those must be hashable.
@dataclass(frozen=True, eq=False)
class Stat:
    """How people set and read one stat.

    `label` and `shown` may hold a name from `views.wording.words.Words` in braces, such as `{rating}`.
    """

    section: Section
    label: str  # what a message calls it
    help: str  # the option's description in Discord
    bounds: tuple[int, int] | None = None
    shown: str | Mapping[str, str] = "{label} {value}"  # on a sheet, if not the default; or a text per value
    headings: str = ""  # of its column in a spreadsheet, with commas
    rare: bool = False  # set by /traits, since /init add has no room for more options
    public: bool = False  # players may know it even of a secret enemy
    palladium_only: bool = False
    understood: Callable[[str], str] | None = (
        None  # of a stat that is text: checks it, and gives its one spelling
    )
    edited: Callable[[str, str], str] | None = None  # of a list: the old one after a typed edit


BONUS_BOUNDS = (-limits.BONUS, limits.BONUS)
