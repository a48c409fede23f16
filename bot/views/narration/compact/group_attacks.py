"""Sums up one group's run of attacks as a tally, with each target's defences."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeGuard

from bot.combat.model.events import Attacked, Clashed, Damaged, Event, Part, Reacted
from bot.combat.model.profiles.gear import DEFAULT_WEAPON
from bot.combat.model.reactions import REACTIONS
from bot.combat.record import replace
from bot.combat.refusal import plural
from bot.views.narration import before_rewind, narrate
from bot.views.narration.formatting import name, names, times
from bot.views.ui.channel_context import ChannelContext
from bot.views.wording.text import escape, series
from bot.views.wording.words import Words

_Routine = Attacked | Reacted | Clashed | Damaged

IN_THE_LOG = "-# Each roll is in /init log."
_FEWEST_TALLIED = 3  # attacks in a row
_CLASH_RESULTS = {"hit": "is hit", "avoided": "avoids it", "glanced": "is unharmed", "missed": "is missed"}


def narrate_with_tallies(
    events: Sequence[Event], words: Words, channel: ChannelContext, *, brief: bool = False
) -> list[str]:
    """Describe events like `narrate`, but shorten a run of routine attacks to a few lines per target."""
    new = before_rewind(events)
    if new and isinstance(last := new[-1], Attacked) and last.needed is None:
        new.pop()  # this attack still needs an answer, so its strike roll must be shown
    lines: list[str] = []
    told = position = 0
    for _, run in groupby(new, _is_routine):
        stretch = list(run)
        routine = [event for event in stretch if _is_routine(event)]
        if sum(isinstance(event, Attacked) for event in routine) >= _FEWEST_TALLIED:
            lines += narrate(events[told:position], words, channel, brief=brief)
            lines += _tally(routine, words, channel)
            told = position + len(stretch)
        position += len(stretch)
    lines += narrate(events[told:], words, channel, brief=brief)
    return [*lines, IN_THE_LOG] if told else lines


def _is_routine(event: Event) -> TypeGuard[_Routine]:
    """Check whether an event is ordinary enough to count and not describe. A typed-in roll never is."""
    match event:
        case Attacked():
            unusual = event.counter or event.style != "normal" or event.location or event.who.hidden
            return not (unusual or (event.strike and event.strike.entered))
        case Reacted():
            return not (event.reaction == "counter" or (event.roll and event.roll.entered))
        case Clashed():
            return not (event.strike.entered or (event.defence and event.defence.entered))
        case Damaged():
            return event.cause is None
        case _:
            return False


def _tally(stretch: Sequence[_Routine], words: Words, channel: ChannelContext) -> list[str]:
    attacks = [event for event in stretch if isinstance(event, Attacked)]
    lines = [_attacks(attacks, continued=not isinstance(stretch[0], Attacked))]
    by_target: dict[int, list[Reacted | Clashed | Damaged]] = {}
    for event in stretch:
        if not isinstance(event, Attacked):
            by_target.setdefault(event.who.id, []).append(event)
    for events in by_target.values():
        lines += _defence_lines([event for event in events if not isinstance(event, Damaged)])
        hits = _merge_hits(event for event in events if isinstance(event, Damaged))
        lines += narrate(list(hits), words, channel, brief=True)
    return lines


def _attacks(attacks: Sequence[Attacked], *, continued: bool) -> str:
    attackers = list(dict.fromkeys(attack.who.name for attack in attacks))
    targets = list(dict.fromkeys(target for attack in attacks for target in attack.targets))
    weapons = {attack.weapon for attack in attacks}
    verb = "attack" if len(attackers) > 1 else "attacks"
    line = f"⚔️ {names(attackers)} {'also ' if continued else ''}{verb} {names(targets) or 'someone unseen'}"
    if len(weapons) == 1 and attacks[0].weapon not in ("", DEFAULT_WEAPON):
        line += f" with {escape(attacks[0].weapon)}"
    misses = sum(attack.needed is not None for attack in attacks)
    criticals = sum(attack.critical for attack in attacks)
    notes = [f"{misses} missed"] if misses else []
    notes += [f"{criticals} **critical**"] if criticals else []
    return f"{line}: {series(notes)}." if notes else f"{line}."


def _defence_lines(events: Sequence[Reacted | Clashed]) -> list[str]:
    """Sum up one target's defences, their results and their cost."""
    if not events:
        return []
    counts = Counter(map(_outcome, sorted(events, key=lambda event: isinstance(event, Clashed))))
    line = f"🛡️ {name(events[0].who)} {series([f'{x} {times(count)}' for x, count in counts.items()])}."
    prices = [event.price for event in events if isinstance(event, Reacted) and event.price]
    if prices:
        borrowed = sum(price.borrowed for price in prices)
        line += f" It costs {plural(len(prices), 'action')}"
        line += f", {borrowed} of them from the next round." if borrowed else "."
    return [line]


def _outcome(event: Reacted | Clashed) -> str:
    if isinstance(event, Clashed):
        return (
            "is **critically** hit"
            if event.critical and event.result == "hit"
            else _CLASH_RESULTS[event.result]
        )
    if event.roll and (defence := REACTIONS[event.reaction].roll):
        return defence.worked if event.success else defence.failed
    if event.reaction == "take":
        return "can't defend" if event.forced else "doesn't defend"
    return "defends"


def _merge_hits(hits: Iterable[Damaged]) -> Iterator[Damaged]:
    """Merge a target's similar consecutive hits. A hit that destroys or fells something stays separate."""
    for _, run in groupby(hits, _merge_key):
        alike = list(run)
        parts = [part for hit in alike for part in hit.parts]
        amount = sum(hit.amount for hit in alike)
        yield replace(alike[-1], amount=amount, parts=merge_parts(parts)) if len(alike) > 1 else alike[0]


def _merge_key(hit: Damaged) -> object:
    fates = {part.fate for part in hit.parts}
    if hit.fell or hit.missed_location or fates & {"destroyed", "swallowed"}:
        return object()
    return hit.unit, hit.location, hit.resisted, frozenset(fates - {"damaged", "passed"})


def merge_parts(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Total the damage to each armor layer or kind of health, with what's left. Skip bypassed armor."""
    totals: dict[tuple[str, str], Part] = {}
    for part in parts:
        if part.fate != "passed":
            before = totals.get((part.kind, part.name))
            taken = None if part.taken is None else part.taken + ((before and before.taken) or 0)
            totals[part.kind, part.name] = replace(part, taken=taken)
    return tuple(totals.values())
