"""Drawing the combatants on a map, and the key that explains their labels."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from PIL import Image, ImageChops

from bot.views.pictures.drawing import icons, legend
from bot.views.pictures.drawing.canvas import Canvas
from bot.views.pictures.drawing.legend import LegendEntry
from bot.views.pictures.drawing.names import legible, short_labels
from bot.views.pictures.drawing.palette import SIDE_COLOURS, Colour
from bot.views.pictures.drawing.shapes import Shape
from bot.views.pictures.drawing.sprites import Sprite, make_sprite
from bot.views.pictures.drawing.text import Style, can_draw, fit, render_line
from bot.views.pictures.map.framing import Frame, square_name
from bot.views.pictures.specs import Cell, MapSpec, MapToken, Side


class LabelledToken(NamedTuple):
    """A token with its name as the font can show it, and the short label that is written on it."""

    token: MapToken
    name: str
    label: str


def tokens_by_square(spec: MapSpec) -> dict[Cell, list[LabelledToken]]:
    """Group the tokens by square, with the one whose turn it is first and defeated ones last."""
    names = [legible(token.name, token.side, place, can_draw) for place, token in enumerate(spec.tokens, 1)]
    everyone = map(LabelledToken, spec.tokens, names, short_labels(names))
    squares: dict[Cell, list[LabelledToken]] = {}
    for labelled in sorted(everyone, key=lambda each: (not each.token.up, each.token.down)):
        squares.setdefault(labelled.token.cell, []).append(labelled)
    return squares


def draw_tokens(canvas: Canvas, squares: dict[Cell, list[LabelledToken]], frame: Frame) -> None:
    """Draw the tokens that are in view, and an arrow at the edge for each occupied square that isn't."""
    for cell in filterfalse(frame.contains, reversed(squares)):
        _draw_pointer(canvas, squares[cell][0].token, frame)
    for cell in filter(frame.contains, reversed(squares)):  # whoever is up goes on top
        occupants = squares[cell]
        x, y = frame.centre(cell)
        if len(occupants) == 1:
            _draw_token(canvas, occupants[0], x, y, frame.size * 4 // 9, 0)
            continue
        # A shared square holds two flat tokens. In a crowd the second says "+N", and the key names them.
        radius = max(frame.size // 4, 11)
        stretch = frame.size // 2 - radius - 1
        if len(occupants) == 2:
            _draw_token(canvas, occupants[1], x, y + radius, radius, stretch)
        else:
            canvas.paste_centred(
                _token_sprite(f"+{len(occupants) - 1}", None, False, radius, stretch), x, y + radius
            )
        _draw_token(canvas, occupants[0], x, y - radius, radius, stretch)


def key_lines(
    squares: dict[Cell, list[LabelledToken]], frame: Frame, max_width: int, most_lines: int
) -> list[list[LegendEntry]]:
    """Lay out the legend that gives each token's full name, and its square if the token isn't drawn.

    The most important tokens come first, and any that don't fit are counted as "+N more".
    """
    ranked = []
    for cell, occupants in squares.items():
        for place, labelled in enumerate(occupants):
            outside = not frame.contains(cell)
            in_crowd = place > 0 and len(occupants) > 2  # drawn only as part of a count
            numbered = labelled.label[-1].isdigit()  # "G3" is easy to guess from "G1", so it can go last
            rank = (not labelled.token.up, labelled.token.down, outside, not in_crowd, numbered)
            ranked.append((rank, labelled, outside or in_crowd))
    ranked.sort(key=lambda each: each[0])
    lines = legend.wrap(
        (_key_entry(labelled, unseen) for _, labelled, unseen in ranked), max_width, most_lines
    )
    if missing := len(ranked) - sum(map(len, lines)):
        while sum(entry.width for entry in lines[-1]) > max_width - 130:  # make room for "+N more"
            lines[-1].pop()
            missing += 1
        lines[-1].append(LegendEntry(None, f"+{missing} more", style=legend.LARGE))
    return lines


def token_entries(spec: MapSpec, frame: Frame) -> list[LegendEntry]:
    """Return the legend's entries for tokens that are defeated or out of view, if there are any."""
    entries = []
    if any(token.down and frame.contains(token.cell) for token in spec.tokens):
        entries.append(LegendEntry(_token_sprite("", "player", True, 9, 0), "down"))
    if not all(frame.contains(token.cell) for token in spec.tokens):
        entries.append(LegendEntry(icons.arrow(icons.RIGHT, 9, Colour.MUTED), "out of view"))
    return entries


def _key_entry(labelled: LabelledToken, unseen: bool) -> LegendEntry:
    """Return one token's entry in the legend. If the token is `unseen`, the entry also gives its square."""
    token = labelled.token
    words, _ = fit(labelled.name, legend.LARGE, 220, narrow=False)
    if token.down:
        words += " (down)"
    elif token.up:
        words += " (up)"
    if unseen:
        words += f" at {square_name(token.cell)}"
    if token.crossing:
        goal, spent, needed = token.crossing
        words += f", {spent}/{needed} to {square_name(goal)}"
    colour = Colour.UP if token.up else Colour.MUTED if token.down else Colour.TEXT
    return LegendEntry(_small_token(labelled), words, colour, legend.LARGE)


def strip_entries(spec: MapSpec, squares: dict[Cell, list[LabelledToken]]) -> Iterator[LegendEntry]:
    """Yield the strip above a live map: the round, then each turn's token and name, in order of play."""
    by_name = {each.token.name: each for occupants in squares.values() for each in occupants}
    if spec.title:
        yield LegendEntry(None, spec.title, Colour.MUTED, legend.LARGE)
    for place, entry in enumerate(spec.strip, 1):
        if spec.title and place == 2:
            yield LegendEntry(None, "then", Colour.MUTED, legend.LARGE)
        words, style = fit(legible(entry.words, "fighter", place, can_draw), legend.LARGE, 170)
        icon = _small_token(by_name[entry.name]) if entry.name in by_name else None
        yield LegendEntry(icon, words, Colour.UP if entry.up else Colour.TEXT, style)


def _small_token(labelled: LabelledToken) -> Sprite:
    return _token_sprite(labelled.label, labelled.token.side, labelled.token.down, 15, 8)


def _draw_token(canvas: Canvas, labelled: LabelledToken, x: int, y: int, radius: int, stretch: int) -> None:
    token = labelled.token
    if token.up:
        canvas.paste_centred(icons.halo(token.side, radius, stretch), x, y)
    canvas.paste_centred(_token_sprite(labelled.label, token.side, token.down, radius, stretch), x, y)


def _draw_pointer(canvas: Canvas, token: MapToken, frame: Frame) -> None:
    """Draw an arrowhead at the frame's edge, pointing towards a token that is out of view."""
    left, top, right, bottom = frame.box
    x, y = frame.centre(token.cell)
    across = _direction(x, left, right)
    down = _direction(y, top, bottom)
    at = min(max(x, left + 2), right - 2), min(max(y, top + 2), bottom - 2)
    heading = round(math.degrees(math.atan2(down, across)))
    canvas.paste_centred(
        icons.arrow(heading, 11, Colour.FAINT if token.down else SIDE_COLOURS[token.side]), *at
    )


def _direction(position: int, low: int, high: int) -> int:
    """Return -1 if the position is below `low`, 1 if it is above `high`, and otherwise 0."""
    if position < low:
        return -1
    return 1 if position > high else 0


@lru_cache(maxsize=256)
def _token_sprite(label: str, side: Side | None, down: bool, radius: int, stretch: int) -> Sprite:
    """Draw a labelled token, hollow if defeated. `side` is None for a crowded square's count, like +3."""
    body, silhouette = _token_shape(side or "player", down, radius, stretch)
    short = len(label) < 3
    scale = 1.2 if short else 1.05
    size = round(radius * (1.6 if stretch else scale))
    line, middle = render_line(label, Style(size, 700, 85 if short else 63))
    letters = Image.new("L", body.size)
    letters.paste(line, ((body.width - line.width) // 2, body.height // 2 - middle))
    if down:
        return make_sprite(ImageChops.lighter(body, letters), Colour.MUTED, silhouette=silhouette)
    colour = SIDE_COLOURS[side] if side else Colour.TEXT
    return make_sprite(ImageChops.subtract(body, letters), colour, silhouette=silhouette)


@lru_cache(maxsize=48)
def _token_shape(side: Side, down: bool, radius: int, stretch: int) -> tuple[Image.Image, Image.Image]:
    """Return a token's shape, and a slightly larger silhouette that gives it a dark rim against terrain."""
    height = 2 * round(radius * 1.2) + 4
    width = height + 2 * stretch
    shape = Shape(width, height).side_symbol(side, radius, 150 if down else 255, stretch)
    if down:
        shape.side_symbol(side, radius - 2.5, 0, stretch)
    return shape.coverage(), Shape(width, height).side_symbol(side, radius + 1.5, stretch=stretch).coverage()
