"""How things stand, which the turn chart shows in place of actions before a round and after the last."""

from bot.views.pictures.drawing.canvas import MARGIN, WIDTH, Canvas
from bot.views.pictures.drawing.palette import Colour
from bot.views.pictures.drawing.text import Style, fit
from bot.views.pictures.specs import ChartSpec
from bot.views.pictures.turn_chart.geometry import HEADING_Y, RowGeometry
from bot.views.pictures.turn_chart.layouts import INITIATIVE_WIDTH, draw_initiatives
from bot.views.pictures.turn_chart.rows import CAPTION, band_colour, draw_bar

_HEALTH_WIDTH, _ARMOR_WIDTH, _GAP = 250, 120, 20


def draw_standing(canvas: Canvas, spec: ChartSpec, geometry: RowGeometry) -> int:
    """Draw health, armor and initiative, as shown while no round runs. Return the x where names must end."""
    left = WIDTH - MARGIN
    if not spec.rows:
        canvas.write(
            "Nobody in sight yet", WIDTH // 2, geometry.middle(0), Style(24, 500), Colour.MUTED, "centre"
        )
    if any(row.initiative is not None for row in spec.rows):
        draw_initiatives(canvas, spec, geometry, left - INITIATIVE_WIDTH // 2)
        left -= INITIATIVE_WIDTH + _GAP // 2
    if any(row.armor_text for row in spec.rows):
        left -= _ARMOR_WIDTH
        cells = [(row.armor_text, Colour.MUTED, row.armor) for row in spec.rows]
        _draw_column(canvas, geometry, "armor", (left, left + _ARMOR_WIDTH), Colour.ARMOR, cells)
        left -= _GAP
    if any(row.health_text for row in spec.rows):
        left -= _HEALTH_WIDTH
        cells = [(row.health_text, band_colour(row), None if row.down else row.body) for row in spec.rows]
        _draw_column(canvas, geometry, "health", (left, left + _HEALTH_WIDTH), Colour.BODY, cells)
    return left


def _draw_column(
    canvas: Canvas,
    geometry: RowGeometry,
    heading: str,
    span: tuple[int, int],
    bar_colour: Colour,
    cells: list[tuple[str, Colour, float | None]],
) -> None:
    """Draw one column of the health table: each row's text, above a bar if the share left is known."""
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
