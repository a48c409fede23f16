"""Drawing shapes with smooth edges.

A shape's result is its coverage: a grey image that says how much of each pixel it covers, from 0 to 255.
Smoothing means drawing large and shrinking, which is slow, so callers cache the result.
"""

import math
from collections.abc import Iterable
from typing import Self

from PIL import Image, ImageDraw

from bot.views.pictures.specs import Side

Point = tuple[float, float]

_OVERSAMPLING = 4
# Superellipses: the power gives a circle, a soft square or a diamond; the scale makes them look equally big.
_SIDE_CURVES: dict[Side, tuple[float, float]] = {
    "player": (2, 1),
    "ally": (6, 0.91),
    "enemy": (1.13, 1.17),
}


class Shape:
    """A shape being built by chained calls. Points are pixels from the centre, and `opacity=0` erases."""

    def __init__(self, width: int, height: int | None = None) -> None:
        self._image = Image.new("L", (width * _OVERSAMPLING, (height or width) * _OVERSAMPLING))
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, points: Iterable[Point], opacity: int = 255) -> Self:
        self._pen.polygon([self._to_pixel(*point) for point in points], fill=opacity)
        return self

    def disc(self, radius: float, at: Point = (0, 0), opacity: int = 255) -> Self:
        self._pen.ellipse(self._bounding_box(radius, at), fill=opacity)
        return self

    def pie(self, radius: float, share: float) -> Self:
        """Add a slice of a disc, clockwise from the top. `share` is a fraction from 0 to 1."""
        self._pen.pieslice(self._bounding_box(radius, (0, 0)), -90, 360 * share - 90, fill=255)
        return self

    def stroke(self, start: Point, end: Point, width: float, opacity: int = 255) -> Self:
        """Add a line with round ends."""
        self._pen.line([self._to_pixel(*start), self._to_pixel(*end)], opacity, round(width * _OVERSAMPLING))
        return self.disc(width / 2, start, opacity).disc(width / 2, end, opacity)

    def cross(self, reach: float, width: float, opacity: int = 255) -> Self:
        """Add an X whose ends are `reach` from the centre along each axis."""
        self.stroke((-reach, -reach), (reach, reach), width, opacity)
        return self.stroke((-reach, reach), (reach, -reach), width, opacity)

    def arrowhead(self, radius: float, degrees: float, opacity: int = 255) -> Self:
        """Add a triangle that points right at 0 degrees and down at 90."""
        corners = (math.radians(degrees + turn) for turn in (0, 128, -128))
        return self.polygon(((radius * math.cos(x), radius * math.sin(x)) for x in corners), opacity)

    def side_symbol(self, side: Side, radius: float, opacity: int = 255, stretch: float = 0) -> Self:
        """Add a side's symbol: a circle for players, a rounded square for allies, a diamond for enemies.

        `stretch` widens it by that many pixels to the left and to the right.
        """
        power, scale = _SIDE_CURVES[side]
        points = []
        for step in range(96):
            angle = math.tau * (step + 0.5) / 96
            x, y = math.cos(angle), math.sin(angle)
            distance = radius * scale / (abs(x) ** power + abs(y) ** power) ** (1 / power)
            points.append((x * distance + math.copysign(stretch, x), y * distance))
        return self.polygon(points, opacity)

    def coverage(self) -> Image.Image:
        """Return the shape at its real size, as a grey image of how much of each pixel it covers."""
        return self._image.reduce(_OVERSAMPLING)

    def _to_pixel(self, x: float, y: float) -> tuple[int, int]:
        """Convert a point measured from the centre into a pixel of the enlarged image."""
        width, height = self._image.size
        return round(x * _OVERSAMPLING + (width - 1) / 2), round(y * _OVERSAMPLING + (height - 1) / 2)

    def _bounding_box(self, radius: float, at: Point) -> list[tuple[int, int]]:
        """Return the bounding box of a circle on the enlarged image."""
        x, y = at
        return [self._to_pixel(x - radius, y - radius), self._to_pixel(x + radius, y + radius)]
