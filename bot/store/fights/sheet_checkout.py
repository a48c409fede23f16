"""Checking sheets out to a fight and back in. Each change is recorded, so it can be undone and redone."""

from dataclasses import dataclass
from sqlite3 import Connection

from bot.combat.model.profiles.profile import Profile
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.sheets.sheet import Sheet
from bot.store import codec, states
from bot.store.fights.encounters import EncounterRow
from bot.store.members import sheet_consent, sheet_offers, sheet_versions
from bot.store.members.piloted_suits import with_suit_renamed
from bot.store.members.sheet_versions import Cause


@dataclass(frozen=True, slots=True)
class SheetChange:
    """A sheet entering or leaving a fight."""

    sheet_id: int
    claim: bool  # True if the sheet enters as `profile`; False if it leaves and `profile` is written back
    profile: Profile
    with_all_changes: Profile | None = None  # includes fight-only changes, which the owner is offered


@dataclass(frozen=True, slots=True)
class _SheetPlace:
    sheet: Sheet
    encounter_id: int | None
    channel_id: int | None
    cause: Cause  # recorded for the changes that its current or latest fight makes


def apply(conn: Connection, row: EncounterRow, change: SheetChange) -> None:
    """Mark a sheet as in the fight, or release it and save its new stats. Log the change for undo."""
    sheet_id, found = change.sheet_id, _find(conn, change.sheet_id)
    if change.claim:
        before = sheet = _require_claimable(found, row.id, change.profile)
        conn.execute(
            "UPDATE sheets SET brought_by_owner = ?, rested = 0, suit_renames = '[]' WHERE id = ?",
            (sheet_consent.record_if_brought_by_owner(conn, sheet_id, row.id), sheet_id),
        )
    elif found and found.encounter_id == row.id:
        before = found.sheet
        sheet = with_suit_renamed(conn, sheet_id, replace(before, profile=change.profile))
        sheet_versions.save_previous(
            conn, sheet_id, with_suit_renamed(conn, sheet_id, before), sheet, found.cause
        )
        if changed := change.with_all_changes:
            sheet_offers.add(conn, sheet_id, states.key(row.id, row.revision), change.profile, changed)
    else:
        return  # its owner's data was deleted during the fight
    after = codec.encode(sheet)
    _save_sheet(conn, sheet_id, after, row.id if change.claim else None)
    conn.execute(
        "INSERT INTO sheet_changes (state_id, sheet_id, claim, sheet_before, sheet_after)"
        " VALUES (?, ?, ?, ?, ?)",
        (states.key(row.id, row.depth), sheet_id, change.claim, codec.encode(before), after),
    )


def undo_or_redo(conn: Connection, encounter_id: int, first: int, last: int, *, undoing: bool) -> None:
    """Undo or redo the sheet changes made at positions `first` to `last` of a fight's undo history."""
    changes = conn.execute(
        "SELECT sheet_id, claim, sheet_before, sheet_after FROM sheet_changes"
        " WHERE state_id BETWEEN ? AND ? ORDER BY state_id, id",
        (states.key(encounter_id, first), states.key(encounter_id, last)),
    ).fetchall()
    cannot = f"That can't be {'undone' if undoing else 'redone'}"
    for sheet_id, claim, before, after in reversed(changes) if undoing else changes:
        expected, wanted = (after, before) if undoing else (before, after)
        found = _find(conn, sheet_id)
        assert found is not None  # a sheet's changes are deleted with it
        if found.encounter_id not in (None, encounter_id):
            raise Refusal(
                f"{cannot}: the sheet {found.sheet.name} has joined another fight since.",
                channel_id=found.channel_id,
            )
        if found.sheet != codec.decode_sheet(expected):
            raise Refusal(
                f"{cannot}: the sheet {found.sheet.name} has changed since, and that would be lost."
            )
        if bool(claim) != undoing:  # it enters the fight
            if sheet_consent.is_withdrawn(conn, sheet_id, encounter_id):
                raise Refusal(f"{cannot}: the owner of {found.sheet.name} no longer lets this GM bring it.")
            _save_sheet(conn, sheet_id, wanted, encounter_id)
            continue
        old, new = (with_suit_renamed(conn, sheet_id, x) for x in (found.sheet, codec.decode_sheet(wanted)))
        if not undoing:
            sheet_versions.save_previous(conn, sheet_id, old, new, found.cause)
        _save_sheet(conn, sheet_id, codec.encode(new), None)


def _require_claimable(found: _SheetPlace | None, encounter_id: int, profile: Profile) -> Sheet:
    if found is None:
        raise Refusal("That sheet has been deleted. /sheet list shows the ones you have.")
    name = found.sheet.name
    if found.encounter_id == encounter_id:
        raise Refusal(f"{name} is already in this fight.", channel_id=found.channel_id)
    if found.encounter_id is not None:
        raise Refusal(
            f"{name} is in another fight. Its owner can take it out with /sheet recall.",
            channel_id=found.channel_id,
        )
    if found.sheet.profile != profile:
        raise Refusal(f"The sheet {name} has just changed. Try again.")
    return found.sheet


def _find(conn: Connection, sheet_id: int) -> _SheetPlace | None:
    found = conn.execute(
        "SELECT sheet, encounter_id, channel_id, iif(brought_by_owner, 'fight', 'brought') FROM sheets"
        " LEFT JOIN encounters ON encounters.id = encounter_id WHERE sheets.id = ?",
        (sheet_id,),
    ).fetchone()
    return _SheetPlace(codec.decode_sheet(found[0]), *found[1:]) if found else None


def _save_sheet(conn: Connection, sheet_id: int, sheet: bytes, encounter_id: int | None) -> None:
    conn.execute(
        "UPDATE sheets SET sheet = ?, encounter_id = ? WHERE id = ?", (sheet, encounter_id, sheet_id)
    )
