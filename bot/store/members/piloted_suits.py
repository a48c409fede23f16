"""Which suit each of a member's characters pilots. A pilot's sheet refers to the suit's sheet by name."""

from collections.abc import Iterable, Sequence
from functools import partial
from sqlite3 import Connection

from bot.combat.model.combatant import SheetLink, Suit
from bot.combat.model.events import SuitProblem
from bot.combat.names import find_same_name, fold_name, same_name
from bot.combat.record import replace
from bot.sheets.sheet import Sheet
from bot.store import codec
from bot.store.members import sheet_consent, sheet_versions, sheets
from bot.store.members.sheets import SavedSheet, SheetChoice


def as_suit(saved: SavedSheet, owner_seat: int, *, stands_in: bool) -> Suit:
    link = None if saved.sheet.npc else SheetLink(saved.id, owner_seat)
    return Suit(saved.sheet.name, saved.sheet.profile, link, stands_in)


def suit_for(
    conn: Connection, guild_id: int, pilot: SavedSheet, owner_seat: int, readers: Iterable[int]
) -> Suit | SuitProblem | None:
    """Return the suit (such as power armor) that a character joins a fight in, or why it can't be used.

    Return None if the character has no suit. `readers` are the members who would see the suit's stats.
    """
    choice = pilot.sheet.profile.in_suit
    if choice is None:
        return None
    ids = dict(sheets.names(conn, guild_id, pilot.member_id))
    name = find_same_name(choice.name, ids)
    if name is None or ids[name] == pilot.id:
        return "missing"
    return suit_if_available(conn, SheetLink(ids[name], owner_seat), readers, stands_in=choice.stands_in)


def suit_if_available(
    conn: Connection, link: SheetLink, readers: Iterable[int], *, stands_in: bool
) -> Suit | SuitProblem:
    """Load a sheet as a suit to pilot, or say why not: deleted, in a fight, or barred to one of `readers`."""
    saved = sheets.by_id(conn, link.id)
    if saved is None:
        return "missing"
    if not all(sheet_consent.allows(conn, saved.id, member_id) for member_id in readers):
        return "not_brought"
    return "in_use" if saved.channel_id else as_suit(saved, link.owner, stands_in=stands_in)


def pilots_of(conn: Connection, guild_id: int, member_id: int, suit: str) -> list[SavedSheet]:
    """Return the named suit's pilots. Characters in a fight are skipped, as they may have got out of it."""
    return [
        saved
        for saved in sheets.owned(conn, guild_id, member_id)
        if (choice := saved.sheet.profile.in_suit) and same_name(choice.name, suit) and not saved.channel_id
    ]


def without_suits(conn: Connection, choices: Sequence[SheetChoice]) -> list[SheetChoice]:
    """Return `choices` without the suits (such as power armor) that the member's characters pilot."""
    characters = filter(None, (sheets.by_id(conn, x.id) for x in choices if not x.npc))
    suits = {
        fold_name(suit.name)
        for saved in characters
        if (suit := saved.sheet.profile.in_suit) and not same_name(suit.name, saved.sheet.name)
    }
    return [x for x in choices if fold_name(x.name) not in suits]


def follow_rename(conn: Connection, guild_id: int, member_id: int, old: str, new: str) -> None:
    """Write a renamed suit's new name into its pilots' sheets, and into their earlier versions.

    A pilot who is in a fight keeps the old name in that fight's state, and gets the new name on leaving.
    """
    if old == new:
        return
    found = conn.execute(
        """
        SELECT id, sheet, encounter_id, suit_renames FROM sheets
        WHERE guild_id = :guild AND member_id = :member AND (
            encounter_id IS NOT NULL OR instr(sheet, :field)
            OR EXISTS (SELECT 1 FROM sheet_versions WHERE sheet_id = sheets.id AND instr(sheet, :field))
        )
        """,
        {"guild": guild_id, "member": member_id, "field": b'"in_suit"'},
    )
    for sheet_id, stored, encounter_id, renames in found.fetchall():
        sheet_versions.rewrite(conn, sheet_id, partial(_renamed, [(old, new)]))
        if encounter_id is None:
            stored = codec.encode(_renamed([(old, new)], codec.decode_sheet(stored)))
        else:
            renames = codec.encode([*codec.decode_renames(renames), (old, new)])
        conn.execute(
            "UPDATE sheets SET sheet = ?, suit_renames = ? WHERE id = ?", (stored, renames, sheet_id)
        )


def with_suit_renamed(conn: Connection, sheet_id: int, sheet: Sheet) -> Sheet:
    """Return `sheet` with its suit's current name, in case the suit was renamed during the pilot's fight."""
    (renames,) = conn.execute("SELECT suit_renames FROM sheets WHERE id = ?", (sheet_id,)).fetchone()
    return _renamed(codec.decode_renames(renames), sheet)


def _renamed(renames: Iterable[tuple[str, str]], pilot: Sheet) -> Sheet:
    for old, new in renames:
        if (choice := pilot.profile.in_suit) and same_name(choice.name, old):
            pilot = replace(pilot, profile=replace(pilot.profile, in_suit=replace(choice, name=new)))
    return pilot
