"""Laying out a map and moving on it."""

from bot.combat.draft import Draft
from bot.combat.effects import holds
from bot.combat.engine import movement
from bot.combat.model import battlemap
from bot.combat.model.battlemap import BLOCKED, BattleMap, Distance, Terrain, square_name, squares_between
from bot.combat.model.combatant import Combatant, Crossing, Square
from bot.combat.model.events import Enclosed, MapLaid, Moved, Placed, TerrainLaid
from bot.combat.model.profiles.profile import Scale
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name
from bot.combat.record import replace
from bot.combat.refusal import Refusal, plural
from bot.combat.turns import actions


class NewMap(Move, frozen=True):
    """Create an empty map, replacing any map that the fight has."""

    width: int
    height: int
    scale: Scale = "human"

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "lay out a map")
        _replace_map(draft, battlemap.blank_map(self.width, self.height, self.scale))
        draft.tell(MapLaid((self.width, self.height), self.scale))


class RemoveMap(Move, frozen=True):
    """Remove the fight's map."""

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "put the map away")
        _require_map(draft)
        _replace_map(draft, None)
        draft.tell(MapLaid(None))


class LayTerrain(Move, frozen=True):
    """Set the terrain of a square or a rectangle."""

    area: str
    kind: Terrain
    actions: int | None = None

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "change the terrain")
        before = _require_map(draft)
        corner, opposite = before.read_area(self.area)
        draft.set(map=before.painted(corner, opposite, self.kind, self.actions))
        draft.tell(TerrainLaid(corner, opposite, self.kind, self.actions))
        for one in draft.state.rows:
            if one.square and before.cell(one.square) != BLOCKED == _require_map(draft).cell(one.square):
                draft.tell(Enclosed(draft.snapshot(one.id), one.square))
                draft.meant_hidden |= one.hidden  # or the GM wouldn't get this warning


class Place(Move, frozen=True):
    """Put combatants on a map square, without spending actions."""

    who: Name
    square: str

    def apply(self, draft: Draft) -> None:
        square = _open_square(draft, self.square)
        for one in access.controlled(draft, self.who):
            if one.square and not draft.caller.commands:
                raise Refusal(f"{one.name} is already on the map. Use /move, or ask the GM.")
            draft.edit(one.id, square=square, crossing=None)
            draft.tell(Placed(draft.snapshot(one.id), square))
            if _require_map(draft).mover == one.id and not one.hidden:
                draft.set(map=replace(_require_map(draft), mover=None, route=()))


class Go(Move, frozen=True):
    """Move a combatant to a map square by the route that takes the fewest actions, and spend them."""

    to: str
    who: Name | None = None
    or_place: bool = False  # place a mover who isn't on the map yet, so that one button does both

    def apply(self, draft: Draft) -> None:
        grid, to = _require_map(draft), _open_square(draft, self.to)
        mover = access.actor(draft, self.who)
        if (start := mover.square) is None:
            if not self.or_place:
                raise Refusal(f"{mover.name} isn't on the map yet. Use /map place.")
            Place(mover.id, self.to).apply(draft)
            draft.new_cue()
            return
        access.require_free(draft.state, mover, "move")
        if to == start:
            raise Refusal(f"{mover.name} is already on {square_name(to)}.")
        gap = movement.size_gap(grid, mover.fighting)
        if gap < -1:
            raise Refusal(f"{mover.name} is too small to get anywhere on a {grid.scale} scale map.")
        if gap == -1:
            _cross(draft, mover, start, to)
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
        _travel(draft, mover, route, moved)


def _require_map(draft: Draft) -> BattleMap:
    if draft.state.map is None:
        raise Refusal("This fight has no map. The GM makes one with /map new.")
    return draft.state.map


def _open_square(draft: Draft, text: str) -> Square:
    square = _require_map(draft).read_square(text)
    if _require_map(draft).cell(square) == BLOCKED:
        raise Refusal(f"{square_name(square)} is blocked and can't be entered.")
    return square


def _replace_map(draft: Draft, grid: BattleMap | None) -> None:
    draft.set(map=grid)
    for who in list(draft.state.combatants):
        draft.edit(who, square=None, crossing=None)


def _route(
    grid: BattleMap, mover: Combatant, start: Square, to: Square, free: bool
) -> tuple[list[Square], int]:
    """Return the route to a square and its cost in actions, or refuse and say how far the mover can get."""
    routes = movement.search(grid, mover.fighting, start, [to])
    costs, budget = routes.actions, len(mover.spendable) + free
    if to in costs and costs[to] <= budget:
        return routes.to(to), costs[to]
    if to in costs:
        furthest = [square for square in routes.to(to) if costs[square] <= budget][-1]
        problem = f"{square_name(to)} costs {plural(costs[to] - free, 'action')} to reach"
    else:
        within = (square for square in costs if costs[square] <= budget)
        furthest = min(within, key=lambda square: (squares_between(square, to), costs[square]))
        problem = f"No route leads to {square_name(to)}"
    gets = "can get no nearer" if furthest == start else f"could get as far as {square_name(furthest)}"
    raise Refusal(f"{problem}. {mover.name} has {plural(budget - free, 'action')} left and {gets}.")


def _cross(draft: Draft, mover: Combatant, start: Square, to: Square) -> None:
    """Spend one of the several turns that a mover too small for the map needs to reach the next square."""
    grid, needed = _require_map(draft), movement.CROSSING_TURNS[mover.fighting.speed]
    if to not in [square for square, _, _ in movement.neighbours(grid, start)]:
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
    if len(route) > 1 and not mover.hidden:
        draft.set(map=replace(_require_map(draft), mover=mover.id, route=tuple(route)))
