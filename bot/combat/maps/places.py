"""The squares that a combatant is likely to want to move to."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from bot.combat.maps import approach, movement, ranges
from bot.combat.maps.sightlines import can_see, has_cover
from bot.combat.model import wielding
from bot.combat.model.battlemap import BattleMap, squares_between
from bot.combat.model.combatant import Combatant, Square
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.gear import UNARMED

_MOST_NEIGHBOURS = 12
_MOST_WATCHERS = 6  # cover is sought from this many of the nearest opponents


class Destination(NamedTuple):
    """A square to move to, and what it is good for."""

    purpose: Literal["in_range", "next_to", "towards", "cover", "away"]
    square: Square
    actions: int
    name: str = ""  # of whoever it leads to


def useful(encounter: Encounter, one: Combatant) -> Iterator[Destination]:
    """Yield places in cover, away from the opponents and next to others. It ignores anyone hidden."""
    grid, start = encounter.map, one.square
    if not (grid and start):
        return
    others = [
        (x, x.square) for x in encounter.rows if x.square and x.id != one.id and not (x.hidden or x.out)
    ]
    others.sort(key=lambda pair: (not one.opposes(pair[0]), squares_between(start, pair[1])))
    others = [(other, square) for other, square in others if other.has_player or not other.down]
    threats = [square for other, square in others if one.opposes(other) and not other.down]
    weapon = wielding.next_weapon(one)
    for other, square in others[:_MOST_NEIGHBOURS]:
        if ranges.reach_of(encounter, grid, weapon).far > 1 and one.opposes(other):
            way = ranges.shortfall(encounter, one, weapon, square) and approach.find(
                encounter, one, weapon, square
            )
            if way and way.arrives:
                yield Destination("in_range", way.square, way.actions, other.name)
        is_beside = squares_between(start, square) <= 1 and can_see(grid, start, square)
        if not is_beside and (way := approach.find(encounter, one, UNARMED, square)):
            yield Destination("next_to" if way.arrives else "towards", way.square, way.actions, other.name)
    if threats:
        costs = empty_squares(encounter, grid, one)
        yield from _into_cover(grid, start, costs, threats[:_MOST_WATCHERS])
        yield from _away(start, costs, threats)


def empty_squares(encounter: Encounter, grid: BattleMap, one: Combatant) -> dict[Square, int]:
    """Return the empty squares that a combatant can afford to move to, with their costs."""
    assert one.square
    taken = approach.occupied(encounter)
    costs = movement.affordable(encounter.house, grid, one, one.square, len(one.spendable))
    return {square: cost for square, cost in costs.items() if square not in taken}


def _into_cover(
    grid: BattleMap, start: Square, costs: dict[Square, int], threats: list[Square]
) -> Iterator[Destination]:
    def sheltered_from(square: Square) -> int:
        return sum(has_cover(grid, threat, square) or not can_see(grid, threat, square) for threat in threats)

    now = sheltered_from(start)
    for _, alike in groupby(sorted(costs, key=costs.__getitem__), key=costs.__getitem__):
        # Painted cover beats a wall, since it lets the mover shoot back.
        best = max(alike, key=lambda x: (sheltered_from(x), has_cover(grid, threats[0], x)))
        if sheltered_from(best) > now:
            yield Destination("cover", best, costs[best])
            return


def _away(start: Square, costs: dict[Square, int], threats: list[Square]) -> Iterator[Destination]:
    def clearance(square: Square) -> int:
        return min(squares_between(square, threat) for threat in threats)

    cheapest = min(costs.values(), default=0)
    best = max((x for x in costs if costs[x] == cheapest), key=clearance, default=start)
    if clearance(best) > clearance(start):
        yield Destination("away", best, cheapest)
