"""The small symbols that the pictures share."""

from functools import lru_cache

from bot.views.pictures.drawing.palette import SIDE_COLOURS, Colour
from bot.views.pictures.drawing.shapes import Shape
from bot.views.pictures.drawing.sprites import Sprite, make_sprite
from bot.views.pictures.specs import MarkState, Side

RIGHT, DOWN, LEFT, UP = 0, 90, 180, 270


@lru_cache(maxsize=256)
def mark_icon(
    state: MarkState, side: Side, radius: int, numbered: bool = False, colour: Colour | None = None
) -> Sprite:
    """Return the symbol for one action on the turn chart.

    Its shape shows the combatant's side and its fill shows if it is spent, so colour isn't needed.
    """
    shape = Shape(2 * round(radius * 1.2) + 2)
    line = max(2.0, radius / 5.5)
    match state:
        case "left":
            shape.side_symbol(side, radius)
        case "held":
            shape.side_symbol(side, radius).side_symbol(side, radius - line * 1.1, opacity=50)
            if not numbered:  # a pause sign, unless a number is to be written there
                for x in (-radius * 0.22, radius * 0.22):
                    shape.stroke((x, -radius * 0.28), (x, radius * 0.28), line * 1.1)
        case "spent":
            shape.side_symbol(side, radius * 0.82).side_symbol(side, radius * 0.82 - line * 0.9, opacity=0)
        case "erased":
            shape.cross(radius * 0.58, line * 1.5)
        case "lost":
            shape.stroke((-radius * 0.45, 0), (radius * 0.45, 0), line * 1.5)
    if state in ("spent", "lost"):
        colour = Colour.FAINT
    return make_sprite(shape.coverage(), colour or SIDE_COLOURS[side])


@lru_cache(maxsize=48)
def halo(side: Side, radius: int, stretch: int = 0) -> Sprite:
    """Return the ring that highlights the chart symbol or map token, of this radius, that is acting now."""
    height = 2 * round((radius + 6) * 1.2) + 2
    shape = Shape(height + 2 * stretch, height).side_symbol(side, radius + 5.5, stretch=stretch)
    silhouette = shape.coverage()
    shape.side_symbol(side, radius + 2.5, opacity=0, stretch=stretch)
    return make_sprite(shape.coverage(), Colour.UP, silhouette=silhouette)


@lru_cache(maxsize=128)
def arrow(degrees: int, radius: int, colour: Colour) -> Sprite:
    """Return an arrowhead that points right at 0 degrees and down at 90."""
    return make_sprite(Shape(2 * radius + 2).arrowhead(radius, degrees).coverage(), colour)


@lru_cache(maxsize=1)
def next_arrow() -> Sprite:
    """Return the hollow arrowhead that marks whoever has the next turn."""
    shape = Shape(28).arrowhead(13, RIGHT).arrowhead(6.5, RIGHT, opacity=0)
    return make_sprite(shape.coverage(), Colour.UP)


@lru_cache(maxsize=1)
def alert() -> Sprite:
    """Return the exclamation mark in a disc that marks a combatant who must react."""
    shape = Shape(26).disc(12).stroke((0, -6), (0, 1), 3.6, opacity=0).disc(2.1, (0, 6.2), opacity=0)
    return make_sprite(shape.coverage(), Colour.ASKED)


@lru_cache(maxsize=1)
def skull() -> Sprite:
    """Return the skull that marks a defeated combatant."""
    shape = Shape(24).disc(9.5, (0, -2)).polygon([(-5.5, 3), (5.5, 3), (5.5, 11), (-5.5, 11)])
    for x in (-1, 1):
        shape.disc(2.7, (4 * x, -1), opacity=0).stroke((2 * x, 8), (2 * x, 12), 1.3, opacity=0)
    return make_sprite(shape.coverage(), Colour.MUTED)


@lru_cache(maxsize=8)
def dash(colour: Colour) -> Sprite:
    """Return a short sample of a health bar, for the legend."""
    return make_sprite(Shape(22, 8).stroke((-7, 0), (7, 0), 6).coverage(), colour)


@lru_cache(maxsize=2)
def shield(radius: int = 7) -> Sprite:
    """Return the shield that stands for armor."""
    outline = [(0, -1), (0.8, -0.7), (0.8, 0.1), (0.5, 0.65), (0, 1), (-0.5, 0.65), (-0.8, 0.1), (-0.8, -0.7)]
    shape = Shape(2 * radius).polygon((x * radius, y * radius) for x, y in outline)
    return make_sprite(shape.coverage(), Colour.ARMOR)
