"""Lists on whom, and from where, a weapon or a power could be used."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.combat import limits
from bot.combat.maps import approach, areas, places, ranges
from bot.combat.maps.approach import Approach
from bot.combat.maps.sightlines import has_cover
from bot.combat.model import health
from bot.combat.model.battlemap import BLOCKED, squares_between
from bot.combat.model.combatant import Combatant, Square
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.gear import NO_DAMAGE
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.notation.distances import SELF
from bot.combat.record import replace
from bot.combat.tactics.options import Option

_METRES_FOR_EACH_TARGET = {"radius": 1.524, "cube": 1.524, "cone": 3.048, "line": 9.144}  # 5, 10 and 30 ft
_MOST_TRIED = 6  # of the nearest combatants, as the one target of a power or the centre of an area
_SQUARES_BEHIND = (0, 1, 2, 4)  # an area is tried this far behind a target, where it may miss a friend
_OFF_THE_MAP = 1_000  # a distance in squares that is greater than any on a map


class Use(NamedTuple):
    """One way to use an option."""

    option: Option
    targets: Sequence[Combatant]
    most: int = 1  # how many of the targets it can take
    aim: Square | None = None  # of an area on the map, which takes them all
    way: Approach | None = None  # the move that has to come first


def squares_apart(one: Combatant, other: Combatant) -> int:
    return squares_between(one.square, other.square) if one.square and other.square else _OFF_THE_MAP


def nearest(encounter: Encounter, to: Combatant, like: Combatant) -> list[Combatant]:
    """Return those in sight who are on the same side as `like`, nearest to `to` first."""
    side = [x for x in encounter.rows if not (like.opposes(x) or x.hidden or x.out or x.profile.dead)]
    return sorted(side, key=lambda other: (other.id != to.id, squares_apart(to, other)))


def of_option(encounter: Encounter, one: Combatant, option: Option, target: Combatant) -> Iterator[Use]:
    """Yield the uses of an option. One that only harms a single opponent is used on `target`."""
    means = option.means
    candidates = [x for x in _candidates(encounter, one, means, target) if x.meets(means.only)]
    if option.first:
        yield from (Use(option, [x]) for x in candidates[:1])
    elif isinstance(means, Power) and areas.on_map(encounter, one, means):
        yield from _as_an_area(encounter, one, option, means, candidates[:_MOST_TRIED])
    else:
        most = _most_targets(means) if isinstance(means, Power) else 1
        in_reach = (
            [x for x in candidates if not ranges.shortfall(encounter, one, means, x.square)]
            if most > 1
            else []
        )
        if in_reach:
            yield Use(option, in_reach, most)
            return
        for other in candidates[:_MOST_TRIED]:
            yield from (Use(option, [other], way=way) for way in _ways(encounter, one, means, other))


def _candidates(
    encounter: Encounter, one: Combatant, means: Weapon | Power, target: Combatant
) -> list[Combatant]:
    if isinstance(means, Weapon):
        only_harms = means.damage != NO_DAMAGE
    elif means.is_hostile:
        if means.targets == SELF:
            return []
        only_harms = means.deals_damage and not means.area and _most_targets(means) == 1
    else:
        friends = [one] if means.targets == SELF else nearest(encounter, one, one)
        friends = [x for x in friends if means.heal or not x.down]
        if means.heal and not (means.lasts or one.orders):  # or a healer would top up scratches all fight
            friends = [x for x in friends if health.band(x, encounter.rule_set) in ("badly hurt", "down")]
        return (
            sorted(friends, key=lambda x: health.body_share(x.profile, encounter.rule_set) or 0)
            if means.heal
            else friends
        )
    if only_harms or (one.orders and (isinstance(means, Weapon) or _most_targets(means) == 1)):
        return [target]
    brought = one.fighting.power(means.on_hit) if isinstance(means, Weapon) and means.on_hit else None
    spent_on = brought.condition if brought and not brought.deals_damage else None  # a grab, on the grabbed
    return [
        x
        for x in nearest(encounter, target, target)
        if not (x.down or x.id == one.id or spent_on in x.conditions)
    ]


def _most_targets(power: Power) -> int:
    """Return how many combatants a power takes. With no map, that is guessed from the size of its area."""
    if area := power.area:
        return min(
            limits.TARGETS, math.ceil(round(area.size.metres / _METRES_FOR_EACH_TARGET[area.shape], 2))
        )
    return power.most_targets if power.targets else 1  # a save allows a crowd, but may not be meant for one


def _ways(
    encounter: Encounter, one: Combatant, means: Weapon | Power, target: Combatant
) -> Iterator[Approach | None]:
    """Yield None if a target is in reach, and the move that would bring it in reach or out of long range."""
    if not (encounter.map and target.square):
        yield None
        return
    out_of_reach = ranges.shortfall(encounter, one, means, target.square)
    if not out_of_reach:
        yield None
    if out_of_reach or ranges.is_long_range(encounter, one, means, target):
        yield from filter(None, [approach.find(encounter, one, means, target.square, close=not out_of_reach)])


def _as_an_area(
    encounter: Encounter, one: Combatant, option: Option, power: Power, candidates: list[Combatant]
) -> list[Use]:
    """Return the aims that catch only those whom the power is for, from here or else after a move."""

    def aimed(caster: Combatant, way: Approach | None) -> list[Use]:
        catches = {
            aim: caught_safely(encounter, caster, power, aim)
            for aim in _aims(encounter, caster, power, candidates)
        }
        ordered = one.orders.target if one.orders and power.is_hostile else None
        return [
            Use(option, caught, len(caught), aim, way)
            for aim, caught in catches.items()
            if caught and (ordered is None or any(x.id == ordered for x in caught))
        ]

    if (uses := aimed(one, None)) or not candidates:
        return uses
    if candidates[0].square is None:  # it isn't on the map, so the map doesn't decide
        return [Use(option, candidates[:1])]
    way = next(filter(None, _ways(encounter, one, power, candidates[0])), None)
    if way and way.arrives:
        return aimed(replace(one, square=way.square), way)
    return [Use(option, candidates[:1], way=way)] if way else []


def _aims(
    encounter: Encounter, caster: Combatant, power: Power, candidates: list[Combatant]
) -> Iterator[Square]:
    assert caster.square
    for x, y in (other.square for other in candidates if other.square):
        across, down = ((to > start) - (to < start) for start, to in zip(caster.square, (x, y), strict=True))
        for behind in (0,) if ranges.starts_at_caster(power) else _SQUARES_BEHIND:
            yield x + across * behind, y + down * behind


def caught_safely(encounter: Encounter, caster: Combatant, power: Power, aim: Square) -> list[Combatant]:
    """Return those standing or healed in an area, or nobody if it can't go there or has a bystander in it."""
    grid = encounter.map
    if not (grid and grid.holds(aim) and areas.on_map(encounter, caster, power)):
        return []
    if not ranges.starts_at_caster(power) and (
        grid.cell(aim) == BLOCKED or ranges.shortfall(encounter, caster, power, aim)
    ):
        return []
    inside = [x for x in areas.caught(encounter, caster, power, aim) if not (x.hidden and caster.opposes(x))]
    if len(inside) > limits.TARGETS or any(caster.opposes(x) != power.is_hostile for x in inside):
        return []
    return [x for x in inside if not x.hidden and (power.heal or not x.down)]


def into_cover(
    encounter: Encounter, one: Combatant, means: Weapon | Power, target: Combatant
) -> Approach | None:
    """Return the cheapest move to cover from a target, from which the combatant can still attack it."""
    grid, start, shooter = ranges.deciding_map(encounter), one.square, target.square
    if not (grid and start and shooter and any(grid.cover)) or has_cover(grid, shooter, start):
        return None
    if one.this_round.moved or encounter.hindrance(one).cannot_move:
        return None
    costs = places.empty_squares(encounter, grid, one)
    for square in sorted(costs, key=costs.__getitem__):
        there = replace(one, square=square)
        if has_cover(grid, shooter, square) and not (
            ranges.shortfall(encounter, there, means, shooter)
            or ranges.is_long_range(encounter, there, means, target)
        ):
            return Approach(square, costs[square], arrives=True)
    return None
