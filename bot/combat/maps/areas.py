"""The squares and the combatants that a power's area catches."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from bot.combat import limits
from bot.combat.checkpoints import checkpoint
from bot.combat.maps import ranges
from bot.combat.maps.sightlines import can_see
from bot.combat.model.battlemap import BLOCKED, BattleMap, square_metres
from bot.combat.model.combatant import Combatant, Square
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.powers import Power
from bot.combat.notation.distances import Shape


def on_map(encounter: Encounter, caster: Combatant, power: Power) -> bool:
    """Check whether the map, and not the caster, decides whom a power affects."""
    return bool(caster.square and encounter.running and ranges.deciding_map(encounter) and power.area)


def squares_of(encounter: Encounter, caster: Combatant, power: Power, aim: Square) -> frozenset[Square]:
    """Return the squares that a power covers when it is aimed at one. It must be `on_map`."""
    grid, area = encounter.map, power.area
    assert grid
    assert area
    assert caster.square
    size = ranges.in_squares(area.size.metres, square_metres(encounter.rule_set.game, grid.scale))
    origin = caster.square if ranges.starts_at_caster(power) else None
    bare = BattleMap(grid.width, grid.height, grid.scale, grid.cells)
    return _unsheltered(bare, area.shape, min(size, limits.MAP_SIDE), origin, aim)


def caught(encounter: Encounter, caster: Combatant, power: Power, aim: Square) -> list[Combatant]:
    """Return everyone whom a power catches, hidden or not. Its caster is never caught by its own blast."""
    squares = squares_of(encounter, caster, power, aim)
    spared = power.is_hostile and (ranges.starts_at_caster(power) or power.resolution in ("strike", "dodge"))
    return [
        one
        for one in encounter.rows
        if one.square in squares and one.is_open_to_powers(healing=bool(power.heal))
        if not (one.id == caster.id and spared)
    ]


@lru_cache(maxsize=256)
def _unsheltered(
    grid: BattleMap, shape: Shape, size: int, origin: Square | None, aim: Square
) -> frozenset[Square]:
    """Return the open squares of a shape that no wall shelters. With no `origin`, it is centred on `aim`."""
    x, y = source = origin or aim
    offsets = _offsets(shape, max(size, origin is not None), (aim[0] - x, aim[1] - y))
    squares = ((x + across, y + down) for across, down in offsets)
    checkpoint()
    return frozenset(
        square
        for square in squares
        if grid.holds(square) and grid.cell(square) != BLOCKED and can_see(grid, source, square)
    )


def _offsets(shape: Shape, size: int, heading: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """Yield a shape's squares, counted from its source. `heading` leads from there to where it is aimed."""
    around = product(range(-size, size + 1), range(-size, size + 1))
    across, down = heading
    if shape == "radius":
        return around
    if shape == "cube":
        # A cube that is aimed away from its source stands beside the source, on that side.
        longest = max(abs(across), abs(down), 1)
        columns, rows = (_cube_side(max(1, size), round(part / longest)) for part in heading)
        return product(columns, rows)
    if not (across or down):  # at someone in the caster's own square
        return iter([(0, 0)])

    def is_inside(x: int, y: int) -> bool:
        # Both distances are multiplied by the heading's length, which keeps them whole.
        ahead, aside = x * across + y * down, abs(x * down - y * across)
        if shape == "cone":  # as wide as it is long
            return ahead > 0 and 2 * aside <= ahead
        return ahead > 0 and 2 * aside <= max(abs(across), abs(down))

    return (offset for offset in around if is_inside(*offset))


def _cube_side(size: int, direction: int) -> range:
    first = {1: 1, 0: -((size - 1) // 2), -1: -size}[direction]
    return range(first, first + size)
