"""Choosing the chart's columns and what each cell shows."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.views.pictures.specs import ChartRow, ChartSpec, Mark, MarkState

_MOST_IMPORTANT_FIRST: tuple[MarkState, ...] = ("left", "held", "erased", "spent", "lost")
_LABELS = {0: "end", -1: "last"}


class Column(NamedTuple):
    """A turn chart column: one initiative number or phase or, if `folded`, all from `first` to `last`."""

    label: str
    first: int
    last: int
    folded: bool = False  # stands for all the counts or phases beyond one end of the window


class CellSummary(NamedTuple):
    """What one cell of the grid shows for the actions that fall in it."""

    state: MarkState
    number: int | None  # the actions left; None if the cell has only one mark, or none is left
    current: bool


def choose_columns(spec: ChartSpec, show_all_up_to: int, most: int) -> list[Column]:
    """Choose the grid's columns, at most `most` of them.

    Unused initiative numbers or phases get a column only if the total stays within `show_all_up_to`. If
    there are too many columns, those far from the current one merge into a "…" column at either end.
    """
    used = {mark.at for row in spec.rows for mark in row.marks}
    if spec.now is not None:
        used.add(spec.now)
    if spec.layout == "chart":
        used.add(0)
    every = range(min(1, *used), max(used) + 1)
    shown = list(every) if len(every) <= show_all_up_to else sorted(used)
    columns = [Column(_LABELS.get(at, str(at)), at, at) for at in shown]
    return columns if len(columns) <= most else _window(columns, spec, most)


def window_note(spec: ChartSpec, columns: Sequence[Column]) -> str:
    """Return a note on which initiative numbers or phases are shown, or "" if no columns are collapsed."""
    unfolded = [column for column in columns if not column.folded]
    if len(unfolded) == len(columns):
        return ""
    unit = "counts" if spec.layout == "chart" else "phases"
    return f"{unit} {unfolded[0].label}–{unfolded[-1].label} shown"


def summarise_cells(row: ChartRow, columns: Sequence[Column]) -> dict[int, CellSummary]:
    """Return what each of a row's cells shows, keyed by column position. Empty cells are left out."""
    positions = {column.first: position for position, column in enumerate(columns)}
    cells: dict[int, list[Mark]] = {}
    for mark in row.marks:
        folded_end = 0 if mark.at <= columns[0].last else len(columns) - 1
        cells.setdefault(positions.get(mark.at, folded_end), []).append(mark)
    return {position: _summarise(marks) for position, marks in cells.items()}


def in_pool_order(row: ChartRow) -> list[Mark]:
    """Sort a row's action symbols with unused ones first, so that the row empties from the right."""
    return sorted(row.marks, key=_pool_rank)


def actions_left(marks: Sequence[Mark]) -> int:
    """Count the actions that can still be used, including those set aside for defending."""
    return sum(mark.state in ("left", "held") for mark in marks)


def _pool_rank(mark: Mark) -> int:
    """Return a sort key that puts unused actions first, then the current action, then used ones."""
    if mark.state in ("left", "held"):
        return 1 if mark.current else 0
    return 2 if mark.current else 3


def _summarise(marks: list[Mark]) -> CellSummary:
    if len(marks) == 1:
        return CellSummary(marks[0].state, None, marks[0].current)
    state = min((mark.state for mark in marks), key=_MOST_IMPORTANT_FIRST.index)
    return CellSummary(state, actions_left(marks) or None, any(mark.current for mark in marks))


def _window(columns: list[Column], spec: ChartSpec, most: int) -> list[Column]:
    """Keep the columns around the current one, and collapse the rest into a "…" column at each end."""
    # Most of the window goes to what is still to come: leftwards for counts, rightwards for phases.
    leftwards = spec.layout == "chart"
    opening = len(columns) - 1 if leftwards else 0
    now = next((place for place, column in enumerate(columns) if column.first == spec.now), opening)
    size = most - 2  # leaves room for a folded column at each end
    passed = most // 10  # how many columns that have been played stay in view
    start = now + passed - size + 1 if leftwards else now - passed
    end = start + size
    if start <= 1:
        start, end = 0, most - 1
    elif end >= len(columns) - 1:
        start, end = len(columns) - most + 1, len(columns)
    window = columns[start:end]
    if start:
        window.insert(0, Column("…", columns[0].first, columns[start - 1].last, folded=True))
    if end < len(columns):
        window.append(Column("…", columns[end].first, columns[-1].last, folded=True))
    return window
