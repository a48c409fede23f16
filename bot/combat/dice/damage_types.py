"""Damage expressions whose terms have damage types, such as `1D8+3 slashing + 1D6 fire`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bot.combat import limits
from bot.combat.dice.expression import Dice
from bot.combat.dice.parser import parse
from bot.combat.dice.rolled import DIRECT, UNIT_NAMES, Die, Rolled, TypedPart, Unit
from bot.combat.dice.tokens import unreadable_dice
from bot.combat.refusal import Refusal

POISONS = frozenset({"poison", "venom", "toxin", "disease"})
"""The types of damage that a sealed suit keeps out."""
BODILY_TYPES = POISONS | {"psychic", "psionic", "bleeding", "bleed"}
"""The types of damage that never harm armor."""
TYPE_WORD = r"[^\W\d_]{3,20}(?:-[^\W\d_]{1,19})?"
# These words can't be damage types: they are notation, attempts to change the roll, or mistyped units.
_NOT_A_TYPE = r"""(?: save | check | keep | drop | high(?:est)? | low(?:est)? | reroll | explod(?:e|ing)
    | (?:dis)?adv(?:antage)? | dis | mega \w* | damage | [sm]d \w{1,2} | [sm]cd | d[sm]c
    | plus | minus | times | twice | half | double | each | per | level | and | unless | [lIO]+ ) \b"""
_UNIT = r"mega[-\s]?damage | m\.?d\.?(?:c\.?)? | s\.?d\.?c\.?"
_DIE = re.compile(r"d[0-9%]", re.IGNORECASE)
_WORD = rf"\s+ (?!{_NOT_A_TYPE}) {TYPE_WORD}"
# Matches a damage type of up to four words, like `magic slashing`, and what follows up to the next term.
_TYPE = re.compile(
    rf"""(?: (?P<word> {_WORD} (?: (?! \s+ (?:{DIRECT}|{_UNIT}) (?!\w) ) {_WORD} ){{0,3}} )
    | \s* \[ \s* (?P<bracketed>{TYPE_WORD}) \s* \] )
    (?: \s+ damage )? (?P<direct> ,? \s+ {DIRECT} )? (?: \s+ (?P<unit>{_UNIT}) )?
    (?P<direct_last> ,? \s+ {DIRECT} )?
    \s* (?: $ | (?: \+ | plus\b ) (?=\s*\S) )""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class TypedDice:
    """Dice with damage types, like `1D8 slashing + 1D6 fire`, used like `Dice`. A missing type is ""."""

    parts: tuple[tuple[Dice, str], ...]
    unit: Unit | None

    @property
    def highest(self) -> int:
        return sum(dice.highest for dice, _ in self.parts)

    @property
    def count(self) -> int:
        return sum(dice.count for dice, _ in self.parts)

    @property
    def guesses(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(guess for dice, _ in self.parts for guess in dice.guesses))

    @property
    def bare(self) -> str:
        """Return the expression without its unit of damage, like `2D6 fire` for `2D6 fire M.D.`."""
        return " + ".join(f"{dice.bare} {kind}".strip() for dice, kind in self.parts)

    @property
    def best(self) -> Rolled:
        """Return a result that no real roll of these dice can beat, without rolling them."""
        return self._combine([dice.best for dice, _ in self.parts])

    def __str__(self) -> str:
        return f"{self.bare} {UNIT_NAMES[self.unit]}" if self.unit else self.bare

    def roll(self, die: Die) -> Rolled:
        return self._combine([dice.roll(die) for dice, _ in self.parts])

    def _combine(self, rolls: list[Rolled]) -> Rolled:
        """Combine the rolls of the parts into one result that records how much is of each damage type."""
        types = [
            # As in an untyped roll, a plain number counts as dice only if there are no others.
            TypedPart(kind, rolled.dice, rolled.flat)
            if dice.random or not self.count
            else TypedPart(kind, 0, rolled.total)
            for (dice, kind), rolled in zip(self.parts, rolls, strict=True)
        ]
        working = " + ".join(rolled.working for rolled in rolls)
        total_dice, flat = sum(x.dice for x in types), sum(x.flat for x in types)
        return Rolled(self.bare, working, total_dice, flat, self.unit, tuple(types))


@lru_cache(maxsize=512)
def parse_damage(text: str) -> Dice | TypedDice:
    """Parse damage in which each term may be followed by a type, like `1D8 slashing + 1D6 fire`.

    A type also applies to the untyped terms before it.
    """
    limits.at_most("characters in a dice expression", len(text), limits.DICE_TEXT)
    text = text.strip()
    try:
        return parse(text)
    except Refusal:
        if not _TYPE.search(text):
            raise
    parts, start = list[tuple[Dice, str]](), 0
    for found in _TYPE.finditer(text):
        kind = " ".join((found["word"] or found["bracketed"]).lower().split())
        if kind != DIRECT and (found["direct"] or found["direct_last"]):
            kind = f"{kind} {DIRECT}"
        terms = text[start : found.start()]
        if BODILY_TYPES.intersection(kind.split()) or kind.endswith(DIRECT):
            blade, terms = _blade_and_coating(terms)
            parts += [(parse(blade), "")] if blade else []
        parts.append((parse(f"{terms} {found['unit'] or ''}"), kind))
        start = found.end()
    if rest := text[start:]:
        parts.append((parse(rest), ""))
    units = {dice.unit for dice, _ in parts if dice.unit}
    if len(units) > 1:
        raise unreadable_dice(text, "it mixes two units of damage")
    typed = TypedDice(tuple(parts), next(iter(units), None))
    limits.at_most("dice in an expression", typed.count, limits.DICE)
    limits.at_most("points of damage", typed.highest, limits.AMOUNT)
    limits.at_most("characters in a dice expression", len(str(typed)), limits.DICE_TEXT)
    return typed


def _blade_and_coating(terms: str) -> tuple[str, str]:
    """Split `1D8 + 1D6` into weapon and poison dice, since in `1D8 + 1D6 poison` only the 1D6 is poison.

    `2D6 + 3` and `1D8+1D6` stay whole.
    """
    blade, _, coating = terms.rpartition(" + ")
    is_flat_bonus = _DIE.search(blade) and not _DIE.search(coating)
    return ("", terms) if is_flat_bonus or blade.count("(") != blade.count(")") else (blade, coating)
