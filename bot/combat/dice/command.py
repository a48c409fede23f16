"""The notation that only /roll accepts: lists of expressions, repeats, labels and a comment."""

import dataclasses
import re
from dataclasses import dataclass

from bot.combat import limits
from bot.combat.dice.damage_types import TypedDice, parse_damage
from bot.combat.dice.expression import Dice
from bot.combat.dice.parser import parse
from bot.combat.dice.rolled import Die, Rolled
from bot.combat.dice.tokens import THOUSANDS, read_number, scan, unreadable_dice
from bot.combat.refusal import Refusal, quote

_DICE_START = r"(?:[-+(0-9]|[IlO]*[dD][0-9%])"
# The `6#` of `6#4d6` or `6 # 4d6`, but not the `7 #` of `7 # luck`
_REPEAT = re.compile(rf"\s*(?P<times>[0-9]+(?:,[0-9]{{3}})*)(?:#|\s+#(?=\s*{_DICE_START}))")
# One entry of a list, such as `1d6x1,000 fall`. It ends at a `#`, or at a comma that isn't in a number.
_ENTRY = re.compile(rf"(?:[^,#]|(?<=[0-9IlO])(?={THOUSANDS}),)*")
# `1d6x1,5` could hold a decimal or a mistyped thousand.
_COMMA_IN_A_NUMBER = re.compile(r"(?<=[0-9]),[0-9]++(?!\s?[dD#])")
# `1d4#1d6` was meant as a repeat, and not as a comment.
_MISPLACED_REPEAT = re.compile(rf"(?<=\S)#{_DICE_START}")
# A trailing label starts with a plain word, such as `Con`, `Ash's` or `H.F.`
_FIRST_WORD = re.compile(r"(?:[aA]|[^\W\d_](?:[^\W\d_]|['’.:/&!?-])+|[^\W\d_a-zA-Z])(?:\s|$)")
# Signs that trailing words were meant to change the roll, as in `1d20 stealth +5` or `4d6 drop one`
_MEANT_AS_DICE = re.compile(
    r"""^ (?: keep | drop | highest | lowest | reroll | explod(?:e|ing) | r[or] ) \b
    | ^ (?:with\s+)? (?: adv | dis | disadv | (?:dis)?advantage ) $
    | \+
    | (?: [-−–—*×✕·/÷] | \b(?:x|plus|minus|times) ) \s* [0-9(]
    | (?<![a-z]) d [0-9%]
    | \b (?: [kd][hl] | k | ro? ) [<>=]* [0-9]
    """,
    re.VERBOSE | re.IGNORECASE,
)


_PERCENT = re.compile(r"(?P<before>[^\W\d_]\D*?)?[\s:]*(?P<percent>[0-9]{1,3}) ?%(?P<after>\s+[^\W\d_]\D*)?")
_GOAL = re.compile(
    r"(?P<dice>.*?[^\s<>!ro])\s*(?P<sign><=|>=|<|>|≤|≥)\s*(?P<number>[0-9]{1,6})(?P<label>\s+\D.*)?"
)
_ADVANTAGE = re.compile(
    r"1?d20(?P<rest>(?:\s*[-+−].*?)?)\s+(?:with\s+)?(?P<way>adv(?:antage)?|dis(?:adv(?:antage)?)?)\b(?P<after>.*)",
    re.IGNORECASE,
)
_SIGNS = {"<=": "≤", ">=": "≥"}


@dataclass(frozen=True)
class Goal:
    """What a total has to be for the roll to succeed, like at most 55."""

    sign: str  # one of < ≤ ≥ >
    number: int
    is_skill: bool = False  # the highest faces of the D100 always fail

    def is_met(self, total: int) -> bool:
        if self.is_skill and total >= limits.ALWAYS_FAILS:
            return False
        if total == self.number:
            return self.sign in "≤≥"
        return (total < self.number) == (self.sign in "<≤")


@dataclass(frozen=True)
class RollEntry:
    """One item of a comma-separated /roll: its dice, how often to roll them, and the label after them."""

    dice: Dice | TypedDice
    times: int
    label: str
    goal: Goal | None = None


@dataclass(frozen=True)
class RollCommand:
    """Everything that one /roll asks for. The `labels` describe the whole command, not a single entry."""

    entries: tuple[RollEntry, ...]
    labels: tuple[str, ...]

    def roll(self, die: Die) -> list[list[Rolled]]:
        """Roll every entry. Refuse if rerolls and explosions take the number of dice over the limit."""
        thrown = 0

        def counted(sides: int) -> int:
            nonlocal thrown
            thrown += 1
            if thrown > limits.COMMAND_DICE:
                raise Refusal(
                    f"With rerolls and explosions that passed the limit of {limits.COMMAND_DICE:,} dice "
                    "in one /roll. Roll fewer at a time."
                )
            return die(sides)

        return [[entry.dice.roll(counted) for _ in range(entry.times)] for entry in self.entries]


def read_command(text: str, label: str | None = None) -> RollCommand:
    """Parse the text and label given to /roll, or raise a refusal that says what is wrong."""
    entry, end = _read_entry(text, 0)
    entries = [entry]
    while text.startswith(",", end):
        if _COMMA_IN_A_NUMBER.match(text, end):
            raise unreadable_dice(
                text, "a comma in a number needs three digits after it, and one in a list a space"
            )
        entry, end = _read_entry(text, end + 1)
        entries.append(entry)
    if _MISPLACED_REPEAT.match(text, end):
        raise unreadable_dice(
            text, "a repeat starts with a plain number, and a comment needs a space before its #"
        )
    limits.at_most(
        "dice in one /roll", sum(one.times * one.dice.count for one in entries), limits.COMMAND_DICE
    )
    limits.at_most("totals in one /roll", sum(one.times for one in entries), limits.COMMAND_ROLLS)
    labels = (_clean_label(label or ""), _clean_label(text[end + 1 :]))
    return RollCommand(tuple(entries), tuple(filter(None, labels)))


def _read_entry(text: str, start: int) -> tuple[RollEntry, int]:
    """Parse the list entry that begins at `start`, and return it with the position where it ends."""
    repeat = _REPEAT.match(text, start)
    found = _ENTRY.match(text, repeat.end() if repeat else start)
    assert found  # the pattern also matches empty text
    # Checked before any digits become a number, since Python refuses very long ones.
    limits.at_most("characters in a dice expression", found.end(), limits.DICE_TEXT)
    times = read_number(repeat["times"]) if repeat else 1
    if times < 1:
        raise unreadable_dice(text, "a repeat rolls at least once")
    if not found[0].strip():
        raise unreadable_dice(text, "a number or dice is missing")
    return _entry(found[0].strip(), times), found.end()


def _entry(text: str, times: int) -> RollEntry:
    if twice := _ADVANTAGE.fullmatch(text):
        text = f"2d20k{'h' if twice['way'][0] in 'aA' else 'l'}1{twice['rest']}{twice['after']}"
    try:
        return _plain_entry(text, times)  # first, since dice use comparisons too, as in `1d6!>4`
    except Refusal:
        if skill := _PERCENT.fullmatch(text):
            label = _clean_label(f"{skill['before'] or ''} {skill['after'] or ''}")
            return RollEntry(parse("1d100"), times, label, Goal("≤", int(skill["percent"]), is_skill=True))
        if not (compared := _GOAL.fullmatch(text)):
            raise
    entry = _plain_entry(f"{compared['dice']}{compared['label'] or ''}", times)
    if entry.dice.count > 1 and not twice:
        # Other dice rollers count the dice that reach the number, so the meaning would be a guess.
        raise unreadable_dice(text, "only a single die can be compared with a number")
    sign = _SIGNS.get(compared["sign"], compared["sign"])
    return dataclasses.replace(entry, goal=Goal(sign, int(compared["number"])))


def _plain_entry(text: str, times: int) -> RollEntry:
    if typed := _typed_damage(text):
        return RollEntry(typed, times, "")
    expression, label = _split_label(text)
    return RollEntry(parse(expression), times, _clean_label(label))


def _typed_damage(text: str) -> TypedDice | None:
    """Parse damage with several types or a bracketed one, like `1d6 [fire]`. Otherwise return None.

    A single word after the dice, as in `1d6 fire`, is treated as a label.
    """
    try:
        damage = parse_damage(text)
    except Refusal:
        return None
    if not isinstance(damage, TypedDice):
        return None
    return damage if "[" in text or (len(damage.parts) > 1 and damage.parts[-1][1]) else None


def _split_label(typed: str) -> tuple[str, str]:
    """Split text like `1d20+5 stealth` into dice and label, at the first word that isn't dice notation."""
    _, stop = scan(typed)
    spaces = [space.start() for space in re.finditer(r"\s", typed[: stop + 1])]
    if stop == len(typed) or not spaces:
        return typed, ""
    expression, label = typed[: spaces[-1]], typed[spaces[-1] :].strip()
    if not _FIRST_WORD.match(label) or _MEANT_AS_DICE.search(label):
        raise unreadable_dice(
            typed, f"{quote(label)} is not dice or plain words. If it is a label, put # before it"
        )
    return expression, label


def _clean_label(typed: str) -> str:
    """Collapse the whitespace in a label, and refuse a label that is too long."""
    label = " ".join(typed.split())
    limits.at_most("characters in a label", len(label), limits.LABEL)
    return label
