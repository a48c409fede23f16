"""Rolling a group of identical dice. The dice are rerolled first, then exploded, then kept or dropped."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.combat import limits
from bot.combat.dice.expression import Subtotal, Term
from bot.combat.dice.rolled import Die

_MAX_REROLLS = 20  # after this many rerolls, a die is drawn directly from the faces that aren't rerolled
_MAX_SHOWN_DICE = 40  # a larger group shows only its sum, so that the result fits in a message


@dataclass(frozen=True)
class FaceRule:
    """A reroll or explode rule: its notation, such as `ro<3`, and the faces that trigger it."""

    text: str
    spans: tuple[range, ...]

    def __contains__(self, face: int) -> bool:
        return any(face in span for span in self.spans)


@dataclass(frozen=True)
class KeepRule:
    """How many of the highest or lowest dice count. “Drop the lowest of 4” is stored as “keep 3 highest”."""

    end: Literal["h", "l"]
    count: int


class _DieResult(NamedTuple):
    """The result of one die, including all its rerolls and explosions."""

    value: int
    throws: int
    working: str


@dataclass(frozen=True)
class DiceGroup(Term):
    """A group of dice with the same number of sides, and the rules for rolling them, such as `4D6r1kh3`."""

    count: int
    sides: int
    reroll: FaceRule | None = None
    reroll_once: bool = False
    explode: FaceRule | None = None
    keep: KeepRule | None = None

    def __str__(self) -> str:
        rules = "".join(rule.text for rule in (self.reroll, self.explode) if rule)
        keep = f"k{self.keep.end}{self.keep.count}" if self.keep else ""
        return f"{self.count}D{self.sides}{rules}{keep}"

    def final_faces(self) -> Sequence[int]:
        """Return the faces that a die can show once its rerolls are over, from low to high."""
        faces = range(1, self.sides + 1)
        if self.reroll is None or self.reroll_once:
            return faces
        return sorted(set(faces).difference(*self.reroll.spans))

    @property
    def bounds(self) -> tuple[int, int]:
        final_faces = self.final_faces()
        most = final_faces[-1] * (1 + limits.EXPLOSIONS if self.explode else 1)
        return self._kept * final_faces[0], self._kept * most

    @property
    def dice_count(self) -> int:
        return self.count

    @property
    def _kept(self) -> int:
        return self.keep.count if self.keep else self.count

    def roll(self, die: Die) -> Subtotal:
        if not (self.reroll or self.explode or self.keep) and self.count <= _MAX_SHOWN_DICE:
            faces = [die(self.sides) for _ in range(self.count)]
            return Subtotal(sum(faces), 0, str(faces))  # Python prints a list as the working needs: [3, 5]
        final_faces = self.final_faces()
        results = [self._roll_one(die, final_faces) for _ in range(self.count)]
        highest_first = self.keep is not None and self.keep.end == "h"
        total = sum(sorted((result.value for result in results), reverse=highest_first)[: self._kept])
        if (throws := sum(result.throws for result in results)) > _MAX_SHOWN_DICE:
            return Subtotal(total, 0, f"[{throws} dice: {total}]")
        shown = ", ".join(result.working for result in results)
        return Subtotal(total, 0, f"[{shown} → {total}]" if self.keep else f"[{shown}]")

    def _roll_one(self, die: Die, final_faces: Sequence[int]) -> _DieResult:
        value = rerolls = 0
        shown: list[str] = []
        exploding = True
        while exploding and len(shown) <= limits.EXPLOSIONS:
            faces = self._throw(die, final_faces, _MAX_REROLLS - rerolls)
            value += faces[-1]
            rerolls += len(faces) - 1
            shown.append("↻".join(map(str, faces)))
            exploding = self.explode is not None and faces[-1] in self.explode
        working = "!+".join(shown) + (" (stopped)" if exploding else "")
        return _DieResult(value, len(shown) + rerolls, working)

    def _throw(self, die: Die, final_faces: Sequence[int], rerolls_left: int) -> list[int]:
        """Throw a die, reroll it as the rule requires, and return every face seen. The last one counts."""
        faces = [die(self.sides)]
        while self.reroll and faces[-1] in self.reroll:
            if self.reroll_once:
                return [*faces, die(self.sides)]
            if len(faces) > rerolls_left:
                # Drawing from the final faces has the same odds as rerolling, and is sure to end.
                return [*faces, final_faces[die(len(final_faces)) - 1]]
            faces.append(die(self.sides))
        return faces
