"""What a roll is made with, and what it gives."""

from collections.abc import Callable, Sequence
from typing import Literal

from bot.combat.record import Record, replace

Die = Callable[[int], int]
"""The source of all chance: given a number of sides, it rolls one die."""

Unit = Literal["sdc", "md"]
UNIT_NAMES: dict[Unit, str] = {"sdc": "S.D.C.", "md": "M.D."}

MEGA = 100  # S.D.C. in one M.D.
DIRECT = "direct"  # written like a type, or after one, for damage that skips armor and suits


class TypedPart(Record, frozen=True):
    """The share of a roll that is one type of damage. An empty type is the share that has none."""

    type: str  # as it was written: `fire`, `direct` or `fire direct`
    dice: int
    flat: int = 0

    @property
    def is_direct(self) -> bool:
        return self.type.rpartition(" ")[2] == DIRECT

    @property
    def kind(self) -> str:
        """The type without the word `direct`. Resistances go by this."""
        return self.type.rpartition(" ")[0] if self.is_direct else self.type


class Rolled(Record, frozen=True):
    """One roll. `dice` and `flat` are kept apart because a power attack doubles only the dice."""

    expression: str
    working: str
    dice: int
    flat: int = 0
    unit: Unit | None = None
    types: tuple[TypedPart, ...] = ()  # if any term has a type, they add up to the whole

    @property
    def total(self) -> int:
        return self.dice + self.flat


def with_default_type(rolled: Rolled, kind: str) -> Rolled:
    """Give a type to the share of a roll that has none. The type may be `direct`."""
    parts = rolled.types or (TypedPart("", rolled.dice, rolled.flat),)
    typed = (x if x.kind or x.type == kind else replace(x, type=f"{kind} {x.type}".strip()) for x in parts)
    return replace(rolled, types=tuple(typed))


def added(rolls: Sequence[Rolled]) -> Rolled:
    """Several rolls of one expression as one, such as a volley's. Its working is each one's total."""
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
