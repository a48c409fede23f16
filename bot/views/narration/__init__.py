"""Turns events into lines of markdown. Anything secret from the reader must already have been removed."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import assert_never

from bot.combat.checkpoints import checkpoint
from bot.combat.model.events import (
    Clashed,
    CouldNotSave,
    Damaged,
    Event,
    Initiative,
    Joined,
    Marked,
    OrdersEnded,
    OrdersGiven,
    Passed,
    Placed,
    Reacted,
    Rewound,
    Saved,
    TimedOut,
)
from bot.combat.refusal import plural
from bot.views.narration import attacks, casts, combatants, damage, equipment, fight, scenes
from bot.views.narration.alike import merge_alike
from bot.views.narration.formatting import Formatter, struck
from bot.views.ui.channel_context import ChannelContext
from bot.views.wording.words import Words

_SingleEvent = (
    casts.PowerEvent | attacks.AttackEvent | damage.HealthEvent | combatants.SheetEvent
    | combatants.StateChange | combatants.GearChange | fight.Milestone | fight.MapEvent
    | equipment.EquipmentEvent | scenes.SceneEvent | TimedOut
)  # fmt: skip

_RECAP_LINES = 8
_DOUBLED_STOP = re.compile(r"(?<=\.[A-Z])\.\.")  # where a sentence ends in A.R. or S.D.C.


def narrate(
    events: Sequence[Event],
    words: Words,
    channel: ChannelContext,
    *,
    brief: bool = False,
    for_log: bool = False,
) -> list[str]:
    """Describe the events as lines of markdown. `brief` leaves out the dice and bonuses behind totals."""
    formatter = Formatter(words, channel, brief, for_log)
    for index, event in enumerate(events):
        if isinstance(event, Rewound):
            rewound = _paragraphs(events[index + 1 :], Formatter(words, channel, brief=True))
            return narrate(events[:index], words, channel, brief=brief, for_log=for_log) + _describe_rewind(
                event, rewound
            )
    return [line for lines in _paragraphs(events, formatter) for line in lines]


def before_rewind(events: Sequence[Event]) -> list[Event]:
    """Return the events up to the first undo or redo. Any after it only recap what was undone or redone."""
    return list(takewhile(lambda event: not isinstance(event, Rewound), events))


def _paragraphs(events: Sequence[Event], formatter: Formatter) -> list[list[str]]:
    """Return a list of lines for each event, or for each run of events that are described together."""
    clashed = {event.who.id for event in events if isinstance(event, Clashed)}
    told = [event for event in events if not _is_redundant(event, clashed)]
    runs = [list(run) for _, run in groupby(told, _run_key)]
    repeats, brief = _repeated_damage(runs), replace(formatter, brief=True)
    paragraphs = [
        _describe_run(run, brief if index in repeats else formatter) for index, run in enumerate(runs)
    ]
    if not formatter.for_log:
        paragraphs = merge_alike([run[0] for run in runs], paragraphs, lambda x: _describe_run([x], brief))
    return [[_DOUBLED_STOP.sub(".", line) for line in lines] for lines in paragraphs]


def _repeated_damage(runs: Sequence[Sequence[Event]]) -> set[int]:
    """Return the indexes in `runs` that repeat a damage roll, as when several save against one fireball."""
    repeats: set[int] = set()
    shown: list[object] | None = None
    for index, (event, *_) in enumerate(runs):
        if isinstance(event, Saved | CouldNotSave):
            shown = []
        elif isinstance(event, Damaged) and shown is not None:
            if (working := (event.rolled, event.factors)) in shown:
                repeats.add(index)
            shown.append(working)
    return repeats


def _describe_rewind(event: Rewound, rewound: list[list[str]]) -> list[str]:
    """Describe an undo or redo. An undo strikes out each event's first line and omits its consequences."""
    if event.redone:
        recap = [line for lines in rewound for line in lines]
    else:
        recap = [struck(lines[0]) for lines in rewound if lines]
    if len(recap) > _RECAP_LINES:
        recap = [*recap[: _RECAP_LINES - 1], f"…and {len(recap) - _RECAP_LINES + 1} more lines."]
    title = f"{'⏩ **Redid' if event.redone else '⏪ **Undid'} {plural(event.steps, 'step')}"
    return [f"{title}{':' if recap else '.'}**", *(f"> {line}" for line in recap)]


def _is_redundant(event: Event, clashed: set[int]) -> bool:
    """Check whether the event only says “no defence”, as the line with the rolls does for the `clashed`."""
    if not (isinstance(event, Reacted) and event.reaction == "take" and event.who.id in clashed):
        return False
    return not (event.out_of_actions and event.who.side == "player")  # who wonders why nobody asked


def _run_key(event: Event) -> Hashable:
    """Return a key that is equal for consecutive events that should be described together."""
    match event:
        case Joined():
            return Joined, event.group, event.who.side, event.who.hidden, event.suit
        case Passed():
            return Passed, event.actions, event.who.hidden
        case Marked():
            return Marked, event.mark, event.on, event.who.hidden
        case OrdersGiven():
            return OrdersGiven, event.orders
        case OrdersEnded():
            return OrdersEnded, event.why, event.who.hidden
        case Placed():
            return Placed, event.who.hidden
        case Initiative():
            return Initiative, event.later
        case Saved():
            return Saved, event.kind, event.against
        case _:
            return object()


def _describe_run(run: list[Event], formatter: Formatter) -> list[str]:
    """Describe consecutive events that belong together. mypy fails here if an event type is unhandled."""
    checkpoint()
    event = run[0]
    if isinstance(event, Joined):
        return combatants.joined([x for x in run if isinstance(x, Joined)], formatter)
    if isinstance(event, Passed):
        return combatants.passed([x for x in run if isinstance(x, Passed)])
    if isinstance(event, Marked):
        return combatants.marked([x for x in run if isinstance(x, Marked)])
    if isinstance(event, OrdersGiven):
        return fight.orders_given([x for x in run if isinstance(x, OrdersGiven)])
    if isinstance(event, OrdersEnded):
        return fight.orders_ended([x for x in run if isinstance(x, OrdersEnded)])
    if isinstance(event, Initiative):
        return combatants.initiatives([x for x in run if isinstance(x, Initiative)], formatter)
    if isinstance(event, Placed):
        return fight.placed([x for x in run if isinstance(x, Placed)], formatter)
    if isinstance(event, Saved):
        return casts.saves([x for x in run if isinstance(x, Saved)], formatter)
    assert not isinstance(event, Rewound)  # `narrate` describes it, with the events that follow it
    return _describe_single(event, formatter)


def _describe_single(event: _SingleEvent, formatter: Formatter) -> list[str]:
    if isinstance(event, casts.PowerEvent):
        return casts.power_event(event, formatter)
    if isinstance(event, attacks.AttackEvent):
        return attacks.attack_event(event, formatter)
    if isinstance(event, damage.HealthEvent):
        return damage.health_event(event, formatter)
    if isinstance(event, combatants.SheetEvent):
        return combatants.sheet_event(event, formatter)
    if isinstance(event, combatants.StateChange):
        return [combatants.state_change(event, formatter)]
    if isinstance(event, combatants.GearChange):
        return [combatants.gear_change(event, formatter)]
    if isinstance(event, fight.Milestone):
        return fight.milestone(event, formatter)
    if isinstance(event, fight.MapEvent):
        return fight.map_event(event, formatter.words)
    if isinstance(event, equipment.EquipmentEvent):
        return [equipment.equipment_event(event)]
    if isinstance(event, scenes.SceneEvent):
        return scenes.scene_event(event, formatter)
    if isinstance(event, TimedOut):
        return [fight.timed_out(event)]
    assert_never(event)
