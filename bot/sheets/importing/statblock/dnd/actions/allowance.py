"""Turns what a Multiattack allows into a number of actions, and a cost and a limit for each attack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.sheets.importing.statblock.dnd.actions.multiattack import MOST_ROUTINES, Routine

_CLEARLY_MORE = 1.2  # times the damage of the best set of attacks that the text allows


@dataclass(frozen=True)
class Option:
    """A weapon or a power, as far as its place in a round goes."""

    damage: float
    can_be_limited: bool  # a weapon has `per_round`, but only its cost limits a power
    once_a_round: bool = False  # it must recharge
    grip_of: str = ""  # the weapon that this is another way to use


@dataclass
class Allowance:
    """A round's actions, and what each attack of the Multiattack costs. Any other costs them all."""

    actions: int
    costs: dict[str, int]
    most: dict[str, int]
    exact: bool = False  # these allow just what the Multiattack does

    def cost(self, key: str) -> int:
        return self.costs.get(key, self.actions)

    def per_round(self, key: str) -> int | None:
        """Return the limit on a weapon's attacks, or None if its cost is limit enough."""
        most = self.most.get(key, 1)
        return most if most < self.actions // self.cost(key) else None


def allowance_for(routines: set[Routine], options: Mapping[str, Option], fewest_actions: int) -> Allowance:
    """Find the limits that come closest to these routines without allowing clearly more damage."""
    longest = max(map(len, routines))
    in_longest = {key for routine in routines if len(routine) == longest for key in routine}
    allowance = Allowance(max(longest, fewest_actions), {}, {})
    for key, option in options.items():
        own = [routine for routine in sorted(routines) if key in routine]
        if not own or _would_double(key, option, routines, allowance.actions):
            continue
        # The attacks that only a shorter routine has share the actions that it would leave over.
        routine = max(own, key=len)
        cost = 1 + (longest - len(routine)) // max(1, sum(x not in in_longest for x in routine))
        most = 1 if option.once_a_round else max(routine.count(key) for routine in own)
        if not (option.can_be_limited or option.once_a_round):
            cost = max(cost, allowance.actions // (most + 1) + 1)
        allowance.costs[key], allowance.most[key] = cost, most
    _curb(allowance, routines, options)
    allowed = _allowed(allowance)
    allowance.exact = len(allowed) < MOST_ROUTINES and _fullest(allowed) == _fullest(routines)
    return allowance


def _would_double(key: str, option: Option, routines: set[Routine], actions: int) -> bool:
    """Check whether a weapon's second grip, with a limit of its own, would get round the weapon's limit."""
    together = max(routine.count(key) + routine.count(option.grip_of) for routine in routines)
    shares_place = any(
        tuple(sorted(option.grip_of if x == key else x for x in routine)) in routines
        for routine in routines
        if key in routine
    )
    return bool(option.grip_of) and shares_place and together < actions


def _curb(allowance: Allowance, routines: set[Routine], options: Mapping[str, Option]) -> None:
    """Raise costs until mixing the alternatives deals little more than the best of them does."""

    def damage(routine: Routine) -> float:
        return sum(options[key].damage for key in routine)

    main = max(sorted(routines), key=lambda routine: (len(routine), damage(routine)))
    ceiling = _CLEARLY_MORE * max(map(damage, routines))
    while damage(best := max(sorted(_allowed(allowance)), key=damage)) > ceiling:
        others = [key for key in best if key not in main and allowance.costs[key] < allowance.actions]
        if not others:
            return
        allowance.costs[max(others, key=lambda key: options[key].damage)] += 1


def _allowed(allowance: Allowance) -> set[Routine]:
    return set(islice(_routines_within(allowance, sorted(allowance.costs), allowance.actions), MOST_ROUTINES))


def _routines_within(allowance: Allowance, keys: Sequence[str], actions: int) -> Iterator[Routine]:
    if not keys or not actions:
        yield ()
        return
    key, cost = keys[0], allowance.costs[keys[0]]
    for count in range(min(allowance.most[key], actions // cost), -1, -1):
        for rest in _routines_within(allowance, keys[1:], actions - count * cost):
            yield (key,) * count + rest


def _fullest(routines: set[Routine]) -> set[Routine]:
    """Return the routines that aren't just another with one attack left out."""
    return routines - {routine[:at] + routine[at + 1 :] for routine in routines for at in range(len(routine))}
