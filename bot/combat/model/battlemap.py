"""The map: squares, terrain and scales."""

import re
from typing import Literal

from bot.combat import limits
from bot.combat.model.combatant import Square
from bot.combat.model.profiles.profile import Scale
from bot.combat.record import Record, replace
from bot.combat.refusal import Refusal, quote
from bot.combat.rulebook import Game

Terrain = Literal["open", "minor", "modest", "severe", "extreme", "blocked"]
METRES: dict[Scale, float] = {"tiny": 0.2, "human": 2, "car": 20, "jet": 200, "space": 2_000, "ultra": 20_000}

# A cell is one byte: what it costs to enter, BLOCKED, or EXTREME plus the whole actions it takes.
BLOCKED = 0
OPEN = 1
EXTREME = 100
_CELLS: dict[Terrain, int] = {"blocked": BLOCKED, "open": OPEN, "minor": 2, "modest": 3, "severe": 4}
_TERRAIN = {cell: terrain for terrain, cell in _CELLS.items()}
_EXTREME_ACTIONS = 2
_SQUARE = re.compile(r"([A-Z]{1,2})\s?([0-9]{1,3})")


class BattleMap(Record, frozen=True):
    """A grid of squares with their terrain. Combatants hold their own positions."""

    width: int
    height: int
    scale: Scale
    cells: bytes  # row by row
    mover: int | None = None
    route: tuple[Square, ...] = ()  # the squares of the last move that the players saw
    cover: bytes = b""  # row by row, 1 for a square that gives cover; empty if none does
    area: tuple[Square, ...] = ()  # the squares of a power that was cast since that move

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def index(self, square: Square) -> int:
        """Return a square's position in `cells` and `cover`."""
        return square[1] * self.width + square[0]

    def is_cover(self, square: Square) -> bool:
        return bool(self.cover and self.cover[self.index(square)])

    def cell(self, square: Square) -> int:
        """Return the byte that encodes the square's terrain."""
        return self.cells[square[1] * self.width + square[0]]

    def terrain(self, square: Square) -> Terrain:
        return _TERRAIN.get(self.cell(square), "extreme")

    @property
    def squares(self) -> list[Square]:
        return [(column, row) for row in range(self.height) for column in range(self.width)]

    def read_square(self, text: str) -> Square:
        """Return the square that text like `C4` names. Refuse a square that isn't on the map."""
        if match := _SQUARE.fullmatch(text.strip().upper()):
            column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(match[1])))
            if column <= self.width and 1 <= int(match[2]) <= self.height:
                return column - 1, int(match[2]) - 1
        last = square_name((self.width - 1, self.height - 1))
        raise Refusal(f"{quote(text)} is not a square of this map, which runs from A1 to {last}.")

    def read_area(self, text: str) -> tuple[Square, Square]:
        """Return the top left and bottom right corners of an area written like `C4` or `C4:F6`."""
        first, colon, last = text.partition(":")
        columns, rows = zip(self.read_square(first), self.read_square(last if colon else first), strict=True)
        return (min(columns), min(rows)), (max(columns), max(rows))

    def painted(self, corner: Square, opposite: Square, terrain: Terrain, actions: int | None) -> "BattleMap":
        """Return a copy of the map with this terrain on the rectangle between two corners."""
        if actions is not None and terrain != "extreme":
            raise Refusal("Only extreme terrain takes a set number of actions.")
        limits.within("actions", actions, 1, limits.ACTIONS)
        cell = _CELLS.get(terrain, EXTREME + (actions or _EXTREME_ACTIONS))
        return replace(self, cells=self._filled(self.cells, corner, opposite, cell))

    def with_cover(self, corner: Square, opposite: Square, cover: bool) -> "BattleMap":
        """Return a copy of the map with or without cover on the rectangle between two corners."""
        filled = self._filled(self.cover or bytes(len(self.cells)), corner, opposite, cover)
        return replace(self, cover=filled if 1 in filled else b"")

    def _filled(self, layer: bytes, corner: Square, opposite: Square, value: int) -> bytes:
        filled = bytearray(layer)
        for row in range(corner[1], opposite[1] + 1):
            for column in range(corner[0], opposite[0] + 1):
                filled[row * self.width + column] = value
        return bytes(filled)


class Distance(Record, frozen=True):
    """A distance in map squares, with the scale that says how large a square is."""

    squares: int
    scale: Scale


def blank_map(width: int, height: int, scale: Scale) -> BattleMap:
    """Return a new map of open ground."""
    limits.within("A map's width", width, 1, limits.MAP_SIDE)
    limits.within("A map's height", height, 1, limits.MAP_SIDE)
    return BattleMap(width, height, scale, bytes([OPEN]) * (width * height))


def square_metres(game: Game, scale: Scale) -> float:
    """Return the length of a square's side."""
    return game.human_square if scale == "human" else METRES[scale]


def looks_like_square(text: str) -> bool:
    return _SQUARE.fullmatch(text.strip().upper()) is not None


def square_name(square: Square) -> str:
    """Return the name that players use for a square, like `C4`."""
    high, low = divmod(square[0], 26)
    return f"{chr(64 + high) if high else ''}{chr(65 + low)}{square[1] + 1}"


def squares_between(one: Square, other: Square) -> int:
    """Return the distance in squares. A diagonal step counts as one."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def distance(grid: BattleMap | None, one: Square | None, other: Square | None) -> Distance | None:
    """Return the distance between two squares, or None if the map or either square is missing."""
    return Distance(squares_between(one, other), grid.scale) if grid and one and other else None
