"""Which members and roles each sheet is shared with."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.combat import limits
from bot.store import codec
from bot.store.members.sheets import SheetChoice


class Recipient(NamedTuple):
    """A member or a role that sheets can be shared with."""

    id: int
    is_role: bool


def given(conn: Connection, guild_id: int, owner_id: int) -> dict[Recipient, set[int | None]]:
    """Return the ids of the sheets that an owner shares with each recipient. None stands for all sheets."""
    found = conn.execute(
        "SELECT with_id, is_role, sheet_id FROM sheet_shares WHERE guild_id = ? AND owner_id = ? ORDER BY id",
        (guild_id, owner_id),
    )
    shares: dict[Recipient, set[int | None]] = {}
    for with_id, is_role, sheet_id in found:
        shares.setdefault(Recipient(with_id, bool(is_role)), set()).add(sheet_id)
    return shares


def set_given(
    conn: Connection, guild_id: int, owner_id: int, recipient: Recipient, sheet_ids: set[int | None]
) -> None:
    """Replace the set of sheets that an owner shares with one recipient. None stands for all sheets."""
    conn.execute(
        "DELETE FROM sheet_shares WHERE guild_id = ? AND owner_id = ? AND with_id = ?",
        (guild_id, owner_id, recipient.id),
    )
    conn.executemany(
        "INSERT INTO sheet_shares (guild_id, owner_id, sheet_id, with_id, is_role) VALUES (?, ?, ?, ?, ?)",
        [(guild_id, owner_id, sheet_id, *recipient) for sheet_id in sheet_ids],
    )


def keep_roles(conn: Connection, guild_id: int, owner_id: int, role_ids: Sequence[int]) -> None:
    """Stop sharing the owner's sheets with every role that isn't in `role_ids`."""
    conn.execute(
        "DELETE FROM sheet_shares WHERE guild_id = ? AND owner_id = ? AND is_role"
        " AND with_id NOT IN (SELECT value FROM json_each(?))",
        (guild_id, owner_id, codec.encode(role_ids).decode()),
    )


def require_room(conn: Connection, guild_id: int, owner_id: int) -> None:
    """Refuse if the owner is over the sharing limit. Each sheet (or "all") counts once per recipient."""
    limits.at_most("shares", sum(map(len, given(conn, guild_id, owner_id).values())), limits.SHARES)


def received(conn: Connection, guild_id: int, member_id: int, role_ids: Sequence[int]) -> list[SheetChoice]:
    """Return the sheets that others share with a member or with one of the member's roles, sorted by name."""
    found = conn.execute(
        """
        WITH theirs AS (
            SELECT owner_id, sheet_id FROM sheet_shares
            WHERE guild_id = :guild AND with_id IN (SELECT value FROM json_each(:ids)) AND owner_id != :member
        )
        SELECT sheets.id, name, npc, channel_id, member_id FROM sheets
        LEFT JOIN encounters ON encounters.id = encounter_id
        WHERE sheets.id IN (
            SELECT sheet_id FROM theirs
            UNION ALL
            SELECT id FROM theirs JOIN sheets ON guild_id = :guild AND member_id = owner_id
            WHERE sheet_id IS NULL
        )
        ORDER BY folded_name, sheets.id
        """,
        {"guild": guild_id, "member": member_id, "ids": codec.encode([member_id, *role_ids]).decode()},
    )
    return [
        SheetChoice(sheet_id, name, bool(npc), channel_id, active=False, shared_by=owner_id)
        for sheet_id, name, npc, channel_id, owner_id in found
    ]


def any_names(conn: Connection, guild_id: int, member_id: int) -> bool:
    """Check whether a member shares any sheet, or has one shared with them directly and not by role."""
    found = conn.execute(
        "SELECT 1 FROM sheet_shares WHERE guild_id = ? AND ? IN (owner_id, with_id) LIMIT 1",
        (guild_id, member_id),
    )
    return bool(found.fetchall())
