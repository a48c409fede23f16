"""Reads typed amounts: damage, healing, what an effect does each round, durations and costs."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from bot.combat import dice, limits
from bot.combat.dice import Dice, TypedDice
from bot.combat.names import tidy
from bot.combat.notation.lists import UNLESS, read_unless, unless_text
from bot.combat.notation.times import MINUTES, PER_TIME, TimeUnit, each, rounds_in, unit_named
from bot.combat.refusal import Refusal, quote
from bot.combat.rulebook import Game

_EACH_ROUND = re.compile(
    r"(?P<heal>(?:heals?|regenerates?|regains?)\s+)?(?P<amount>.*?)"
    r"(?:(?P<direct>,?\s+direct)|(?P<healing>\s+heal(?:ing|ed)?))?",
    re.IGNORECASE | re.DOTALL,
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
    heals = bool(found["heal"] or found["healing"])
    amount = read_amount(found["amount"], healing=heals)
    limits.at_most("dice rolled each round", amount.count, limits.EFFECT_DICE)
    return EachRound(amount, heals, bool(found["direct"]) and not heals)


_REGENERATION = re.compile(rf"(?P<amount>.+?)(?:{PER_TIME})?{UNLESS}", re.IGNORECASE)


class Regeneration(NamedTuple):
    """What a creature heals by itself, like `10 unless fire or acid` each round, or `2D6 an hour`."""

    amount: Dice | TypedDice
    unless: tuple[str, ...]  # damage with any of these words stops it for that round
    per: TimeUnit


@lru_cache(maxsize=512)
def read_regeneration(text: str) -> Regeneration:
    found = _REGENERATION.fullmatch(re.sub(r"(?<=[a-z])(?:,? (?:or|and)|,) ", " or ", tidy(text)))
    assert found  # it matches any text that isn't empty
    amount = read_each_round(f"heal {found['amount']}").amount
    return Regeneration(amount, read_unless(found), unit_named(found["per"] or "round"))


def validate_regeneration(text: str) -> str:
    """Check the healing per round, like `1d6`, and return it in standard spelling, or "" for `none` or 0."""
    if tidy(text).lower() in ("", "none", "0"):
        return ""
    amount, unless, per = read_regeneration(text)
    if per == "round":
        return f"{amount}{unless_text(unless)}"
    if unless:
        raise Refusal("Damage can stop only regeneration that comes each round. Leave out “unless”.")
    return f"{amount} {each(per)}"


HealedPool = Literal["hp", "sdc"]
_HIT_POINTS = re.compile(r"\s*(?<![a-z])(?:h\.?p\.?|hit points?)\s*$", re.IGNORECASE)
_AFTER_POOL = re.compile(r"(?<=[cps.])\s*(?:\+|\band\b|\bplus\b)\s*", re.IGNORECASE)


def read_healing(text: str) -> list[tuple[Dice, HealedPool | None]]:
    """Read healing like `2D6` or `3D6 SDC + 1D6 HP`, as each amount with the pool that it names, if any."""
    limits.at_most("characters in a dice expression", len(text), limits.DICE_TEXT)
    # Without hit points the text is one amount, so that `2D6 SDC + 3` stays whole.
    parts = _AFTER_POOL.split(text)
    healing: list[tuple[Dice, HealedPool | None]] = []
    for part in parts if any(map(_HIT_POINTS.search, parts)) else [text]:
        amount = dice.parse(str(read_amount(_HIT_POINTS.sub("", part), healing=True)))
        if _HIT_POINTS.search(part) and amount.unit:
            raise Refusal(f"{quote(part)} names two pools. Write it like “2D6 SDC + 1D6 HP”.")
        healing.append(
            (amount, "hp" if _HIT_POINTS.search(part) else "sdc" if amount.unit == "sdc" else None)
        )
    return healing


def validate_healing(text: str) -> str:
    return " + ".join(
        f"{amount} H.P." if pool == "hp" else str(amount) for amount, pool in read_healing(text)
    )


_UNIT = re.compile(
    r"(?:(?P<minute>min(?:ute)?s?\.?)|(?P<hour>hours?|hrs?\.?)|(?P<day>days?)|(?:melee\s+)?rounds?|melees?)$",
    re.IGNORECASE,
)
_ENDING = re.compile(
    r"(?:(?P<saved>until saved?|save ends)|(?P<concentration>concentration)|\bup to\b|\b(?:and|or)\b|[,;])",
    re.IGNORECASE,
)


class Duration(NamedTuple):
    """How long something lasts: a number or dice of some unit of time, and what may end it sooner."""

    amount: Dice | None  # None if no time is set
    unit: TimeUnit = "round"
    concentration: bool = False
    until_saved: bool = False

    @property
    def time(self) -> str:
        """The length of time alone, like `1D4 rounds`, or "" if none is set."""
        if self.amount is None:
            return ""
        return f"1 {self.unit}" if str(self.amount) == "1" else f"{self.amount} {self.unit}s"

    def __str__(self) -> str:
        endings = ["concentration" * self.concentration, "until saved" * self.until_saved]
        return ", ".join(filter(None, [self.time, *endings]))

    def rounds(self, rolled: int, game: Game) -> int:
        """Convert the number rolled for this duration to rounds (at least 1)."""
        return max(1, rolled * rounds_in(self.unit, game))


@lru_cache(maxsize=512)
def read_duration(text: str) -> Duration:
    """Read a duration like `1D4 rounds` or `1 minute, until saved`. A bare number means rounds."""
    endings = {found.lastgroup for found in _ENDING.finditer(text)}
    duration = Duration(None, concentration="concentration" in endings, until_saved="saved" in endings)
    time = _ENDING.sub(" ", re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text)).strip()
    if not text or (not time and str(duration)) or time.lower() in ("instant", "instantaneous"):
        return duration
    unit = _UNIT.search(time)
    try:
        amount = dice.parse(time[: unit.start()] if unit else time)
    except Refusal:
        amount = None
    if amount is None or amount.unit:
        raise Refusal(
            f"I can't read the duration {quote(text)}. Write it like 3, 1D4 rounds, 2 minutes or 1 hour."
        )
    name = cast(TimeUnit, (unit and unit.lastgroup) or "round")
    most = limits.DURATION_DAYS * MINUTES["day"] // MINUTES[name] if name in MINUTES else limits.EFFECT_ROUNDS
    limits.within(f"A duration in {name}s", amount.highest, 1, most)
    limits.at_most("dice in a duration", amount.count, limits.EFFECT_DICE)
    return duration._replace(amount=amount, unit=name)


_POINTS = r"(?P<points>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
_COSTS = (
    re.compile(rf"{_POINTS} ?(?P<resource>[^\W\d_].*| [0-9]+[^\W\d_].*)"),
    re.compile(rf"(?P<resource>[^\W\d_]\D*?)[ :=]+{_POINTS}"),
)
_SLOT = re.compile(
    r"(?:spell )?slot (?:level )?([0-9]{1,9})"
    r"|(?:a )?(?:level ([0-9]{1,9})|([0-9]{1,9})(?:st|nd|rd|th)[ -]level)(?: (?:spell )?slot)?",
    re.IGNORECASE,
)


def slots_name(level: int) -> str:
    """Return the name of the resource that holds a caster's spell slots of one level."""
    return f"Level {level} slots"


def read_cost(text: str) -> tuple[int, str]:
    """Return the points and the resource of a cost like `10 P.P.E.` or `slot 3`.

    Empty text, `none` and 0 mean free. A bare number has no resource, so the caller has to choose one.
    """
    typed = tidy(text[: limits.DICE_TEXT])
    if typed.lower() in ("", "none", "0"):
        return 0, ""
    if slot := _SLOT.fullmatch(typed):
        level = int(next(filter(None, slot.groups())))
        limits.within("A slot's level", level, 1, limits.SLOT_LEVEL)
        return 1, slots_name(level)
    if re.fullmatch(_POINTS, typed):
        return int(typed.replace(",", "")), ""
    found = next(filter(None, (spelling.fullmatch(typed) for spelling in _COSTS)), None)
    if found is None or re.match(r"[0-9]+ ?d[0-9]", typed, re.IGNORECASE):
        raise Refusal(f"I can't read the cost {quote(text)}. Write it like “10 P.P.E.” or “slot 3”.")
    return int(found["points"].replace(",", "")), found["resource"].strip()
