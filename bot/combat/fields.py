"""Declares a field once, for its slash option, checks, typed text, place in a form and wording."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from msgspec.structs import fields

from bot.combat import limits
from bot.combat.record import Record, with_values
from bot.combat.refusal import Problems

Setting = str | int | bool
"""The value of one option."""
Section = Literal[
    "house",
    "round", "bonus", "body", "gear", "trait",  # of a profile, in the order in which commands offer them
    "damage", "kind", "firing", "cost", "does", "save", "duration", "roll", "aim",  # of a weapon or a power
    "condition", "numbers",  # the boxes of an effect's form
]  # fmt: skip

_Kind = TypeVar("_Kind", bound=Record)


# It is compared by identity, since it is part of a type annotation and those must be hashable.
@dataclasses.dataclass(frozen=True, eq=False)
class Stat:
    """Describes how users type and see one field of a stored object, such as a weapon's `ammo`.

    `label` and `shown` may hold a name from `views.wording.words.Words` in braces, such as `{rating}`.
    """

    section: Section
    label: str  # what a message calls it
    help: str  # the description of its slash option; without one, it has no option
    bounds: tuple[int, int] | None = None
    shown: str | Mapping[str, str] = "{label} {value}"  # how a sheet shows it, or a text for each value
    typed: str = "{label} {value}"  # how it is typed in a form's box that holds several fields
    example: Setting = ""  # a sample value for that box's hint, or a flag's description in a menu
    synonyms: str = ""  # its other names in typed text and spreadsheets, separated by commas
    rare: bool = False  # its option comes last, or for a profile is on /traits
    public: bool = False  # players may know it even of a secret enemy
    palladium_only: bool = False
    zero_clears: bool = False  # a typed 0 means “none”, since a number option can't take that word
    from_suit: bool = False  # a pilot has the suit's value instead of their own
    validate: Callable[[str], str] | None = None  # checks a text, and returns its stored spelling
    edit: Callable[[str, str], str] | None = None  # applies a typed edit to a stored list
    merge: Callable[[str, str, str], str] | None = None  # copies a list's changed entries to another copy
    kind: Any = None  # the type of its option, if that isn't the field's
    default: Any = None  # `stats_of` takes this from the field
    # An option that isn't simply the field of its name reads and changes a record through these two.
    read: Callable[[Any], Setting | None] | None = None
    write: Callable[[Any, Any], Any] | None = None


BONUS_BOUNDS = (-limits.BONUS, limits.BONUS)


@cache
def stats_of(kind: type[Record]) -> dict[str, Stat]:
    """Return the `Stat` of each field that is annotated with one in a class like `Weapon`, by field name."""
    hints, stats = get_type_hints(kind, include_extras=True), {}
    for field in fields(kind):
        if get_origin(hints[field.name]) is Annotated:
            annotation, stat = get_args(hints[field.name])
            default = "" if field.required else field.default
            stats[field.name] = dataclasses.replace(stat, kind=stat.kind or annotation, default=default)
    return stats


def validate_fields(record: _Kind, whose: str = "") -> _Kind:
    """Check each field against its `Stat`, and return the object with its texts in standard spelling.

    One refusal lists every problem. `whose` begins each message, as in “A power's actions must be…”.
    """
    texts, problems = {}, Problems()
    for name, stat in stats_of(type(record)).items():
        value = getattr(record, name)
        if not value and value == stat.default:
            continue
        with problems.noted():
            if stat.bounds:
                limits.within(f"{whose} {name}".strip(), value, *stat.bounds)
            if stat.validate:
                texts[name] = stat.validate(value)
    problems.refuse()
    return with_values(record, texts)
