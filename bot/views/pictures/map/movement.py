"""Drawing movement on a map: the last route, and crossings, which are moves that take several turns."""

import math
from functools import lru_cache
from itertools import pairwise

from bot.views.pictures.drawing import icons
from bot.views.pictures.drawing.canvas import Canvas
from bot.views.pictures.drawing.legend import LegendEntry
from bot.views.pictures.drawing.palette import SIDE_COLOURS, Colour
from bot.views.pictures.drawing.shapes import Point, Shape
from bot.views.pictures.drawing.sprites import Sprite, make_sprite
from bot.views.pictures.drawing.text import Style
from bot.views.pictures.map.framing import Frame
from bot.views.pictures.specs import Cell, MapSpec


def draw_route(canvas: Canvas, route: tuple[Cell, ...], frame: Frame) -> None:
    """Draw the last move as a dotted line, from a ring to an arrowhead just short of whoever moved."""
    steps = [(frame.centre(start), frame.centre(end)) for start, end in pairwise(route) if start != end]
    if not steps:
        return
    left, top, right, bottom = frame.box
    goal, clearance = steps[-1][1], frame.size * 0.56 + 8
    dot = _dot(frame.size // 11)
    for (x, y), (end_x, end_y) in steps:
        dots = round(math.dist((x, y), (end_x, end_y)) * 3 / frame.size)
        for number in range(dots):
            at = x + (end_x - x) * number // dots, y + (end_y - y) * number // dots
            in_view = left < at[0] < right and top < at[1] < bottom
            clear_of_arrowhead = math.dist(at, goal) > clearance + frame.size / 5
            if in_view and clear_of_arrowhead:
                canvas.paste_centred(dot, *at)
    if frame.contains(route[0]):
        canvas.paste_centred(_dot(frame.size // 5, hollow=True), *steps[0][0])
    if frame.contains(route[-1]):
        _draw_arrow(canvas, steps[-1], clearance, frame)


def draw_crossings(canvas: Canvas, spec: MapSpec, frame: Frame) -> None:
    """Draw a progress ring, with turns spent and needed, at the destination of each multi-turn move."""
    for token in spec.tokens:
        if token.crossing and frame.contains(token.crossing[0]):
            goal, spent, needed = token.crossing
            x, y = frame.centre(goal)
            canvas.paste_centred(
                _progress_ring(frame.size // 2 - 2, spent / needed, SIDE_COLOURS[token.side]), x, y
            )
            style = Style(frame.size // 4 + 7, 700, 75)
            canvas.write(f"{spent}/{needed}", x, y, style, Colour.TEXT, "centre")


def draw_crossing_arrows(canvas: Canvas, spec: MapSpec, frame: Frame) -> None:
    """Draw an arrowhead between each combatant who is partway through a move and their destination."""
    for token in spec.tokens:
        if token.crossing and frame.contains(token.cell):
            step = frame.centre(token.cell), frame.centre(token.crossing[0])
            _draw_arrow(canvas, step, math.dist(*step) * 0.54, frame)


def movement_entries(spec: MapSpec, frame: Frame) -> list[LegendEntry]:
    """Return the legend's entries for the movement that is in view."""
    entries = []
    if len(spec.route) > 1 and any(map(frame.contains, spec.route)):
        entries.append(LegendEntry(_dot(8, hollow=True), "last move"))
    if any(token.crossing and frame.contains(token.crossing[0]) for token in spec.tokens):
        entries.append(LegendEntry(_progress_ring(11, 0.6, Colour.TEXT), "crossing"))
    return entries


def _draw_arrow(canvas: Canvas, step: tuple[Point, Point], short_by: float, frame: Frame) -> None:
    """Draw an arrowhead along the line between the two points of `step`, `short_by` pixels from its end."""
    (x, y), (end_x, end_y) = step
    angle = math.atan2(end_y - y, end_x - x)
    degrees = round(math.degrees(angle) / 5) * 5  # in steps of five, so that cached arrows are reused
    head = icons.arrow(degrees, frame.size // 5, Colour.TEXT)
    canvas.paste_centred(
        head, round(end_x - short_by * math.cos(angle)), round(end_y - short_by * math.sin(angle))
    )


@lru_cache(maxsize=32)
def _dot(radius: int, hollow: bool = False) -> Sprite:
    size = 2 * radius + 4
    shape = Shape(size).disc(radius)
    if hollow:
        shape.disc(radius - 3, opacity=0)
    return make_sprite(shape.coverage(), Colour.TEXT, silhouette=Shape(size).disc(radius + 1.5).coverage())


@lru_cache(maxsize=32)
def _progress_ring(radius: int, share: float, colour: Colour) -> Sprite:
    shape = Shape(2 * radius + 2).disc(radius, opacity=70)
    silhouette = shape.coverage()
    shape.pie(radius, share).disc(radius - max(3.5, radius / 6), opacity=0)
    return make_sprite(shape.coverage(), colour, silhouette=silhouette)
