"""When a defence holds, and the exact chance that it will."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from bot.combat.notation.grants import Advantage
from bot.combat.rulebook import House

_FACES = range(1, 21)
LOWEST_HIT = 5


def lowest_hit(house: House, *, ranged: bool) -> int:
    """The total that an attack needs, before any defence."""
    return (ranged and house.ranged_hit) or LOWEST_HIT


def reaches(natural: int, total: int, needed: int) -> bool:
    """Whether a Palladium strike is high enough. A natural 1 never is, and a natural 20 always."""
    return natural != 1 and (natural == 20 or total >= needed)


def stops(natural: int, total: int, strike_natural: int, strike: int) -> bool:
    """Whether a Palladium defence stops a strike.

    The defender wins ties. A natural 20 always defends, and nothing else stops a natural 20.
    """
    return natural == 20 or (strike_natural != 20 and total >= strike)


def cushions(natural: int, total: int, strike: int) -> bool:
    """Whether rolling with a hit works. It stops nothing, so a natural 20 is only a total to reach."""
    return natural == 20 or total >= strike


def lands(natural: int, total: int, defence: int | None) -> bool:
    """Whether a d20 attack hits, opposed or not. The attacker's natural 1 and 20 override every total."""
    if natural in (1, 20):
        return natural == 20
    return total >= LOWEST_HIT if defence is None else total > defence


def pierces(natural: int, total: int, natural_armor: int | None) -> bool:
    """Whether a d20 attack that landed gets through natural armor."""
    return natural == 20 or natural_armor is None or total >= natural_armor


def chance(holds: Callable[[int], bool]) -> Fraction:
    """The share of a d20's faces for which it holds."""
    return Fraction(sum(map(holds, _FACES)), 20)


@lru_cache(maxsize=1_024)
def unharmed(
    strike: int,
    advantage: Advantage | None,
    defence: int | None,
    natural_armor: int | None,
    defence_advantage: Advantage | None = None,
) -> Fraction:
    """The chance that a d20 attack does nothing, given both bonuses. `defence` is None if unopposed."""
    safe = 0  # out of 400 pairs of the attacker's dice, times 400 of the defender's
    for natural in _FACES:
        pairs = _pairs_keeping(natural, advantage)
        total = natural + strike
        if not pierces(natural, total, natural_armor):
            safe += pairs * 400
        elif defence is None:
            safe += pairs * 400 * (not lands(natural, total, None))
        else:
            safe += pairs * sum(
                _pairs_keeping(face, defence_advantage)
                for face in _FACES
                if not lands(natural, total, face + defence)
            )
    return Fraction(safe, 400 * 400)


def _pairs_keeping(natural: int, advantage: Advantage | None) -> int:
    """How many of the 400 pairs of two d20s give this natural roll."""
    if advantage is None:
        return 20
    beaten = natural - 1 if advantage == "advantage" else 20 - natural
    return 2 * beaten + 1  # either die with any face that it beats, or both alike
