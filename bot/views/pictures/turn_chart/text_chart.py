"""The turn order in monospace text, for a channel where the bot may not attach files."""

import re
import unicodedata

from bot.views.pictures.drawing.names import legible
from bot.views.pictures.specs import ChartRow, ChartSpec
from bot.views.pictures.turn_chart.columns import (
    STATES,
    CellSummary,
    actions_left,
    choose_columns,
    in_pool_order,
    summarise_cells,
    window_note,
)

_WIDTH = 32  # what a phone shows without wrapping
_LABELS_WIDTH = _WIDTH - 7  # between an indent and "+24"
_NARROWEST_NAME = 8
_CELL = 3
_MOST_COLUMNS = 7
_MOST_PIPS = 16
_SYMBOLS = {"left": "o", "held": "h", "spent": ".", "erased": "x", "lost": "-"}
_FLAGS = {"!": "to react", ">": "up", "~": "next", "#": "down"}


def text_chart(spec: ChartSpec) -> str:
    """Return the turn chart as lines of text, to be put in a code block."""
    if not any(row.marks for row in spec.rows):
        heading, cells, notes = _health_table(spec)
    elif spec.layout == "pool":
        heading, cells, notes = _pools(spec)
    else:
        heading, cells, notes = _grid(spec)
    room = min(_WIDTH - max(map(len, [heading, *cells])) - 2, 20)
    lines = [_fit(_title(spec), _WIDTH), " " * (room + 2) + heading]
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
        lines[1] = "Nobody in sight yet"
    return "\n".join(line.rstrip() for line in [*lines, "", *_legend(spec), *notes]).rstrip()


def _title(spec: ChartSpec) -> str:
    if spec.now is None or spec.layout == "pool":
        return spec.title
    if spec.layout == "phases":
        return f"{spec.title}, phase {spec.now}"
    count = {0: "count r", -1: "after r"}.get(spec.now, f"count {spec.now}")
    return f"{spec.title}, {count}"


def _health_table(spec: ChartSpec) -> tuple[str, list[str], list[str]]:
    """Return the heading, row texts and footnotes of the health table, which is shown outside a round."""
    columns = {
        "health": [
            (row.out or ("down" if row.down else row.band)) or _percent(row.body) for row in spec.rows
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
    return heading, cells, []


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


def _pools(spec: ChartSpec) -> tuple[str, list[str], list[str]]:
    """Return the heading, row texts and footnotes of a chart that shows only how many actions are left."""
    cells = []
    for row in spec.rows:
        pips = "".join(_SYMBOLS[mark.state] for mark in in_pool_order(row))
        shown = pips if len(pips) <= _MOST_PIPS else pips[: _MOST_PIPS - 1] + "…"
        cells.append(f"{actions_left(row.marks):2} {shown}")
    return "actions left", cells, []


def _grid(spec: ChartSpec) -> tuple[str, list[str], list[str]]:
    """Return the heading, row texts and footnotes of a chart with a column per initiative number or phase."""
    columns = choose_columns(spec, _MOST_COLUMNS, _MOST_COLUMNS)
    cells = []
    for row in spec.rows:
        summaries = summarise_cells(row, columns)
        cells.append("".join(_cell(summaries.get(place)) for place in range(len(columns))))
    heading = "".join(f"{column.label:>2}".ljust(_CELL) for column in columns)
    notes = ["a number: how many are left"] if any(map(str.isdigit, "".join(cells))) else []
    return heading, cells, [*notes, window_note(spec, columns)]


def _cell(summary: CellSummary | None) -> str:
    if summary is None:
        return " " * _CELL
    symbol = str(summary.number or _SYMBOLS[summary.state])
    return f"[{symbol}]" if summary.current and len(symbol) == 1 else f"{symbol:>2} "


def _flag(row: ChartRow) -> str:
    """Return the character that goes before a name. `_FLAGS` gives the meanings."""
    if row.asked:
        return "!"
    if row.up:
        return ">"
    if row.next:
        return "~"
    return "#" if row.down else " "


def _legend(spec: ChartSpec) -> list[str]:
    flags = {_flag(row) for row in spec.rows}
    states = {mark.state for row in spec.rows for mark in row.marks}
    entries = [f"{flag} {meaning}" for flag, meaning in _FLAGS.items() if flag in flags]
    entries += [f"{_SYMBOLS[state]} {state}" for state in STATES if state in states]
    return ["  ".join(entries[start : start + 3]) for start in range(0, len(entries), 3)]


def _keeps_alignment(character: str) -> bool:
    """Check that a character lines up in columns, unlike emoji, combining marks and right-to-left text."""
    if unicodedata.bidirectional(character) in ("R", "AL", "AN"):
        return False
    symbol = unicodedata.category(character) in ("So", "Sk", "Mn", "Mc", "Me")
    return character.isprintable() and (character.isascii() or not symbol)


def _width(words: str) -> int:
    """Return the width of text in monospace cells. An East Asian character may take two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in words)


def _fit(words: str, room: int) -> str:
    """Cut or pad text to the width `room`, keeping any number at its end, as in `Goblin 12`."""
    words = words.replace("`", "'")  # backticks could end the fence
    if _width(words) > room:
        number = re.search(r"\d{1,3}$", words)
        ending = "…" + (number[0] if number else "")
        while _width(words + ending) > room:
            words = words[:-1]
        words = words.rstrip() + ending
    return words + " " * (room - _width(words))
