"""The legend under a picture: lines of symbols with their meanings."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.views.pictures.drawing.canvas import Canvas
from bot.views.pictures.drawing.palette import Colour
from bot.views.pictures.drawing.sprites import Sprite
from bot.views.pictures.drawing.text import Style, measure

STYLE = Style(20, 500)
LARGE = Style(28, 500)  # for a map, which has room for lettering that a phone can read
LINE_HEIGHT = 32
_AFTER_ICON = 5
_BETWEEN = 16


class LegendEntry(NamedTuple):
    """One symbol and the words that explain it."""

    icon: Sprite | None
    words: str
    colour: Colour = Colour.MUTED
    style: Style = STYLE

    @property
    def indent(self) -> int:
        """Return the distance in pixels from the entry's left edge to its words."""
        return self.icon.width + _AFTER_ICON if self.icon else 0

    @property
    def width(self) -> int:
        """Return the entry's width in pixels, including the gap before the next entry."""
        return self.indent + measure(self.words, self.style) + _BETWEEN


def wrap(entries: Iterable[LegendEntry], max_width: int, most_lines: int) -> list[list[LegendEntry]]:
    """Arrange entries in lines. Entries that don't fit are dropped, so pass the most important first."""
    lines: list[list[LegendEntry]] = []
    spare = 0
    for entry in entries:
        width = entry.width
        if not lines or width > spare:
            if len(lines) == most_lines:
                break
            lines.append([])
            spare = max_width + _BETWEEN
        lines[-1].append(entry)
        spare -= width
    return lines


def draw_legend(
    canvas: Canvas, lines: list[list[LegendEntry]], left: int, top: int, height: int = LINE_HEIGHT
) -> None:
    for number, line in enumerate(lines):
        x, y = left, top + number * height + height // 2
        for entry in line:
            if entry.icon:
                canvas.paste_centred(entry.icon, x + entry.icon.width // 2, y)
            canvas.write(entry.words, x + entry.indent, y, entry.style, entry.colour)
            x += entry.width
