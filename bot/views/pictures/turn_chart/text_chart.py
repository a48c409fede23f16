"""The turn order in monospace text, for the board and for a channel where the bot may not attach files."""

import re
import unicodedata

from bot.views.pictures.drawing.names import legible
from bot.views.pictures.specs import ChartRow, ChartSpec
from bot.views.pictures.turn_chart.columns import (
    actions_left,
)

_WIDTH = 32  # what a phone shows without wrapping
_LABELS_WIDTH = _WIDTH - 7  # between an indent and "+24"
_NARROWEST_NAME = 8
_MOST_TURNS = 6  # listed in one row
_FLAGS = {"!": "must defend", ">": "up", "~": "next", "#": "down"}


def text_chart(spec: ChartSpec) -> str:
    """Return the turn chart as lines of text, to be put in a code block."""
    playing = any(row.marks for row in spec.rows)
    heading, cells = _turns(spec) if playing else _health_table(spec)
    longest = max([len(row.name) for row in spec.rows], default=0)
    room = max(_NARROWEST_NAME, min(_WIDTH - max(map(len, [heading, *cells])) - 2, longest, 20))
    lines = [" " * (room + 2) + heading]
    # The chart shares a message with the board's text, so many lines of labels are each kept short.
    label_room = _LABELS_WIDTH if sum(bool(row.labels) for row in spec.rows) <= 7 else 10
    if spec.above:
        lines.append(f" +{spec.above} above")
    for row, cell in zip(spec.rows, cells, strict=True):
        name = legible(row.name, row.side, row.place, _keeps_alignment)
        lines.append(f"{_flag(row)}{_fit(name, room)} {cell}")
        if row.labels:
            lines.append(_label_line(row, label_room))
    if spec.below:
        lines.append(f" +{spec.below} below")
    if spec.more:
        lines.append(f" {spec.more}")
    if not spec.rows:
        lines = ["Nobody in sight yet"]
    return "\n".join(line.rstrip() for line in [*lines, _legend(spec)]).rstrip()


def _turns(spec: ChartSpec) -> tuple[str, list[str]]:
    """Return the heading and each row's text: when its actions come or, in a pool, how many are left."""
    if spec.layout == "pool":
        return "actions left", [f"{actions_left(row.marks)} of {len(row.marks)}" for row in spec.rows]
    cells = []
    for row in spec.rows:
        marks = [mark for mark in row.marks if mark.state in ("left", "held")]
        turns = [str(mark.at) if mark.at > 0 else "end" for mark in marks]
        turns = [f"[{turn}]" if mark.current else turn for turn, mark in zip(turns, marks, strict=True)]
        rest = [f"+{len(turns) - _MOST_TURNS}"] if turns[_MOST_TURNS:] else []
        cells.append(" ".join(turns[:_MOST_TURNS] + rest) or "-")
    return "acts on" if spec.layout == "chart" else "acts in phase", cells


def _health_table(spec: ChartSpec) -> tuple[str, list[str]]:
    """Return the heading and row texts of the health table, which is shown outside a round."""
    columns = {
        "health": [
            row.tally[:12] or (row.out or ("down" if row.down else row.band)) or _percent(row.body)
            for row in spec.rows
        ],
        "armor": [row.armor_text if row.band else _percent(row.armor) for row in spec.rows],
        "init": ["" if row.initiative is None else str(row.initiative) for row in spec.rows],
    }
    lines = [""] * (len(spec.rows) + 1)
    for heading, cells in columns.items():
        width = max(map(len, [heading, *cells]))
        if any(cells) and len(lines[0]) + width <= _WIDTH - _NARROWEST_NAME - 2:
            lines = [f"{line}{cell:{width}} " for line, cell in zip(lines, [heading, *cells], strict=True)]
    heading, *cells = (line.rstrip() for line in lines)
    return heading, cells


def _percent(share: float | None) -> str:
    """Format a share as a percentage. Only exactly 0 reads as 0%, and only exactly 1 as 100%."""
    if share is None:
        return ""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def _label_line(row: ChartRow, room: int) -> str:
    """Return the line under a row: as many of its status labels as fit, then `+N` for the rest."""
    labels = [legible(label, "effect", place, _keeps_alignment) for place, label in enumerate(row.labels, 1)]
    shown = len(labels)
    while shown > 1 and _width(", ".join(labels[:shown])) > room:
        shown -= 1
    rest = f" +{len(labels) - shown}" if shown < len(labels) else ""
    return f"   {_fit(', '.join(labels[:shown]), room).rstrip()}{rest}"


def _flag(row: ChartRow) -> str:
    """Return the character that goes before a name. `_FLAGS` gives the meanings."""
    if row.asked:
        return "!"
    if row.up:
        return ">"
    if row.next:
        return "~"
    return "#" if row.down else " "


def _legend(spec: ChartSpec) -> str:
    flags = {_flag(row) for row in spec.rows}
    return "  ".join(f"{flag} {meaning}" for flag, meaning in _FLAGS.items() if flag in flags)


def _keeps_alignment(character: str) -> bool:
    """Check that a character lines up in columns, unlike emoji, combining marks and right-to-left text."""
    if unicodedata.bidirectional(character) in ("R", "AL", "AN"):
        return False
    symbol = unicodedata.category(character) in ("So", "Sk", "Mn", "Mc", "Me")
    return character.isprintable() and (character.isascii() or not symbol)


def _width(words: str) -> int:
    """Return the width of text in monospace cells. An East Asian character may take two."""
    if words.isascii():
        return len(words)
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in words)


def _fit(words: str, room: int) -> str:
    """Cut or pad text to the width `room`, keeping any number at its end, as in `Goblin 12`."""
    words = words.replace("`", "'")  # backticks could end the fence
    if _width(words) > room:
        number = re.search(r"×?\d{1,3}$", words)
        ending = "…" + (number[0] if number else "")
        while _width(words + ending) > room:
            words = words[:-1]
        words = words.rstrip() + ending
    return words + " " * (room - _width(words))
