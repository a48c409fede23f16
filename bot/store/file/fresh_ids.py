"""Keeping a restored database from reusing ids that buttons in Discord already carry.

Messages posted after the backup stay in their channels. Their highest ids can't be known, because the newer
database may be lost and a backup may be restored twice. So every counter skips far ahead, by a random amount.

A restored database keeps its format, so this code has to work on every format.
"""

import secrets
import zlib
from contextlib import suppress
from sqlite3 import Connection

from msgspec import DecodeError, json

from bot.store.file import schema

_SKIPS = range(2**32, 2**36)
# An encounter's id has only 31 bits, in the keys of its states. This leaves room for 2,000 restores in a row.
_ENCOUNTER_SKIPS = range(2**18, 2**20)
_LIVE_MESSAGE_FORMAT = 2  # the first format that has live messages


def skip_ahead(conn: Connection) -> None:
    """Advance every table's id counter, and each fight's own counter for the ids in its buttons."""
    counted = conn.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    )
    for (table,) in counted.fetchall():
        _skip_rows(conn, table, secrets.choice(_ENCOUNTER_SKIPS if table == "encounters" else _SKIPS))
    conn.execute("UPDATE encounters SET next_id = next_id + ?", (secrets.choice(_SKIPS),))
    _renew_open_fights(conn)


def _skip_rows(conn: Connection, table: str, count: int) -> None:
    if not conn.execute("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = ?", (count, table)).rowcount:
        conn.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, count))  # it has had no row yet


def _renew_open_fights(conn: Connection) -> None:
    """Expire each open fight's old buttons, and have the next start repost them and redraw the board."""
    open_fights = conn.execute(
        "SELECT states.id, state, next_id FROM encounters"
        " JOIN states ON states.id = (encounters.id << 32) + depth WHERE ended_at IS NULL"
    )
    for key, packed, cue in open_fights.fetchall():
        with suppress(
            zlib.error, DecodeError
        ):  # one damaged fight must not keep the rest from being restored
            state = json.decode(zlib.decompress(packed)) | {"cue": cue}
            conn.execute("UPDATE states SET state = ? WHERE id = ?", (zlib.compress(json.encode(state)), key))
    stale = "live_drawn" if schema.format_of(conn) >= _LIVE_MESSAGE_FORMAT else "cue_sent"
    conn.execute(
        f"UPDATE encounters SET next_id = next_id + 1, board_drawn = 0, {stale} = 0 WHERE ended_at IS NULL"
    )
