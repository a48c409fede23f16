"""Amounts of damage and healing, and what each round deals, like `2D6 fire` or `heal 1D6`."""

import re
from typing import NamedTuple

from bot.combat import dice, limits
from bot.combat.dice import Dice, TypedDice
from bot.combat.refusal import Refusal, quote

_EACH_ROUND = re.compile(
    r"(?P<heal>heals?\s+)?(?P<amount>.*?)(?P<direct>,?\s+direct)?", re.IGNORECASE | re.DOTALL
)


class EachRound(NamedTuple):
    """What an effect does when a round ends."""

    amount: Dice | TypedDice
    heals: bool
    direct: bool  # all of it skips armor, whatever its types

    def __str__(self) -> str:
        return f"{'heal ' if self.heals else ''}{self.amount}{' direct' if self.direct else ''}"


def read_amount(text: str, *, healing: bool = False) -> Dice | TypedDice:
    """Damage, or healing, which has no types. Either must be able to come to 0 or more."""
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


def understood_regeneration(text: str) -> str:
    """The healing of the `regenerate` trait, as it is stored and shown. `none` and 0 are none."""
    if text.strip().lower() in ("", "none", "0"):
        return ""
    return str(read_each_round(f"heal {text}").amount)
