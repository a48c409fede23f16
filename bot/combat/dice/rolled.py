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
MAGIC = "magic"  # says where damage comes from, so damage with only this word still has no type
SAME_WORD = {"magical": MAGIC, "silvered": "silver"}


class TypedPart(Record, frozen=True):
    """The part of a roll that deals one type of damage. The type is empty for untyped damage."""

    type: str  # as it was written: `fire`, `magic slashing`, `direct` or `fire direct`
    dice: int
    flat: int = 0

    @property
    def is_direct(self) -> bool:
        return DIRECT in self.type.split()

    @property
    def words(self) -> frozenset[str]:
        """The words that resistances look for, like `magic` and `fire` for `magic fire direct`."""
        written = self.type.split()
        return frozenset([*written, *(SAME_WORD.get(word, word) for word in written)]) - {DIRECT}


class Rolled(Record, frozen=True):
    """A roll's result. The `flat` bonus (3 in `2D6+3`) is kept apart, as power attacks double only `dice`."""

    expression: str
    working: str
    dice: int
    flat: int = 0
    unit: Unit | None = None
    types: tuple[TypedPart, ...] = ()  # empty if no term has a damage type, or else summing to the total
    boosts: tuple[str, ...] = ()  # the names of the effects and gear whose bonuses are in the total

    @property
    def total(self) -> int:
        return self.dice + self.flat

    @property
    def parts(self) -> tuple[TypedPart, ...]:
        """The roll by damage type, as one untyped part if it names no type."""
        return self.types or (TypedPart("", self.dice, self.flat),)


def with_default_type(rolled: Rolled, kind: str) -> Rolled:
    """Return the roll with any damage that has no type given `kind`, such as `poison` or `direct`."""
    return replace(rolled, types=tuple(x if x.words - {MAGIC} else _with_word(x, kind) for x in rolled.parts))


def as_magic(rolled: Rolled) -> Rolled:
    """Return the roll with all of its damage marked as magic."""
    return replace(rolled, types=tuple(_with_word(part, MAGIC) for part in rolled.parts))


def _with_word(part: TypedPart, word: str) -> TypedPart:
    return part if word in part.type.split() else replace(part, type=f"{word} {part.type}".strip())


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
        first.boosts,
    )
