"""The rules for whether a roll hits or a defence succeeds, and the exact chances of each."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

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


def chance(holds: Callable[[int], bool]) -> Fraction:
    """Return the chance that a d20 shows a face that passes the given test."""
    return Fraction(sum(map(holds, _FACES)), 20)


@lru_cache(maxsize=1_024)
def chance_unharmed(
    strike: int,
    advantage: Advantage | None,
    defence: int | None,
    natural_armor: int | None,
    defence_advantage: Advantage | None = None,
) -> Fraction:
    """Return the chance that a d20 attack does no harm. `defence` is the defender's bonus, if it defends."""
    safe = 0  # out of 400 pairs of the attacker's dice, times 400 of the defender's
    for natural in _FACES:
        pairs = _pairs_keeping(natural, advantage)
        total = natural + strike
        if not beats_natural_armor(natural, total, natural_armor):
            safe += pairs * 400
        elif defence is None:
            safe += pairs * 400 * (not d20_hits(natural, total, None))
        else:
            safe += pairs * sum(
                _pairs_keeping(face, defence_advantage)
                for face in _FACES
                if not d20_hits(natural, total, face + defence)
            )
    return Fraction(safe, 400 * 400)


def _pairs_keeping(natural: int, advantage: Advantage | None) -> int:
    """Count how many of the 400 rolls of two d20s give `natural`, after any advantage or disadvantage."""
    if advantage is None:
        return 20
    beaten = natural - 1 if advantage == "advantage" else 20 - natural
    return 2 * beaten + 1  # either die beats the other, or both show this face
