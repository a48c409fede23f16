"""Works out whom a power is used on: the combatants that were named, or those in its area on the map."""

import zlib

from bot.combat import limits, names
from bot.combat.draft import Draft
from bot.combat.engine import casting
from bot.combat.maps import areas, ranges
from bot.combat.model.battlemap import BLOCKED, looks_like_square, square_name
from bot.combat.model.combatant import Combatant, IfFar, PendingCast, Square
from bot.combat.model.profiles.powers import Power
from bot.combat.moves import access
from bot.combat.moves.fighting import reaching
from bot.combat.moves.move import Names
from bot.combat.notation.distances import SELF
from bot.combat.powers import paying
from bot.combat.record import replace
from bot.combat.refusal import Refusal, plural


class ConfirmArea(Refusal):
    """Stops a power before anything is spent, so that its caster can be shown whom its area would catch."""

    def __init__(
        self, cast: PendingCast, squares: frozenset[Square], bystanders: list[int], if_far: IfFar
    ) -> None:
        super().__init__(f"{cast.power.name} has an area, so its caster has to confirm it.")
        self.cast = cast
        self.squares = squares
        self.bystanders = bystanders
        self.if_far = if_far


def area_aim(
    draft: Draft, caster: Combatant, power: Power, typed: Names | None, if_far: IfFar
) -> tuple[reaching.Goal, bool] | None:
    """Return where an area is aimed and whether the bot chose that, or None if the caster picks targets."""
    grid = draft.state.map
    if grid is None or not areas.on_map(draft.state, caster, power):
        return None
    if typed is None:
        around_caster = power.area and power.area.shape == "radius" and power.range == SELF
        if power.needs_target and not around_caster:
            raise Refusal(f"{power.name} needs a target: a combatant, or a square like C4.")
        return (caster.name, caster.square), False
    known = (one.name for one in access.visible_combatants(draft.state, draft.caller))
    if isinstance(typed, str) and looks_like_square(typed) and not names.find_same_name(typed, known):
        square = grid.read_square(typed)
        return (square_name(square), square), False
    chosen = access.targets(draft, typed, healing=bool(power.heal))
    if not all(one.square for one in chosen) or (chosen[1:] and if_far == "anyway"):
        return None

    def merit(one: Combatant) -> tuple[bool, int]:
        assert one.square
        caught = areas.caught(draft.state, caster, power, one.square)
        return not ranges.shortfall(draft.state, caster, power, one.square), sum(x in chosen for x in caught)

    best = max(chosen, key=merit)
    return (best.name, best.square), len(chosen) > 1


def with_area(draft: Draft, cast: PendingCast, goal: reaching.Goal, if_far: IfFar) -> PendingCast:
    """Return a cast aimed at a square, with those in sight whom it catches. The hidden are added later."""
    (_, square), power = goal, cast.power
    assert square
    assert cast.caster
    assert draft.state.map
    caster = draft[cast.caster]
    if draft.state.map.cell(square) == BLOCKED and not ranges.starts_at_caster(power):
        raise Refusal(f"{square_name(square)} is a wall. Aim {power.name} at an open square.")
    # A square, unlike a combatant, may be named only to give a cone or a line its direction.
    if not (ranges.starts_at_caster(power) and goal[0] == square_name(square)):
        reaching.require_reach(draft, caster, power, [goal], if_far)
    caught = [
        one.id for one in areas.caught(draft.state, caster, power, square) if one == caster or not one.hidden
    ]
    limits.at_most("combatants in one area", len(caught), limits.TARGETS)
    return replace(cast, targets=tuple(caught), aim=square)


def bystanders(draft: Draft, cast: PendingCast) -> list[int]:
    """Return those in an area whom it isn't meant for: friends if it harms, and opponents if it helps."""
    assert cast.caster
    return [who for who in cast.targets if draft[cast.caster].opposes(draft[who]) != cast.power.is_hostile]


def checksum(combatants: list[int]) -> int:
    """Return a number that is short enough for a button, and changes when the list does. Nobody gives 0."""
    return zlib.crc32(",".join(map(str, sorted(combatants))).encode())


def confirmation(draft: Draft, cast: PendingCast, if_far: IfFar) -> ConfirmArea:
    """Return the question to raise about an area. A power that couldn't be cast is refused first."""
    assert cast.caster
    assert cast.aim
    caster = draft[cast.caster]
    paying.require_available(draft, caster, cast.power)
    casting.require_castable(draft, cast)
    squares = areas.squares_of(draft.state, caster, cast.power, cast.aim)
    return ConfirmArea(cast, squares, bystanders(draft, cast), if_far)


def power_targets(draft: Draft, caster: Combatant, power: Power, typed: Names | None) -> tuple[int, ...]:
    """Return the ids of a power's targets. A hidden caster may target itself."""
    if typed is None and power.needs_target:
        raise Refusal(f"{power.name} needs a target.")
    chosen = [caster] if typed is None else access.choose_several(draft, typed)
    if typed is not None and chosen != [caster]:
        chosen = access.targets(draft, typed, healing=bool(power.heal))
    if power.targets == SELF and chosen != [caster]:
        raise Refusal(f"{power.name} works only on its caster. Leave the target out.")
    if power.resolution in ("strike", "dodge") and not (
        chosen := [one for one in chosen if one.id != caster.id]
    ):
        raise Refusal("A combatant can't attack itself. Name another target.")
    if all(one.profile.dead for one in chosen):
        raise Refusal(f"{chosen[0].name} is dead. To bring them back, use /heal with revive:True.")
    limits.at_most("targets of one power", len(chosen), limits.TARGETS)
    if len(chosen) > power.most_targets:
        raise Refusal(
            f"{power.name} affects {plural(power.most_targets, 'target')}, and that is {len(chosen)}. "
            "Pick fewer, or change its targets with /power add."
        )
    return tuple(one.id for one in chosen)
