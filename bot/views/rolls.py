"""Builds the reply to /roll."""

from collections.abc import Sequence

from bot.combat.dice import UNIT_NAMES, Rolled
from bot.combat.dice.command import RollCommand, RollEntry
from bot.combat.refusal import Refusal
from bot.views.ui.post import Post
from bot.views.wording.text import CONTENT, escape, figure

_NO_WORKING = "-# Only the totals fit in one message."


def roll_post(command: RollCommand, results: Sequence[Sequence[Rolled]]) -> Post:
    """Show every total, with the dice behind it if all of them fit in one message."""
    title = [f"🏷️ {escape(' · '.join(command.labels))}"] if command.labels else []
    entries = list(zip(command.entries, results, strict=True))
    worked = [_worked(entry, rolled) for entry, rolls in entries for rolled in rolls]
    totals = [f"{_heading(entry)}: {', '.join(_total(entry, x) for x in rolls)}" for entry, rolls in entries]
    for lines in (worked, [*totals, _NO_WORKING]):
        if len(content := "\n".join([*title, *lines])) <= CONTENT:
            return Post(content)
    raise Refusal(f"Those totals don't fit in Discord's {CONTENT:,} characters. Roll fewer at a time.")


def _worked(entry: RollEntry, rolled: Rolled) -> str:
    return f"{_heading(entry)}: {rolled.working} = {_total(entry, rolled)}"


def _heading(entry: RollEntry) -> str:
    goal = f" {entry.goal.sign} {entry.goal.number}" if entry.goal else ""
    return f"🎲 {entry.dice.bare}{goal}" + (f" · {escape(entry.label)}" if entry.label else "")


def _total(entry: RollEntry, rolled: Rolled) -> str:
    unit = f" {UNIT_NAMES[rolled.unit]}" if rolled.unit else ""
    outcome = "" if entry.goal is None else " ✅ succeeds" if entry.goal.is_met(rolled.total) else " ❌ fails"
    return f"**{figure(rolled.total)}{unit}**{outcome}"
