"""What one fight still has to post, edit or delete, as a state machine that makes no call to Discord.

Records go out in the order in which they were queued. An open fight ends up with exactly one live
message, below all the others, however the messages cross or fail on their way:

    a step is committed          -> a new live message is owed
    a reply is on its way        -> the live message waits, so that it lands below the reply
    the live message lands       -> none is owed, and the previous one must be deleted
    a newer message lands        -> a new live message is owed
    a press makes it a record    -> a new live message is owed, and there is nothing to delete
    a send may or may not arrive -> the channel must be searched for stray live messages
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Event
from bot.store.fights.encounters import EncounterRow
from bot.table.delivery.channel_access import ReplyToken

_RECORDS_KEPT = 10  # an undo of older steps leaves their messages as they are


class UnsentResult(NamedTuple):
    """The public events of one step, which have yet to be posted in the channel."""

    revision: int
    events: list[Event]
    note: str


class Posted(NamedTuple):
    """A message that the bot posted, with the token, if any, that can change it outside the rate limit."""

    id: int
    token: ReplyToken | None = None


class Snapshot(NamedTuple):
    """The fight's state and counters at the moment when a live message starts to be sent."""

    state: Encounter
    revision: int
    cue_due: int
    refreshes: int


class LostSummary(NamedTuple):
    """The summary of a fight whose end was undone, when the id of its message is no longer known."""

    revision: int
    below: int | None  # the fight's board; a summary above that is an earlier fight's


class Outbox:
    """Tracks one fight's unsent messages in memory. After a crash, the row still says what is owed."""

    def __init__(self, row: EncounterRow, *, from_disk: bool = False) -> None:
        self._row = row
        self._results: list[UnsentResult] = []
        self._to_ping: frozenset[int] = frozenset()
        self._asked_by_own_step: frozenset[int] = frozenset()
        self._latest_events: list[Event] = []
        self._uncertain_sends = int(from_disk and row.live_drawn < row.revision)
        # After a crash, the stored live message may have become a record, which must not be deleted.
        self._live = Posted(row.live_id) if row.live_id and not self._uncertain_sends else None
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
        """The results that are waiting to be posted, oldest first."""
        return tuple(self._results)

    @property
    def latest_events(self) -> list[Event]:
        """The public events of the newest step that had any."""
        return self._latest_events

    def step_committed(self, result: UnsentResult) -> None:
        if result.events:
            self._latest_events = result.events

    def queue(self, result: UnsentResult) -> None:
        """Queue a result to be posted as its own message. A result with no events is dropped."""
        if result.events:
            self._results.append(result)

    def remove(self, result: UnsentResult) -> None:
        """Take a result off the queue, because it was delivered or never can be."""
        if result in self._results:
            self._results.remove(result)

    def clear_results(self) -> None:
        """Drop all queued results when the channel can't be reached. They are still in the fight's log."""
        self._results.clear()

    def channel_deleted(self) -> None:
        """Cancel everything that is owed, because the channel no longer exists."""
        row = self._row
        row.cue_sent, row.live_drawn, row.live_id = row.cue_due, row.revision, None
        self._live, self._uncertain_sends, self._refreshes_shown = None, 0, self._refreshes
        self._lost_summary = None
        for owed in (self._results, self._spent, self._to_strike):
            owed.clear()

    @contextmanager
    def replying(self) -> Iterator[None]:
        """Hold back the live message while a public reply is being sent."""
        self._replies_in_flight += 1
        try:
            yield
        finally:
            self._replies_in_flight -= 1

    def record_landed(self, revision: int, message: Posted, content: str) -> None:
        """Remember the message that holds a step's record, so that an undo can strike it through."""
        self._records[revision] = message, content
        if len(self._records) > _RECORDS_KEPT:
            del self._records[min(self._records)]
        self.other_landed(message.id)

    def other_landed(self, message_id: int) -> None:
        """Note that a public message other than the live message has reached the channel."""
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
        """Whether a new live message is needed, because the last is outdated, gone or no longer lowest."""
        return self._row.live_drawn < self._row.revision or self._displaced

    @property
    def live_must_wait(self) -> bool:
        """Whether the live message must wait for a reply, or (unless it pings) for a new board."""
        return bool(self._replies_in_flight) or (self._board_in_flight and not self.ping_owed)

    @property
    def state_on_show(self) -> Encounter | None:
        """The state that the live message shows, or None if it must be sent again whatever the state is."""
        return None if self._displaced or self.ping_owed else self._shown

    def ping(self, members: Iterable[int], *, but: int | None = None) -> None:
        """Add members for the next live message to notify. `but` has just acted, so is not notified."""
        newly_asked = frozenset(members)
        self._to_ping = (self._to_ping | newly_asked).difference([but])
        self._asked_by_own_step = (self._asked_by_own_step - newly_asked) | newly_asked.intersection([but])

    def to_highlight(self, asked: Iterable[int]) -> frozenset[int]:
        """Return the asked members who were pinged earlier. A reposted message mentions them silently."""
        return frozenset(asked) - self._asked_by_own_step

    def refresh(self) -> None:
        """Ask for a new live message, even though no step has been played."""
        self._refreshes += 1

    def owe_ping_again(self) -> None:
        """Mark the ping as unsent, for a reminder or because the member who was asked deleted their data."""
        self._row.cue_sent = 0
        self.refresh()

    @contextmanager
    def posting_board(self) -> Iterator[None]:
        """Mark a new board as on its way while it is being posted and pinned."""
        self._board_in_flight = True
        try:
            yield
        finally:
            self._board_in_flight = False

    @contextmanager
    def sending_live(self, state: Encounter) -> Iterator[Snapshot]:
        """Mark a live message as on its way, and yield the snapshot to pass to `live_landed`."""
        self._live_in_flight = True
        try:
            yield Snapshot(state, self._row.revision, self._row.cue_due, self._refreshes)
        finally:
            self._live_in_flight = False

    def live_landed(self, message: Posted | None, snapshot: Snapshot) -> None:
        """Make `message` the live message, and queue the old one for deletion. An ended fight has None."""
        if self._live and (message is None or message.id != self._live.id):
            self._spent.append(self._live)
        row = self._row
        self._live, self._shown, self._refreshes_shown = message, snapshot.state, snapshot.refreshes
        row.live_id, row.live_drawn = message.id if message else None, snapshot.revision
        if snapshot.cue_due == row.cue_due:
            row.cue_sent, self._to_ping = row.cue_due, frozenset()

    def take_live(self, message_id: int | None) -> Posted | None:
        """Release the live message to be edited into a record, and return it.

        Return None if `message_id` is another message, or if the edit would put the records out of order.
        """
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
        """The old live messages that are waiting to be deleted."""
        return tuple(self._spent)

    @property
    def uncertain_sends(self) -> int:
        """The number of sends that may have left a stray live message, and have not been checked yet."""
        return self._uncertain_sends

    @property
    def settled(self) -> bool:
        """Whether a restart would find nothing to send or to delete."""
        return not (self.live_owed or self._spent or self._uncertain_sends)

    @property
    def needs_tidying(self) -> bool:
        to_search = self._lost_summary or (self._uncertain_sends and not self.live_owed)
        return bool(self._spent or self._to_strike or to_search)

    def mark_deleted(self, message: Posted) -> None:
        self._spent = [other for other in self._spent if other != message]

    def note_uncertain_send(self) -> None:
        """Note that a live message may have reached the channel without the bot learning its id."""
        self._uncertain_sends += 1

    def searched_for_strays(self, strays: Iterable[int], checked: int) -> None:
        """Queue the stray live messages that a search found for deletion. It checked `checked` sends."""
        known = {message.id for message in self._spent}
        self._spent += [Posted(stray) for stray in strays if stray not in known]
        self._uncertain_sends = max(0, self._uncertain_sends - checked)

    def strike(self, revisions: Iterable[int], *, struck: bool) -> None:
        """Queue the records of these steps to be struck through, or restored if `struck` is False."""
        self._to_strike |= {revision: struck for revision in revisions if revision in self._records}

    @property
    def lost_summary(self) -> LostSummary | None:
        """A summary that has to be found in the channel before it can be struck through."""
        return self._lost_summary

    def end_undone(self, revision: int) -> None:
        """Ask for a search for the summary of an undone end, if its message is no longer remembered."""
        if revision not in self._records:
            self._lost_summary = LostSummary(revision, self._row.board_id)

    def searched_for_summary(self, lost: LostSummary, found: tuple[Posted, str] | None) -> None:
        """End the search for a summary. If its message was found, queue it to be struck through."""
        self._lost_summary = None
        if found:
            self._records[lost.revision] = found
            self.strike([lost.revision], struck=True)

    def next_strike(self) -> tuple[Posted, str, bool] | None:
        """Pop the next record to edit, as its message, its text and whether to strike it through."""
        while self._to_strike:
            revision, struck = self._to_strike.popitem()
            if revision in self._records:
                return *self._records[revision], struck
        return None
