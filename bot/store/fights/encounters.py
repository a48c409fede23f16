"""The row of each encounter, which holds what undo must not rewind, and the rules for new encounters."""

from dataclasses import dataclass, fields
from sqlite3 import Connection

from bot.combat.model.encounter import Encounter
from bot.combat.refusal import Refusal
from bot.combat.rulebook import DEFAULT, House, RuleSetName, for_new_fight
from bot.combat.tactics.deadlines import Deadline, next_due
from bot.store import codec, states
from bot.store.members import seats


@dataclass(slots=True)
class EncounterRow:
    """Where a fight is played, who runs it, its place in the undo history, and which messages were sent."""

    id: int
    guild_id: int
    channel_id: int
    gm_seat: int
    next_id: int = 1
    revision: int = 0  # the number of the latest step in the log
    depth: int = 0  # the current place in the undo history
    top: int = 0  # the highest depth that redo can reach
    ended_at: float | None = None
    permissions: int = 0  # the bot's permissions in the channel, as of the latest step
    warned: int = 0  # the missing permissions that the channel has been told about
    board_id: int | None = None
    board_serial: int = 0
    board_drawn: int = 0  # the board is stale while this is below the revision
    pinned: bool = False
    cue_due: int = 0
    cue_sent: int = 0  # a ping is owed while this is below cue_due
    live_id: int | None = None
    live_drawn: int = 0  # while this is below the revision, a live message may need sending or deleting
    deadlines: tuple[Deadline, ...] = ()
    co_gm_seats: tuple[int, ...] = ()

    @property
    def gm_seats(self) -> tuple[int, ...]:
        """The GM's and then the co-GMs' seats (stand-ins for member ids), even if their data is deleted."""
        return self.gm_seat, *self.co_gm_seats


_COLUMNS = [field.name for field in fields(EncounterRow)]


def latest(conn: Connection, channel_id: int) -> tuple[EncounterRow, Encounter] | None:
    """Return the database row and current state of a channel's newest fight, whether open or ended."""
    row = latest_row(conn, channel_id)
    return (row, states.load(conn, row.id, row.depth)) if row else None


def latest_row(conn: Connection, channel_id: int) -> EncounterRow | None:
    """Return the database row of a channel's newest fight, without loading the fight's state."""
    found = conn.execute(
        f"SELECT {', '.join(_COLUMNS)} FROM encounters WHERE channel_id = ? ORDER BY id DESC LIMIT 1",
        (channel_id,),
    ).fetchone()
    if found is None:
        return None
    row = EncounterRow(*found)
    row.pinned, row.deadlines = bool(row.pinned), codec.decode_deadlines(found[_COLUMNS.index("deadlines")])
    row.co_gm_seats = codec.decode_seats(found[_COLUMNS.index("co_gm_seats")])
    return row


def last_rules(conn: Connection, channel_id: int) -> tuple[RuleSetName, House] | None:
    """Return the rule set and house rules of the last fight that ended in a channel."""
    found = conn.execute(
        "SELECT rules, house FROM channel_rules WHERE channel_id = ?", (channel_id,)
    ).fetchone()
    return (found[0], codec.decode_house(found[1])) if found else None


def save_last_rules(
    conn: Connection, guild_id: int, channel_id: int, rules: RuleSetName, house: House
) -> None:
    """Save the rules of a fight that has ended, so that the channel's next fight starts with them."""
    conn.execute(
        "INSERT OR REPLACE INTO channel_rules (channel_id, guild_id, rules, house) VALUES (?, ?, ?, ?)",
        (channel_id, guild_id, rules, codec.encode(house)),
    )


def default_rules(conn: Connection, guild_id: int, rules: RuleSetName) -> House | None:
    """Return the house rules that a server manager saved as the default for a rule set, or None."""
    found = conn.execute(
        "SELECT house FROM server_rules WHERE guild_id = ? AND rules = ?", (guild_id, rules)
    ).fetchone()
    return codec.decode_house(found[0]) if found else None


def save_default_rules(conn: Connection, guild_id: int, rules: RuleSetName, house: House) -> None:
    conn.execute(
        "INSERT OR REPLACE INTO server_rules (guild_id, rules, house) VALUES (?, ?, ?)",
        (guild_id, rules, codec.encode(house)),
    )


def rules_in_channel(conn: Connection, guild_id: int, channel_id: int) -> tuple[RuleSetName, House] | None:
    """Return the rules of a channel's open fight, or else of its next fight. None means none were chosen."""
    row = latest_row(conn, channel_id)
    if row and row.ended_at is None:
        state = states.load(conn, row.id, row.depth)
        return state.rules, state.house
    if last := last_rules(conn, channel_id):
        return last[0], for_new_fight(*last)
    saved = default_rules(conn, guild_id, DEFAULT)
    return (DEFAULT, for_new_fight(DEFAULT, saved)) if saved else None


def unpublished_channels(conn: Connection) -> list[int]:
    """Return the channels whose newest fight has an outdated pinned board or prompt, or an unsent ping."""
    found = conn.execute(
        "SELECT channel_id FROM encounters AS e"
        " WHERE (board_drawn < revision OR live_drawn < revision OR cue_sent < cue_due)"
        " AND NOT EXISTS (SELECT 1 FROM encounters WHERE channel_id = e.channel_id AND id > e.id)"
    )
    return [channel_id for (channel_id,) in found]


def all_ids(conn: Connection) -> set[int]:
    """Return the ids of all stored encounters, whether open or ended."""
    return {encounter_id for (encounter_id,) in conn.execute("SELECT id FROM encounters")}


def open_channels(conn: Connection, guild_id: int) -> list[int]:
    """Return the ids of a server's channels that have an open fight."""
    found = conn.execute(
        "SELECT channel_id FROM encounters WHERE guild_id = ? AND ended_at IS NULL ORDER BY id", (guild_id,)
    )
    return [channel_id for (channel_id,) in found]


def channels_run_by(conn: Connection, guild_id: int, seat: int) -> list[int]:
    """Return the channels of the open fights whose GM is this member (`seat`), oldest fight first."""
    found = conn.execute(
        "SELECT channel_id FROM encounters WHERE guild_id = ? AND ended_at IS NULL AND gm_seat = ?"
        " ORDER BY id",
        (guild_id, seat),
    )
    return [channel_id for (channel_id,) in found]


def run_only_by(conn: Connection, guild_id: int, seat: int) -> list[int]:
    """Return the channels of the open fights where this member (`seat`) is the only GM or co-GM left."""
    seated = seats.members(conn, guild_id)
    rows = (latest_row(conn, channel_id) for channel_id in open_channels(conn, guild_id))
    return [row.channel_id for row in rows if row and [x for x in row.gm_seats if x in seated] == [seat]]


def involves(conn: Connection, channel_id: int, seat: int) -> bool:
    """Check whether a member (`seat`) is a GM of the channel's newest fight, or has a combatant in it."""
    row = latest_row(conn, channel_id)
    return row is not None and (
        seat in row.gm_seats
        or any(one.seat == seat for one in states.load(conn, row.id, row.depth).combatants.values())
    )


def insert(conn: Connection, row: EncounterRow) -> int:
    """Store a new row and return the id that the database gave it. `row.id` is ignored."""
    columns = [column for column in _COLUMNS if column not in ("id", "deadlines", "co_gm_seats")]
    inserted = conn.execute(
        f"INSERT INTO encounters ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})",
        [getattr(row, column) for column in columns],
    )
    assert inserted.lastrowid is not None
    return inserted.lastrowid


def save_progress(conn: Connection, row: EncounterRow) -> None:
    """Store the columns that playing changes. Those about sent messages are left to `save_delivery`."""
    saved = conn.execute(
        "UPDATE encounters SET revision = ?, depth = ?, top = ?, next_id = ?, gm_seat = ?, cue_due = ?,"
        " permissions = ? WHERE id = ?",
        (row.revision, row.depth, row.top, row.next_id, row.gm_seat, row.cue_due, row.permissions, row.id),
    )
    if not saved.rowcount:
        raise Refusal("This fight has just expired, and is deleted. /init start opens a new one.")
    # This is a separate statement because setting the column rewrites an index page, even to the same value.
    conn.execute(
        "UPDATE encounters SET ended_at = :ended_at WHERE id = :id AND ended_at IS NOT :ended_at",
        {"ended_at": row.ended_at, "id": row.id},
    )


def save_delivery(conn: Connection, row: EncounterRow) -> None:
    """Store which of the fight's messages, pings and warnings have reached Discord."""
    columns = (
        "board_id",
        "board_serial",
        "board_drawn",
        "pinned",
        "cue_sent",
        "warned",
        "live_id",
        "live_drawn",
    )
    conn.execute(
        f"UPDATE encounters SET {', '.join(f'{column} = ?' for column in columns)} WHERE id = ?",
        [*(getattr(row, column) for column in columns), row.id],
    )


def save_co_gms(conn: Connection, row: EncounterRow) -> None:
    conn.execute(
        "UPDATE encounters SET co_gm_seats = ? WHERE id = ?", (codec.encode(row.co_gm_seats), row.id)
    )


def save_deadlines(conn: Connection, encounter_id: int, deadlines: tuple[Deadline, ...]) -> None:
    conn.execute(
        "UPDATE encounters SET deadlines = ?, due_at = ? WHERE id = ?",
        (codec.encode(deadlines), next_due(deadlines), encounter_id),
    )


def channels_due_by(conn: Connection, moment: float) -> list[int]:
    """Return the channels where a reminder or a time-out is due by `moment`, earliest first."""
    found = conn.execute("SELECT channel_id FROM encounters WHERE due_at <= ? ORDER BY due_at", (moment,))
    return [channel_id for (channel_id,) in found]


def earliest_deadline(conn: Connection) -> float | None:
    """Return when the next reminder or time-out is due in any fight, or None if there is none."""
    found = conn.execute("SELECT due_at FROM encounters WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1")
    return next((due_at for (due_at,) in found.fetchall()), None)
