"""Where a command takes a built-in opponent as well as a sheet."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import get_args

from bot.combat.names import find, starts_with
from bot.combat.refusal import Refusal, quote
from bot.combat.rulebook import ProcedureName
from bot.sheets.opponents import Opponent, opponents_for
from bot.table.members.sheet_names import could_mean
from bot.table.members.sheet_owner import SheetOwner


def all_opponents() -> list[Opponent]:
    return [opponent for procedure in get_args(ProcedureName) for opponent in opponents_for(procedure)]


def meant_opponent(
    conn: Connection, owner: SheetOwner, typed: str, among: Sequence[Opponent]
) -> Opponent | None:
    """Return the built-in opponent that the typed text names, or None. A matching sheet takes priority."""
    if labelled := [x for x in among if x.label == typed]:
        return labelled[0]
    if could_mean(typed, owner.choices(conn)):
        return None
    if any(starts_with(x.name, typed) for x in among):
        return find(typed, ((x.name, x) for x in among), "built-in opponent")
    if any(typed == x.label or starts_with(x.name, typed) for x in all_opponents()):
        raise Refusal(f"{quote(typed)} is a built-in opponent for other rules. Pick one that is offered.")
    return None
