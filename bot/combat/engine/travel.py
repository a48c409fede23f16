"""Moving a combatant across the map, and paying for it."""

from bot.combat.draft import Draft
from bot.combat.effects import holds
from bot.combat.maps import approach, movement
from bot.combat.model.battlemap import BattleMap, Distance, square_name, squares_between
from bot.combat.model.combatant import Combatant, Crossing, Square
from bot.combat.model.events import Moved
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.record import replace
from bot.combat.refusal import Refusal, plural
from bot.combat.turns import actions


def go(draft: Draft, mover: Combatant, to: Square, *, falls_short: bool = False) -> None:
    """Move a combatant who is on the map to another square, or refuse if it can't get there."""
    grid, start = draft.state.map, mover.square
    assert grid
    assert start
    gap = movement.size_gap(grid, mover.fighting)
    if gap < -1:
        raise Refusal(f"{mover.name} is too small to get anywhere on a {grid.scale} scale map.")
    if gap == -1:
        _cross(draft, grid, mover, start, to)
        return
    free = movement.has_free_move(draft.house, grid, mover)
    if gap > 1:  # so large that any square is one action away
        route, needed, reach = [start, to], 1, movement.nominal_reach(grid, mover.fighting)
        squares = squares_between(start, to)
    else:
        (route, needed), reach = _route(grid, mover, start, to, free), None
        squares = len(route) - 1
    moved = Moved(
        draft.snapshot(mover.id), start, to, Distance(squares, grid.scale), needed - free, free, reach
    )
    _travel(draft, mover, route, replace(moved, falls_short=falls_short))


def close_in(draft: Draft, one: Combatant, means: Weapon | Power, goal: Square, cost: int) -> bool | None:
    """Move towards a square that is out of reach, as far as the combatant can afford.

    Return whether it can then use the weapon or the power at once, for `cost` actions, or None if it can't
    get any nearer.
    """
    if (way := approach.find(draft.state, one, means, goal)) is None:
        return None
    ready = way.leaves(one, cost)
    go(draft, one, way.square, falls_short=not ready)
    return ready


def _route(
    grid: BattleMap, mover: Combatant, start: Square, to: Square, free: bool
) -> tuple[list[Square], int]:
    """Return the route to a square and its cost in actions, or refuse and say how far the mover can get."""
    routes, budget = movement.routes_from(grid, mover.fighting, start), len(mover.spendable) + free
    if (cost := routes.cost(to)) is not None and cost <= budget:
        return routes.to(to), cost
    costs = dict(routes.nearest_first())
    if to in costs:
        furthest = [square for square in routes.to(to) if costs[square] <= budget][-1]
        problem = f"{square_name(to)} costs {plural(costs[to] - free, 'action')} to reach"
    else:
        within = (square for square in costs if costs[square] <= budget)
        furthest = min(within, key=lambda square: (squares_between(square, to), costs[square]))
        problem = f"No route leads to {square_name(to)}"
    gets = "can get no nearer" if furthest == start else f"could get as far as {square_name(furthest)}"
    raise Refusal(f"{problem}. {mover.name} has {plural(budget - free, 'action')} left and {gets}.")


def _cross(draft: Draft, grid: BattleMap, mover: Combatant, start: Square, to: Square) -> None:
    """Spend one of the several turns that a mover too small for the map needs to reach the next square."""
    needed = movement.CROSSING_TURNS[mover.fighting.speed]
    if to not in movement.neighbours(grid, start):
        raise Refusal(
            f"At this scale {mover.name} can only cross to a square next to {square_name(start)}, "
            f"which takes {needed} turns."
        )
    turns = min(needed, 1 + (mover.crossing.turns if mover.crossing and mover.crossing.to == to else 0))
    told = Moved(draft.snapshot(mover.id), start, to, Distance(1, grid.scale), 1, crossing=(turns, needed))
    _travel(draft, mover, [start, to] if turns == needed else [start], told)
    if turns < needed:
        draft.edit(mover.id, crossing=Crossing(to, turns))


def _travel(draft: Draft, mover: Combatant, route: list[Square], told: Moved) -> None:
    actions.require(mover, told.actions, "That move")
    if told.actions:
        actions.end_windup(draft, mover.id, "abandoned")
        actions.spend(draft, mover.id, told.actions)
    elif not mover.hidden:
        draft.new_cue()  # the turn goes on, with new distances in its menu
    draft.edit(mover.id, square=route[-1], crossing=None)
    draft.edit_round_state(mover.id, moved=True)
    draft.tell(told)
    holds.release(draft, mover.id)
    if draft.state.map and len(route) > 1 and not mover.hidden:
        draft.set(map=replace(draft.state.map, mover=mover.id, route=tuple(route), area=()))
