"""What one fight still has to post, edit or delete, as a state machine that makes no call to Discord.

Records (the results of commands) go out in the order queued. An open fight ends up with exactly one live
message (the turn prompt, with the buttons), below all the others, however messages cross or fail:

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
    """The public events of one command, which have yet to be posted in the channel."""

    revision: int
    events: list[Event]
    note: str


class Posted(NamedTuple):
    """A posted message's id, and any interaction token that can edit it outside the rate limit."""

    id: int
    token: ReplyToken | None = None


class Snapshot(NamedTuple):
    """The fight's state and counters at the moment when the bot starts to send a new turn prompt."""

    state: Encounter
    revision: int
    cue_due: int
    refreshes: int


class LostSummary(NamedTuple):
    """An end-of-fight summary to search for and strike through, because the ending was undone."""

    revision: int
    below: int | None  # the fight's board; a summary above that is an earlier fight's


class Outbox:
    """Tracks a fight's unsent messages in memory. After a crash, its database row says what to resend."""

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
        """The results of commands that are waiting to be posted, oldest first."""
        return tuple(self._results)

    @property
    def latest_events(self) -> list[Event]:
        """The public events of the newest command that had any."""
        return self._latest_events

    def step_committed(self, result: UnsentResult) -> None:
        if result.events:
            self._latest_events = result.events

    def queue(self, result: UnsentResult) -> None:
        """Queue a command's result to be posted as its own message. A result with no events is dropped."""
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
        """Cancel every pending message, edit and deletion, because the channel no longer exists."""
        row = self._row
        row.cue_sent, row.live_drawn, row.live_id = row.cue_due, row.revision, None
        self._live, self._uncertain_sends, self._refreshes_shown = None, 0, self._refreshes
        self._lost_summary = None
        for owed in (self._results, self._spent, self._to_strike):
            owed.clear()

    @contextmanager
    def replying(self) -> Iterator[None]:
        """Delay the next turn prompt while a public reply is being sent, so that it lands below the reply."""
        self._replies_in_flight += 1
        try:
            yield
        finally:
            self._replies_in_flight -= 1

    def record_landed(self, revision: int, message: Posted, content: str) -> None:
        """Remember the message that reports a command's result, so that an undo can strike it through."""
        self._records[revision] = message, content
        if len(self._records) > _RECORDS_KEPT:
            del self._records[min(self._records)]
        self.other_landed(message.id)

    def other_landed(self, message_id: int) -> None:
        """Note that a public message other than the turn prompt has reached the channel."""
        self._newest_other_message = max(self._newest_other_message, message_id)

    # The live message

    @property
    def live(self) -> Posted | None:
        return self._live

    @property
    def to_ping(self) -> frozenset[int]:
        """The members whom the next turn prompt pings."""
        return self._to_ping

    @property
    def ping_owed(self) -> bool:
        return self._row.cue_sent < self._row.cue_due

    @property
    def live_owed(self) -> bool:
        """Whether a new turn prompt is needed: the last is outdated, gone or no longer the newest message."""
        return self._row.live_drawn < self._row.revision or self._displaced

    @property
    def live_must_wait(self) -> bool:
        """Whether the turn prompt must wait for a reply, or (unless it pings) for a new pinned board."""
        return bool(self._replies_in_flight) or (self._board_in_flight and not self.ping_owed)

    @property
    def state_on_show(self) -> Encounter | None:
        """The fight state that the turn prompt shows, or None if the prompt must be resent regardless."""
        return None if self._displaced or self.ping_owed else self._shown

    def ping(self, members: Iterable[int], *, but: int | None = None) -> None:
        """Add members for the next turn prompt to ping, except `but`, who has just acted."""
        newly_asked = frozenset(members)
        self._to_ping = (self._to_ping | newly_asked).difference([but])
        self._asked_by_own_step = (self._asked_by_own_step - newly_asked) | newly_asked.intersection([but])

    def to_highlight(self, asked: Iterable[int]) -> frozenset[int]:
        """Return those of `asked` who were pinged earlier. A reposted prompt mentions them silently."""
        return frozenset(asked) - self._asked_by_own_step

    def refresh(self) -> None:
        """Ask for the turn prompt to be posted again, even though the fight hasn't changed."""
        self._refreshes += 1

    def owe_ping_again(self) -> None:
        """Have the ping sent again, as a reminder or because the pinged member has deleted their data."""
        self._row.cue_sent = 0
        self.refresh()

    @contextmanager
    def posting_board(self) -> Iterator[None]:
        """Note, until the `with` block ends, that a new fight overview is being posted and pinned."""
        self._board_in_flight = True
        try:
            yield
        finally:
            self._board_in_flight = False

    @contextmanager
    def sending_live(self, state: Encounter) -> Iterator[Snapshot]:
        """Note that a turn prompt is being sent, and yield the snapshot to pass to `live_landed`."""
        self._live_in_flight = True
        try:
            yield Snapshot(state, self._row.revision, self._row.cue_due, self._refreshes)
        finally:
            self._live_in_flight = False

    def live_landed(self, message: Posted | None, snapshot: Snapshot) -> None:
        """Make `message` (None if the fight ended) the turn prompt, and queue the old one for deletion."""
        if self._live and (message is None or message.id != self._live.id):
            self._spent.append(self._live)
        row = self._row
        self._live, self._shown, self._refreshes_shown = message, snapshot.state, snapshot.refreshes
        row.live_id, row.live_drawn = message.id if message else None, snapshot.revision
        if snapshot.cue_due == row.cue_due:
            row.cue_sent, self._to_ping = row.cue_due, frozenset()

    def take_live(self, message_id: int | None) -> Posted | None:
        """Stop tracking the turn prompt and return it, so that it can be edited to show a command's result.

        Return None if `message_id` is another message, or if the edit would put the results out of order.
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
        """The old turn prompts that are waiting to be deleted."""
        return tuple(self._spent)

    @property
    def uncertain_sends(self) -> int:
        """How many sends may have left a duplicate turn prompt that hasn't been searched for yet."""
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
        """Note that a turn prompt may have reached the channel without the bot learning its id."""
        self._uncertain_sends += 1

    def searched_for_strays(self, strays: Iterable[int], checked: int) -> None:
        """Queue leftover turn prompts for deletion, and take `checked` off the count of uncertain sends."""
        known = {message.id for message in self._spent}
        self._spent += [Posted(stray) for stray in strays if stray not in known]
        self._uncertain_sends = max(0, self._uncertain_sends - checked)

    def strike(self, revisions: Iterable[int], *, struck: bool) -> None:
        """Queue these commands' result messages to be struck through, or restored if `struck` is False."""
        self._to_strike |= {revision: struck for revision in revisions if revision in self._records}

    @property
    def lost_summary(self) -> LostSummary | None:
        """An end-of-fight summary that was undone, and must be found in the channel to be struck through."""
        return self._lost_summary

    def end_undone(self, revision: int) -> None:
        """After a fight's end is undone, ask for a search for its summary if that message's id is unknown."""
        if revision not in self._records:
            self._lost_summary = LostSummary(revision, self._row.board_id)

    def searched_for_summary(self, lost: LostSummary, found: tuple[Posted, str] | None) -> None:
        """End the search for an end-of-fight summary. If it was found, queue it to be struck through."""
        self._lost_summary = None
        if found:
            self._records[lost.revision] = found
            self.strike([lost.revision], struck=True)

    def next_strike(self) -> tuple[Posted, str, bool] | None:
        """Pop the next edit for an undo or redo: the message, its text, and whether to strike it out."""
        while self._to_strike:
            revision, struck = self._to_strike.popitem()
            if revision in self._records:
                return *self._records[revision], struck
        return None
