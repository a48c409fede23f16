"""The earlier versions of each sheet, which /sheet undo restores."""

from collections.abc import Callable
from itertools import dropwhile, takewhile
from sqlite3 import Connection
from typing import Literal

from bot.combat import limits
from bot.sheets.sheet import Sheet
from bot.store import codec

Cause = Literal["edit", "import", "fight", "shared", "brought"]
"""The kind of change that replaced a version.

`shared` is an edit by someone the sheet is shared with. `brought` is a fight that someone else added it to.
"""
_BY_OTHERS: tuple[Cause, ...] = ("shared", "brought")


def save_previous(conn: Connection, sheet_id: int, old: Sheet, new: Sheet, cause: Cause) -> None:
    """Store the version from before a change, and delete the sheet's oldest version if it has too many."""
    if old == new:
        return
    stored = codec.encode(old)
    # Undoing and redoing the end of a fight writes the same sheet back again, which is still one change.
    conn.execute(
        "DELETE FROM sheet_versions WHERE sheet = ?"
        " AND id = (SELECT max(id) FROM sheet_versions WHERE sheet_id = ?)",
        (stored, sheet_id),
    )
    conn.execute(
        "INSERT INTO sheet_versions (sheet_id, cause, sheet) VALUES (?, ?, ?)", (sheet_id, cause, stored)
    )
    kept = _newest_first(conn, sheet_id)
    # However many changes others make in a row, the owner can still go back to before them.
    since_others = dropwhile(lambda version: version[1] not in _BY_OTHERS, kept)
    by_others = list(takewhile(lambda version: version[1] in _BY_OTHERS, since_others))
    conn.executemany(
        "DELETE FROM sheet_versions WHERE id = ?",
        [version[:1] for version in kept[limits.SHEET_UNDO :] if version not in by_others[-1:]],
    )


def pop_latest(conn: Connection, sheet_id: int, current: Sheet) -> tuple[Sheet, Cause] | None:
    """Remove and return the newest version that differs from `current`, and what replaced it, like "edit"."""
    found = conn.execute(
        "SELECT id, cause, sheet FROM sheet_versions WHERE sheet_id = ? ORDER BY id DESC", (sheet_id,)
    )
    for version_id, cause, stored in found.fetchall():
        conn.execute("DELETE FROM sheet_versions WHERE id = ?", (version_id,))
        if (sheet := codec.decode_sheet(stored)) != current:
            return sheet, cause
    return None


def rewrite(conn: Connection, sheet_id: int, change: Callable[[Sheet], Sheet]) -> None:
    """Make the same change to every earlier version of a sheet."""
    found = conn.execute("SELECT id, sheet FROM sheet_versions WHERE sheet_id = ?", (sheet_id,)).fetchall()
    conn.executemany(
        "UPDATE sheet_versions SET sheet = ? WHERE id = ?",
        [(codec.encode(change(codec.decode_sheet(stored))), key) for key, stored in found],
    )


def _newest_first(conn: Connection, sheet_id: int) -> list[tuple[int, Cause]]:
    return conn.execute(
        "SELECT id, cause FROM sheet_versions WHERE sheet_id = ? ORDER BY id DESC", (sheet_id,)
    ).fetchall()
