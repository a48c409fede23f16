"""Deleting old encounters, and all the data of servers that removed the bot.

The generators are for `Database.write_in_batches`. Other work can run wherever they yield, so each deletion
checks again that its row has expired.
"""

from collections.abc import Collection, Iterator
from sqlite3 import Connection

from bot.store import states
from bot.store.database import Batches
from bot.store.members import cards, previews

_DAY = 24 * 60 * 60
_GUILD_TABLES = (
    "sheets",
    "sheet_shares",
    "encounters",
    "previews",
    "cards",
    "seats",
    "channel_rules",
    "server_rules",
)
_STILL_GONE = "guild_id IN (SELECT guild_id FROM removed_guilds WHERE guild_id = ? AND removed_at <= ?)"
# SQL for roughly how many bytes deleting a row frees. A sheet's earlier versions are deleted with it.
_ROW_SIZES = {
    "encounters": "0",
    "sheets": "12 * length(sheet)",
    "sheet_shares": "0",
    "previews": "length(reading)",
    "cards": "length(changes)",
    "channel_rules": "0",
}
_ROWS = 200  # how many rows are read at a time
_PAGES = 64  # how many free pages are returned to the disk between two yields


def update_countdowns(conn: Connection, present: Collection[int], now: float) -> Batches:
    """Start or stop the countdown to data deletion for servers that the bot left or rejoined offline."""
    for (guild_id,) in conn.execute("SELECT guild_id FROM removed_guilds").fetchall():
        if guild_id in present:
            stop_countdown(conn, guild_id)
    for table in _GUILD_TABLES:
        for guild_id in _guilds_in(conn, table):
            if guild_id not in present:
                conn.execute("INSERT OR IGNORE INTO removed_guilds VALUES (?, ?)", (guild_id, now))
            yield 0


def start_countdown(conn: Connection, guild_id: int, now: float) -> None:
    """Start the countdown to deleting a server's data, replacing any earlier countdown."""
    conn.execute("INSERT OR REPLACE INTO removed_guilds VALUES (?, ?)", (guild_id, now))


def restart_countdown(conn: Connection, guild_id: int, now: float) -> None:
    """Restart the countdown to deleting a server's data, but only if one is running."""
    conn.execute("UPDATE removed_guilds SET removed_at = ? WHERE guild_id = ?", (now, guild_id))


def stop_countdown(conn: Connection, guild_id: int) -> None:
    """Cancel the countdown to deleting a server's data."""
    conn.execute("DELETE FROM removed_guilds WHERE guild_id = ?", (guild_id,))


def delete_expired(conn: Connection, now: float, days: int) -> Batches:
    """Delete data past the retention period. Fight logs and undo states are left for `reclaim_space`."""
    cutoff = now - days * _DAY
    long_gone = conn.execute("SELECT guild_id FROM removed_guilds WHERE removed_at <= ?", (cutoff,))
    for (guild_id,) in long_gone.fetchall():
        for table, size_sql in _ROW_SIZES.items():
            yield from _delete(conn, table, size_sql, _STILL_GONE, guild_id, cutoff)
        for table in ("server_rules", "removed_guilds"):
            conn.execute(f"DELETE FROM {table} WHERE {_STILL_GONE}", (guild_id, cutoff))
    yield from _delete(conn, "encounters", "0", "ended_at <= ?", cutoff)
    yield from _delete(conn, "previews", _ROW_SIZES["previews"], "kept_at <= ?", now - previews.LIFETIME)
    yield from _delete(conn, "cards", _ROW_SIZES["cards"], "kept_at <= ?", now - cards.LIFETIME)


def reclaim_space(conn: Connection) -> Batches:
    """Delete the log entries and undo states that nothing can reach, and shrink the database file."""
    while found := conn.execute("SELECT id FROM deleted_encounters LIMIT 1").fetchone():
        whole = states.key(found[0], 0), states.key(found[0], states.MAX_DEPTH)
        yield from _delete(conn, "steps", "length(events)", "id BETWEEN ? AND ?", *whole)
        yield from _delete(conn, "states", "length(state)", "id BETWEEN ? AND ?", *whole)
        conn.execute("DELETE FROM deleted_encounters WHERE id = ?", found)
        yield 0
    encounter_id = 0
    while encounter_id := _next_value(conn, "encounters", "id", encounter_id):
        while freed := states.drop_unreachable(conn, encounter_id):
            yield freed
        yield 0
    yield from _shrink(conn)


def guilds_without_fights(conn: Connection) -> list[int]:
    """Return the servers that still have member ids in the `seats` table, but no stored fight."""
    return [
        guild_id
        for guild_id in _guilds_in(conn, "seats")
        if not conn.execute("SELECT 1 FROM encounters WHERE guild_id = ? LIMIT 1", (guild_id,)).fetchone()
    ]


def delete_unused_seats(conn: Connection, guild_id: int) -> bool:
    """Delete a server's member ids from `seats`, unless it has a stored fight. Return whether any went."""
    deleted = conn.execute(
        "DELETE FROM seats WHERE guild_id = :id"
        " AND NOT EXISTS (SELECT 1 FROM encounters WHERE guild_id = :id)",
        {"id": guild_id},
    )
    return deleted.rowcount > 0


def _delete(conn: Connection, table: str, size_sql: str, due: str, *values: float) -> Batches:
    """Delete the rows that match the SQL condition `due`, one at a time and oldest first."""
    query = f"SELECT rowid, {size_sql} FROM {table} WHERE rowid > ? AND {due} ORDER BY rowid LIMIT {_ROWS}"
    rowid = 0
    while rows := conn.execute(query, (rowid, *values)).fetchall():
        for rowid, size in rows:
            conn.execute(f"DELETE FROM {table} WHERE rowid = ? AND {due}", (rowid, *values))
            yield size


def _shrink(conn: Connection) -> Batches:
    (page_size,) = conn.execute("PRAGMA page_size").fetchone()
    (free,) = conn.execute("PRAGMA freelist_count").fetchone()
    for _ in range(0, free, _PAGES):
        # One page a statement: Python stops a statement without columns after its first step.
        for _ in range(_PAGES):
            conn.execute("PRAGMA incremental_vacuum(1)").close()
        yield 2 * _PAGES * page_size


def _guilds_in(conn: Connection, table: str) -> Iterator[int]:
    """Yield each server id in a table. This hops along the index, since a server may have many rows."""
    guild_id = 0
    while guild_id := _next_value(conn, table, "guild_id", guild_id):
        yield guild_id


def _next_value(conn: Connection, table: str, column: str, after: int) -> int:
    """Return the column's lowest value above `after`, or 0 if there is none."""
    return conn.execute(f"SELECT min({column}) FROM {table} WHERE {column} > ?", (after,)).fetchone()[0] or 0
