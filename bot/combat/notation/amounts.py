"""Reads typed amounts: damage, healing, what an effect does each round, durations and costs."""

import re
from typing import NamedTuple

from bot.combat import dice, limits
from bot.combat.dice import Dice, TypedDice
from bot.combat.names import tidy
from bot.combat.refusal import Refusal, quote
from bot.combat.rulebook import GAMES, Game

_EACH_ROUND = re.compile(
    r"(?P<heal>heals?\s+)?(?P<amount>.*?)(?P<direct>,?\s+direct)?", re.IGNORECASE | re.DOTALL
)


class EachRound(NamedTuple):
    """The damage or healing that an effect causes at the end of each round, like `1D6 fire`."""

    amount: Dice | TypedDice
    heals: bool
    direct: bool  # all the damage skips armor, whatever its types

    def __str__(self) -> str:
        return f"{'heal ' if self.heals else ''}{self.amount}{' direct' if self.direct else ''}"


def read_amount(text: str, *, healing: bool = False) -> Dice | TypedDice:
    """Parse damage like `2D6 fire`, or healing like `2D6`. Refuse an amount that is always negative."""
    amount = dice.parse(text) if healing else dice.parse_damage(text)
    if amount.highest < 0:
        raise Refusal(f"{quote(text)} is negative. /damage takes points away and /heal gives them back.")
    return amount


def read_each_round(text: str) -> EachRound:
    limits.at_most("characters in a dice expression", len(text), limits.DICE_TEXT)
    found = _EACH_ROUND.fullmatch(text.strip())
    assert found  # it matches any text
    heals = bool(found["heal"])
    amount = read_amount(found["amount"], healing=heals)
    limits.at_most("dice rolled each round", amount.count, limits.EFFECT_DICE)
    return EachRound(amount, heals, bool(found["direct"]) and not heals)


def validate_regeneration(text: str) -> str:
    """Check the healing per round, like `1d6`, and return it in standard spelling, or "" for `none` or 0."""
    if text.strip().lower() in ("", "none", "0"):
        return ""
    return str(read_each_round(f"heal {text}").amount)


_UNIT = re.compile(
    r"(?:(?P<minutes>min(?:ute)?s?\.?)|(?:melee\s+)?rounds?|melees?)$",
    re.IGNORECASE,
)


class Duration(NamedTuple):
    """A length of time in rounds or minutes, given as a number or as dice."""

    amount: Dice
    in_minutes: bool

    def __str__(self) -> str:
        unit = "minute" if self.in_minutes else "round"
        return f"1 {unit}" if str(self.amount) == "1" else f"{self.amount} {unit}s"

    def rounds(self, rolled: int, game: Game) -> int:
        """Convert the number rolled for this duration, which may be minutes, to rounds (at least 1)."""
        return max(1, rolled * (game.rounds_a_minute if self.in_minutes else 1))


def read_duration(text: str) -> Duration:
    """Read a duration like `1D4 rounds` or `2 minutes`. A bare number means rounds."""
    unit = _UNIT.search(text.strip())
    try:
        amount = dice.parse(text.strip()[: unit.start()] if unit else text)
    except Refusal:
        amount = None
    if amount is None or amount.unit:
        raise Refusal(f"I can't read the duration {quote(text)}. Write it like 3, 1D4 rounds or 2 minutes.")
    duration = Duration(amount, bool(unit and unit["minutes"]))
    most = limits.EFFECT_ROUNDS // (max(game.rounds_a_minute for game in GAMES) if duration.in_minutes else 1)
    limits.within(f"A duration in {'minutes' if duration.in_minutes else 'rounds'}", amount.highest, 1, most)
    limits.at_most("dice in a duration", amount.count, limits.EFFECT_DICE)
    return duration


_POINTS = r"(?P<points>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
_COSTS = (
    re.compile(rf"{_POINTS} ?(?P<resource>[^\W\d_].*| [0-9]+[^\W\d_].*)"),
    re.compile(rf"(?P<resource>[^\W\d_]\D*?)[ :=]+{_POINTS}"),
)


def read_cost(text: str) -> tuple[int, str]:
    """Return the points and the resource of a cost like `10 P.P.E.`. Empty text, `none` and 0 mean free."""
    typed = tidy(text[: limits.DICE_TEXT])
    if typed.lower() in ("", "none", "0"):
        return 0, ""
    found = next(filter(None, (spelling.fullmatch(typed) for spelling in _COSTS)), None)
    if found is None or re.match(r"[0-9]+ ?d[0-9]", typed, re.IGNORECASE):
        raise Refusal(f"I can't read the cost {quote(text)}. Give a number and a resource, like “10 P.P.E.”.")
    return int(found["points"].replace(",", "")), found["resource"].strip()
