"""How far a combatant gets on a map, and by which route."""

import heapq
from collections.abc import Container, Iterator
from dataclasses import dataclass

from bot.combat.checkpoints import checkpoint
from bot.combat.model.battlemap import BLOCKED, EXTREME, METRES, OPEN, BattleMap
from bot.combat.model.combatant import Combatant, Square
from bot.combat.model.profiles.profile import Profile, Speed
from bot.combat.rulebook import House

ALLOWANCE: dict[Speed, tuple[int, int]] = {"slow": (3, 2), "normal": (4, 3), "fast": (5, 4)}
"""The squares that one action moves at each speed: with straight steps only, and with any diagonal step."""
CROSSING_TURNS: dict[Speed, int] = {"fast": 3, "normal": 4, "slow": 5}

_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
_USED_UP = 1_000  # more than any allowance: the next step needs a new action
_Node = tuple[Square, bool]  # a square, and whether the action under way has had a diagonal
_Label = tuple[int, int]  # actions begun, and movement spent in the last of them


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


def neighbours(grid: BattleMap, square: Square) -> Iterator[tuple[Square, int, bool]]:
    """Yield each square that one step can enter, with its terrain and whether the step is diagonal."""
    cells, width, (column, row) = grid.cells, grid.width, square
    for across, down in _STEPS:
        x, y = column + across, row + down
        if not (0 <= x < width and 0 <= y < grid.height) or (cell := cells[y * width + x]) == BLOCKED:
            continue
        diagonal = bool(across and down)
        if not (diagonal and cells[row * width + x] == cells[y * width + column] == BLOCKED):
            yield (x, y), cell, diagonal


@dataclass(frozen=True)
class Routes:
    """The cheapest way from one square to every other that can be reached."""

    _arrivals: dict[Square, _Node]
    _labels: dict[_Node, _Label]
    _came_from: dict[_Node, _Node]

    @property
    def actions(self) -> dict[Square, int]:
        """Return the number of actions needed to reach each square."""
        return {square: self._labels[node][0] for square, node in self._arrivals.items()}

    def to(self, square: Square) -> list[Square]:
        """Return the route to a square, beginning with the starting square."""
        nodes = [self._arrivals[square]]
        while nodes[-1] in self._came_from:
            nodes.append(self._came_from[nodes[-1]])
        return [square for square, _ in reversed(nodes)]


def search(grid: BattleMap, mover: Profile, start: Square, goals: Container[Square] = ()) -> Routes:
    """Find the cheapest routes, for a mover whose size matches the map's scale or is one category larger.

    This is Dijkstra's search. One best cost per node is enough: fewer actions always win, because a new
    action can begin anywhere. It stops at the first of the `goals` that it comes to.
    """
    straight, slanted = (squares * 10 ** size_gap(grid, mover) for squares in ALLOWANCE[mover.speed])
    labels: dict[_Node, _Label] = {(start, False): (0, _USED_UP)}
    came_from: dict[_Node, _Node] = {}
    arrivals: dict[Square, _Node] = {}
    queue = [(label, node) for node, label in labels.items()]

    def offer(label: _Label, node: _Node, origin: _Node) -> None:
        if node not in labels or label < labels[node]:
            labels[node], came_from[node] = label, origin
            heapq.heappush(queue, (label, node))

    while queue:
        checkpoint()
        label, node = heapq.heappop(queue)
        if label != labels[node]:
            continue
        (actions, spent), (square, slanting) = label, node
        arrivals.setdefault(square, node)
        if square in goals:
            break
        for step, cell, diagonal in neighbours(grid, square):
            cost, allowance = OPEN if mover.ignores_terrain else cell, slanted if diagonal else straight
            if cost > EXTREME or cost > allowance:
                whole = cost - EXTREME if cost > EXTREME else -(-cost // allowance)
                offer((actions + whole, _USED_UP), (step, False), node)
            elif spent + cost <= (slanted if slanting else allowance):
                offer((actions, spent + cost), (step, slanting or diagonal), node)
            else:
                offer((actions + 1, cost), (step, diagonal), node)
    return Routes(arrivals, labels, came_from)


def reach(grid: BattleMap, mover: Profile, start: Square) -> dict[Square, int]:
    """Return how many actions the mover needs to get to each reachable square, whatever its size."""
    gap = size_gap(grid, mover)
    if gap >= 2:
        costs = {square: 1 for square in grid.squares if grid.cell(square) != BLOCKED}
    elif gap >= 0:
        costs = search(grid, mover, start).actions
    elif gap == -1:
        costs = {square: CROSSING_TURNS[mover.speed] for square, _, _ in neighbours(grid, start)}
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
