"""Looking into a bot's database, and filling one faster than a bot could."""

import random
import sqlite3
from collections.abc import Container, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from benchmarks import payloads
from benchmarks.party import Party
from bot.combat import moves
from bot.combat.caller import Caller
from bot.combat.deciding import decide
from bot.combat.model.encounter import Encounter
from bot.combat.visibility.sight import SeenAttack, see
from bot.store.fights import encounters, history
from bot.store.fights.encounters import EncounterRow
from bot.store.file import opening
from bot.store.members import seats
from bot.table.steps import step_of


class Original(NamedTuple):
    """A fight that was played through the bot as far as someone's turn."""

    database: Path
    party: Party

    def stored(self) -> tuple[EncounterRow, Encounter]:
        with closing(sqlite3.connect(self.database)) as conn:
            return encounters.latest(conn, self.party.place.channel_id)

    def seats(self) -> list[int]:
        with closing(sqlite3.connect(self.database)) as conn:
            return _seats(conn, self.party)


def kilobytes(database: Path) -> float:
    """Its size once the write-ahead log has been folded in."""
    with closing(sqlite3.connect(database)) as conn:
        (size,) = conn.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return size[0] / 1_000


def copy_fight(
    original: Original,
    database: Path,
    parties: Sequence[Party],
    unpublished: int = 0,
    mapped: Container[Party] = (),
) -> None:
    """Give each party a copy. The first few still owe a live message and a board, as after a crash."""
    (row, plain), old_seats = original.stored(), original.seats()
    with_map = _on_a_map(plain, row)
    with filling(database) as conn:
        for number, party in enumerate(parties):
            state = with_map if party in mapped else plain
            seat_for = dict(zip(old_seats, _seats(conn, party), strict=True))
            combatants = {
                one.id: structs.replace(one, name=party.renamed(one.name), seat=seat_for.get(one.seat))
                for one in state.combatants.values()
            }
            published = 0 if number < unpublished else row.revision
            copy = replace(
                row, **party.place._asdict(), gm_seat=seat_for[row.gm_seat], pinned=True,
                board_id=payloads.snowflake(), board_drawn=published, cue_sent=published,
                live_id=payloads.snowflake(), live_drawn=published,
            )  # fmt: skip
            history.create(conn, copy, history.Step(None, [], structs.replace(state, combatants=combatants)))
            party.take_over(original.party)


def play_offline(database: Path, party: Party, until_step: int) -> None:
    """Play on through the rules and the store alone, and stop at someone's turn."""
    die = partial(random.Random(until_step).randint, 1)
    with filling(database) as conn:
        row, state = encounters.latest(conn, party.place.channel_id)
        gm = Caller(row.gm_seat, gm=True)
        while row.revision < until_step or state.attack or not state.running:
            outcome = decide(state, _next_move(state, gm, row.revision), gm, die, row.next_id)
            depth = row.depth + 1
            row = replace(row, revision=row.revision + 1, depth=depth, top=depth, next_id=outcome.next_id)
            history.commit(conn, row, step_of(gm, outcome))
            state = outcome.encounter
    party.steps = row.revision


def _on_a_map(state: Encounter, row: EncounterRow) -> Encounter:
    """The same fight on 20 by 15 squares, with some terrain and everyone placed."""
    laying: list[moves.Move] = [
        moves.NewMap(20, 15),
        moves.LayTerrain("C3:F6", "modest"),
        moves.LayTerrain("N2:N9", "blocked"),
        *(moves.Place(one.id, f"{'HIJK'[at % 4]}{6 + at // 4}") for at, one in enumerate(state.rows)),
        *(moves.Edit(one.id, {"ranged": True}) for one in state.rows),  # so that every attack reaches
    ]
    gm, die = Caller(row.gm_seat, gm=True), partial(random.Random(0).randint, 1)
    for move in laying:
        state = decide(state, move, gm, die, row.next_id).encounter
    return state


def _next_move(state: Encounter, gm: Caller, step: int) -> moves.Move:
    if isinstance(attack := see(state, gm).waiting_for, SeenAttack):
        offered = {offer.reaction for offer in attack.waiting[0].offers}
        return moves.React("dodge" if "dodge" in offered else "take")
    if not state.running:
        return moves.Begin()
    targets = [one.id for one in state.rows if state.up.opposes(one)]
    return moves.Attack(targets[step % len(targets)])


def _seats(conn: sqlite3.Connection, party: Party) -> list[int]:
    guild_id = party.place.guild_id
    for member in party.members:
        if seats.seat_of(conn, guild_id, member) is None:
            seats.add(conn, guild_id, {seats.highest(conn) + 1: member})
    return [seats.seat_of(conn, guild_id, member) for member in party.members]


@contextmanager
def filling(database: Path) -> Iterator[sqlite3.Connection]:
    with ExitStack() as held:
        conn = opening.connect(database, held)
        conn.execute("BEGIN")
        yield conn
        conn.execute("COMMIT")
