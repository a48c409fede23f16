"""The result of a roll, the units of damage, and the type of the function that rolls a die."""

from collections.abc import Callable, Sequence
from typing import Literal

from bot.combat.record import Record, replace

Die = Callable[[int], int]
"""A function that rolls one die with the given number of sides. All randomness in the rules comes from it."""

Unit = Literal["sdc", "md"]
UNIT_NAMES: dict[Unit, str] = {"sdc": "S.D.C.", "md": "M.D."}

MEGA = 100  # S.D.C. in one M.D.
DIRECT = "direct"  # marks damage that skips armor and suits; written as a damage type, or after one


class TypedPart(Record, frozen=True):
    """The part of a roll that deals one type of damage. The type is empty for untyped damage."""

    type: str  # as it was written: `fire`, `direct` or `fire direct`
    dice: int
    flat: int = 0

    @property
    def is_direct(self) -> bool:
        return self.type.rpartition(" ")[2] == DIRECT

    @property
    def kind(self) -> str:
        """Return the damage type for looking up resistances: `fire` for armor-skipping `fire direct`."""
        return self.type.rpartition(" ")[0] if self.is_direct else self.type


class Rolled(Record, frozen=True):
    """A roll's result. The `flat` bonus (3 in `2D6+3`) is kept apart, as power attacks double only `dice`."""

    expression: str
    working: str
    dice: int
    flat: int = 0
    unit: Unit | None = None
    types: tuple[TypedPart, ...] = ()  # empty if no term has a damage type, or else summing to the total

    @property
    def total(self) -> int:
        return self.dice + self.flat


def with_default_type(rolled: Rolled, kind: str) -> Rolled:
    """Return the roll with any damage that has no type given `kind`, such as `poison` or `direct`."""
    parts = rolled.types or (TypedPart("", rolled.dice, rolled.flat),)
    typed = (x if x.kind or x.type == kind else replace(x, type=f"{kind} {x.type}".strip()) for x in parts)
    return replace(rolled, types=tuple(typed))


def added(rolls: Sequence[Rolled]) -> Rolled:
    """Add up several rolls of the same dice, such as one per missile, showing each like `[7] + [12]`."""
    first = rolls[0]
    if len(rolls) == 1:
        return first
    return Rolled(
        f"{len(rolls)} × {first.expression}",
        " + ".join(f"[{x.total}]" if "[" in x.working else str(x.total) for x in rolls),
        sum(rolled.dice for rolled in rolls),
        sum(rolled.flat for rolled in rolls),
        first.unit,
        tuple(part for rolled in rolls for part in rolled.types),
    )
