"""A forecast's numbers in words, the same in its sentences and its picture."""

from math import ceil, floor

from bot.combat.forecast.results import HeroOutlook, Length, Odds
from bot.combat.refusal import plural


def percent(share: float) -> str:
    """Format a share as a percentage. Only exactly 0 reads as 0%, and only exactly 1 as 100%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def interval(odds: Odds) -> str:
    """Format the 95% interval of the party's chance, such as `58–66%`, rounding both ends outwards."""
    low, high = odds.interval
    return f"{floor(100 * low)}–{ceil(100 * high)}%"


def margin(odds: Odds) -> str:
    """Describe the 95% interval of the party's chance, and the number of fights that it is based on."""
    return f"{interval(odds)} with the margin of error, from {plural(odds.fights, 'fight')}"


def length(rounds: Length) -> str:
    """Describe how long the fight lasts, such as `about 3 rounds, usually 2 to 5`."""
    usually = f", usually {rounds.low} to {rounds.high}" if rounds.low < rounds.high else ""
    return f"about {plural(rounds.median, 'round')}{usually}"


def armor_lost(hero: HeroOutlook) -> tuple[float, int]:
    """Return the armor points that a hero loses on average, and the points that they start with."""
    return sum(x.lost for x in hero.main_armor), sum(x.points for x in hero.main_armor)
