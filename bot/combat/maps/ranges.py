"""How far a weapon or a power reaches on a map, and what distance and cover do to a strike."""

from functools import lru_cache
from typing import Literal, NamedTuple

from bot.combat import limits
from bot.combat.maps.sightlines import can_see, has_cover
from bot.combat.model.battlemap import BattleMap, square_metres, squares_between
from bot.combat.model.combatant import Combatant, Square
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.notation.distances import SELF, read_range

Shortfall = Literal["too_far", "no_sight"]


class Reach(NamedTuple):
    """A range in squares: how far it goes with no penalty, and how far it goes at all."""

    near: int
    far: int


_ADJACENT = Reach(1, 1)
_ANYWHERE = Reach(limits.MAP_SIDE, limits.MAP_SIDE)


def deciding_map(encounter: Encounter) -> BattleMap | None:
    """Return the fight's map, if the house rules let it decide who can be reached."""
    return encounter.map if encounter.house.ranges else None


def in_squares(metres: float, square: float) -> int:
    """Return how many whole squares of this size fit in a distance."""
    return int(round(metres / square, 6))


def starts_at_caster(power: Power) -> bool:
    """Check whether a power has an area that spreads from its caster, and not from where it is aimed."""
    area = power.area
    return area is not None and (area.shape in ("cone", "line") or power.range == SELF)


def reach_of(encounter: Encounter, grid: BattleMap, means: Weapon | Power) -> Reach:
    """Return how far away the target of a weapon, or of a power at its caster's level, can be."""
    game = encounter.rule_set.game
    square = square_metres(game, grid.scale)
    if isinstance(means, Weapon):
        return _reach(means.range, means.ranged, square, game.long_range_goes if means.ranged else 1)
    if means.area and starts_at_caster(means):
        return Reach(*[max(1, in_squares(means.area.size.metres, square))] * 2)
    if means.by == "weapon":  # its range is that of the weapon that it gives
        return _ANYWHERE
    return _reach(means.range, True, square, game.long_range_goes if means.is_attack else 1)


@lru_cache(maxsize=512)
def _reach(text: str, ranged: bool, square: float, long_range_goes: float) -> Reach:
    if not text:
        return _ANYWHERE if ranged else _ADJACENT
    if (length := read_range(text)) is None:
        return _ADJACENT
    furthest = length.metres * (length.far / length.near if length.far else long_range_goes)
    return Reach(max(1, in_squares(length.metres, square)), max(1, in_squares(furthest, square)))


def shortfall(
    encounter: Encounter, one: Combatant, means: Weapon | Power, goal: Square | None
) -> Shortfall | None:
    """Return why a combatant's weapon or power doesn't reach a square. Off the map, everything reaches."""
    grid = deciding_map(encounter)
    # Outside a round nobody can move, so nothing may depend on where they stand.
    if not (grid and one.square and goal and encounter.running):
        return None
    if squares_between(one.square, goal) > reach_of(encounter, grid, means).far:
        return "too_far"
    return None if can_see(grid, one.square, goal) else "no_sight"


def is_long_range(encounter: Encounter, one: Combatant, means: Weapon | Power, target: Combatant) -> bool:
    grid = deciding_map(encounter)
    if not (grid and one.square and target.square):
        return False
    near, far = reach_of(encounter, grid, means)
    return near < min(far, squares_between(one.square, target.square))


def is_in_cover(encounter: Encounter, attacker: Combatant, target: Combatant) -> bool:
    """Check whether the map gives a target cover from an attacker."""
    grid = deciding_map(encounter)
    return bool(
        grid and attacker.square and target.square and has_cover(grid, attacker.square, target.square)
    )
