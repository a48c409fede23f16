"""Looking into a bot's database, and filling one faster than Discord's rates would allow."""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from benchmarks import payloads
from benchmarks.party import Party
from bot.combat.encounter import Encounter
from bot.store import encounters, history, opening, seats


def kilobytes(database: Path) -> float:
    """Its size once the write-ahead log has been folded in."""
    with closing(sqlite3.connect(database)) as conn:
        (size,) = conn.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()
    return size / 1_000


def last_state(database: Path, party: Party) -> Encounter:
    with closing(sqlite3.connect(database)) as conn:
        _, state = encounters.latest(conn, party.place.channel_id)
    return state


def copy_fight(database: Path, original: Party, parties: Sequence[Party], unpublished: int) -> None:
    """Give each party a copy of a fight. The first few still owe a ping and a board, as after a crash."""
    with ExitStack() as held:
        conn = opening.connect(database, held)
        conn.execute("BEGIN")
        row, state = encounters.latest(conn, original.place.channel_id)
        for number, party in enumerate(parties):
            guild_id, channel_id = party.place
            seat_for = {
                seats.seat(conn, row.guild_id, theirs): seats.seat(conn, guild_id, ours)
                for theirs, ours in zip(original.members, party.members, strict=True)
            }
            combatants = {
                one.id: structs.replace(one, seat=seat_for.get(one.seat)) for one in state.combatants.values()
            }
            published = 0 if number < unpublished else row.revision
            copy = replace(
                row, guild_id=guild_id, channel_id=channel_id, gm_seat=seat_for[row.gm_seat], pinned=True,
                board_id=payloads.snowflake(), board_drawn=published, cue_sent=published,
            )  # fmt: skip
            history.create(conn, copy, history.Step(None, [], structs.replace(state, combatants=combatants)))
            party.take_over(original)
        conn.execute("COMMIT")
