"""Getting next to a target on a map."""

from bot.combat.engine import movement
from bot.combat.model.battlemap import BLOCKED, BattleMap, squares_between
from bot.combat.model.combatant import Combatant, Square
from bot.combat.model.encounter import Encounter
from bot.combat.record import replace


def is_needed(encounter: Encounter, one: Combatant, target: Combatant) -> bool:
    """Check whether a melee attacker must move to reach its target. Anyone off the map can reach anyone."""
    return bool(
        encounter.map and one.square and target.square and squares_between(one.square, target.square) > 1
    )


def next_square(encounter: Encounter, one: Combatant, target: Combatant) -> Square | None:
    """Return the square to move to: beside the target, or as near as is affordable. None if there is none."""
    grid, profile = encounter.map, one.fighting
    if grid is None or one.square is None or target.square is None:
        return None
    gap = movement.size_gap(grid, profile)
    goals = _beside(encounter, grid, target.square)
    if gap < -1 or not goals:
        return None
    if gap > 1:  # any square is one action away
        return min(goals, key=lambda square: squares_between(square, one.square or square))
    routes = movement.search(
        grid, replace(profile, scale=grid.scale) if gap < 0 else profile, one.square, goals
    )
    costs = routes.actions
    goal = next((square for square in goals if square in costs), None)
    if goal is None:
        return None
    steps = routes.to(goal)[1:]
    if gap < 0:  # it crosses one square at a time
        return steps[0]
    budget = len(one.spendable) + movement.has_free_move(encounter.house, grid, one)
    return next((square for square in reversed(steps) if costs[square] <= budget), None)


def _beside(encounter: Encounter, grid: BattleMap, square: Square) -> list[Square]:
    """Return the passable squares next to a square. If any of them are empty, return only those."""
    column, row = square
    around = [
        (x, y)
        for y in range(max(0, row - 1), min(grid.height, row + 2))
        for x in range(max(0, column - 1), min(grid.width, column + 2))
        if (x, y) != square and grid.cell((x, y)) != BLOCKED
    ]
    taken = {x.square for x in encounter.combatants.values() if not (x.down or x.hidden)}
    return [each for each in around if each not in taken] or around
