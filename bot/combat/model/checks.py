"""A skill check: what is asked for, who has yet to roll, and what was rolled."""

from bot.combat.limits import ALWAYS_FAILS
from bot.combat.model.combatant import D20Roll, RollOptions
from bot.combat.record import Record


class CheckRoll(Record, frozen=True):
    """One roll of a skill. For a percentage, `roll` holds a D100, and its bonuses add up to `against`."""

    skill: str
    roll: D20Roll
    against: int | None = None
    percent: bool = False

    @property
    def total(self) -> int:
        return self.roll.natural if self.percent else self.roll.total

    @property
    def success(self) -> bool | None:
        """Whether the check succeeds, or None if there was no number to reach."""
        if self.against is None:
            return None
        return (
            self.total <= min(self.against, ALWAYS_FAILS - 1) if self.percent else self.total >= self.against
        )


class PendingCheck(Record, frozen=True):
    """A check that the GM has called for, and that some players have yet to roll."""

    skill: str
    waiting: tuple[int, ...]
    against: int | None = None
    roll_options: RollOptions = RollOptions()  # the GM's bonus and advantage, for everyone
    results: tuple[tuple[str, CheckRoll], ...] = ()  # so far, each after the name of whoever rolled it
