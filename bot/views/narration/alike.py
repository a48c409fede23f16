"""Merges the results that several combatants share, as when one blast does the same to seven goblins."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby

from bot.combat.model.events import (
    ArmorChanged,
    Clashed,
    CouldNotSave,
    Damaged,
    EffectChanged,
    Event,
    Healed,
    Left,
    LostInitiative,
    NotForThem,
    Reacted,
    RegenerationStopped,
    Revealed,
    StatusChanged,
    TempHpGained,
    Unaffected,
    Withdrew,
)
from bot.views.narration.formatting import all_names, name

_FEWEST = 3
_Result = (
    Damaged | Healed | EffectChanged | Unaffected | NotForThem | CouldNotSave | StatusChanged | LostInitiative
    | Withdrew | Left | Revealed | ArmorChanged | TempHpGained | RegenerationStopped | Reacted | Clashed
)  # fmt: skip
_SOMEONE = "\0"  # stands for the name, which can't hold this character
_ONLY_A_STATE = re.compile(rf"\W*?{_SOMEONE} is \*\*[a-z ]+\*\*[.!]")
_SENTENCE_START = re.compile(rf"(^\W*?|[.!] ){_SOMEONE}")


def merge_alike(
    events: Sequence[Event], paragraphs: Sequence[list[str]], briefly: Callable[[Event], list[str]]
) -> list[list[str]]:
    """Return the events' paragraphs, with one in place of any that differ only in whom they are about."""
    if len(events) < _FEWEST:
        return list(paragraphs)
    merged: list[list[str]] = []
    for _, run in groupby(zip(events, paragraphs, strict=True), lambda pair: isinstance(pair[0], _Result)):
        stretch = list(run)
        results = [(event, lines) for event, lines in stretch if isinstance(event, _Result)]
        if len({event.who.id for event, _ in results}) < _FEWEST:
            merged += [lines for _, lines in stretch]
        else:
            merged += _merge(results, briefly)
    return merged


def _merge(
    results: Sequence[tuple[_Result, list[str]]], briefly: Callable[[Event], list[str]]
) -> list[list[str]]:
    # A combatant's first result is compared with the others' first, which keeps each one's in their order.
    had: Counter[int] = Counter()
    keys: list[tuple[int, bool, str]] = []
    alike: defaultdict[tuple[int, bool, str], list[_Result]] = defaultdict(list)
    for event, _ in results:
        keys.append((had[event.who.id], event.who.hidden, "\n".join(_nameless(event, briefly(event)))))
        alike[keys[-1]].append(event)
        had[event.who.id] += 1
    if all(len(events) < _FEWEST for events in alike.values()):
        return [lines for _, lines in results]
    merged = []
    for key, (event, lines) in sorted(zip(keys, results, strict=True), key=lambda pair: pair[0][0]):
        if len(alike[key]) < _FEWEST:
            merged.append(lines)
        elif event is alike[key][0]:
            # The dice are shown only if they were the same for all.
            shared = isinstance(event, Damaged) and all(
                isinstance(x, Damaged) and x.rolled == event.rolled for x in alike[key]
            )
            everyone = all_names(x.who.name for x in alike[key]) + (" (hidden)" if event.who.hidden else "")
            merged.append(
                [_for_each(line, everyone) for line in _nameless(event, lines if shared else briefly(event))]
            )
    return merged


def _nameless(event: _Result, lines: list[str]) -> list[str]:
    return [line.replace(name(event.who), _SOMEONE) for line in lines]


def _for_each(line: str, everyone: str) -> str:
    """Put several names in a sentence that was written for one, with “each of” to keep its verbs right."""
    if _ONLY_A_STATE.fullmatch(line):
        return line.replace(f"{_SOMEONE} is", f"{everyone} are")
    begun = _SENTENCE_START.sub(lambda found: f"{found[1]}Each of {everyone}", line)
    return begun.replace(_SOMEONE, f"each of {everyone}")
