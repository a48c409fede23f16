"""Unsaved changes to powers and weapons. They are stored so that a restart or a closed card loses nothing."""

from sqlite3 import Connection

from bot.sheets.cards.card import Changes
from bot.store import codec

PER_MEMBER = 50
LIFETIME = 24 * 60 * 60


def keep(conn: Connection, guild_id: int, member_id: int, address: str, changes: Changes, now: float) -> None:
    """Store the changes on one card. If the member has too many cards, the oldest are deleted."""
    remove(conn, guild_id, member_id, address)
    if not changes:
        return
    conn.execute(
        "DELETE FROM cards WHERE rowid IN (SELECT rowid FROM cards"
        " WHERE guild_id = ? AND member_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (guild_id, member_id, PER_MEMBER - 1),
    )
    conn.execute(
        "INSERT INTO cards VALUES (?, ?, ?, ?, ?)", (guild_id, member_id, address, now, codec.encode(changes))
    )


def find(conn: Connection, guild_id: int, member_id: int, address: str) -> Changes:
    """Return the member's unsaved changes on one card, which may be none."""
    found = conn.execute(
        "SELECT changes FROM cards WHERE guild_id = ? AND member_id = ? AND address = ?",
        (guild_id, member_id, address),
    ).fetchone()
    return codec.decode_changes(found[0]) if found else {}


def remove(conn: Connection, guild_id: int, member_id: int, address: str) -> None:
    conn.execute(
        "DELETE FROM cards WHERE guild_id = ? AND member_id = ? AND address = ?",
        (guild_id, member_id, address),
    )


def count(conn: Connection, guild_id: int, member_id: int) -> int:
    found = conn.execute("SELECT 1 FROM cards WHERE guild_id = ? AND member_id = ?", (guild_id, member_id))
    return len(found.fetchall())
