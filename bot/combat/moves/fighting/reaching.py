"""Checks that an attack or a power reaches its targets, and closes in on them if that was asked for."""

from collections.abc import Sequence

from bot.combat.attacks import exchange
from bot.combat.draft import Draft
from bot.combat.engine import travel
from bot.combat.maps import approach, ranges
from bot.combat.maps.approach import Approach
from bot.combat.maps.ranges import Shortfall
from bot.combat.model.battlemap import squares_between
from bot.combat.model.combatant import Combatant, IfFar, Plan, Square
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.gear import DEFAULT_WEAPON
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.moves import access
from bot.combat.refusal import Refusal, plural

Goal = tuple[str, Square | None]
"""A target's name, and where it is."""


class OutOfReach(Refusal):
    """The error for a target that the map puts out of reach. The reply offers the move that would help."""

    def __init__(self, message: str, one: Combatant, way: Approach | None, *, overrulable: bool) -> None:
        self.remedy = _way_text(one, way) if way else ""
        spent = (
            " That leaves no action for anything else." if way and way.actions >= len(one.spendable) else ""
        )
        super().__init__(f"{message} {self.remedy}.{spent}" if way else message)
        self.who = one.id
        self.way = way
        self.overrulable = overrulable  # the caller is a GM, and so may go on anyway


def _way_text(one: Combatant, way: Approach) -> str:
    """Name a move towards a target with its cost, like `Close in: 1 action`."""
    abandons = "abandon it and " if one.this_round.windup and way.actions else ""
    return f"{abandons}{'close in' if way.arrives else 'get closer'}: {way.cost_text}".capitalize()


def goals_of(draft: Draft, targets: Sequence[int]) -> list[Goal]:
    return [(draft[who].name, draft[who].square) for who in targets]


def require_reach(
    draft: Draft, one: Combatant, means: Weapon | Power, goals: Sequence[Goal], if_far: IfFar
) -> None:
    """Refuse unless a combatant's weapon or power reaches every goal, or the GM has said to go on anyway."""
    if if_far == "anyway":
        access.require_gm(draft.caller, "overrule the map")
        return
    for name, square in goals:
        if square and (why := ranges.shortfall(draft.state, one, means, square)):
            # A manager who stands in for the GM mustn't learn the range of a secret enemy's weapon.
            known = not draft.state.is_secret(one) or draft.caller.sees_secrets_of(one.seat)
            raise OutOfReach(
                _explain(draft.state, one, means, (name, square), why)
                if known
                else f"{name} is out of reach.",
                one,
                approach.find(draft.state, one, means, square) if known else None,
                overrulable=draft.caller.commands,
            )


def get_in_reach(draft: Draft, who: int, means: Weapon | Power, plan: Plan, if_far: IfFar) -> bool:
    """Close in on a plan's target if `if_far` says so. Return whether the plan can go ahead in this turn."""
    if draft.state.map is None and if_far != "anyway":
        return True
    goals = goals_of(draft, [target for target in plan.targets if target != who])
    square = goals[0][1] if goals else None
    if if_far == "close_in" and square and ranges.shortfall(draft.state, draft[who], means, square):
        ready = travel.close_in(draft, draft[who], means, square, plan.cost)
        # A wind-up has to begin on a turn of its own.
        if ready is not None and (not ready or exchange.plan_winds_up(draft.state, plan)):
            return False
    require_reach(draft, draft[who], means, goals, if_far)
    return True


def _explain(
    encounter: Encounter, one: Combatant, means: Weapon | Power, goal: tuple[str, Square], why: Shortfall
) -> str:
    name, square = goal
    assert encounter.map
    assert one.square
    if why == "no_sight":
        return f"{one.name} can't see {name}: a wall is in the way."
    what = "this attack" if means.name in ("", DEFAULT_WEAPON) else means.name
    away, most = squares_between(one.square, square), ranges.reach_of(encounter, encounter.map, means).far
    return f"{name} is {plural(away, 'square')} from {one.name}, and {what} reaches only {most}."
