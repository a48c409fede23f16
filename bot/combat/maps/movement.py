"""How far a combatant gets on a map, and by which route."""

from collections.abc import Iterator

from bot.combat.maps.routes import Routes, search
from bot.combat.maps.sightlines import can_see
from bot.combat.model.battlemap import BLOCKED, METRES, BattleMap
from bot.combat.model.combatant import Combatant, Square
from bot.combat.model.profiles.profile import Profile, Speed
from bot.combat.rulebook import House

ALLOWANCE: dict[Speed, tuple[int, int]] = {"slow": (3, 2), "normal": (4, 3), "fast": (5, 4)}
"""The squares that one action moves at each speed: with straight steps only, and with any diagonal step."""
CROSSING_TURNS: dict[Speed, int] = {"fast": 3, "normal": 4, "slow": 5}

_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


def size_gap(grid: BattleMap, mover: Profile) -> int:
    """Return how many size categories larger the mover is than the map's scale (negative if smaller)."""
    scales = list(METRES)
    return scales.index(mover.scale) - scales.index(grid.scale)


def nominal_reach(grid: BattleMap, mover: Profile) -> int:
    """Return how many squares a mover too large for this map's scale could cross in one action."""
    return int(ALLOWANCE[mover.speed][0] * 10 ** size_gap(grid, mover))


def has_free_move(house: House, grid: BattleMap, mover: Combatant) -> bool:
    """Check whether the next move costs one action less. It never does for one too small for the map."""
    return mover.has_free_move(house) and size_gap(grid, mover.fighting) >= 0


def neighbours(grid: BattleMap, square: Square) -> Iterator[Square]:
    """Yield each square that one step can enter."""
    for across, down in _STEPS:
        to = square[0] + across, square[1] + down
        if grid.holds(to) and grid.cell(to) != BLOCKED and can_see(grid, square, to):
            yield to


def routes_from(grid: BattleMap, mover: Profile, start: Square) -> Routes:
    """Find a mover's cheapest routes. One who is smaller than the map's scale is given the usual ones."""
    times = 10 if size_gap(grid, mover) > 0 else 1
    straight, slanted = ALLOWANCE[mover.speed]
    return search(grid, start, (straight * times, slanted * times), ignores_terrain=mover.ignores_terrain)


def reach(grid: BattleMap, mover: Profile, start: Square) -> dict[Square, int]:
    """Return how many actions the mover needs to get to each reachable square, whatever its size."""
    gap = size_gap(grid, mover)
    if gap >= 2:
        costs = {square: 1 for square in grid.squares if grid.cell(square) != BLOCKED}
    elif gap >= 0:
        costs = dict(routes_from(grid, mover, start).nearest_first())
    elif gap == -1:
        costs = dict.fromkeys(neighbours(grid, start), CROSSING_TURNS[mover.speed])
    else:
        costs = {}
    costs.pop(start, None)
    return costs


def costs_now(house: House, grid: BattleMap, mover: Combatant, start: Square) -> dict[Square, int]:
    """Return the cost in actions of each reachable square, allowing for an unused free move."""
    free = has_free_move(house, grid, mover)
    return {square: cost - free for square, cost in reach(grid, mover.fighting, start).items()}


def affordable(
    house: House, grid: BattleMap, mover: Combatant, start: Square, actions: int
) -> dict[Square, int]:
    """Return the squares that the mover can reach with this many actions, each with its cost."""
    costs = costs_now(house, grid, mover, start)
    if size_gap(grid, mover.fighting) == -1:  # paid a turn at a time, and progress outlasts the round
        return costs if actions else {}
    return {square: cost for square, cost in costs.items() if cost <= actions}
