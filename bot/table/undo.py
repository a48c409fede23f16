"""Undo and redo, and who may ask for them. They restore a stored state, and never play a step again."""

import dataclasses
from collections.abc import Iterator
from functools import partial
from itertools import islice

from bot.combat import limits, ownership
from bot.combat.caller import PUBLIC, Caller
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Event, Rewound
from bot.combat.moves.access import require_gm
from bot.combat.record import replace
from bot.combat.refusal import Refusal, plural
from bot.combat.visibility.events import see_events
from bot.store.fights import history
from bot.store.fights.history import Span, Step
from bot.table.cache import LoadedFight
from bot.table.delivery.wording import CommittedStep, Rewind
from bot.table.log_reader import LogPiece
from bot.table.steps import StepContext, StepRunner
from bot.views.panel.entries import LastStep
from bot.views.wording.words import words_for

_RECAP_EVENTS = 300  # far more than the few lines that a reply shows
_NAMING_EVENTS = 100  # enough for the first line of a record, which may name every combatant


@dataclasses.dataclass
class _Recap:
    """The first events of the commands being undone or redone. The reply shows only these."""

    events: list[Event] = dataclasses.field(default_factory=list)
    cut_short: bool = False
    partly_secret: bool = False  # the caller may know an event that is hidden from the channel


class NotTheLastStep(Refusal):
    """Raised for an Undo button whose command has since been undone, or followed by another."""


async def undo(
    steps: StepRunner, context: StepContext, count: int, only: tuple[int, int] | None = None
) -> CommittedStep:
    """Take back the latest `count` changes to a fight.

    A button gives `only`: the log number that the latest change must have, and the current prompt's id.
    The id is needed because log numbers come round again after a restore from a backup.
    """
    row = context.fight.row
    limits.within("steps", count, 1, limits.UNDO)
    span = await steps.database.read(history.span, row.id, row.depth, row.depth - count)
    if only is not None and (span is None or (span.steps[-1].number, context.fight.state.cue) != only):
        raise NotTheLastStep("That step is no longer the last, so nothing was undone.")
    if span is None:
        most = min(row.depth, limits.UNDO - (row.top - row.depth))
        raise Refusal(
            f"Only {plural(most, 'step')} can be undone." if most > 0 else "There is nothing to undo."
        )
    _require_right_to_undo(context.caller, span)
    return await _restore(steps, context, span, row.depth - count)


async def redo(steps: StepRunner, context: StepContext) -> CommittedStep:
    """Redo the change that was undone last."""
    row = context.fight.row
    require_gm(context.caller, "redo a step")
    span = await steps.database.read(history.span, row.id, row.depth, row.depth + 1)
    if span is None:
        raise Refusal("There is nothing to redo.")
    return await _restore(steps, context, span, row.depth + 1)


async def last_step(steps: StepRunner, fight: LoadedFight, caller: Caller) -> LastStep | None:
    """Return the fight's latest change if this member may undo it, or else None."""
    row, words = fight.row, words_for(fight.state.rule_set.procedure)
    span = await steps.database.read(history.span, row.id, row.depth, row.depth - 1)
    if span is None:
        return None
    try:
        _require_right_to_undo(caller, span)
    except Refusal:
        return None

    def opening(pieces: Iterator[LogPiece]) -> list[Event]:
        return list(islice((x for _, events in pieces for x in see_events(events, caller)), _NAMING_EVENTS))

    number = span.steps[0].number
    return LastStep(number, await steps.logs.read(row, opening, [number]), words)


def _require_right_to_undo(caller: Caller, span: Span) -> None:
    """Refuse a non-GM, unless they undo only the latest change, it is theirs, and it showed no dice."""
    if caller.commands:
        return
    if len(span.steps) > 1 or not caller.owns(span.steps[0].seat):
        raise Refusal("You can undo only your own step, while it is the latest. Ask the GM.")
    if span.steps[0].rolled:
        raise Refusal("Dice were shown in that step, so only the GM can undo it.")


async def _restore(steps: StepRunner, context: StepContext, span: Span, depth: int) -> CommittedStep:
    old, caller = context.fight.row, context.caller
    from_depth = old.depth
    rewind = Rewind([step.number for step in span.steps], depth < from_depth, context.fight.state)
    recap = await steps.logs.read(old, partial(_recap, caller), rewind.revisions)
    rewound = Rewound(abs(depth - from_depth), redone=depth > from_depth)
    state = replace(span.state, cue=old.next_id)  # a fresh cue, so that no earlier button works
    await steps.commit(
        context,
        dataclasses.replace(old, depth=depth, next_id=old.next_id + 1),
        state,
        lambda conn, row: history.undo_or_redo(conn, row, from_depth, state, Step(caller.seat, [rewound])),
    )
    note = "> …and more after that, all in `/init log`." if recap.cut_short else ""
    events = [*_sheets_taken_back(caller, rewind.state_before, state), rewound, *recap.events]
    return CommittedStep(context.fight, caller, events, recap.partly_secret, note, rewind)


def _sheets_taken_back(caller: Caller, before: Encounter, after: Encounter) -> list[Event]:
    """Return notices for owners whose sheets rejoin a fight because a removal or its end was undone."""
    had, has = ({} if state.ended else ownership.held_sheets(state) for state in (before, after))
    return ownership.notices(caller, (held for key, held in has.items() if key not in had), ())


def _recap(caller: Caller, pieces: Iterator[LogPiece]) -> _Recap:
    """Collect the first events that this member may see, and the first that everyone may see."""
    recap, own_kept, public_kept = _Recap(), 0, 0
    for _, events in pieces:
        own, public = see_events(events, caller), see_events(events, PUBLIC)
        recap.partly_secret |= len(own) > len(public)
        if public_kept >= _RECAP_EVENTS:
            recap.cut_short |= bool(public)
        elif public or (own and own_kept < _RECAP_EVENTS):
            recap.events += events
            own_kept, public_kept = own_kept + len(own), public_kept + len(public)
        if recap.cut_short and recap.partly_secret:
            break
    return recap
