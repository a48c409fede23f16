"""Reads how long the party waits, like `1 hour 30 minutes`, and how a resource recovers, like `7 an hour`."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process

from bot.combat import limits
from bot.combat.names import tidy
from bot.combat.refusal import Refusal, plural, quote
from bot.combat.rulebook import Game

TimeUnit = Literal["round", "minute", "hour", "day"]
MINUTES: dict[TimeUnit, int] = {"day": 24 * 60, "hour": 60, "minute": 1}
_SPELLINGS: dict[str, tuple[TimeUnit, int]] = {
    **dict.fromkeys(("rounds", "round", "melees", "melee"), ("round", 1)),
    **dict.fromkeys(("minutes", "minute", "mins", "min", "m"), ("minute", 1)),
    **dict.fromkeys(("hours", "hour", "hrs", "hr", "h"), ("hour", 1)),
    **dict.fromkeys(("days", "day", "d"), ("day", 1)),
    **dict.fromkeys(("weeks", "week"), ("day", 7)),
}
_NUMBER_WORDS = {
    "half an": Fraction(1, 2), "half a": Fraction(1, 2), "an": Fraction(1), "a": Fraction(1),
    **{
        word: Fraction(number)
        for number, word in enumerate(
            ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
        )
    },
}  # fmt: skip
_PART = re.compile(
    rf"(?P<number>[0-9]{{1,9}}(?:\.[0-9]{{1,3}})?|(?:{'|'.join(_NUMBER_WORDS)})(?= )) ?(?P<unit>[a-z]+)\.?"
    r"(?:,? and |,? |(?=[0-9])|$)"
)
_WAIT_EXAMPLES = "Write it like “10 minutes”, “1 hour 30 minutes” or “3 days”."
PER_TIME = r"(?: ?/ ?| (?:an?|per|each|every) )(?P<per>round|melee|minute|hour|day)"
"""A pattern for the end of a rate, like ` an hour`."""
_RATE = re.compile(rf"(?P<points>[0-9]{{1,9}}){PER_TIME}(?: of rest)?")
_RESTS = ("short rest", "long rest", "never")


def rounds_in(unit: TimeUnit, game: Game) -> int:
    return MINUTES[unit] * game.rounds_a_minute if unit in MINUTES else 1


def unit_named(word: str) -> TimeUnit:
    return _SPELLINGS[word.lower()][0]


def each(unit: TimeUnit) -> str:
    """Return the words that end a rate, like `an hour`."""
    return "an hour" if unit == "hour" else f"a {unit}"


def read_wait(text: str, game: Game) -> int:
    """Return the number of rounds in a time like `3 days`. A refusal gives the nearest reading, if any."""
    typed = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", tidy(text[: limits.DICE_TEXT]).lower())
    if re.fullmatch("[0-9]+", typed):
        raise Refusal(f"{typed} of what? Did you mean “{typed} minutes”, “{typed} hours” or “{typed} days”?")
    parts = list(_PART.finditer(typed))
    if re.search("[0-9]d[0-9]", typed):
        raise Refusal(
            f"I can't read the time {quote(text)}. If those are dice, /roll them and give the result."
        )
    if not parts or "".join(part[0] for part in parts) != typed:
        raise Refusal(f"I can't read the time {quote(text)}. {_WAIT_EXAMPLES}")
    rounds = Fraction(0)
    for part in parts:
        if part["unit"] not in _SPELLINGS:
            raise _unknown_unit(text, typed, part["unit"])
        unit, count = _SPELLINGS[part["unit"]]
        rounds += (
            (_NUMBER_WORDS.get(part["number"]) or Fraction(part["number"])) * count * rounds_in(unit, game)
        )
    if rounds < 1 or rounds.denominator != 1:
        raise Refusal(f"A wait lasts a whole number of rounds, at least one, and {quote(text)} doesn't.")
    if rounds > limits.WAIT_DAYS * rounds_in("day", game):
        raise Refusal(f"One wait can last {limits.WAIT_DAYS} days at most, and {quote(text)} is longer.")
    return int(rounds)


def _unknown_unit(text: str, typed: str, word: str) -> Refusal:
    words = [spelling for spelling in _SPELLINGS if len(spelling) > 2]
    near = process.extractOne(word, words, scorer=fuzz.ratio, score_cutoff=70)
    advice = _WAIT_EXAMPLES
    if near:
        several = f"{near[0]}s" in _SPELLINGS and not re.search(rf"\b(1|an?|one) ?{re.escape(word)}", typed)
        advice = f"Did you mean {quote(typed.replace(word, near[0] + 's' * several))}?"
    return Refusal(f"I can't read the time {quote(text)}. {advice}")


def time_text(rounds: int, game: Game) -> str:
    """Write a number of rounds in the largest units, like `1 hour 30 minutes`."""
    parts = []
    units: tuple[TimeUnit, ...] = (*MINUTES, "round")
    for unit in units:
        count, rounds = divmod(rounds, rounds_in(unit, game))
        parts += [plural(count, unit)] if count else []
    return " ".join(parts)


class Rate(NamedTuple):
    """The points that a resource gets back in each minute, hour or day."""

    points: int
    unit: TimeUnit


def read_rate(recovers: str) -> Rate | None:
    """Return a resource's rate, like `7 an hour`, or None if it recovers in another way."""
    found = _RATE.fullmatch(recovers)
    return Rate(int(found["points"]), unit_named(found["per"])) if found else None


def validate_recovery(text: str) -> str:
    """Check how a resource recovers, and return it in standard spelling, or "" for the usual rate."""
    typed = re.sub(r"^(?:(?:on|after) )?(?:an? )?", "", tidy(text).lower())
    if typed in _RESTS:
        return typed
    if typed in ("", "none", "usual"):
        return ""
    rate = read_rate(typed)
    if rate is None or rate.unit == "round" or not rate.points:
        raise Refusal(
            f"I can't read {quote(text)} as a way to recover. "
            "Write it like “7 an hour”, “1 a day”, “short rest”, “long rest”, “never” or “usual”."
        )
    return f"{rate.points} {each(rate.unit)}"
