"""Finding the square from which a combatant could use a weapon or a power on its target."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from bot.combat.checkpoints import checkpoint
from bot.combat.maps import movement, ranges
from bot.combat.maps.ranges import Reach
from bot.combat.maps.routes import Routes
from bot.combat.maps.sightlines import can_see
from bot.combat.model.battlemap import BLOCKED, BattleMap, squares_between
from bot.combat.model.combatant import Combatant, Square
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.refusal import plural

_SHORT_REACH = 3  # squares; within this, trying those around the target beats going outwards from the mover


class Approach(NamedTuple):
    """A move towards a target, as far as the mover can afford."""

    square: Square
    actions: int
    arrives: bool  # the target is in reach from there

    @property
    def cost_text(self) -> str:
        return plural(self.actions, "action") if self.actions else "free move"

    def leaves(self, mover: Combatant, actions: int) -> bool:
        """Check that the move arrives, and that the mover then still has this many actions."""
        return self.arrives and self.actions + actions <= len(mover.spendable)


def find(
    encounter: Encounter, one: Combatant, means: Weapon | Power, goal: Square, *, close: bool = False
) -> Approach | None:
    """Return the cheapest move that brings a square in reach, or else the first part of it, if any.

    With `close`, long range doesn't count as in reach.
    """
    grid, start = encounter.map, one.square
    if not (grid and start) or encounter.hindrance(one).cannot_move:
        return None
    gap, free = movement.size_gap(grid, one.fighting), movement.has_free_move(encounter.house, grid, one)
    routes, reach = movement.routes_from(grid, one.fighting, start), ranges.reach_of(encounter, grid, means)
    reach = Reach(reach.near, reach.near) if close else reach
    checkpoint()
    taken = occupied(encounter)
    costs = _places_to_try(grid, routes, start, goal, reach, leaps=gap > 1)
    if gap < -1 or (best := _best_place(grid, costs, goal, reach, taken)) is None:
        return None
    place, cost = best
    if gap < 0:  # it crosses one square at a time, in several turns
        return Approach(routes.to(place)[1], 1, arrives=False)
    budget = len(one.spendable) + free
    if cost <= budget:
        return Approach(place, cost - free, arrives=True)
    steps = [(x, paid) for x in routes.to(place)[1:] if (paid := routes.cost(x) or 0) <= budget]
    if not steps:
        return None
    place, cost = min(reversed(steps[-3:]), key=lambda step: step[0] in taken)
    return Approach(place, cost - free, arrives=False)


def occupied(encounter: Encounter) -> set[Square | None]:
    """Return the squares where someone is seen to stand. Avoiding the hidden would give them away."""
    return {one.square for one in encounter.combatants.values() if not (one.down or one.hidden)}


def _places_to_try(
    grid: BattleMap, routes: Routes, start: Square, goal: Square, reach: Reach, *, leaps: bool
) -> Iterator[tuple[Square, int]]:
    """Yield squares that may be in reach of the goal, other than the start, cheapest first with the cost."""
    if reach.far > _SHORT_REACH and not leaps:
        return (pair for pair in routes.nearest_first() if pair[1])
    columns = range(max(0, goal[0] - reach.far), min(grid.width, goal[0] + reach.far + 1))
    rows = range(max(0, goal[1] - reach.far), min(grid.height, goal[1] + reach.far + 1))
    costs = [
        (cost, (x - start[0]) ** 2 + (y - start[1]) ** 2, (x, y))
        for x, y in product(columns, rows)
        if (cost := int((x, y) != start and grid.cell((x, y)) != BLOCKED) if leaps else routes.cost((x, y)))
    ]
    return ((square, cost) for cost, _, square in sorted(costs))


def _best_place(
    grid: BattleMap,
    costs: Iterable[tuple[Square, int]],
    goal: Square,
    reach: Reach,
    taken: set[Square | None],
) -> tuple[Square, int] | None:
    """Pick the cheapest empty square in reach, avoiding long range if that is free, or else a shared one."""
    shared = distant = None
    for square, cost in costs:
        if distant and cost > distant[1]:
            break
        squares = squares_between(square, goal)
        if not (0 < squares <= reach.far and can_see(grid, square, goal)):
            continue
        if square in taken:
            shared = shared or (square, cost)
        elif squares <= reach.near:
            return square, cost
        else:
            distant = distant or (square, cost)
    return distant or shared
