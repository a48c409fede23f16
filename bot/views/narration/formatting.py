"""Formats names and dice rolls, so that every kind of event writes them alike."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import get_args

from bot.combat.dice import Rolled
from bot.combat.model.combatant import D20Roll
from bot.combat.model.events import CombatantSnapshot
from bot.combat.notation.grants import Advantage
from bot.views.ui.channel_context import ChannelContext
from bot.views.wording.text import bold, clip, escape, figure, series
from bot.views.wording.words import Words

_LONGEST_WORKING = 300
_MOST_BONUSES = 6
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]*)")


@dataclass(frozen=True)
class Formatter:
    """The settings for narration: the game's terms, the channel's members, and how much detail to give."""

    words: Words
    channel: ChannelContext
    brief: bool
    for_log: bool = False  # the log merges nothing, so that it has every roll

    def member(self, seat: int, otherwise: str) -> str:
        """Mention the member with this seat (a stored stand-in for their id), or return `otherwise`."""
        member = self.channel.members.get(seat)
        return f"<@{member}>" if member else otherwise

    def d20(self, roll: D20Roll) -> str:
        """Show a roll's total in bold, with its die and bonuses."""
        return self.worked(f"**{figure(roll.total)}**", roll)

    def worked(self, total: str, roll: D20Roll) -> str:
        """Show a total with the die and bonuses behind it, like `16 (🎲 14 + 2 strike)`."""
        if self.brief:
            return total
        if not (roll.bonuses or roll.causes or roll.entered or roll.dropped or roll.natural in (1, 20)):
            return f"🎲 {total}"  # the total is the die
        die = f"natural {roll.natural}" if roll.natural in (1, 20) else str(roll.natural)
        die += " entered" if roll.entered else ""
        die += "" if roll.dropped is None else f" ~~{roll.dropped}~~"
        own = {"strike": self.words.strike_bonus, "dodge": self.words.dodge_bonus}
        bonuses = [(own.get(why, why), value) for why, value in roll.bonuses]
        if len(rest := bonuses[_MOST_BONUSES:]) > 1:
            bonuses[_MOST_BONUSES:] = [(f"from {len(rest)} others", sum(value for _, value in rest))]
        terms = (f" {'−' if value < 0 else '+'} {abs(value)} {escape(why)}" for why, value in bonuses)
        return f"{total} (🎲 {die}{''.join(terms)}{advantage_causes(roll)})"


def advantage_causes(roll: D20Roll) -> str:
    """Say what gave a roll advantage or disadvantage, like `; advantage from prone`."""
    told = [
        f"{kind} from {series(sources, 3)}"
        for kind in get_args(Advantage)
        if (sources := [escape(source) for source, given in dict.fromkeys(roll.causes) if given == kind])
    ]
    cancelled = ", cancelled out" if told and roll.dropped is None else ""
    return f"; {' and '.join(told)}{cancelled}" if told else ""


def dice_working(rolled: Rolled) -> str:
    """Show the dice, like `2D6+3: 🎲 [4, 1] + 3`, or just the expression if no die was rolled."""
    if "[" not in rolled.working:
        return rolled.expression
    return f"{rolled.expression}: 🎲 {clip(rolled.working, _LONGEST_WORKING)}"


def name(who: CombatantSnapshot) -> str:
    """Return a combatant's name in bold, with a note if it is hidden."""
    return bold(who.name) + (" (hidden)" if who.hidden else "")


def struck(markdown: str) -> str:
    """Strike through a line. Any `~~` already inside it is removed, as that would end the effect early."""
    return f"~~{markdown.replace('~~', '')}~~" if markdown else ""


def names(plain: Sequence[str]) -> str:
    """List names in bold. Three or more in sequence, like Goblin 1, 2 and 3, are shown as a range."""
    shown = []
    for _, indexed in groupby(enumerate(plain), key=lambda pair: _run_key(*pair)):
        run = [one for _, one in indexed]
        shown += [f"{run[0]}–{run[-1].rpartition(' ')[2]}"] if len(run) > 2 else run
    return series([bold(one) for one in shown])


def all_names(plain: Iterable[str]) -> str:
    """List every name once in bold, however many there are. Numbered ones combine, like `Goblin 1, 3`."""
    groups: dict[tuple[str, bool], set[int]] = {}
    for one in plain:
        match = _NUMBERED.fullmatch(one)
        groups.setdefault((group_name(one), bool(match)), set()).update([int(match[2])] if match else [])
    shown = [bold(f"{group} {_ranges(numbers)}".strip()) for (group, _), numbers in groups.items()]
    return series(shown, len(shown))


def names_with_verb(plain: Sequence[str], singular: str, several: str) -> str:
    """List the names, followed by the singular or the plural verb to match."""
    return f"{all_names(plain)} {several if len(set(plain)) > 1 else singular}"


def group_name(plain: str) -> str:
    """Return a name without its trailing number, so that `Goblin 3` gives `Goblin`."""
    match = _NUMBERED.fullmatch(plain)
    return match[1] if match else plain


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _ranges(numbers: Iterable[int]) -> str:
    shown = []
    for _, indexed in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in indexed]
        shown += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(shown)


def _run_key(index: int, plain: str) -> tuple[str, int]:
    """Return a key that is equal for adjacent names that count up, like `Goblin 1` and `Goblin 2`."""
    match = _NUMBERED.fullmatch(plain)
    return (match[1], int(match[2]) - index) if match else ("", index)


def change_text(before: int, after: int) -> str:
    """Show how a number changed, like `22 → **13**`."""
    return f"{figure(before)} → **{figure(after)}**"
