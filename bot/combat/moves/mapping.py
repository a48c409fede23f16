"""Laying out a map and moving on it."""

from bot.combat.draft import Draft
from bot.combat.engine import travel
from bot.combat.maps import layout
from bot.combat.model import battlemap
from bot.combat.model.battlemap import BLOCKED, BattleMap, Terrain, square_name
from bot.combat.model.combatant import Square
from bot.combat.model.events import Enclosed, MapLaid, Placed, TerrainLaid
from bot.combat.model.profiles.profile import Scale
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name
from bot.combat.record import replace
from bot.combat.refusal import Refusal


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


class DrawMap(Move, frozen=True):
    """Lay out a map from rows of characters. Everyone whose square is still there stays on it."""

    rows: str
    scale: Scale = "human"

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "lay out a map")
        old = draft.state.map
        grid = layout.read_rows(self.rows, self.scale, old)
        told = MapLaid((grid.width, grid.height), self.scale, redrawn=old is not None)
        if old is None:
            draft.set(map=grid)
            draft.tell(told)
            return
        for one in draft.state.rows:
            if one.square and not grid.holds(one.square):
                draft.edit(one.id, square=None)
            if one.crossing and not (old.scale == grid.scale and grid.holds(one.crossing.to)):
                draft.edit(one.id, crossing=None)
        _repaint(draft, grid, told)


class LayTerrain(Move, frozen=True):
    """Set the terrain of a square or a rectangle, or whether it gives cover, or both."""

    area: str
    kind: Terrain | None
    actions: int | None = None
    cover: bool | None = None

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "change the terrain")
        grid = _require_map(draft)
        corner, opposite = grid.read_area(self.area)
        if self.kind is None and (self.cover is None or self.actions is not None):
            raise Refusal("Say what to paint: give a kind of terrain, or cover.")
        if self.kind:
            grid = grid.painted(corner, opposite, self.kind, self.actions)
        if self.cover is not None:
            grid = grid.with_cover(corner, opposite, self.cover)
        _repaint(draft, grid, TerrainLaid(corner, opposite, self.kind, self.actions, self.cover))


class PlaceSides(Move, frozen=True):
    """Put everyone who isn't on the map yet on it, with the two sides facing each other."""

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "place everyone")
        squares = list(layout.starting_squares(draft.state, _require_map(draft)))
        if not squares:
            raise Refusal("Everyone is on the map already. /map place moves one of them.")
        for who, square in squares:
            draft.edit(who, square=square)
            draft.tell(Placed(draft.snapshot(who), square))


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
        to = _open_square(draft, self.to)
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
        travel.go(draft, mover, to)


def _require_map(draft: Draft) -> BattleMap:
    if draft.state.map is None:
        raise Refusal("This fight has no map. The GM makes one with /map new.")
    return draft.state.map


def _open_square(draft: Draft, text: str) -> Square:
    square = _require_map(draft).read_square(text)
    if _require_map(draft).cell(square) == BLOCKED:
        raise Refusal(f"Square {square_name(square)} is a wall.")
    return square


def _replace_map(draft: Draft, grid: BattleMap | None) -> None:
    draft.set(map=grid)
    for who in list(draft.state.combatants):
        draft.edit(who, square=None, crossing=None)


def _repaint(draft: Draft, grid: BattleMap, told: MapLaid | TerrainLaid) -> None:
    """Change the map under everyone's feet, and warn of those who are now inside a wall."""
    before = _require_map(draft)
    draft.set(map=grid)
    draft.tell(told)
    for one in draft.state.rows:
        if one.square and before.cell(one.square) != BLOCKED == grid.cell(one.square):
            draft.tell(Enclosed(draft.snapshot(one.id), one.square))
            draft.meant_hidden |= one.hidden  # or the GM wouldn't get this warning
