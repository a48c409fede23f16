"""Sums up a finished fight: the damage dealt and taken, and who is left standing."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.combat.dice import MEGA, UNIT_NAMES, Unit
from bot.combat.engine.camps import Camp
from bot.combat.model.events import (
    About,
    Clashed,
    CombatantSnapshot,
    Damaged,
    Ended,
    Event,
    Joined,
    Left,
    Reacted,
    RoundBegan,
)
from bot.combat.model.reactions import REACTIONS
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Sight
from bot.views.wording.text import bold, clip, escape, figure, fit_lines, series
from bot.views.wording.words import words_for

HEADLINE = "**Still standing:**"  # used to recognise a summary that has been posted
_LONGEST = 1_200
_LONGEST_LINE = 300
_FATES = {"standing": "", "down": " (down)", "coma": " (in a coma)", "dead": " (dead)"}


@dataclass
class _Tally:
    """What one combatant, or one group, did and suffered."""

    dealt: Counter[Unit | None] = field(default_factory=Counter)
    taken: Counter[Unit | None] = field(default_factory=Counter)
    # Defence rolls, counted by whether they succeeded.
    defences: Counter[bool] = field(default_factory=Counter)
    armor_worn: int = 0  # armor points lost, unless they are secret
    armor_lost: list[str] = field(default_factory=list)

    def add(self, other: "_Tally") -> None:
        self.dealt.update(other.dealt)
        self.taken.update(other.taken)
        self.defences.update(other.defences)
        self.armor_worn += other.armor_worn
        self.armor_lost += other.armor_lost


class _Totals:
    """Running totals of a fight's events, counted in one pass so that the events needn't be kept."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.last_seen: dict[int, CombatantSnapshot] = {}
        self.groups: dict[int, str | None] = {}
        self._start_afresh()
        for event in events:
            self._count(event)

    def _start_afresh(self) -> None:
        self.tallies: defaultdict[int, _Tally] = defaultdict(_Tally)
        self.removed: set[int] = set()
        self.hardest_hit: Damaged | None = None
        self._ended = False

    def _count(self, event: Event) -> None:
        if self._ended and isinstance(event, About | RoundBegan | Ended):  # a scene followed an earlier fight
            self._start_afresh()
        if isinstance(event, About):
            self.last_seen[event.who.id] = event.who
        match event:
            case Ended():
                self._ended = True
            case Joined():
                self.groups[event.who.id] = event.group
            case Left():
                self.removed.add(event.who.id)
            case Reacted() if event.roll and REACTIONS[event.reaction].stage == "defence":
                self.tallies[event.who.id].defences[event.success] += 1
            case Clashed() if event.defence:
                self.tallies[event.who.id].defences[event.result in ("avoided", "missed")] += 1
            case Damaged() if _did_harm(event):
                self._count_hit(event)

    def _count_hit(self, hit: Damaged) -> None:
        victim, layers = self.tallies[hit.who.id], [part for part in hit.parts if part.kind == "layer"]
        victim.taken[hit.unit] += hit.amount
        victim.armor_worn += sum(part.taken or 0 for part in layers)
        victim.armor_lost += [part.name for part in layers if part.fate in ("destroyed", "swallowed")]
        if hit.by:
            self.tallies[hit.by.id].dealt[hit.unit] += hit.amount
            if self.hardest_hit is None or _damage_in_sdc(hit) > _damage_in_sdc(self.hardest_hit):
                self.hardest_hit = hit


def summary(sight: Sight, events: Iterable[Event]) -> str:
    """Sum up a fight from its public events, with one line for each combatant or group.

    Removed combatants are listed too, or the damage dealt and taken wouldn't add up.
    """
    totals = _Totals(events)
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for one in sight.combatants:
        groups[one.side, one.group or one.name].append(one.id)
    for who in totals.last_seen.values():
        if sight.find(who.id) is None and who.id in totals.tallies:
            groups[who.side, totals.groups.get(who.id) or who.name].append(who.id)
    lines = [_headline(sight)]
    if (hit := totals.hardest_hit) and hit.by:
        amount = _amounts(Counter({hit.unit: hit.amount}))
        lines.append(f"💥 Hardest hit: {bold(hit.by.name)}, {amount} to {bold(hit.who.name)}")
    for (_, name), ids in groups.items():
        tally, present = _Tally(), [one for one in map(sight.find, ids) if one]
        for each in ids:
            tally.add(totals.tallies[each])
        title = _title(sight, name, ids, totals)
        if told := _describe_tally(tally):
            lines.append(f"- {title}: {' · '.join(told)}")
        elif any(one.down for one in present):
            lines.append(f"- {title}")
    return fit_lines([clip(line, _LONGEST_LINE) for line in lines], _LONGEST)


def _title(sight: Sight, name: str, ids: list[int], totals: _Totals) -> str:
    """Return a combatant's or group's name and what became of it, such as how many are down."""
    present, removed = [one for one in map(sight.find, ids) if one], len(totals.removed.intersection(ids))
    if len(ids) > 1:
        fates = Counter(one.out or "down" for one in present if one.down) + Counter(removed=removed)
        told = ", ".join(f"{count} {fate}" for fate, count in fates.items() if count)
        return f"{bold(name)} ×{len(ids)}" + (f" ({told})" if told else "")
    if not present:
        return bold(totals.last_seen[ids[0]].name) + (" (removed)" if removed else "")
    if present[0].out:
        return f"{bold(present[0].name)} ({present[0].out})"
    status = words_for(sight.rule_set.procedure).status(sight.appearance(present[0]).status)
    return bold(present[0].name) + _FATES[status]


def _damage_in_sdc(hit: Damaged) -> int:
    return hit.amount * (MEGA if hit.unit == "md" else 1)


def _did_harm(event: Damaged) -> bool:
    return any(part.fate in ("damaged", "destroyed", "swallowed") for part in event.parts)


def _headline(sight: Sight) -> str:
    titles: dict[Camp, str] = {"party": "in the party", "enemies": "against them"}
    counts = [
        f"{sum(not one.down for one in side)} of {len(side)} {title}"
        for camp, title in titles.items()
        if (side := sight.camp(camp))
    ]
    return f"{HEADLINE} {', '.join(counts) or 'nobody in sight'}"


def _describe_tally(tally: _Tally) -> list[str]:
    lost = [
        escape(name) + (f" ×{count}" if count > 1 else "")
        for name, count in Counter(tally.armor_lost).items()
    ]
    totals = {
        f"dealt {_amounts(tally.dealt)}": bool(tally.dealt),
        f"took {_amounts(tally.taken)}": bool(tally.taken),
        f"won {tally.defences[True]} of {plural(tally.defences.total(), 'defence roll')}": bool(
            tally.defences
        ),
        f"armor −{figure(tally.armor_worn)}": bool(tally.armor_worn),
        f"lost {series(lost, most=2)}": bool(lost),
    }
    return [total for total, done in totals.items() if done]


def _amounts(by_unit: Counter[Unit | None]) -> str:
    """List S.D.C. (ordinary) damage and M.D. (mega-damage) separately, as their sum would mean nothing."""
    return " and ".join(
        f"{figure(amount)} {UNIT_NAMES[unit] if unit else 'damage'}" for unit, amount in by_unit.items()
    )
