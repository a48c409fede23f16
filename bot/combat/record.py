"""The base of everything that is stored, and the checked ways to make a changed copy of it."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import TYPE_CHECKING, TypeVar

import msgspec

if TYPE_CHECKING:
    # mypy checks the fields given to the dataclasses version, but accepts anything for msgspec's.
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["Record", "changed_fields", "replace", "with_fields_of", "with_values"]

_Changed = TypeVar("_Changed", bound=msgspec.Struct)


# gc=False is safe since records form no cycles. Scanning a thousand fights' records would stall the bot.
class Record(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """An immutable value that is stored as JSON.

    Defaults are left out, so changing one changes what stored data means. That takes a migration.
    """


def with_values(record: _Changed, values: Mapping[str, object]) -> _Changed:
    """Return a copy of an immutable object with new values for fields whose names are given as strings.

    mypy can't check such fields, so a wrong name or type raises here, before it can be stored.
    """
    types = _field_types(type(record))
    checked = {name: msgspec.convert(value, types[name]) for name, value in values.items()}
    return msgspec.structs.replace(record, **checked)


def with_fields_of(old: _Changed, new: _Changed, named: Collection[str]) -> _Changed:
    """Return a copy of `old` with the named fields taken from `new`."""
    return msgspec.structs.replace(old, **{name: getattr(new, name) for name in named})


def changed_fields(old: _Changed, new: _Changed) -> list[str]:
    """Return the names of the fields in which two objects of the same class differ."""
    return [name for name in old.__struct_fields__ if getattr(old, name) != getattr(new, name)]


@cache
def _field_types(kind: type[msgspec.Struct]) -> dict[str, object]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}
