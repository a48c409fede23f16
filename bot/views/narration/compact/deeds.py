"""Splits a step into deeds. A deed is one combatant's use of a turn, with all that followed from it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeGuard

from bot.combat.model.events import (
    Attacked,
    Clashed,
    CouldNotSave,
    Damaged,
    EffectChanged,
    Event,
    Marked,
    Moved,
    NotForThem,
    PickedUp,
    PowerUsed,
    Reacted,
    Reloaded,
    Revealed,
    RoundBegan,
    RoundEnded,
    SaveCalled,
    Saved,
    Struggled,
    Unaffected,
    WoundUp,
)

Opening = Attacked | PowerUsed | Moved | Reloaded | PickedUp | Struggled | WoundUp | Marked

_FEWEST_DIGESTED = 3


class Deed(NamedTuple):
    """One action, like an attack, and its results. `opening` is None between turns, as for a new round."""

    opening: Opening | None
    events: list[Event]  # the opening included


class StepParts(NamedTuple):
    """The events that followed from one command or click, split into three consecutive parts."""

    by_hand: list[Event]  # the move that somebody made
    played: list[Deed]  # what the bot went on to do
    unanswered: list[Event]  # the attack or the save that the live message asks about


def split_step(events: Sequence[Event]) -> StepParts:
    deeds = _split_into_deeds(events)
    # An attack from hiding reveals its maker first.
    made = 2 if all(isinstance(event, Revealed) for event in deeds[0].events) else 1
    made += _closes_in(deeds[made - 1 :])
    by_hand, played = [event for deed in deeds[:made] for event in deed.events], deeds[made:]
    unanswered = played.pop().events if played and _is_unanswered(played[-1]) else []
    return StepParts(by_hand, played, unanswered)


def _closes_in(deeds: Sequence[Deed]) -> bool:
    """Check whether the first two deeds are one combatant's move and the attack or power that it led to."""
    first, second, *_ = [*(deed.opening for deed in deeds[:2]), None, None]
    return isinstance(first, Moved) and isinstance(second, Attacked | PowerUsed) and first.who == second.who


def needs_digest(parts: StepParts) -> bool:
    """Check whether there are enough actions to summarise, and they aren't all one group's joint attack."""
    openings = [deed.opening for deed in _split_into_deeds(parts.by_hand) + parts.played if deed.opening]
    if sum(not isinstance(opening, Marked) for opening in openings) < _FEWEST_DIGESTED:
        return False
    return not all(_same_run(openings[0], opening) for opening in openings)


def _same_run(first: Opening, other: Opening) -> bool:
    if not (isinstance(first, Attacked) and isinstance(other, Attacked)):
        return False
    return first.who.side == other.who.side != "player" and set(other.targets) <= set(first.targets)


def _split_into_deeds(events: Sequence[Event]) -> list[Deed]:
    """Group events by the action that caused them. The first group, maybe empty, precedes any action."""
    deeds = [Deed(None, [])]
    for event in events:
        if _starts_deed(event) and not _is_roll_of_power(deeds[-1], event):
            deeds.append(Deed(event, []))
        elif isinstance(event, RoundEnded | RoundBegan) and deeds[-1].opening:
            deeds.append(Deed(None, []))
        deeds[-1].events.append(event)
    return deeds


def _starts_deed(event: Event) -> TypeGuard[Opening]:
    match event:
        case Attacked():
            return not event.counter
        case PowerUsed():
            return not event.after_hit
        case Marked():
            return event.mark == "holding" and event.on
        case WoundUp():
            return event.how in ("declared", "continued")
        case _:
            return isinstance(event, Opening)


def _is_roll_of_power(deed: Deed, event: Opening) -> bool:
    """Check whether the event is the attack roll for a power whose use is the last event in `deed`."""
    used = deed.events[-1] if deed.events else None
    return isinstance(used, PowerUsed) and isinstance(event, Attacked) and event.weapon == used.power


def _is_unanswered(deed: Deed) -> bool:
    """Check whether any target of this action's attack or saving throw still awaits the outcome."""
    waiting: set[str] = set()
    for event in deed.events:
        match event:
            case Attacked(needed=None):
                waiting |= {*event.targets} - {*event.covered}
            case PowerUsed() if event.dodge:
                waiting |= {*event.targets}
            case SaveCalled():
                waiting |= {*event.savers}
            case (
                Damaged()
                | EffectChanged()
                | Unaffected()
                | NotForThem()
                | Clashed()
                | Saved()
                | CouldNotSave()
                | Reacted(success=True, through=0)
            ):
                waiting.discard(event.who.name)
    return bool(waiting) and deed.opening is not None
