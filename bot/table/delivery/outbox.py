"""What one fight still has to post, edit or delete, as a state machine that makes no call to Discord.

Records go out in the order in which they were queued. And an open fight ends up with exactly one live
message, below all the others, however the messages cross or fail on their way:

    a step is committed        -> a live message is owed
    a reply is on its way      -> it waits, so as to land below that
    it lands                   -> it isn't owed, and the one before it is to be deleted
    a newer message lands      -> it is owed again
    a press turns it to record -> it is owed again, and there is nothing to delete
    a send's fate is unknown   -> the channel is to be searched for strays
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Event
from bot.store.fights.encounters import EncounterRow
from bot.table.delivery.calls.tokens import ReplyToken

_RECORDS_KEPT = 10  # an undo of older steps leaves their messages as they are


class UnsentResult(NamedTuple):
    """What the channel is still to be told of one step."""

    revision: int
    events: list[Event]
    note: str


class Posted(NamedTuple):
    """A message of ours, and the token that can edit or delete it without a rate-limited call."""

    id: int
    token: ReplyToken | None = None


class Snapshot(NamedTuple):
    """What a live message is made from, taken as it sets off."""

    state: Encounter
    revision: int
    cue_due: int
    refreshes: int


class LostSummary(NamedTuple):
    """The record of an End that has been undone, whose message isn't remembered."""

    revision: int
    below: int | None  # the fight's board; a summary above that is an earlier fight's


class Outbox:
    """A crash loses this, but not what the row says is owed."""

    def __init__(self, row: EncounterRow, *, from_disk: bool = False) -> None:
        self._row = row
        self._results: list[UnsentResult] = []
        self._to_ping: frozenset[int] = frozenset()
        self._asked_by_own_step: frozenset[int] = frozenset()
        self._latest_events: list[Event] = []
        self._doubts = int(from_disk and row.live_drawn < row.revision)
        # After a crash the stored one may have become a record since, which must not be deleted.
        self._live = Posted(row.live_id) if row.live_id and not self._doubts else None
        self._shown: Encounter | None = None
        self._refreshes = self._refreshes_shown = 0
        self._newest_other_message = 0
        self._replies_in_flight = 0
        self._live_in_flight = self._board_in_flight = False
        self._spent: list[Posted] = []
        self._records: dict[int, tuple[Posted, str]] = {}
        self._to_strike: dict[int, bool] = {}
        self._lost_summary: LostSummary | None = None

    # Results

    @property
    def results(self) -> tuple[UnsentResult, ...]:
        """Oldest first."""
        return tuple(self._results)

    @property
    def latest_events(self) -> list[Event]:
        """Those of the newest step that the channel may know of."""
        return self._latest_events

    def step_committed(self, result: UnsentResult) -> None:
        if result.events:
            self._latest_events = result.events

    def queue(self, result: UnsentResult) -> None:
        """Keep a result for a message of its own. One with nothing to tell is dropped."""
        if result.events:
            self._results.append(result)

    def remove(self, result: UnsentResult) -> None:
        """The result was delivered, or never can be."""
        if result in self._results:
            self._results.remove(result)

    def clear_results(self) -> None:
        """Nothing can reach the channel. The results stay in the log, and must not pile up here."""
        self._results.clear()

    def channel_deleted(self) -> None:
        """Nothing is owed any more."""
        row = self._row
        row.cue_sent, row.live_drawn, row.live_id = row.cue_due, row.revision, None
        self._live, self._doubts, self._refreshes_shown = None, 0, self._refreshes
        self._lost_summary = None
        for owed in (self._results, self._spent, self._to_strike):
            owed.clear()

    @contextmanager
    def replying(self) -> Iterator[None]:
        """Wraps a public reply, which the live message has to wait for."""
        self._replies_in_flight += 1
        try:
            yield
        finally:
            self._replies_in_flight -= 1

    def recorded(self, revision: int, message: Posted, content: str) -> None:
        """A step's record is in the channel."""
        self._records[revision] = message, content
        if len(self._records) > _RECORDS_KEPT:
            del self._records[min(self._records)]
        self.other_landed(message.id)

    def other_landed(self, message_id: int) -> None:
        """A public message that isn't live has reached the channel."""
        self._newest_other_message = max(self._newest_other_message, message_id)

    # The live message

    @property
    def live(self) -> Posted | None:
        return self._live

    @property
    def to_ping(self) -> frozenset[int]:
        """The members whom the next live message notifies."""
        return self._to_ping

    @property
    def ping_owed(self) -> bool:
        return self._row.cue_sent < self._row.cue_due

    @property
    def live_owed(self) -> bool:
        """Whether the live message is out of date, buried or gone."""
        return self._row.live_drawn < self._row.revision or self._displaced

    @property
    def live_must_wait(self) -> bool:
        """Whether something is about to land that would bury it. No ping waits for a board."""
        return bool(self._replies_in_flight) or (self._board_in_flight and not self.ping_owed)

    @property
    def still_in_place(self) -> Encounter | None:
        """The state that the live message shows, if only a change of state could call for a new one."""
        return None if self._displaced or self.ping_owed else self._shown

    def ping(self, members: Iterable[int], *, but: int | None = None) -> None:
        """Have the next live message notify these members too, but not one who has only just acted."""
        newly_asked = frozenset(members)
        self._to_ping = (self._to_ping | newly_asked).difference([but])
        self._asked_by_own_step = (self._asked_by_own_step - newly_asked) | newly_asked.intersection([but])

    def to_highlight(self, asked: Iterable[int]) -> frozenset[int]:
        """Those of these members who were pinged for their question, and keep that mention in a repost."""
        return frozenset(asked) - self._asked_by_own_step

    def refresh(self) -> None:
        """Have a new live message sent, though no step calls for one."""
        self._refreshes += 1

    def ask_afresh(self) -> None:
        """Owe a ping again: as a reminder, or because whoever was asked has deleted their data."""
        self._row.cue_sent = 0
        self.refresh()

    @contextmanager
    def posting_board(self) -> Iterator[None]:
        """Wraps the posting and pinning of a new board."""
        self._board_in_flight = True
        try:
            yield
        finally:
            self._board_in_flight = False

    @contextmanager
    def sending_live(self, state: Encounter) -> Iterator[Snapshot]:
        """Wraps the making and sending of a live message."""
        self._live_in_flight = True
        try:
            yield Snapshot(state, self._row.revision, self._row.cue_due, self._refreshes)
        finally:
            self._live_in_flight = False

    def live_landed(self, message: Posted | None, snapshot: Snapshot) -> None:
        """This message is now the live one. None is right for a fight that has ended."""
        if self._live and (message is None or message.id != self._live.id):
            self._spent.append(self._live)
        row = self._row
        self._live, self._shown, self._refreshes_shown = message, snapshot.state, snapshot.refreshes
        row.live_id, row.live_drawn = message.id if message else None, snapshot.revision
        if snapshot.cue_due == row.cue_due:
            row.cue_sent, self._to_ping = row.cue_due, frozenset()

    def take_live(self, message_id: int | None) -> Posted | None:
        """Give up the live message to become a record, if it is this one and records would stay in order."""
        live = self._live
        busy = self._results or self._replies_in_flight or self._live_in_flight
        if live is None or live.id != message_id or busy or self._newest_other_message > live.id:
            return None
        self._live = self._row.live_id = None
        self.refresh()
        return live

    @property
    def _displaced(self) -> bool:
        # Ids rise with time, so they tell which message is lower in the channel.
        buried = self._live is not None and self._newest_other_message > self._live.id
        return buried or self._refreshes > self._refreshes_shown

    # Tidying up

    @property
    def spent(self) -> tuple[Posted, ...]:
        """Live messages that a newer one has replaced."""
        return tuple(self._spent)

    @property
    def doubts(self) -> int:
        """How many failures, each of which may have left a live message unknown to us, are unchecked."""
        return self._doubts

    @property
    def settled(self) -> bool:
        """Whether a restart would find nothing to send or to delete."""
        return not (self.live_owed or self._spent or self._doubts)

    @property
    def untidy(self) -> bool:
        to_search = self._lost_summary or (self._doubts and not self.live_owed)
        return bool(self._spent or self._to_strike or to_search)

    def deleted(self, message: Posted) -> None:
        self._spent = [other for other in self._spent if other != message]

    def doubt(self) -> None:
        """A live message may be in the channel without our knowing its id."""
        self._doubts += 1

    def searched(self, strays: Iterable[int], doubts: int) -> None:
        """A search that began after that many doubts found these live messages."""
        known = {message.id for message in self._spent}
        self._spent += [Posted(stray) for stray in strays if stray not in known]
        self._doubts = max(0, self._doubts - doubts)

    def strike(self, revisions: Iterable[int], *, struck: bool) -> None:
        """Have the records of these steps struck through, or put back as they were."""
        self._to_strike |= {revision: struck for revision in revisions if revision in self._records}

    @property
    def lost_summary(self) -> LostSummary | None:
        """A summary that has to be found in the channel before it can be struck through."""
        return self._lost_summary

    def end_undone(self, revision: int) -> None:
        """The step that ended the fight was undone, perhaps long after, and its summary must not stand."""
        if revision not in self._records:
            self._lost_summary = LostSummary(revision, self._row.board_id)

    def searched_for_summary(self, lost: LostSummary, found: tuple[Posted, str] | None) -> None:
        """A search found that summary's message and its text, or nothing."""
        self._lost_summary = None
        if found:
            self._records[lost.revision] = found
            self.strike([lost.revision], struck=True)

    def next_strike(self) -> tuple[Posted, str, bool] | None:
        """Remove and return a record that is to be edited, its text, and whether to strike it."""
        while self._to_strike:
            revision, struck = self._to_strike.popitem()
            if revision in self._records:
                return *self._records[revision], struck
        return None
