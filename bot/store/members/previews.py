"""Previews of imports that aren't saved yet. They are stored so that their buttons survive a restart."""

from sqlite3 import Connection

from bot.sheets.previews.preview import Preview
from bot.store import codec

PER_MEMBER = 5
LIFETIME = 24 * 60 * 60


def keep(conn: Connection, guild_id: int, member_id: int, preview: Preview, now: float) -> int:
    """Store an import preview and return its id. If the member has too many, the oldest are deleted."""
    conn.execute(
        "DELETE FROM previews WHERE id IN"
        " (SELECT id FROM previews WHERE guild_id = ? AND member_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (guild_id, member_id, PER_MEMBER - 1),
    )
    inserted = conn.execute(
        "INSERT INTO previews (guild_id, member_id, kept_at, reading) VALUES (?, ?, ?, ?)",
        (guild_id, member_id, now, codec.encode(preview)),
    )
    assert inserted.lastrowid is not None
    return inserted.lastrowid


def find(conn: Connection, preview_id: int, guild_id: int, member_id: int) -> Preview | None:
    """Return an import preview, or None if it has been deleted or belongs to someone else."""
    found = conn.execute(
        "SELECT reading FROM previews WHERE id = ? AND guild_id = ? AND member_id = ?",
        (preview_id, guild_id, member_id),
    ).fetchone()
    return codec.decode_preview(found[0]) if found else None


def update(conn: Connection, preview_id: int, preview: Preview) -> None:
    conn.execute("UPDATE previews SET reading = ? WHERE id = ?", (codec.encode(preview), preview_id))


def remove(conn: Connection, preview_id: int) -> None:
    conn.execute("DELETE FROM previews WHERE id = ?", (preview_id,))


def count(conn: Connection, guild_id: int, member_id: int) -> int:
    found = conn.execute("SELECT 1 FROM previews WHERE guild_id = ? AND member_id = ?", (guild_id, member_id))
    return len(found.fetchall())
