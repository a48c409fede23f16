"""Putting a committed step into words, for the channel and for the member who took it."""

from dataclasses import dataclass

from bot.combat.caller import PUBLIC, Caller
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Event
from bot.combat.visibility.events import see_events
from bot.combat.visibility.sight import see
from bot.table.cache import LoadedFight
from bot.table.delivery.outbox import UnsentResult
from bot.views.fight.record import private_reply_events, record_post
from bot.views.fight.restored import describe_restored
from bot.views.ui.post import Post


@dataclass(frozen=True)
class Rewind:
    """The commands that an undo or a redo affected, and the fight's state before that undo or redo."""

    revisions: list[int]
    undone: bool
    state_before: Encounter


@dataclass(frozen=True)
class CommittedStep:
    """The outcome of a command, which is stored on disk but not yet posted to Discord."""

    fight: LoadedFight
    caller: Caller
    events: list[Event]
    confidential: bool = False  # its caller is answered in private
    note: str = ""  # markdown that follows the result
    rewind: Rewind | None = None


class StepWording:
    """Describes a command's outcome from the state just after it, even if the fight has since moved on.

    Each method is slow for an outcome with thousands of events, and is safe to run on a thread.
    """

    def __init__(self, step: CommittedStep) -> None:
        self._step = step
        self._revision = step.fight.row.revision
        self._state = step.fight.state
        self._channel = step.fight.channel_context

    def result(self) -> UnsentResult:
        """Return the command's events that everyone may see, with the text to show below them."""
        events = see_events(self._step.events, PUBLIC)
        return UnsentResult(self._revision, events, self._note(PUBLIC, self._step.note))

    def record(self, result: UnsentResult) -> Post:
        """Return the public message that describes a command's result."""
        return record_post(see(self._state, PUBLIC), self._channel, result.events, result.note)

    def private_reply(self, warning: str) -> Post | None:
        """Return the private message for the member who acted, or None if there is nothing to tell them."""
        caller = self._step.caller
        own = private_reply_events(see_events(self._step.events, caller))
        if not (own or warning):
            return None
        note = self._note(caller, warning if own else f"Done.\n{warning}")
        return record_post(see(self._state, caller), self._channel, own, note)

    def _note(self, viewer: Caller, note: str) -> str:
        """Return `note`, followed by what an undo or a redo changed, as far as this viewer may know."""
        if (rewind := self._step.rewind) is None:
            return note
        lines = describe_restored(see(rewind.state_before, viewer), see(self._state, viewer))
        return "\n".join(filter(None, [note, *lines]))
