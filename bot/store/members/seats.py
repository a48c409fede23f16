"""Seats: the numbers that stand in for members in stored fights. Only this table links them to people."""

from sqlite3 import Connection

from bot.store.database import Batches


def members(conn: Connection, guild_id: int) -> dict[int, int]:
    """Map each of a server's seats (the numbers that stand in for members in fights) to a Discord id."""
    return dict(conn.execute("SELECT id, member_id FROM seats WHERE guild_id = ?", (guild_id,)))


def seat_of(conn: Connection, guild_id: int, member_id: int) -> int | None:
    found = conn.execute(
        "SELECT id FROM seats WHERE guild_id = ? AND member_id = ?", (guild_id, member_id)
    ).fetchone()
    return found[0] if found else None


def highest(conn: Connection) -> int:
    """Return the highest number ever given to a member. None is reused, as old fights may refer to it."""
    found = conn.execute("SELECT seq FROM sqlite_sequence WHERE name = 'seats'").fetchone()
    return found[0] if found else 0


def add(conn: Connection, guild_id: int, members: dict[int, int]) -> None:
    """Store each seat number with its member's Discord id, skipping any that is already stored."""
    for seat, member_id in members.items():
        conn.execute(
            "INSERT INTO seats (id, guild_id, member_id) VALUES (?, ?, ?) ON CONFLICT (id) DO NOTHING",
            (seat, guild_id, member_id),
        )


def forget_sheets(conn: Connection, guild_id: int, member_id: int) -> Batches:
    """Delete a member's sheets in batches. Call it before `forget`, to keep that one transaction small."""
    found = conn.execute(
        "SELECT id, length(sheet) FROM sheets WHERE guild_id = ? AND member_id = ?", (guild_id, member_id)
    )
    for sheet_id, size in found.fetchall():
        conn.execute("DELETE FROM sheets WHERE id = ?", (sheet_id,))
        yield 12 * size  # with its earlier versions


def forget(conn: Connection, guild_id: int, member_id: int) -> None:
    """Delete a member's data in one server, including the copies of their sheets that undo keeps."""
    member = (guild_id, member_id)
    conn.execute("DELETE FROM seats WHERE guild_id = ? AND member_id = ?", member)
    conn.execute("DELETE FROM sheet_shares WHERE guild_id = ? AND ? IN (owner_id, with_id)", member)
    conn.execute("DELETE FROM previews WHERE guild_id = ? AND member_id = ?", member)
    conn.execute("DELETE FROM cards WHERE guild_id = ? AND member_id = ?", member)
    conn.execute("DELETE FROM sheets WHERE guild_id = ? AND member_id = ?", member)
