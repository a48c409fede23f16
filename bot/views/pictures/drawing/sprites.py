"""Sprites: small images that are smoothed and coloured once, so that drawing a picture is mostly pasting."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from PIL import Image

from bot.views.pictures.drawing.palette import FULL, Colour, shade

# Pictures are shown at half size, where finer steps along an edge can't be seen and only swell the file.
_EDGE_STEPS = 3
# Fainter edge pixels are left out: they would show as a dark fringe on a tinted background.
_VISIBLE = bytes(255 if round(coverage / 255 * _EDGE_STEPS) else 0 for coverage in range(256))


@dataclass(frozen=True, eq=False)  # hashed by identity, so that what is made from sprites can be cached
class Sprite:
    """A small image that is ready to paste on a canvas."""

    indexes: Image.Image  # into the palette
    mask: Image.Image | None = None  # None if it is opaque

    @cached_property
    def width(self) -> int:
        return self.indexes.width

    @cached_property
    def height(self) -> int:
        return self.indexes.height


def to_palette(coverage: bytes, size: tuple[int, int], colour: Colour, low: int, high: int) -> Image.Image:
    """Convert a grey image's bytes into shades of a colour, from level `low` for 0 to `high` for 255."""
    return Image.frombytes("L", size, coverage.translate(_ramp(colour, low, high)))


def make_sprite(
    coverage: Image.Image,
    colour: Colour,
    low: int = 0,
    high: int = FULL,
    *,
    silhouette: Image.Image | None = None,
) -> Sprite:
    """Make a coloured sprite from a greyscale mask, leaving the pixels outside the shape transparent.

    If a `silhouette` is given, its area is the opaque part instead. This gives the shape a dark rim or a dark
    centre.
    """
    pixels = coverage.tobytes()  # converted only once, as a busy bot redraws most names for each picture
    solid = (silhouette.tobytes() if silhouette else pixels).translate(_VISIBLE)
    return Sprite(
        to_palette(pixels, coverage.size, colour, low, high),
        Image.frombytes("1", coverage.size, solid, "raw", "1;8"),
    )


@lru_cache(maxsize=256)
def _ramp(colour: Colour, low: int, high: int) -> bytes:
    """Return a `bytes.translate` table from each grey value, 0 to 255, to a shade's palette index."""
    shares = (round(coverage / 255 * _EDGE_STEPS) / _EDGE_STEPS for coverage in range(256))
    return bytes(shade(colour, round(low + (high - low) * share)) for share in shares)
