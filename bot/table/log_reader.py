"""Reading a fight's stored steps with limited memory, and without delaying other fights."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from bot.combat.checkpoints import checkpoint
from bot.combat.model.events import Attacked, Event
from bot.store import codec
from bot.store.database import Database
from bot.store.fights import history
from bot.store.fights.encounters import EncounterRow
from bot.table.long_work import LongWork

T = TypeVar("T")

_PIECE = 25  # after this many events, a step is split at its next attack
_READ_TIMEOUT = 60  # seconds; a thread that waited for a loop that has stopped would keep the process alive


class LogPiece(NamedTuple):
    """The events of one command, or a part of them that can be narrated by itself if there are many."""

    undone: bool
    events: list[Event]


class LogReader:
    """Streams a fight's stored log to a function that runs on a thread."""

    def __init__(self, database: Database, long_work: LongWork) -> None:
        self._database = database
        self._long_work = long_work

    async def read(
        self,
        row: EncounterRow,
        consume: Callable[[Iterator[LogPiece]], T],
        numbers: Sequence[int] | None = None,
    ) -> T:
        """Call `consume` with the log entries in `numbers`, or the whole log, and return its result."""
        wanted = range(1, row.revision + 1) if numbers is None else numbers
        long = await self._database.read(history.is_long, row.id, wanted[0], wanted[-1])
        loop = asyncio.get_running_loop()
        return await self._long_work.run_in_lane(
            row.guild_id,
            "long log" if long else "short log",
            lambda: consume(self._pieces(loop, row.id, wanted)),
        )

    def _pieces(
        self, loop: asyncio.AbstractEventLoop, encounter_id: int, numbers: Sequence[int]
    ) -> Iterator[LogPiece]:
        while numbers:
            reading = self._database.read(history.read_page, encounter_id, numbers)
            page, numbers = asyncio.run_coroutine_threadsafe(reading, loop).result(_READ_TIMEOUT)
            for undone, packed in page:
                for events in _split_step(codec.decode_events(packed)):
                    yield LogPiece(undone, events)
                    checkpoint()


def _split_step(events: list[Event]) -> Iterator[list[Event]]:
    start = 0
    for index, event in enumerate(events):
        if index - start >= _PIECE and isinstance(event, Attacked):
            yield events[start:index]
            start = index
    yield events[start:]
