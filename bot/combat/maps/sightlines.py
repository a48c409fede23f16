"""Lines of sight between the centres of squares, and the cover that they pass through."""

from functools import lru_cache

from bot.combat.model.battlemap import BLOCKED, BattleMap, squares_between
from bot.combat.model.combatant import Square


def can_see(grid: BattleMap, one: Square, other: Square) -> bool:
    """Check that no blocked square lies between two squares. The answer is the same both ways."""
    cells, start = grid.cells, grid.index(one)
    for side, other_side in _crossed(other[0] - one[0], other[1] - one[1], grid.width):
        if cells[start + side] == BLOCKED == cells[start + other_side]:
            return False
    return True


def has_cover(grid: BattleMap, attacker: Square, target: Square) -> bool:
    """Check whether the line crosses cover that is next to the target, and not next to the attacker."""
    if not grid.cover:
        return False
    start = grid.index(attacker)

    def shelters(offset: int) -> bool:
        row, column = divmod(start + offset, grid.width)
        beside_target = squares_between((column, row), target) == 1 < squares_between((column, row), attacker)
        return beside_target and grid.is_cover((column, row))

    return any(
        any(map(shelters, sides)) and all(shelters(x) or grid.cells[start + x] == BLOCKED for x in sides)
        for sides in _crossed(target[0] - attacker[0], target[1] - attacker[1], grid.width)[-3:]
    )


@lru_cache(maxsize=2_048)
def _crossed(across: int, down: int, width: int) -> tuple[tuple[int, int], ...]:
    """Return what lies between a square and another that is this far away, as offsets into a map's cells.

    A square that the line crosses is given twice over. Where the line passes exactly through a corner, the
    pair is the squares on either side, since it takes both to stop it, as it does to stop a step.
    """
    sideways, onwards = (1 if across > 0 else -1), (width if down > 0 else -width)
    columns, rows = abs(across), abs(down)
    crossed, at, column, row = [], 0, 0, 0
    while column < columns or row < rows:
        # This compares how far along the line its next column and its next row begin.
        order = (2 * column + 1) * rows - (2 * row + 1) * columns
        if order == 0:
            crossed.append((at + sideways, at + onwards))
        if order <= 0:
            column, at = column + 1, at + sideways
        if order >= 0:
            row, at = row + 1, at + onwards
        crossed.append((at, at))
    return tuple(crossed[:-1])
