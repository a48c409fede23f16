"""The surface that pictures are drawn on."""

from functools import lru_cache
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw

from bot.views.pictures.drawing.palette import BACKGROUND, FULL, PALETTE, Colour, shade
from bot.views.pictures.drawing.shapes import Shape
from bot.views.pictures.drawing.sprites import Sprite, make_sprite
from bot.views.pictures.drawing.text import Style, text_sprite

Box = tuple[int, int, int, int]  # left, top, right, bottom
Align = Literal["left", "centre", "right"]

WIDTH = 800  # twice what Discord shows, for sharp screens
MARGIN = 16
CLEAR = 255  # a palette index that no colour uses; pixels that have it are transparent in a sprite

_OPAQUE_UNLESS_CLEAR = bytes(255 * (index != CLEAR) for index in range(256))


class Canvas:
    """A picture being drawn. Its pixels are palette indexes, and a `level` picks a shade of a colour."""

    def __init__(self, width: int, height: int, background: int = BACKGROUND) -> None:
        self._image = Image.new("L", (width, height), background)
        self._pen = ImageDraw.Draw(self._image)

    def fill(self, box: Box, colour: Colour, level: int = FULL) -> None:
        left, top, right, bottom = box
        if left < right and top < bottom:
            self._pen.rectangle((left, top, right - 1, bottom - 1), shade(colour, level))

    def fill_rounded(self, box: Box, radius: int, colour: Colour, level: int = FULL) -> None:
        """Fill a box with round corners."""
        left, top, right, bottom = box
        self.fill((left + radius, top, right - radius, bottom), colour, level)
        self._paste_ends(box, _rounded_ends(bottom - top, radius, radius, colour, level))

    def outline(self, box: Box, radius: int, colour: Colour, level: int = FULL, thickness: int = 2) -> None:
        """Draw the border of a box with round corners."""
        left, top, right, bottom = box
        for y in (top, bottom - thickness):
            self.fill((left + radius, y, right - radius, y + thickness), colour, level)
        self._paste_ends(box, _rounded_ends(bottom - top, radius, thickness, colour, level))

    def paste_centred(self, sprite: Sprite, x: int, y: int) -> None:
        """Paste a sprite with its centre at x, y."""
        self.paste(sprite, x - sprite.width // 2, y - sprite.height // 2)

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        self._image.paste(sprite.indexes, (left, top), sprite.mask)

    def write(
        self,
        words: str,
        x: int,
        y: int,
        style: Style,
        colour: Colour,
        align: Align = "left",
        inverted: bool = False,
    ) -> int:
        """Write a line of text with its capitals centred on y, and return its width.

        `inverted` writes dark letters, for a place that is already filled with the colour.
        """
        sprite, middle = text_sprite(words, style, colour, (FULL, 0) if inverted else (0, FULL))
        shift = {"left": 1, "centre": sprite.width // 2, "right": sprite.width - 1}[align]
        self.paste(sprite, x - shift, y - middle)
        return sprite.width

    def sprite(self) -> Sprite:
        """Return the drawing as a sprite. One large paste is quicker than repeating many small ones."""
        drawn_on = self._image.tobytes().translate(_OPAQUE_UNLESS_CLEAR)
        mask = Image.frombytes("1", self._image.size, drawn_on, "raw", "1;8") if 0 in drawn_on else None
        return Sprite(self._image, mask)

    def png(self) -> bytes:
        """Encode the picture as a PNG."""
        self._image.putpalette(PALETTE)
        encoded = BytesIO()
        # Level 3 is about as quick as level 1 and gives a file a quarter smaller. Level 4 is slower.
        self._image.save(encoded, "PNG", compress_level=3)
        return encoded.getvalue()

    def _paste_ends(self, box: Box, ends: tuple[Sprite, Sprite]) -> None:
        left, top, right, _ = box
        self.paste(ends[0], left, top)
        self.paste(ends[1], right - ends[1].width, top)


@lru_cache(maxsize=128)
def _rounded_ends(
    height: int, radius: int, thickness: int, colour: Colour, level: int
) -> tuple[Sprite, Sprite]:
    """Return sprites for the left and right ends of a rounded box."""
    shape = Shape(2 * radius).disc(radius)
    if thickness < radius:
        shape.disc(radius - thickness, opacity=0)
    ring = shape.coverage()
    end = Image.new("L", (radius, height))
    end.paste(255, (0, 0, thickness, height))
    end.paste(ring.crop((0, 0, radius, radius)), (0, 0))
    end.paste(ring.crop((0, radius, radius, 2 * radius)), (0, height - radius))
    mirrored = end.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return make_sprite(end, colour, high=level), make_sprite(mirrored, colour, high=level)
