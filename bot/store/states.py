"""The stored states that undo and redo can restore. A state's depth is its place in the undo history."""

from sqlite3 import Connection

from bot.combat import limits
from bot.combat.model.encounter import Encounter
from bot.store import codec

MAX_DEPTH = 2**32 - 1
_MOST_DROPPED = 20  # states that one step deletes at most; the sweep deletes the rest


def key(encounter_id: int, depth: int) -> int:
    """Combine a fight's id and an undo position or log number into a row id. A fight's are consecutive."""
    return (encounter_id << 32) + depth


def load(conn: Connection, encounter_id: int, depth: int) -> Encounter:
    (packed,) = conn.execute("SELECT state FROM states WHERE id = ?", (key(encounter_id, depth),)).fetchone()
    return codec.unpack_state(packed)


def push(conn: Connection, encounter_id: int, depth: int, step: int, state: Encounter) -> None:
    """Store the newest state. Redo is then impossible, and states beyond the undo limit are deleted."""
    # Dropping first lets the new state take the freed pages, which are then written only once.
    # Any undone states that remain lie beyond a gap, which redo can't cross.
    _drop(conn, encounter_id, depth, depth + _MOST_DROPPED)
    _drop(conn, encounter_id, 0, depth - limits.UNDO - 1)
    conn.execute(
        "INSERT INTO states (id, step, state) VALUES (?, ?, ?)",
        (key(encounter_id, depth), step, codec.pack_state(state)),
    )


def overwrite(conn: Connection, encounter_id: int, depth: int, state: Encounter) -> None:
    conn.execute(
        "UPDATE states SET state = ? WHERE id = ?", (codec.pack_state(state), key(encounter_id, depth))
    )


def drop_unreachable(conn: Connection, encounter_id: int) -> int:
    """Delete some of the states that undo and redo can't reach, and return their size in bytes.

    Once the channel has a newer fight, every state except the current one is unreachable.
    """
    found = conn.execute(
        "SELECT depth, top, EXISTS (SELECT 1 FROM encounters WHERE channel_id = e.channel_id AND id > e.id)"
        " FROM encounters AS e WHERE id = ?",
        (encounter_id,),
    ).fetchone()
    if found is None:
        return 0
    depth, top, replaced = found
    doomed = conn.execute(
        "SELECT id, length(state) FROM states WHERE id BETWEEN ? AND ? AND id != ? LIMIT ?",
        (
            key(encounter_id, 0 if replaced else top + 1),
            key(encounter_id, MAX_DEPTH),
            key(encounter_id, depth),
            _MOST_DROPPED,
        ),
    ).fetchall()
    conn.executemany("DELETE FROM states WHERE id = ?", [(state_id,) for state_id, _ in doomed])
    return sum(size for _, size in doomed)


def step_numbers(conn: Connection, encounter_id: int, first: int, last: int) -> list[int]:
    """Return the log numbers of the commands at undo positions `first` to `last`, oldest first."""
    found = conn.execute(
        "SELECT step FROM states WHERE id BETWEEN ? AND ? ORDER BY id",
        (key(encounter_id, first), key(encounter_id, last)),
    )
    return [number for (number,) in found]


def _drop(conn: Connection, encounter_id: int, first: int, last: int) -> None:
    if first <= last:
        conn.execute(
            "DELETE FROM states WHERE id BETWEEN ? AND ?", (key(encounter_id, first), key(encounter_id, last))
        )
