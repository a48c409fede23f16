"""The figures of a forecast. A share is a fraction from 0 to 1, and a hero is any member of the party."""

from collections import Counter
from math import sqrt

from msgspec import Struct

from bot.combat.tactics.playout import Winner

SHARP = 0.05  # the margin of error at which a forecast stops
MOST_TO_BE_SHARP = 390  # the fights that this takes at even odds
_Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations of the mean


class Odds(Struct, frozen=True):
    """The number of fights played, and how many of them the party won or drew."""

    fights: int
    wins: int
    draws: int

    @classmethod
    def of(cls, winners: Counter[Winner]) -> "Odds":
        return cls(winners.total(), winners["party"], winners["draw"])

    @property
    def is_sharp(self) -> bool:
        return self.margin <= SHARP

    @property
    def chance(self) -> float:
        return self.wins / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        """Return the win chance's 95% confidence interval, by Wilson's method, which holds near 0 and 1."""
        losses = self.fights - self.wins
        middle = self.wins + _Z_95**2 / 2
        spread = _Z_95 * sqrt(self.wins * losses / self.fights + _Z_95**2 / 4)
        low, high = ((middle + sign * spread) / (self.fights + _Z_95**2) for sign in (-1, 1))
        return low if self.wins else 0.0, high if losses else 1.0

    @property
    def margin(self) -> float:
        """Return the margin of error: the distance from `chance` to the further end of its interval."""
        return max(abs(end - self.chance) for end in self.interval)


class ArmorLoss(Struct, frozen=True):
    """The expected damage to one layer of armor, or to the main body of a piloted suit."""

    name: str
    mega: bool
    points: int  # before the forecast's fights
    lost: float  # on average
    destroyed: float  # the share of fights


class HeroOutlook(Struct, frozen=True):
    """One party member's chance of being defeated, and the expected damage to their armor."""

    name: str
    down: float  # the share of fights in which they are down at any time
    already_down: bool
    armor: tuple[ArmorLoss, ...]  # outermost first

    @property
    def main_armor(self) -> list[ArmorLoss]:
        """Return the mega-damage armor, beside which ordinary armor hardly counts, or else all armor."""
        return [piece for piece in self.armor if piece.mega] or list(self.armor)


class VariantOdds(Struct, frozen=True):
    """The party's odds of winning with another number of one enemy."""

    enemy: str  # the name of a group or of a lone enemy
    standing: int  # how many of the group are standing after the change
    change: int
    odds: Odds
    who: int = 0  # a member of the group


class Length(Struct, frozen=True):
    """Rounds left, counting this one. At least 80% of the simulated fights lie from `low` to `high`."""

    low: int
    median: int
    high: int


class Forecast(Struct, frozen=True):
    """The complete result of a forecast."""

    odds: Odds
    rounds: Length
    heroes: tuple[HeroOutlook, ...]
    variants: tuple[VariantOdds, ...]  # with one fewer and one more
    aim: VariantOdds | None = None  # the number that comes closest to the chance that the GM wants
    aim_is_met: bool = True  # False if every number that was tried is far off to one side
