"""Choosing which part of a map to draw, and where its squares fall in the picture."""

from typing import NamedTuple

from bot.views.pictures.drawing.canvas import MARGIN, WIDTH, Box
from bot.views.pictures.specs import Cell, MapSpec, MapToken, MapView

_LEFT, _TOP = 48, 92  # room for the coordinates, and for the title or the strip
_GRID_WIDTH = WIDTH - _LEFT - MARGIN
# A live picture is low, to leave a phone's screen to the result above it and the controls below it.
_GRID_HEIGHTS: dict[MapView, int] = {"live": 368, "close": 644, "whole": _GRID_WIDTH}
_COMFORTABLE_SQUARE, _SMALLEST_SQUARE, _LARGEST_SQUARE = 46, 36, 80


class Frame(NamedTuple):
    """The columns and rows of a map that are in view, and the size that they are drawn at."""

    columns: range
    rows: range
    size: int  # of a square, in pixels

    @property
    def picture_width(self) -> int:
        return max(WIDTH, _LEFT + len(self.columns) * self.size + MARGIN)

    @property
    def box(self) -> Box:
        """Return the left, top, right and bottom of the grid, in pixels."""
        width = len(self.columns) * self.size
        left = max(_LEFT, (self.picture_width - width) // 2)
        return left, _TOP, left + width, _TOP + len(self.rows) * self.size

    def contains(self, cell: Cell) -> bool:
        return cell[0] in self.columns and cell[1] in self.rows

    def centre(self, cell: Cell) -> tuple[int, int]:
        """Return the pixel at the middle of a square. For a square out of view, it is outside the grid."""
        left, top, _, _ = self.box
        column, row = cell[0] - self.columns.start, cell[1] - self.rows.start
        return left + column * self.size + self.size // 2, top + row * self.size + self.size // 2


def choose_frame(spec: MapSpec) -> Frame:
    """Choose the area to draw: all of a small map or of a `whole` view, or else where the fighting is."""
    columns, rows = (range(spec.width), range(spec.height)) if spec.view == "whole" else _area_to_show(spec)
    size = min(_GRID_WIDTH // len(columns), _GRID_HEIGHTS[spec.view] // len(rows), _LARGEST_SQUARE)
    # An even size puts each square's centre between pixels, where the centres of its sprites are.
    return Frame(columns, rows, max(_SMALLEST_SQUARE, size // 2 * 2))


def column_name(column: int) -> str:
    """Return a column's letters as in a spreadsheet: A for 0, Z for 25 and AA for 26."""
    laps, letter = divmod(column, 26)
    prefix = column_name(laps - 1) if laps else ""
    return prefix + chr(ord("A") + letter)


def square_name(cell: Cell) -> str:
    """Return a square's name as players type it, such as `C4`."""
    return f"{column_name(cell[0])}{cell[1] + 1}"


def _area_to_show(spec: MapSpec) -> tuple[range, range]:
    """Choose the columns and rows of a large map that include as many important squares as will fit."""
    close_up, widest = (
        (_GRID_WIDTH // size, _GRID_HEIGHTS[spec.view] // size)
        for size in (_COMFORTABLE_SQUARE, _SMALLEST_SQUARE)
    )
    first, *others = _squares_by_importance(spec)
    left, top = first
    right, bottom = first
    for x, y in others:
        if max(right, x) - min(left, x) < widest[0] and max(bottom, y) - min(top, y) < widest[1]:
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    close = right - left < close_up[0] and bottom - top < close_up[1]
    width, height = close_up if close else widest
    return _centred(left, right, width, spec.width), _centred(top, bottom, height, spec.height)


def _squares_by_importance(spec: MapSpec) -> list[Cell]:
    """List the squares to keep in view: the acting token's, any area, the last move, then the others.

    The other tokens are ordered by distance from the first square, with defeated ones at the end.
    """
    up = [token for token in spec.tokens if token.up]
    cells = [token.cell for token in up] + [token.crossing[0] for token in up if token.crossing]
    cells = sorted(spec.area) + cells if spec.view == "close" else cells + sorted(spec.area)
    cells += reversed(spec.route)
    if not spec.tokens:
        return cells or [(0, 0)]
    x, y = cells[0] if cells else spec.tokens[0].cell

    def distance(token: MapToken) -> int:
        return max(abs(token.cell[0] - x), abs(token.cell[1] - y))

    nearest = sorted(spec.tokens, key=lambda token: (token.down, distance(token)))
    return cells + [token.cell for token in nearest]


def _centred(low: int, high: int, length: int, limit: int) -> range:
    """Return a range of `length` centred between `low` and `high`, shifted to stay within 0 to `limit`."""
    length = min(length, limit)
    start = max(0, min((low + high + 1 - length) // 2, limit - length))
    return range(start, start + length)
