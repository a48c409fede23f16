"""Assembling the map's picture from its title, coordinates, terrain, movement, tokens and legend."""

from bot.views.pictures.drawing import legend
from bot.views.pictures.drawing.canvas import MARGIN, Canvas
from bot.views.pictures.drawing.palette import Colour
from bot.views.pictures.drawing.text import Style
from bot.views.pictures.map import movement, terrain, tokens
from bot.views.pictures.map.framing import Frame, choose_frame, column_name, square_name
from bot.views.pictures.specs import MapSpec

_TITLE_Y = 26
_LINE_HEIGHT = 42


def draw_map(spec: MapSpec) -> Canvas:
    """Draw the map, and return the canvas for the caller to encode."""
    frame = choose_frame(spec)
    squares = tokens.tokens_by_square(spec)
    max_width = frame.picture_width - 2 * MARGIN
    lines = []
    if spec.view != "live":
        entries = terrain.terrain_entries(spec, frame) + movement.movement_entries(spec, frame)
        entries += tokens.token_entries(spec, frame)
        lines = tokens.key_lines(squares, frame, max_width, 12 if spec.view == "whole" else 2)
        lines += legend.wrap((entry._replace(style=legend.LARGE) for entry in entries), max_width, 4)
    bottom = frame.box[3] + 8
    canvas = Canvas(frame.picture_width, bottom + len(lines) * _LINE_HEIGHT)
    if spec.view == "live":
        strip = legend.wrap(tokens.strip_entries(spec, squares), max_width, 1)
        legend.draw_legend(canvas, strip, MARGIN, 0, 2 * _TITLE_Y)
    else:
        _draw_title(canvas, spec, frame)
    _draw_coordinates(canvas, spec, frame)
    terrain.draw_squares(canvas, spec, frame)
    movement.draw_route(canvas, spec.route, frame)
    movement.draw_crossings(canvas, spec, frame)
    tokens.draw_tokens(canvas, squares, frame)
    movement.draw_crossing_arrows(canvas, spec, frame)
    legend.draw_legend(canvas, lines, MARGIN, bottom, _LINE_HEIGHT)
    return canvas


def _draw_title(canvas: Canvas, spec: MapSpec, frame: Frame) -> None:
    """Write which part of the map is in view, and its scale."""
    extent = f"{spec.width} × {spec.height}"
    if (len(frame.columns), len(frame.rows)) != (spec.width, spec.height):
        first, last = (square_name((frame.columns[end], frame.rows[end])) for end in (0, -1))
        extent = f"{first}–{last} of {extent}"
    if outside := sum(not frame.contains(token.cell) for token in spec.tokens):
        extent += f", {outside} out of view"
    canvas.write(extent, MARGIN, _TITLE_Y, legend.LARGE, Colour.MUTED)
    scale = f"1 square = {spec.square}"
    canvas.write(scale, frame.picture_width - MARGIN, _TITLE_Y, legend.LARGE, Colour.TEXT, "right")


def _draw_coordinates(canvas: Canvas, spec: MapSpec, frame: Frame) -> None:
    """Label the columns and rows, highlighting those of the combatant whose turn it is."""
    left, top, _, _ = frame.box
    up_column, up_row = next((token.cell for token in spec.tokens if token.up), (None, None))
    style = Style(32 if frame.size > 40 else 28, 700, 63 if frame.columns.stop > 26 else 85)
    for column in frame.columns:
        x, _ = frame.centre((column, 0))
        colour = Colour.UP if column == up_column else Colour.TEXT
        canvas.write(column_name(column), x, top - 20, style, colour, "centre")
    for row in frame.rows:
        _, y = frame.centre((0, row))
        canvas.write(str(row + 1), left - 8, y, style, Colour.UP if row == up_row else Colour.TEXT, "right")
