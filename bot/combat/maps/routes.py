"""The search for the cheapest route from one square to every other."""

import heapq
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from bot.combat.checkpoints import checkpoint
from bot.combat.model.battlemap import BLOCKED, EXTREME, OPEN, BattleMap
from bot.combat.model.combatant import Square

# The search runs on plain integers, which is several times as fast as tuples and dictionaries:
# - a place is a square's position in the map's cells, once they have a border of walls;
# - a node is twice a place, plus 1 if the action under way has had a diagonal step;
# - a label is the actions begun, times `_ACTION`, plus the movement spent in the last of them.
_ACTION = 64
_USED_UP = _ACTION - 1  # more than any allowance: the next step needs a new action
_NODES = 8_192  # more than the largest map has
_NEVER = 2**29
_ALL_OPEN = bytes([BLOCKED] + [OPEN] * 255)


@dataclass(frozen=True)
class Routes:
    """The cheapest way from one square to every other that can be reached."""

    _stride: int  # the places in a row
    _nearest_first: "array[int]"
    _actions: "array[int]"  # by place; -1 where no route leads
    _arrivals: "array[int]"  # the best node at each place
    _came_from: "array[int]"  # by node; 0 at the start

    def cost(self, square: Square) -> int | None:
        """Return the number of actions needed to reach a square, or None if no route leads there."""
        actions = self._actions[self._place(square)]
        return None if actions < 0 else actions

    def nearest_first(self) -> Iterator[tuple[Square, int]]:
        """Yield every square that can be reached, with the actions that it takes."""
        for place in self._nearest_first:
            yield self._square(place), self._actions[place]

    def to(self, square: Square) -> list[Square]:
        """Return the route to a square, beginning with the starting square."""
        nodes = [self._arrivals[self._place(square)]]
        while previous := self._came_from[nodes[-1]]:
            nodes.append(previous)
        return [self._square(node // 2) for node in reversed(nodes)]

    def _place(self, square: Square) -> int:
        return (square[1] + 1) * self._stride + square[0] + 1

    def _square(self, place: int) -> Square:
        return place % self._stride - 1, place // self._stride - 1


def search(grid: BattleMap, start: Square, allowance: tuple[int, int], *, ignores_terrain: bool) -> Routes:
    """Find the cheapest routes for a mover whose action buys this allowance, without and with a diagonal."""
    cells = grid.cells.translate(_ALL_OPEN) if ignores_terrain else grid.cells
    return _search(cells, grid.width, start, *allowance)


@lru_cache(maxsize=384)  # a turn's menu and its move ask for the same routes, and so does a forecast's replay
def _search(cells: bytes, width: int, start: Square, straight: int, slanted: int) -> Routes:
    """Run Dijkstra's search. Fewer actions always win, because a new action can begin anywhere."""
    stride = width + 2
    rows = (cells[at : at + width] for at in range(0, len(cells), width))
    ground = bytes(stride + 1) + bytes(2).join(rows) + bytes(stride + 1)
    # Each step has its offset, the offsets of the two places that it slips between if it is diagonal, and
    # the allowance of an action that includes it.
    steps = [(offset, 0, 0, straight) for offset in (1, stride, -1, -stride)]
    steps += [(across + down, across, down, slanted) for across in (1, -1) for down in (stride, -stride)]
    first = (start[1] + 1) * stride + start[0] + 1
    # A label is of use only below its node's limit, which is 0 in a wall.
    limits = [0] * (2 * len(ground))
    limits[::2] = limits[1::2] = [cell and _NEVER for cell in ground]
    limits[2 * first] = limits[2 * first + 1] = _USED_UP
    actions, arrivals, came_from = [-1] * len(ground), [0] * len(ground), [0] * len(limits)
    nearest_first: list[int] = []
    queue = [_USED_UP * _NODES + 2 * first]
    while queue:
        label, node = divmod(heapq.heappop(queue), _NODES)
        if label > limits[node]:
            continue
        place, slanting, spent = node >> 1, node & 1, label % _ACTION
        if actions[place] < 0:
            actions[place], arrivals[place] = label // _ACTION, node
            nearest_first.append(place)
            if not len(nearest_first) % 256:
                checkpoint()
        for offset, across, down, allowance in steps:
            to = 2 * (place + offset)
            if limits[to] <= label or (across and not (ground[place + across] or ground[place + down])):
                continue
            cost = ground[place + offset]
            if cost > allowance:
                whole = cost - EXTREME if cost > EXTREME else -(-cost // allowance)
                reached = label - spent + whole * _ACTION + _USED_UP
            elif spent + cost <= (slanted if slanting else allowance):
                reached, to = label + cost, to + (slanting or across != 0)
            else:
                reached, to = label - spent + _ACTION + cost, to + (across != 0)
            if reached < limits[to]:
                limits[to], came_from[to] = reached, node
                heapq.heappush(queue, reached * _NODES + to)
                # A node with no diagonal may go further in this action, so it is worth a higher label.
                beaten = reached + straight - slanted if to & 1 else reached
                if beaten < limits[to ^ 1]:
                    limits[to ^ 1] = beaten
    return Routes(
        stride, array("H", nearest_first), array("i", actions), array("H", arrivals), array("H", came_from)
    )
