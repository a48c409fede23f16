"""Drawing the squares of a map, with their terrain and the actions needed to reach them."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image

from bot.views.pictures.drawing.canvas import CLEAR, Canvas
from bot.views.pictures.drawing.legend import LegendEntry
from bot.views.pictures.drawing.palette import FULL, Colour, shade
from bot.views.pictures.drawing.shapes import Shape
from bot.views.pictures.drawing.sprites import Sprite, make_sprite, to_palette
from bot.views.pictures.drawing.text import Style, text_sprite
from bot.views.pictures.map.framing import Frame
from bot.views.pictures.specs import Ground, MapSpec


class _TerrainStyle(NamedTuple):
    colour: Colour
    background_shade: int
    pattern_shade: int
    legend: str


_TERRAIN_STYLES: dict[Ground, _TerrainStyle] = {
    "minor": _TerrainStyle(Colour.MINOR, 2, 8, "costs ×2"),
    "modest": _TerrainStyle(Colour.MODEST, 2, 7, "costs ×3"),
    "severe": _TerrainStyle(Colour.SEVERE, 2, 7, "costs ×4"),
    "extreme": _TerrainStyle(Colour.EXTREME, 3, 9, "very slow"),
    "blocked": _TerrainStyle(Colour.MUTED, 7, 3, "wall"),
}
# The shades of a square and of the number on it, for a move that is free or takes 1, 2 or more actions.
_REACH_SHADES = ((10, 0), (5, FULL), (3, FULL), (1, 11))
_SWATCH = 34  # the size of a sample square in the legend


def draw_squares(canvas: Canvas, spec: MapSpec, frame: Frame) -> None:
    """Draw the grid, with each square's terrain and the actions needed to reach it."""
    left, top, right, bottom = frame.box
    canvas.fill(frame.box, Colour.MUTED, 1)
    grounds, reach = dict(spec.ground), dict(spec.reach)
    half = frame.size // 2
    for y, row in zip(range(top + half, bottom, frame.size), frame.rows, strict=True):
        for x, column in zip(range(left + half, right, frame.size), frame.columns, strict=True):
            ground, actions = grounds.get((column, row)), reach.get((column, row))
            if ground or actions is not None:
                canvas.paste_centred(_tile(ground, actions, frame.size), x, y)
    for x in range(left, right + 1, frame.size):
        canvas.fill((x - 1, top, x + 1, bottom), Colour.MUTED, 3)
    for y in range(top, bottom + 1, frame.size):
        canvas.fill((left, y - 1, right, y + 1), Colour.MUTED, 3)
    for cells, mark in ((spec.cover, _cover_mark), (spec.area, _area_mark)):
        for cell in filter(frame.contains, cells):
            canvas.paste_centred(mark(frame.size), *frame.centre(cell))


def terrain_entries(spec: MapSpec, frame: Frame) -> list[LegendEntry]:
    """Return the legend's entries for the kinds of terrain and the movement costs that are in view."""
    grounds = {ground for cell, ground in spec.ground if frame.contains(cell)}
    terrain = [
        LegendEntry(_tile(ground, None, _SWATCH), style.legend)
        for ground, style in _TERRAIN_STYLES.items()
        if ground in grounds
    ]
    marks = {
        "cover": (spec.cover, _cover_mark(_SWATCH)),
        "area": (spec.area, _area_mark(_SWATCH)),
        "actions to get there": (spec.reach, _tile(None, 1, _SWATCH)),
    }
    return [LegendEntry(icon, words) for words, (cells, icon) in marks.items() if cells] + terrain


@lru_cache(maxsize=16)
def _cover_mark(size: int) -> Sprite:
    """Return a low wall with battlements, which leaves a square's terrain and its cost in view."""
    half, shape = size / 2 - 2, Shape(size)
    shape.polygon([(-half, size * 0.35), (half, size * 0.35), (half, half), (-half, half)])
    for left in (-half, -half / 5, half * 3 / 5):
        right = left + half * 2 / 5
        shape.polygon([(left, size / 4), (right, size / 4), (right, half), (left, half)])
    return make_sprite(shape.coverage(), Colour.ALLY, silhouette=shape.coverage())


@lru_cache(maxsize=16)
def _area_mark(size: int) -> Sprite:
    """Return the frame that marks a square inside a power's area."""
    mark = Canvas(size, size, CLEAR)
    for box in ((0, 0, size, 4), (0, size - 4, size, size), (0, 0, 4, size), (size - 4, 0, size, size)):
        mark.fill(box, Colour.ASKED)
    return mark.sprite()


@lru_cache(maxsize=128)
def _tile(ground: Ground | None, actions: int | None, size: int) -> Sprite:
    """Return the sprite for one square, showing its terrain, the actions needed to reach it, or both."""
    if ground:
        colour, background, pattern, _ = _TERRAIN_STYLES[ground]
        tile = to_palette(_pattern(ground, size).tobytes(), (size, size), colour, background, pattern)
    else:
        tile = Image.new("L", (size, size))
    if actions is not None:
        # On terrain the shading shrinks to a corner, so that the pattern still shows.
        shades = _REACH_SHADES[min(actions, len(_REACH_SHADES) - 1)]
        shaded = size * 3 // 4 if ground else size
        tile.paste(shade(Colour.REACH, shades[0]), (0, 0, shaded, shaded))
        style = Style(size * 3 // 5, 700, 85 if actions < 10 else 63)
        text = text_sprite(str(actions), style, Colour.REACH, shades).sprite.indexes
        tile.paste(text, ((shaded - text.width) // 2, (shaded - text.height) // 2))
    return Sprite(tile)


def _pattern(ground: Ground, size: int) -> Image.Image:
    """Draw a terrain's texture, which is denser for harder terrain and joins up from square to square."""
    shape = Shape(size)
    half, third, line = size / 2, size / 3, max(2, size / 20)
    match ground:
        case "minor":
            for x, y in product((-size / 4, size / 4), repeat=2):
                shape.disc(line * 1.1, (x, y))
        case "modest" | "severe":
            for x in (step * third for step in range(-3, 4)):
                shape.stroke((x - size, size), (x + size, -size), line)
                if ground == "severe":
                    shape.stroke((x - size, -size), (x + size, size), line)
        case "extreme":
            for y in (-third, 0, third):
                for step in range(4):
                    x, rise = step * size / 4 - half, size / 14 * (-1) ** step
                    shape.stroke((x, y + rise), (x + size / 4, y - rise), line * 1.2)
        case "blocked":
            shape.stroke((-half, 0), (half, 0), line).stroke((0, -half), (0, 0), line)
            for x in (-size / 4, size / 4):
                shape.stroke((x, 0), (x, half), line)
    return shape.coverage()
