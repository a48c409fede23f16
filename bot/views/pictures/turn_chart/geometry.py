"""The positions and sizes of the turn chart's rows."""

from itertools import accumulate
from typing import NamedTuple

from bot.views.pictures.drawing.canvas import WIDTH, Box
from bot.views.pictures.drawing.text import Style
from bot.views.pictures.specs import ChartSpec

HEADER = 56  # the height above the first row
HEADING_Y = 32
NAME_LEFT = 44
LABEL_LINE = 28  # added under a row that has labels, since the names' column is too narrow for them

_EDGE = 6  # between a row's background and the picture's edge
_ROOM = 340  # for all the rows, if the picture is to share a phone's screen with a prompt and its buttons


class RowSize(NamedTuple):
    """A chart row's height without status labels, and the font and y offset of its name and small print."""

    height: int
    name: Style
    name_y: int
    small_print: Style
    small_print_y: int


_LARGEST_FIRST = (
    RowSize(64, Style(28), -13, Style(21, 500), 17),
    RowSize(56, Style(26), -12, Style(20, 500), 14),
    RowSize(48, Style(23), -11, Style(18, 500), 12),
)


class RowGeometry:
    """The positions of the rows in the picture. Rows get shorter when there is more to show."""

    def __init__(self, spec: ChartSpec) -> None:
        extras = [LABEL_LINE if row.labels else 0 for row in spec.rows] or [0]
        fitting = (size for size in _LARGEST_FIRST if size.height * len(extras) + sum(extras) <= _ROOM)
        self.size = next(fitting, _LARGEST_FIRST[-1])
        self.height = self.size.height
        self._tops = list(accumulate((self.height + extra for extra in extras), initial=HEADER))
        self.bottom = self._tops[-1]

    def middle(self, position: int) -> int:
        """Return the y on which a row's action symbols are centred."""
        return self._tops[position] + self.height // 2

    def labels_middle(self, position: int) -> int:
        return self._tops[position] + self.height + LABEL_LINE // 2 - 2

    def box(self, position: int) -> Box:
        return _EDGE, self._tops[position] + 1, WIDTH - _EDGE, self._tops[position + 1] - 1
