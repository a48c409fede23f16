"""The rules for whether a roll hits or a defence succeeds, and the exact chances of each."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from bot.combat.checkpoints import checkpoint
from bot.combat.modifiers import RollTerms
from bot.combat.notation.grants import Advantage
from bot.combat.rulebook import House

_FACES = range(1, 21)
LOWEST_HIT = 5


def lowest_hit(house: House, *, ranged: bool) -> int:
    """Return the total that an attack needs in order to hit, before any defence."""
    return (ranged and house.ranged_hit) or LOWEST_HIT


def strike_hits(natural: int, total: int, needed: int) -> bool:
    """Check whether a Palladium strike is high enough. A natural 1 always fails, and a 20 always succeeds."""
    return natural != 1 and (natural == 20 or total >= needed)


def defence_stops(natural: int, total: int, strike_natural: int, strike: int) -> bool:
    """Check whether a Palladium defence stops a strike.

    The defender wins ties. A natural 20 always defends, and nothing else stops a natural 20.
    """
    return natural == 20 or (strike_natural != 20 and total >= strike)


def roll_with_succeeds(natural: int, total: int, strike: int) -> bool:
    """Check whether a roll to soften a hit succeeds. An attacker's natural 20 counts only as its total."""
    return natural == 20 or total >= strike


def d20_hits(natural: int, total: int, defence: int | None) -> bool:
    """Check whether a d20 attack hits. A natural 1 always misses, and a natural 20 always hits."""
    if natural in (1, 20):
        return natural == 20
    return total >= LOWEST_HIT if defence is None else total > defence


def beats_natural_armor(natural: int, total: int, natural_armor: int | None) -> bool:
    """Check whether a d20 attack that has hit gets through natural armor."""
    return natural == 20 or natural_armor is None or total >= natural_armor


def chance(terms: RollTerms, holds: Callable[[int, int], bool]) -> Fraction:
    """Return the exact chance that a roll passes a test, which is given the natural d20 and the total."""
    passing = sum(ways for natural, total, ways in _outcomes(terms) if holds(natural, total))
    return Fraction(passing, _all_ways(terms))


@lru_cache(maxsize=1_024)
def chance_to_reach(terms: RollTerms, against: int) -> Fraction:
    """Return the chance that a roll reaches a number, where a natural 1 or 20 isn't special."""
    return chance(terms, lambda _, total: total >= against)


@lru_cache(maxsize=1_024)
def chance_unharmed(strike: RollTerms, defence: RollTerms | None, natural_armor: int | None) -> Fraction:
    """Return the chance that a d20 attack does no harm. `defence` is None if the target doesn't defend."""
    if defence is None:
        return chance(
            strike,
            lambda natural, total: (
                not (beats_natural_armor(natural, total, natural_armor) and d20_hits(natural, total, None))
            ),
        )
    defences = sorted((total, ways) for _, total, ways in _outcomes(defence))
    below = [0, *accumulate(ways for _, ways in defences)]  # the ways to roll less than each of `defences`

    def ways_to_stop(natural: int, total: int) -> int:
        if not beats_natural_armor(natural, total, natural_armor):
            return below[-1]
        return (
            below[-1] - below[bisect_left(defences, True, key=lambda x: not d20_hits(natural, total, x[0]))]
        )

    safe = sum(ways * ways_to_stop(natural, total) for natural, total, ways in _outcomes(strike))
    return Fraction(safe, _all_ways(strike) * below[-1])


def _outcomes(terms: RollTerms) -> Iterator[tuple[int, int, int]]:
    """Yield each natural d20 with each total that it can lead to, and the number of ways to roll that."""
    lowest, counts = _sums_of(terms.dice)
    for natural in _FACES:
        pairs = _pairs_keeping(natural, terms.advantage)
        for total, ways in enumerate(counts, natural + terms.flat + lowest):
            yield natural, total, pairs * ways


def _all_ways(terms: RollTerms) -> int:
    return 400 * sum(_sums_of(terms.dice)[1])


@lru_cache(maxsize=64)
def _sums_of(dice: tuple[tuple[int, int], ...]) -> tuple[int, list[int]]:
    """Return the lowest sum of some bonus dice, and the number of ways to roll each sum from there up."""
    lowest, counts = 0, [1]
    for count, sides in dice:
        checkpoint()
        lowest += count if count > 0 else count * sides
        for _ in range(abs(count)):
            running = list(accumulate([0] * sides + counts + [0] * (sides - 1)))
            counts = [high - low for high, low in zip(running[sides:], running, strict=False)]
    return lowest, counts


def _pairs_keeping(natural: int, advantage: Advantage | None) -> int:
    """Count how many of the 400 rolls of two d20s give `natural`, after any advantage or disadvantage."""
    if advantage is None:
        return 20
    beaten = natural - 1 if advantage == "advantage" else 20 - natural
    return 2 * beaten + 1  # either die beats the other, or both show this face
