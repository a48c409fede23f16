"""Parsing one dice expression and checking it against the limits."""

import re
from functools import lru_cache
from typing import NoReturn

from bot.combat import limits
from bot.combat.dice.expression import Bracketed, Constant, Dice, Negated, Operation, Term
from bot.combat.dice.rolled import Unit
from bot.combat.dice.suffixes import build_dice_group
from bot.combat.dice.tokens import DiceToken, read_number, scan, unreadable_dice
from bot.combat.refusal import quote

MISREAD_DIGITS = "taking letters for misread digits"
_L_FOR_LOWEST = "taking the l for “lowest” and not for a misread 1"
_DOUBTFUL_L = re.compile(r"-?\s*l")  # `kl` and `dl` leave no doubt


@lru_cache(maxsize=512)
def parse(text: str) -> Dice:
    """Parse a typed dice expression, or raise a refusal that says what is wrong."""
    limits.at_most("characters in a dice expression", len(text), limits.DICE_TEXT)
    dice = _Parser(text.strip()).read()
    # The expression is stored in standard notation, so that form must also be short enough to parse.
    limits.at_most("characters in a dice expression", len(str(dice)), limits.DICE_TEXT)
    return dice


class _Parser:
    """A recursive-descent parser for one expression, which is a sum of products of factors."""

    def __init__(self, text: str) -> None:
        self.typed = text
        self.tokens: list[DiceToken] = []  # the unread tokens, in reverse order
        self.dice = 0

    def refuse(self, why: str) -> NoReturn:
        raise unreadable_dice(self.typed, why)

    def read(self) -> Dice:
        tokens, end = scan(self.typed)
        if rest := self.typed[end:]:
            self.refuse(f"{quote(rest)} is not dice or a number")
        units: set[Unit] = set()
        for token in reversed(tokens):
            if token.match["md"] or token.match["sdc"]:
                units.add("md" if token.match["md"] else "sdc")
            else:
                self.tokens.append(token)
        term = self.sum()
        if self.tokens:
            self.refuse(f"{quote(self.tokens[-1].match[0])} has nothing to join it to the rest")
        if len(units) > 1:
            self.refuse("it mixes two units of damage")
        guesses = _describe_guesses(tokens)
        if guesses and not term.dice_count:
            self.refuse("it has letters where a number should be")
        return Dice(term, next(iter(units), None), guesses)

    def take(self, signs: str) -> str | None:
        """Consume and return the next token if it is one of these signs, or else return None."""
        sign: str | None = self.tokens[-1].match["sign"] if self.tokens else None
        if sign is None or sign not in signs:
            return None
        self.tokens.pop()
        return sign

    def sum(self) -> Term:
        term = self.product()
        while sign := self.take("+-"):
            right, adding = self.product(), sign == "+"
            if positive := _without_minus(right):
                right, adding = positive, not adding
            term = self.check_bounds(Operation(term, "+" if adding else "-", right))
        return term

    def product(self) -> Term:
        term = self.factor()
        while sign := self.take("x/"):
            right = self.factor()
            lowest, highest = right.bounds
            if sign == "/" and lowest <= 0 <= highest:
                self.refuse("it divides by zero" if lowest == highest else "it could divide by zero")
            term = self.check_bounds(Operation(term, "/" if sign == "/" else "x", right))
        return term

    def factor(self) -> Term:
        negative = False
        while sign := self.take("+-"):
            negative ^= sign == "-"
        if self.take("("):
            term: Term = Bracketed(self.sum())
            if not self.take(")"):
                self.refuse("a bracket isn't closed")
        else:
            term = self.number_or_dice()
        return Negated(term) if negative else term

    def number_or_dice(self) -> Term:
        if not self.tokens or self.tokens[-1].match["sign"]:
            self.refuse("a number or dice is missing")
        token = self.tokens.pop()
        if digits := token.match["number"]:
            return self.check_bounds(Constant(read_number(digits)))
        count = read_number(token.match["count"] or "1")
        sides = 100 if token.match["sides"] == "%" else read_number(token.match["sides"])
        self.dice += count
        if count < 1 or self.dice > limits.DICE:
            self.refuse(f"an expression rolls 1 to {limits.DICE:,} dice")
        if not 1 <= sides <= limits.SIDES:
            self.refuse(f"a die has 1 to {limits.SIDES:,} sides")
        return self.check_bounds(build_dice_group(count, sides, token.suffixes, self.refuse))

    def check_bounds(self, term: Term) -> Term:
        """Return the term, or refuse it if its result could exceed the limit on amounts."""
        if max(map(abs, term.bounds)) > limits.AMOUNT:
            self.refuse(f"results must stay within ±{limits.AMOUNT:,}")
        return term


def _without_minus(term: Term) -> Term | None:
    """Return the term without its leading minus, so that `+ -1` can be written `-1`, or else None.

    A minus can't be moved out of a division, because that would change how the result is rounded.
    """
    if isinstance(term, Negated):
        return term.inner
    if isinstance(term, Operation) and term.operator == "x" and (left := _without_minus(term.left)):
        return Operation(left, "x", term.right)
    return None


def _describe_guesses(tokens: list[DiceToken]) -> tuple[str, ...]:
    """Return notes that tell the user how ambiguous letters were read, such as the `l` in `ld6` as 1."""
    suffixes = [suffix for token in tokens for suffix in token.suffixes]
    numbers = [token.match[part] or "" for token in tokens for part in ("count", "sides", "number")]
    numbers += [suffix.number for suffix in suffixes]
    guesses = []
    if re.search("[IlO]", "".join(numbers)):
        guesses.append(MISREAD_DIGITS)
    if any(_DOUBTFUL_L.match(suffix.typed) for suffix in suffixes):
        guesses.append(_L_FOR_LOWEST)
    return tuple(guesses)
