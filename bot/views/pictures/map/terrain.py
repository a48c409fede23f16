"""Drawing the squares of a map, with their terrain and the actions needed to reach them."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image

from bot.views.pictures.drawing.canvas import Canvas
from bot.views.pictures.drawing.legend import LegendEntry
from bot.views.pictures.drawing.palette import FULL, Colour, shade
from bot.views.pictures.drawing.shapes import Shape
from bot.views.pictures.drawing.sprites import Sprite, to_palette
from bot.views.pictures.drawing.text import Style, text_sprite
from bot.views.pictures.map.framing import Frame
from bot.views.pictures.specs import Ground, MapSpec


class _TerrainStyle(NamedTuple):
    colour: Colour
    background_shade: int
    pattern_shade: int
    legend: str


class _ReachStyle(NamedTuple):
    shades: tuple[int, int]  # of the square, and of the number written on it
    number: str
    legend: str


_TERRAIN_STYLES: dict[Ground, _TerrainStyle] = {
    "minor": _TerrainStyle(Colour.MINOR, 2, 8, "minor ×2"),
    "modest": _TerrainStyle(Colour.MODEST, 2, 7, "modest ×3"),
    "severe": _TerrainStyle(Colour.SEVERE, 2, 7, "severe ×4"),
    "extreme": _TerrainStyle(Colour.EXTREME, 3, 9, "extreme: whole actions"),
    "blocked": _TerrainStyle(Colour.MUTED, 7, 3, "blocked"),
}
# Indexed by the actions needed to reach a square.
_REACH_STYLES = (
    _ReachStyle((10, 0), "0", "free move"),
    _ReachStyle((6, FULL), "1", "1 action"),
    _ReachStyle((4, 11), "2", "2 actions"),
    _ReachStyle((2, 8), "3+", "3 or more"),
)
_SWATCH = 26  # the size of a sample square in the legend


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
                level = None if actions is None else _reach_level(actions)
                canvas.paste_centred(_tile(ground, level, frame.size), x, y)
    for x in range(left, right + 1, frame.size):
        canvas.fill((x - 1, top, x + 1, bottom), Colour.MUTED, 3)
    for y in range(top, bottom + 1, frame.size):
        canvas.fill((left, y - 1, right, y + 1), Colour.MUTED, 3)


def terrain_entries(spec: MapSpec, frame: Frame) -> list[LegendEntry]:
    """Return the legend's entries for the kinds of terrain and the movement costs that are in view."""
    grounds = {ground for cell, ground in spec.ground if frame.contains(cell)}
    levels = {_reach_level(actions) for cell, actions in spec.reach if frame.contains(cell)}
    terrain = [
        LegendEntry(_tile(ground, None, _SWATCH), style.legend)
        for ground, style in _TERRAIN_STYLES.items()
        if ground in grounds
    ]
    reach = [LegendEntry(_tile(None, each, _SWATCH), _REACH_STYLES[each].legend) for each in sorted(levels)]
    return terrain + reach


def _reach_level(actions: int) -> int:
    """Return the index in `_REACH_STYLES` for a number of actions. Large numbers share the last style."""
    return min(actions, len(_REACH_STYLES) - 1)


@lru_cache(maxsize=128)
def _tile(ground: Ground | None, level: int | None, size: int) -> Sprite:
    """Return the sprite for one square, showing its terrain, the actions needed to reach it, or both."""
    if ground:
        colour, background, pattern, _ = _TERRAIN_STYLES[ground]
        tile = to_palette(_pattern(ground, size).tobytes(), (size, size), colour, background, pattern)
    else:
        tile = Image.new("L", (size, size))
    if level is not None:
        # On terrain the shading shrinks to a corner, so that the pattern still shows.
        shades, number, _ = _REACH_STYLES[level]
        shaded = size * 3 // 5 if ground else size
        tile.paste(shade(Colour.REACH, shades[0]), (0, 0, shaded, shaded))
        text = text_sprite(number, Style(max(18, size // 3), 600, 85), Colour.REACH, shades).sprite.indexes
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
