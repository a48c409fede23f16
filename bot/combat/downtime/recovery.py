"""The rates at which wounds heal and resources come back, by the hour and by the day."""

from collections.abc import Collection
from typing import NamedTuple

from bot.combat.model.combatant import Clocks
from bot.combat.model.events import Resting
from bot.combat.model.profiles.powers import Resource, resource_key
from bot.combat.model.profiles.profile import Profile
from bot.combat.notation.times import read_rate, rounds_in
from bot.combat.record import replace
from bot.combat.rulebook import Game

_LONG_REST_HOURS = 8
_HP_A_DAY, _SDC_A_DAY = 2, 4
_MORE_HP_WITH_CARE, _MORE_SDC_WITH_CARE = 2, 2
MOST_IN_A_DAY = _SDC_A_DAY + _MORE_SDC_WITH_CARE
_DAYS_BEFORE_CARE_HEALS_MORE = 2
_AN_HOUR_OF_REST = {"ppe": 5, "isp": 2}
_MORE_WITH_MEDITATION = {"ppe": 5, "isp": 4}


class Stretch(NamedTuple):
    """A stretch of waiting, as a combatant's clocks before it and after it."""

    before: Clocks
    after: Clocks
    game: Game

    def ticks(self, clock: str, period: int) -> int:
        """Count the periods of this many rounds that one of the clocks completes during the stretch."""
        return int(getattr(self.after, clock) // period - getattr(self.before, clock) // period)

    @property
    def long_rests(self) -> int:
        return self.ticks("unbroken_rest", _LONG_REST_HOURS * rounds_in("hour", self.game))


def stretch(clocks: Clocks, rounds: int, resting: Collection[Resting], game: Game) -> Stretch:
    """Return the stretch in which this many rounds pass. A wait without rest breaks any earlier rest."""
    before = clocks if resting else replace(clocks, unbroken_rest=0)
    rested = rounds if resting else 0
    after = Clocks(
        before.waited + rounds,
        before.rested + rested,
        before.meditated + (rounds if "meditate" in resting else 0),
        before.cared_for + (rounds if "care" in resting else 0),
        before.unbroken_rest + rested,
    )
    return Stretch(before, after, game)


def rounds_until_healing(clocks: Clocks, resting: Collection[Resting], game: Game) -> list[int]:
    """Return the rounds until each of the next moments at which wounds may heal."""
    if game.long_rest:
        night = _LONG_REST_HOURS * rounds_in("hour", game)
        return [night - clocks.unbroken_rest % night] if resting else []
    day = rounds_in("day", game)
    return [day - clocks.waited % day, *([day - clocks.cared_for % day] if "care" in resting else [])]


def healed(profile: Profile, passed: Stretch) -> Profile:
    """Return a living body after its natural healing. An M.D.C. body has none."""
    if passed.game.long_rest:
        hp = profile.tally + (profile.hp.wounds if profile.hp else 0) if passed.long_rests else 0
        return _with_fewer_wounds(profile, hp, 0)
    day = rounds_in("day", passed.game)
    if profile.mdc or (profile.spent and passed.after.cared_for == passed.before.cared_for):
        return profile
    days, days_of_care = passed.ticks("waited", day), passed.ticks("cared_for", day)
    later_days = min(days_of_care, max(0, passed.after.cared_for // day - _DAYS_BEFORE_CARE_HEALS_MORE))
    hp = days * _HP_A_DAY + later_days * _MORE_HP_WITH_CARE
    return _with_fewer_wounds(profile, hp, days * _SDC_A_DAY + days_of_care * _MORE_SDC_WITH_CARE)


def _with_fewer_wounds(profile: Profile, hp: int, sdc: int) -> Profile:
    return replace(
        profile,
        tally=max(0, profile.tally - hp),
        hp=profile.hp and replace(profile.hp, wounds=max(0, profile.hp.wounds - hp)),
        sdc=profile.sdc and replace(profile.sdc, wounds=max(0, profile.sdc.wounds - sdc)),
    )


def refilled(profile: Profile, passed: Stretch) -> Profile:
    """Return a profile with what its resources get back."""
    resources = (replace(x, left=min(x.maximum, x.left + _regained(x, passed))) for x in profile.resources)
    return replace(profile, resources=tuple(resources))


def _regained(resource: Resource, passed: Stretch) -> int:
    hour = rounds_in("hour", passed.game)
    if rate := read_rate(resource.recovers):
        clock = "waited" if rate.unit == "day" else "rested"
        return rate.points * passed.ticks(clock, rounds_in(rate.unit, passed.game))
    match resource.recovers or ("long rest" if passed.game.long_rest else ""):
        case "never":
            return 0
        case "short rest":
            return resource.maximum * passed.ticks("unbroken_rest", hour)
        case "long rest":
            return resource.maximum * passed.long_rests
    key = resource_key(resource.name)
    resting = _AN_HOUR_OF_REST.get(key, 0) * passed.ticks("rested", hour)
    return resting + _MORE_WITH_MEDITATION.get(key, 0) * passed.ticks("meditated", hour)
