"""Saved characters. Each belongs to one member of one server."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from bot.combat import limits
from bot.combat.names import find_same_name, fold_name
from bot.combat.ownership import held_sheets
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote
from bot.sheets.sheet import Sheet, reset_if_template
from bot.store import codec, states
from bot.store.members import sheet_versions
from bot.store.members.sheet_versions import Cause


@dataclass(frozen=True, slots=True)
class SavedSheet:
    """A stored sheet with its id, its owner, and the channel of the fight that it is in."""

    id: int
    member_id: int
    sheet: Sheet
    channel_id: int | None  # of the fight that holds it
    active: bool
    in_scene: bool = False  # what holds it is a scene, and `sheet` is as it now is there


@dataclass(frozen=True, slots=True)
class SheetChoice:
    """The few facts about a sheet that a menu needs."""

    id: int
    name: str
    npc: bool
    channel_id: int | None  # of the fight that holds it
    active: bool
    shared_by: int | None = None  # its owner, if that isn't the member who is choosing


def choices(conn: Connection, guild_id: int, member_id: int) -> list[SheetChoice]:
    """Return a short description of each of a member's sheets, sorted by name. No sheet is decoded."""
    active_id = _active_id(conn, guild_id, member_id)
    found = conn.execute(
        "SELECT sheets.id, name, npc, channel_id FROM sheets"
        " LEFT JOIN encounters ON encounters.id = encounter_id"
        " WHERE sheets.guild_id = ? AND member_id = ? ORDER BY folded_name",
        (guild_id, member_id),
    )
    return [
        SheetChoice(sheet_id, name, bool(npc), channel_id, sheet_id == active_id)
        for sheet_id, name, npc, channel_id in found
    ]


def owned(conn: Connection, guild_id: int, member_id: int) -> list[SavedSheet]:
    """Return all of a member's sheets, sorted by name."""
    active_id = _active_id(conn, guild_id, member_id)
    found = conn.execute(
        "SELECT sheets.id, sheet, channel_id FROM sheets LEFT JOIN encounters ON encounters.id = encounter_id"
        " WHERE sheets.guild_id = ? AND member_id = ? ORDER BY folded_name",
        (guild_id, member_id),
    )
    return [
        _as_it_is_now(
            conn,
            SavedSheet(sheet_id, member_id, codec.decode_sheet(sheet), channel_id, sheet_id == active_id),
        )
        for sheet_id, sheet, channel_id in found.fetchall()
    ]


def names(conn: Connection, guild_id: int, member_id: int) -> list[tuple[str, int]]:
    """Return the name and id of each of a member's sheets, without decoding the sheets."""
    return conn.execute(
        "SELECT name, id FROM sheets WHERE guild_id = ? AND member_id = ? ORDER BY folded_name",
        (guild_id, member_id),
    ).fetchall()


def by_id(conn: Connection, sheet_id: int) -> SavedSheet | None:
    found = conn.execute(
        "SELECT sheets.guild_id, member_id, sheet, channel_id FROM sheets"
        " LEFT JOIN encounters ON encounters.id = encounter_id WHERE sheets.id = ?",
        (sheet_id,),
    ).fetchone()
    if found is None:
        return None
    guild_id, member_id, sheet, channel_id = found
    is_active = sheet_id == _active_id(conn, guild_id, member_id)
    return _as_it_is_now(
        conn, SavedSheet(sheet_id, member_id, codec.decode_sheet(sheet), channel_id, is_active)
    )


def _as_it_is_now(conn: Connection, saved: SavedSheet) -> SavedSheet:
    """Return a sheet with all that has happened to it in its scene, where it may stay seated for weeks."""
    if saved.channel_id is None:
        return saved
    row = conn.execute(
        "SELECT encounters.id, depth FROM sheets JOIN encounters ON encounters.id = encounter_id"
        " WHERE sheets.id = ?",
        (saved.id,),
    ).fetchone()
    state = states.load(conn, *row)
    if not (state.scene and (held := held_sheets(state).get(saved.id))):
        return saved
    return dataclasses.replace(saved, sheet=replace(saved.sheet, profile=held.profile_to_save), in_scene=True)


def active(conn: Connection, guild_id: int, member_id: int) -> SavedSheet | None:
    """Return the sheet that a member chose with /sheet use, or else their default character.

    Making a newer character doesn't change the default.
    """
    active_id = _active_id(conn, guild_id, member_id)
    return None if active_id is None else by_id(conn, active_id)


def use(conn: Connection, sheet_id: int) -> None:
    """Make this the sheet that its owner's commands use when they name none."""
    conn.execute(
        "UPDATE sheets SET chosen = (id = :id) WHERE (chosen OR id = :id)"
        " AND (guild_id, member_id) = (SELECT guild_id, member_id FROM sheets WHERE id = :id)",
        {"id": sheet_id},
    )


def was_chosen(conn: Connection, sheet_id: int) -> bool:
    """Check whether the owner picked this sheet with /sheet use, as opposed to getting it by default."""
    return bool(conn.execute("SELECT 1 FROM sheets WHERE id = ? AND chosen", (sheet_id,)).fetchall())


def note_rest(conn: Connection, sheet_id: int) -> None:
    """Remember that the character has rested since their last fight, which ends that fight's effects."""
    conn.execute("UPDATE sheets SET rested = 1 WHERE id = ?", (sheet_id,))


def has_rested(conn: Connection, sheet_id: int) -> bool:
    return bool(conn.execute("SELECT 1 FROM sheets WHERE id = ? AND rested", (sheet_id,)).fetchall())


def namesakes(
    conn: Connection, guild_id: int, member_id: int, sheets: Sequence[Sheet]
) -> dict[str, tuple[str, int]]:
    """Map the name of each new sheet to the name and id of the saved sheet that it would replace, if any."""
    saved = dict(names(conn, guild_id, member_id))
    by_folded: dict[str, list[str]] = {}
    for name in saved:
        by_folded.setdefault(fold_name(name), []).append(name)
    exact = {name.casefold() for name in saved}
    found = {}
    # Exact spellings are matched first, and each saved sheet is matched only once.
    for sheet in sorted(sheets, key=lambda sheet: sheet.name.casefold() not in exact):
        alike = by_folded.get(fold_name(sheet.name), [])
        if match := find_same_name(sheet.name, alike):
            alike.remove(match)
            found[sheet.name] = match, saved[match]
    return found


def add(conn: Connection, guild_id: int, member_id: int, sheets: Sequence[Sheet], replace: bool) -> list[int]:
    """Save sheets and return their ids. A name in use is refused, unless `replace` allows overwriting."""
    taken = namesakes(conn, guild_id, member_id, sheets)
    limits.at_most("sheets", len(names(conn, guild_id, member_id)) + len(sheets) - len(taken), limits.SHEETS)
    saved: dict[str, int] = {}
    for sheet in sheets:
        key = sheet.name.casefold()
        if key in saved:
            raise Refusal(f"Two of those sheets are called {quote(sheet.name)}. Give each its own name.")
        if sheet.name not in taken:
            saved[key] = _insert(conn, guild_id, member_id, sheet)
        elif replace:
            saved[key] = taken[sheet.name][1]
            update(conn, saved[key], sheet, "import")
        else:
            raise _name_taken(sheet)
    return list(saved.values())


def update(conn: Connection, sheet_id: int, sheet: Sheet, cause: Cause = "edit") -> None:
    """Change a sheet that isn't in a fight, and keep its previous version for `undo`."""
    sheet_versions.save_previous(
        conn, sheet_id, _load_if_free(conn, sheet_id), reset_if_template(sheet), cause
    )
    _overwrite(conn, sheet_id, sheet)


def undo(conn: Connection, sheet_id: int) -> Cause:
    """Restore the version from before a sheet's latest change, and return the cause of that change."""
    current = _load_if_free(conn, sheet_id)
    latest = sheet_versions.pop_latest(conn, sheet_id, current)
    if latest is None:
        raise Refusal(f"{current.name} has no change left to undo. The last {limits.SHEET_UNDO} are kept.")
    _overwrite(conn, sheet_id, latest[0])
    return latest[1]


def delete(conn: Connection, sheet_id: int) -> None:
    require_free(conn, sheet_id)
    conn.execute("DELETE FROM sheets WHERE id = ?", (sheet_id,))


def _active_id(conn: Connection, guild_id: int, member_id: int) -> int | None:
    found = conn.execute(
        "SELECT id FROM sheets WHERE guild_id = ? AND member_id = ? AND (chosen OR NOT npc)"
        " ORDER BY chosen DESC, stays_active DESC, id DESC LIMIT 1",
        (guild_id, member_id),
    ).fetchone()
    return found[0] if found else None


def _insert(conn: Connection, guild_id: int, member_id: int, sheet: Sheet) -> int:
    conn.execute("UPDATE sheets SET stays_active = 1 WHERE id = ?", (_active_id(conn, guild_id, member_id),))
    inserted = conn.execute(
        "INSERT INTO sheets (guild_id, member_id, name, folded_name, npc, sheet) VALUES (?, ?, ?, ?, ?, ?)",
        (guild_id, member_id, *_columns(sheet)),
    )
    assert inserted.lastrowid is not None
    return inserted.lastrowid


def _columns(sheet: Sheet) -> tuple[str, str, bool, bytes]:
    return sheet.name, sheet.name.casefold(), sheet.npc, codec.encode(reset_if_template(sheet))


def require_free(conn: Connection, sheet_id: int) -> None:
    """Refuse a sheet that is deleted or in a fight."""
    found = conn.execute(
        "SELECT name, channel_id FROM sheets LEFT JOIN encounters ON encounters.id = encounter_id"
        " WHERE sheets.id = ?",
        (sheet_id,),
    ).fetchone()
    if found is None:
        raise Refusal("That sheet has been deleted. /sheet list shows the ones you have.")
    name, channel_id = found
    if channel_id is not None:
        raise Refusal(
            f"{name} is in a fight or scene. Change it there, or take it out with /sheet recall.",
            channel_id=channel_id,
        )


def _name_taken(sheet: Sheet) -> Refusal:
    return Refusal(f"You already have a sheet called {quote(sheet.name)}. Edit it, or choose another name.")


def _load_if_free(conn: Connection, sheet_id: int) -> Sheet:
    require_free(conn, sheet_id)
    return codec.decode_sheet(
        conn.execute("SELECT sheet FROM sheets WHERE id = ?", (sheet_id,)).fetchone()[0]
    )


def _overwrite(conn: Connection, sheet_id: int, sheet: Sheet) -> None:
    updated = conn.execute(
        "UPDATE OR IGNORE sheets SET name = ?, folded_name = ?, npc = ?, sheet = ? WHERE id = ?",
        (*_columns(sheet), sheet_id),
    )
    if not updated.rowcount:
        raise _name_taken(sheet)
