"""Committing, undoing and redoing the steps of an encounter, and reading its log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Event
from bot.combat.refusal import Refusal
from bot.store import codec, states
from bot.store.fights import encounters, sheet_checkout
from bot.store.fights.encounters import EncounterRow
from bot.store.fights.sheet_checkout import SheetChange

_PAGE_STEPS, _PAGE_BYTES = 200, 256 * 1024
_LONG_STEPS, _LONG_BYTES = 5_000, 2 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Step:
    """Everything that one command changed, which is stored in one transaction."""

    seat: int | None
    events: Sequence[Event]
    state: Encounter | None = None  # None if the step is only logged, so that undo skips it
    rolled: bool = False
    sheets: Sequence[SheetChange] = ()


@dataclass(frozen=True, slots=True)
class LoggedStep:
    """Who gave a logged command, and whether it showed dice. `read_page` loads its events, often large."""

    number: int
    seat: int | None
    rolled: bool


@dataclass(frozen=True, slots=True)
class Span:
    """The state that an undo or redo would restore, and the commands it would affect, oldest first."""

    state: Encounter
    steps: list[LoggedStep]


def create(conn: Connection, row: EncounterRow, step: Step) -> int:
    """Store a new fight and return its id. The channel's previous fight can then never be reopened."""
    previous = encounters.latest_row(conn, row.channel_id)
    if previous and previous.ended_at is None:
        raise Refusal("This channel already has an encounter. End it with /init end first.")
    row = replace(row, depth=0, top=0)
    row.id = encounters.insert(conn, row)
    if previous:
        states.drop_unreachable(conn, previous.id)
    commit(conn, row, step)
    return row.id


def commit(conn: Connection, row: EncounterRow, step: Step) -> None:
    """Store one command's events, new state and sheet changes. `row` must already be up to date."""
    encounters.save_progress(conn, row)
    _append_to_log(conn, row, step)
    if step.state is not None:
        states.push(conn, row.id, row.depth, row.revision, step.state)
        for change in step.sheets:
            sheet_checkout.apply(conn, row, change)
        _remember_rules(conn, row, step.state)


def span(conn: Connection, encounter_id: int, depth: int, to_depth: int) -> Span | None:
    """Return the commands between two undo positions and the state at `to_depth`, or None if it is gone."""
    low, high = sorted((depth, to_depth))
    numbers = states.step_numbers(conn, encounter_id, max(low, 0), high)
    if len(numbers) != high - low + 1:
        return None
    crossed = [_load_logged_step(conn, encounter_id, number) for number in numbers[1:]]
    return Span(states.load(conn, encounter_id, to_depth), crossed)


def undo_or_redo(conn: Connection, row: EncounterRow, from_depth: int, state: Encounter, note: Step) -> None:
    """Store an undo or redo from history position `from_depth` to `row.depth`, and put `state` there."""
    low, high = sorted((from_depth, row.depth))
    undoing = row.depth < from_depth
    encounters.save_progress(conn, row)
    sheet_checkout.undo_or_redo(conn, row.id, low + 1, high, undoing=undoing)
    conn.executemany(
        "INSERT OR IGNORE INTO undone_steps VALUES (?)"
        if undoing
        else "DELETE FROM undone_steps WHERE id = ?",
        [(states.key(row.id, number),) for number in states.step_numbers(conn, row.id, low + 1, high)],
    )
    states.overwrite(conn, row.id, row.depth, state)
    _append_to_log(conn, row, note)
    _remember_rules(conn, row, state)


def read_page(
    conn: Connection, encounter_id: int, numbers: Sequence[int]
) -> tuple[list[tuple[bool, bytes]], Sequence[int]]:
    """Load the first few of these log entries, and return them with the numbers still to load.

    Each entry is a pair: whether its command has been undone, and its encoded events.
    """
    steps: list[tuple[bool, bytes]] = []
    taken = size = 0
    while taken < min(len(numbers), _PAGE_STEPS) and size < _PAGE_BYTES:
        found = conn.execute(
            "SELECT id IN (SELECT id FROM undone_steps), events FROM steps WHERE id = ?",
            (states.key(encounter_id, numbers[taken]),),
        ).fetchone()
        taken += 1
        if found:  # unless the fight has expired while it was being read
            steps.append((bool(found[0]), found[1]))
            size += len(found[1])
    return steps, numbers[taken:]


def is_long(conn: Connection, encounter_id: int, first: int, last: int) -> bool:
    """Check whether the log entries from `first` to `last` are too many or too large to read quickly."""
    if last - first > _LONG_STEPS:
        return True
    (size,) = conn.execute(
        "SELECT total(length(events)) FROM steps WHERE id BETWEEN ? AND ?",
        (states.key(encounter_id, first), states.key(encounter_id, last)),
    ).fetchone()
    return bool(size > _LONG_BYTES)


def _append_to_log(conn: Connection, row: EncounterRow, step: Step) -> None:
    conn.execute(
        "INSERT INTO steps (id, seat, rolled, events) VALUES (?, ?, ?, ?)",
        (states.key(row.id, row.revision), step.seat, step.rolled, codec.encode_events(step.events)),
    )


def _load_logged_step(conn: Connection, encounter_id: int, number: int) -> LoggedStep:
    seat, rolled = conn.execute(
        "SELECT seat, rolled FROM steps WHERE id = ?", (states.key(encounter_id, number),)
    ).fetchone()
    return LoggedStep(number, seat, bool(rolled))


def _remember_rules(conn: Connection, row: EncounterRow, state: Encounter) -> None:
    if state.ended:
        encounters.save_last_rules(
            conn, row.guild_id, row.channel_id, state.rules, state.coming_house or state.house
        )
