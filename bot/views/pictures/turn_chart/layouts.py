"""Drawing the part of the turn chart to the right of the names: a grid, action pools or a health table.

Each layout takes the width that it needs, and returns the x at which the names must end.
"""

from collections.abc import Sequence
from itertools import pairwise

from bot.views.pictures.drawing import icons
from bot.views.pictures.drawing.canvas import MARGIN, WIDTH, Canvas
from bot.views.pictures.drawing.palette import SIDE_COLOURS, Colour
from bot.views.pictures.drawing.text import Style, fit
from bot.views.pictures.specs import ChartSpec, Side
from bot.views.pictures.turn_chart.columns import (
    CellSummary,
    Column,
    actions_left,
    choose_columns,
    in_pool_order,
    summarise_cells,
)
from bot.views.pictures.turn_chart.geometry import HEADER, HEADING_Y, RowGeometry
from bot.views.pictures.turn_chart.rows import CAPTION, draw_bar, health_colour

_RIGHT = WIDTH - 12
_NARROW_NAMES, _WIDE_NAMES = 200, 290
_INITIATIVE_WIDTH = 52
_NARROWEST_COLUMN, _WIDEST_COLUMN = 27, 110
_GAP = 8  # stands for a run of empty counts

_HEALTH_WIDTH, _ARMOR_WIDTH, _TABLE_GAP = 250, 120, 20


def grid_columns(spec: ChartSpec) -> list[Column]:
    """Choose as many columns for the grid as fit in the picture."""
    room = _RIGHT - _NARROW_NAMES - _initiative_width(spec)
    return choose_columns(spec, show_all_up_to=room // 40, most=room // _NARROWEST_COLUMN)


def draw_grid(canvas: Canvas, spec: ChartSpec, geometry: RowGeometry, columns: Sequence[Column]) -> int:
    """Draw each action in the column of its initiative number or phase."""
    # For each column, whether empty counts were left out just before it.
    skips = [False] + [right.first - left.last > 1 for left, right in pairwise(columns)]
    initiative_width = _initiative_width(spec)
    wanted = 44 * len(columns) + _GAP * sum(skips)
    names_end = max(_NARROW_NAMES, min(_WIDE_NAMES, _RIGHT - initiative_width - wanted))
    room = _RIGHT - names_end - initiative_width
    gap = _GAP if room - _GAP * sum(skips) >= 30 * len(columns) else 0
    spacing = min(_WIDEST_COLUMN, (room - gap * sum(skips)) / len(columns))
    if initiative_width:
        _draw_initiatives(canvas, spec, geometry, names_end + initiative_width // 2 - 4)
    centres = []
    left: float = names_end + initiative_width
    for skip in skips:
        if skip and gap:
            _draw_divider(canvas, geometry, round(left))
            left += gap
        _draw_divider(canvas, geometry, round(left))
        centres.append(round(left + spacing / 2))
        left += spacing
    for column, x in zip(columns, centres, strict=True):
        if column.first == spec.now and not column.folded:
            _draw_current_column(canvas, geometry, column, x, int(spacing))
        else:
            _draw_heading(canvas, spec, column, x, int(spacing))
    radius = min(int(spacing * 0.39), geometry.height * 3 // 10, 17)
    for position, row in enumerate(spec.rows):
        for place, summary in summarise_cells(row, columns).items():
            _draw_cell(canvas, summary, row.side, radius, centres[place], geometry.middle(position))
    return names_end


def draw_pools(canvas: Canvas, spec: ChartSpec, geometry: RowGeometry) -> int:
    """Draw the number of actions that each combatant has left, followed by a symbol for each action."""
    longest = max(len(row.marks) for row in spec.rows)
    names_end = _WIDE_NAMES if longest <= 10 else _NARROW_NAMES
    left = names_end + _INITIATIVE_WIDTH + 60
    per_line = longest if longest <= 18 else (longest + 1) // 2
    spacing = min(50, (_RIGHT - left) // per_line)
    if per_line == longest:
        radius = min(int(spacing * 0.4), geometry.height * 3 // 10, 17)
    else:
        radius = geometry.height // 6  # small enough for two lines in a row
    _draw_initiatives(canvas, spec, geometry, names_end + _INITIATIVE_WIDTH // 2 - 4)
    _draw_divider(canvas, geometry, names_end + _INITIATIVE_WIDTH)
    canvas.write("actions left", left - 46, HEADING_Y, CAPTION, Colour.MUTED)
    for position, row in enumerate(spec.rows):
        y, number = geometry.middle(position), actions_left(row.marks)
        colour = Colour.TEXT if number else Colour.FAINT
        canvas.write(str(number), left - 30, y, Style(28, 700), colour, "centre")
        offsets = (-radius - 3, radius + 3) if len(row.marks) > per_line else (0,)
        for place, mark in enumerate(in_pool_order(row)):
            line, along = divmod(place, per_line)
            x = left + along * spacing + spacing // 2
            summary = CellSummary(mark.state, None, mark.current)
            _draw_cell(canvas, summary, row.side, radius, x, y + offsets[line])
    return names_end


def _initiative_width(spec: ChartSpec) -> int:
    return _INITIATIVE_WIDTH if spec.layout == "phases" else 0  # the chart's columns already show it


def _signed(initiative: int | None) -> str:
    """Format an initiative with a true minus sign, or return a dash if there is none yet."""
    return "–" if initiative is None else str(initiative).replace("-", "−")


def _draw_initiatives(canvas: Canvas, spec: ChartSpec, geometry: RowGeometry, x: int) -> None:
    canvas.write("init", x, HEADING_Y, CAPTION, Colour.MUTED, "centre")
    for position, row in enumerate(spec.rows):
        canvas.write(
            _signed(row.initiative), x, geometry.middle(position), Style(24, 500), Colour.MUTED, "centre"
        )


def _draw_divider(canvas: Canvas, geometry: RowGeometry, x: int) -> None:
    canvas.fill((x - 1, HEADER + 1, x + 1, geometry.bottom - 1), Colour.MUTED, 2)


def _heading(column: Column, spacing: int) -> tuple[str, Style]:
    """Return a column's label, and a text style that is narrow enough for the column."""
    if column.label.isalpha():
        return column.label, Style(18 if spacing < 40 else 22, 600, 63)
    if spacing < 32:
        return column.label, Style(22, 600, 63)
    if spacing < 40:
        return column.label, Style(23, 700, 75)
    return column.label, Style(24, 700)


def _draw_heading(canvas: Canvas, spec: ChartSpec, column: Column, x: int, spacing: int) -> None:
    """Write a column's label, dimmed if its initiative number or phase has already been played."""
    if spec.now is None:
        passed = False
    elif spec.layout == "chart":  # counts run down, and phases up
        passed = column.first > spec.now
    else:
        passed = column.last < spec.now
    label, style = _heading(column, spacing)
    canvas.write(label, x, HEADING_Y, style, Colour.FAINT if passed else Colour.TEXT, "centre")


def _draw_current_column(canvas: Canvas, geometry: RowGeometry, column: Column, x: int, spacing: int) -> None:
    half = spacing // 2
    canvas.fill_rounded((x - half, HEADING_Y, x + half, geometry.bottom + 2), 8, Colour.UP, 3)
    canvas.fill_rounded((x - half, HEADING_Y - 19, x + half, HEADING_Y + 19), 8, Colour.UP)
    label, style = _heading(column, spacing)
    canvas.write(label, x, HEADING_Y, style, Colour.UP, "centre", inverted=True)


def _draw_cell(canvas: Canvas, summary: CellSummary, side: Side, radius: int, x: int, y: int) -> None:
    """Draw a cell's action symbol, with a ring if it is the current action and a number if it is several."""
    if summary.number:
        radius = max(radius, 12)
    if summary.current:
        canvas.paste_centred(icons.halo(side, radius), x, y)
    canvas.paste_centred(icons.mark_icon(summary.state, side, radius, summary.number is not None), x, y)
    if summary.number:
        style = Style(radius * 3 // 2, 800, 100 if summary.number < 10 else 63)
        canvas.write(
            str(summary.number), x, y, style, SIDE_COLOURS[side], "centre", inverted=summary.state == "left"
        )


def draw_health_table(canvas: Canvas, spec: ChartSpec, geometry: RowGeometry) -> int:
    """Draw the health, armor and initiative shown outside a round. Return the x where names must end."""
    left = WIDTH - MARGIN
    if not spec.rows:
        canvas.write(
            "Nobody in sight yet", WIDTH // 2, geometry.middle(0), Style(24, 500), Colour.MUTED, "centre"
        )
    if any(row.initiative is not None for row in spec.rows):
        _draw_initiatives(canvas, spec, geometry, left - _INITIATIVE_WIDTH // 2)
        left -= _INITIATIVE_WIDTH + _TABLE_GAP // 2
    if any(row.armor_text for row in spec.rows):
        left -= _ARMOR_WIDTH
        cells = [(row.armor_text, Colour.MUTED, row.armor) for row in spec.rows]
        _draw_table_column(canvas, geometry, "armor", (left, left + _ARMOR_WIDTH), Colour.ARMOR, cells)
        left -= _TABLE_GAP
    if any(row.health_text for row in spec.rows):
        left -= _HEALTH_WIDTH
        cells = [(row.health_text, health_colour(row), None if row.down else row.body) for row in spec.rows]
        _draw_table_column(canvas, geometry, "health", (left, left + _HEALTH_WIDTH), Colour.BODY, cells)
    return left


def _draw_table_column(
    canvas: Canvas,
    geometry: RowGeometry,
    heading: str,
    span: tuple[int, int],
    bar_colour: Colour,
    cells: list[tuple[str, Colour, float | None]],
) -> None:
    """Draw one column of the health table: each row's text, above a bar if the fraction left is known."""
    left, right = span
    canvas.write(heading, left, HEADING_Y, CAPTION, Colour.MUTED)
    for position, (text, colour, share) in enumerate(cells):
        y = geometry.middle(position)
        if share is not None:
            draw_bar(canvas, span, y + 13, share, bar_colour)
            y -= 8
        if text:
            words, style = fit(text, Style(22, 500), right - left)
            canvas.write(words, left, y, style, colour)
