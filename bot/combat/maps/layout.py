"""Reading and writing a map as rows of characters, and choosing where the two sides start."""

import re
import unicodedata
from collections.abc import Iterator

from bot.combat.checkpoints import checkpoint
from bot.combat.maps import movement
from bot.combat.model.battlemap import BLOCKED, EXTREME, BattleMap, Terrain, blank_map
from bot.combat.model.combatant import Square
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.profile import Scale
from bot.combat.refusal import Problems, Refusal, plural, quote

# A map's characters, each with its terrain and whether it is cover.
CHARACTERS: dict[str, tuple[Terrain, bool]] = {
    ".": ("open", False), "#": ("blocked", False), "+": ("open", True),
    "2": ("minor", False), "3": ("modest", False), "4": ("severe", False), "!": ("extreme", False),
}  # fmt: skip
KEY = ". open, # wall, + cover to stand behind, 2 3 4 rough ground, ! extreme"
_SIZE = re.compile(r"([0-9]{1,4}) ?(?:x|×|by|\*|,| ) ?([0-9]{1,4})(?: squares)?")
_HALF_THE_GAP = 4  # squares between each side's starting place and the middle of the map


def read_size(text: str) -> tuple[int, int]:
    if found := _SIZE.fullmatch(" ".join(text.lower().split())):
        return int(found[1]), int(found[2])
    raise Refusal(f"I can't read the size {quote(text)}. Write the width and the height, like 12 x 8.")


def read_rows(text: str, scale: Scale, old: BattleMap | None) -> BattleMap:
    """Read a map from rows of characters. If it has the old map's size, unchanged squares stay as they are.

    That keeps what the characters can't say, such as cover on rough ground.
    """
    # A phone turns three full stops into an ellipsis, and a map copied from a message has a code fence.
    plain = unicodedata.normalize("NFKC", text).replace("`", "")
    rows = [row for line in plain.splitlines() if (row := "".join(line.split()))]
    problems = Problems()
    for number, row in enumerate(rows, 1):
        if unknown := next((x for x in row if x not in CHARACTERS), None):
            problems.add(f"I don't know the character {quote(unknown)}. Use: {KEY}.")
        if len(row) != len(rows[0]):
            problems.add(f"Row {number} has {plural(len(row), 'square')}, but row 1 has {len(rows[0])}.")
    problems.refuse()
    grid = blank_map(len(rows[0]) if rows else 0, len(rows), scale)
    if old and (old.width, old.height) == (grid.width, grid.height):
        grid = BattleMap(old.width, old.height, scale, old.cells, cover=old.cover)
    for square in grid.squares:
        if (character := rows[square[1]][square[0]]) != _character(grid, square):
            terrain, cover = CHARACTERS[character]
            grid = grid.painted(square, square, terrain, None).with_cover(square, square, cover)
    return grid


def write_rows(grid: BattleMap) -> str:
    rows = ("".join(_character(grid, (x, y)) for x in range(grid.width)) for y in range(grid.height))
    return "\n".join(rows)


def _character(grid: BattleMap, square: Square) -> str:
    terrain = grid.terrain(square)
    if grid.is_cover(square) and terrain != "blocked":
        return "+"
    return next(character for character, kind in CHARACTERS.items() if kind == (terrain, False))


def starting_squares(encounter: Encounter, grid: BattleMap) -> Iterator[tuple[int, Square]]:
    """Yield a square for each combatant who has none: beside its side, or else facing the other side."""
    ground = _largest_room(grid)
    taken = {one.square for one in encounter.rows if not one.hidden}
    # The hidden come last, or the gaps that they left would give them away.
    for one in sorted((x for x in encounter.rows if not (x.square or x.out)), key=lambda x: x.hidden):
        fellows = (x.square for x in encounter.rows if x.square and not (x.opposes(one) or x.hidden))
        x, y = next(fellows, None) or _starting_place(grid, enemy=one.side == "enemy")
        square = min(
            ground,
            key=lambda at: (at in taken, grid.cell(at) > EXTREME, (at[0] - x) ** 2 + (at[1] - y) ** 2),
        )
        checkpoint()
        taken.add(square)
        yield one.id, square


def _starting_place(grid: BattleMap, *, enemy: bool) -> Square:
    """Return a side's place: the party's is on the left, or at the top of a map that is taller than wide."""
    x, y = (grid.width - 1) // 2, (grid.height - 1) // 2
    shift = _HALF_THE_GAP if enemy else 1 - _HALF_THE_GAP
    return (x + shift, y) if grid.width >= grid.height else (x, y + shift)


def _largest_room(grid: BattleMap) -> list[Square]:
    """Return the most squares that can all be reached from one another, so that the sides can meet."""
    left = {square for square in grid.squares if grid.cell(square) != BLOCKED}
    if not left:
        raise Refusal("Every square of this map is blocked, so nobody can stand on it.")
    largest: list[Square] = []
    while len(left) > len(largest):
        room = [min(left)]
        left.remove(room[0])
        for square in room:
            reached = [x for x in movement.neighbours(grid, square) if x in left]
            left.difference_update(reached)
            room += reached
        largest = max(largest, room, key=len)
        checkpoint()
    return sorted(largest)
