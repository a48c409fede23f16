"""A parsed dice expression, and the terms of its arithmetic."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.combat.dice.rolled import UNIT_NAMES, Die, Rolled, Unit
from bot.combat.dice.terms import Term


@dataclass(frozen=True)
class Dice:
    """A parsed dice expression, which can be rolled any number of times."""

    _term: Term
    unit: Unit | None
    # Notes on how ambiguous letters were read. Each completes the sentence “I read this as that, …”.
    guesses: tuple[str, ...] = field(default=(), compare=False)

    @property
    def lowest(self) -> int:
        return self._term.bounds[0]

    @cached_property
    def highest(self) -> int:
        return self._term.bounds[1]

    @cached_property
    def count(self) -> int:
        """Return how many dice the expression rolls, not counting rerolls and explosions."""
        return self._term.dice_count

    @cached_property
    def random(self) -> bool:
        """Check whether the expression has any dice, rather than being a plain number."""
        return self.count > 0

    @cached_property
    def bare(self) -> str:
        """Return the expression in standard notation, without its unit."""
        return str(self._term)

    @cached_property
    def best(self) -> Rolled:
        """Return a result that is at least as high as any real roll of this expression."""
        flat = self._term.flat if self.random else 0
        return Rolled(self.bare, "", self.highest - flat, flat, self.unit)

    def __str__(self) -> str:
        return f"{self.bare} {UNIT_NAMES[self.unit]}" if self.unit else self.bare

    def roll(self, die: Die) -> Rolled:
        dice, flat, working = self._term.roll(die)
        if not self.random:
            dice, flat = flat, 0  # a bare number counts as dice
        return Rolled(self.bare, working, dice, flat, self.unit)
