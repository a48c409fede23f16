"""Assembling the turn chart's picture from its title, rows, actions and legend."""

from collections.abc import Iterator
from functools import lru_cache

from bot.views.pictures.drawing import icons, legend
from bot.views.pictures.drawing.canvas import MARGIN, WIDTH, Canvas
from bot.views.pictures.drawing.legend import LegendEntry
from bot.views.pictures.drawing.palette import SIDE_COLOURS, Colour
from bot.views.pictures.drawing.sprites import Sprite
from bot.views.pictures.drawing.text import Style, fit, measure
from bot.views.pictures.specs import ChartSpec, MarkState
from bot.views.pictures.turn_chart import layouts
from bot.views.pictures.turn_chart.columns import window_note
from bot.views.pictures.turn_chart.geometry import HEADING_Y, RowGeometry
from bot.views.pictures.turn_chart.rows import CAPTION, draw_labels, draw_names, draw_row_backgrounds

_Entries = tuple[LegendEntry, ...]

_TITLE = Style(28, 700)
_STATE_WORDS: dict[MarkState, str] = {
    "left": "action", "held": "kept", "spent": "spent", "erased": "defended", "lost": "lost",
}  # fmt: skip


def draw_chart(spec: ChartSpec) -> Canvas:
    """Draw the turn chart, and return the canvas. Encoding is slower, so it is left to the caller."""
    geometry = RowGeometry(spec)
    playing = any(row.marks for row in spec.rows)
    columns = layouts.grid_columns(spec) if playing and spec.layout != "pool" else []
    needed = tuple(_essential_entries(spec, window_note(spec, columns)))
    footer = _footer(needed, tuple(_bar_entries(spec)), tuple(_side_entries(spec)))
    canvas = Canvas(WIDTH, geometry.bottom + footer.height + 12)
    draw_row_backgrounds(canvas, spec, geometry)
    if columns:
        names_end = layouts.draw_grid(canvas, spec, geometry, columns)
    elif playing:
        names_end = layouts.draw_pools(canvas, spec, geometry)
    else:
        names_end = layouts.draw_health_table(canvas, spec, geometry)
    draw_names(canvas, spec, geometry, names_end)
    draw_labels(canvas, spec, geometry)
    title_end = _draw_title(canvas, spec, names_end)
    if columns:
        _draw_direction(canvas, spec, title_end, names_end)
    canvas.paste(footer, 0, geometry.bottom + 6)
    return canvas


def _draw_title(canvas: Canvas, spec: ChartSpec, right: int) -> int:
    """Write the title, and a note like `+3 above` if rows are cut off. Return the x where the text ends."""
    title, style = fit(spec.title, Style(24, 700) if spec.above else _TITLE, right - MARGIN - 28)
    if not spec.above:
        return MARGIN + canvas.write(title, MARGIN, HEADING_Y, style, Colour.TEXT)
    above = LegendEntry(icons.arrow(icons.UP, 8, Colour.TEXT), f"+{spec.above} above", Colour.TEXT)
    legend.draw_legend(canvas, [[above]], MARGIN, 27)
    return MARGIN + max(above.width, canvas.write(title, MARGIN, 18, style, Colour.TEXT))


def _draw_direction(canvas: Canvas, spec: ChartSpec, left: int, right: int) -> None:
    """Draw an arrow for the order in which columns are played, captioned "count" or "phase" if it fits."""
    word, heading = ("count", icons.LEFT) if spec.layout == "chart" else ("phase", icons.RIGHT)
    canvas.paste_centred(icons.arrow(heading, 9, Colour.MUTED), right - 16, HEADING_Y)
    if left + measure(word, CAPTION) + 44 <= right:
        canvas.write(word, right - 30, HEADING_Y, CAPTION, Colour.MUTED, "right")


@lru_cache(maxsize=128)
def _footer(needed: _Entries, bars: _Entries, sides: _Entries) -> Sprite:
    lines = _footer_lines(needed, bars, sides)
    footer = Canvas(WIDTH, len(lines) * legend.LINE_HEIGHT)
    legend.draw_legend(footer, lines, MARGIN, 0)
    return footer.sprite()


def _footer_lines(needed: _Entries, bars: _Entries, sides: _Entries) -> list[list[LegendEntry]]:
    """Lay out the legend: essential entries first, then those for health bars and teams if they fit."""
    room = WIDTH - 2 * MARGIN
    lines = legend.wrap(needed, room, 2)
    # The bars and sides can be guessed, so they never cost a line of their own.
    for extras in (bars + sides, bars):
        longer = legend.wrap(needed + extras, room, 3)
        if len(longer) <= max(len(lines), 1):
            return longer
    return lines


def _essential_entries(spec: ChartSpec, note: str) -> Iterator[LegendEntry]:
    """Yield the legend's entries that are essential for reading the chart, the most important first."""
    if spec.below:
        yield LegendEntry(icons.arrow(icons.DOWN, 8, Colour.TEXT), f"+{spec.below} below", Colour.TEXT)
    if spec.more:
        yield LegendEntry(None, spec.more, Colour.TEXT)
    if note:
        yield LegendEntry(None, note, Colour.TEXT)
    if any(row.up for row in spec.rows):
        yield LegendEntry(icons.arrow(icons.RIGHT, 9, Colour.UP), "up")
    if any(row.asked for row in spec.rows):
        yield LegendEntry(icons.alert(), "must defend")
    if any(row.next and not (row.up or row.asked) for row in spec.rows):
        yield LegendEntry(icons.next_arrow(), "next")
    used = {mark.state for row in spec.rows for mark in row.marks}
    for state in _STATE_WORDS:
        if state in used:
            yield LegendEntry(icons.mark_icon(state, "player", 9, colour=Colour.MUTED), _STATE_WORDS[state])


def _bar_entries(spec: ChartSpec) -> list[LegendEntry]:
    with_bars = [row for row in spec.rows if not (row.down or row.band or row.health_text)]
    entries = []
    if any(row.body is not None for row in with_bars):
        entries.append(LegendEntry(icons.dash(Colour.BODY), "body"))
    if any(row.armor is not None for row in with_bars):
        entries.append(LegendEntry(icons.shield(9), "armor"))
    return entries


def _side_entries(spec: ChartSpec) -> list[LegendEntry]:
    sides = {row.side for row in spec.rows if row.marks}
    return [LegendEntry(icons.mark_icon("left", side, 8), side) for side in SIDE_COLOURS if side in sides]
