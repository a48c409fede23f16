"""The fixed palette: each colour has a ramp of shades, from the dark background up to its full strength.

Drawing in palette indexes makes the PNG several times quicker to encode than RGB. The ramps still give
smooth edges, because everything is drawn on, or nearly on, the background colour.
"""

from enum import Enum

from bot.views.pictures.specs import Side

SHADES = 14  # of each colour
FULL = SHADES - 1
BACKGROUND = 0  # the index of the first ramp's darkest shade
_BACKGROUND_RGB = (0x19, 0x1B, 0x22)


class Colour(Enum):
    """The RGB colours that pictures use, each named after what it shows."""

    TEXT = (0xF4, 0xF5, 0xF8)
    MUTED = (0xA9, 0xB0, 0xC2)
    FAINT = (0x74, 0x7C, 0x92)
    UP = (0xFF, 0xD1, 0x4D)  # whose turn it is
    ASKED = (0xDD, 0xB0, 0xFF)  # who must react
    PLAYER = (0x5C, 0xB8, 0xFF)
    ALLY = (0x4C, 0xDB, 0xA4)
    ENEMY = (0xFF, 0x8A, 0x4C)
    BODY = (0xFF, 0x66, 0x78)
    ARMOR = (0xC6, 0xD3, 0xEE)
    MINOR = (0x93, 0xC0, 0x66)  # this and the next three are grades of terrain
    MODEST = (0xD0, 0xAC, 0x6A)
    SEVERE = (0xF5, 0x87, 0x82)
    EXTREME = (0xA8, 0x8C, 0xF5)
    REACH = (0x62, 0xD2, 0xE6)  # squares that can be moved to
    LABEL = (0xFF, 0xE9, 0xB8)  # the labels under a row: holding, wind-ups and effects

    __hash__ = object.__hash__  # every sprite cache is keyed by colour, and Enum's own hash is slow


SIDE_COLOURS: dict[Side, Colour] = {"player": Colour.PLAYER, "ally": Colour.ALLY, "enemy": Colour.ENEMY}
_RAMP_STARTS = {colour: position * SHADES for position, colour in enumerate(Colour)}

PALETTE = bytes(
    round(background + (full - background) * level / FULL)
    for colour in Colour
    for level in range(SHADES)
    for background, full in zip(_BACKGROUND_RGB, colour.value, strict=True)
)


def shade(colour: Colour, level: int = FULL) -> int:
    """Return the palette index of a colour at a level from 0 (the background) to FULL."""
    return _RAMP_STARTS[colour] + level
