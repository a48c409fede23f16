"""Provides the pieces of regular expression that match numbers, dice and a few labels.

A piece that has spaces sets its own mode: `(?-x:…)` keeps them, and `(?x:…)` is verbose, with `[ ]` for a
space. That way the piece means the same in a plain pattern and in a verbose one.

Runs of spaces are collapsed before these are matched, and every repeat is bounded to keep matching fast.
"""

import re

from bot.sheets.importing.statblock.labels import LABELS


def pattern(text: str) -> re.Pattern[str]:
    """Compile a regular expression that ignores letter case."""
    return re.compile(text, re.IGNORECASE)


def verbose_pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern of several lines that ignores letter case. Write a space in it as `[ ]`."""
    return re.compile(text, re.IGNORECASE | re.VERBOSE)


def _label_pattern(label: str) -> str:
    """Build a pattern for every spelling of a label, so that “sdc” also matches S.D.C. and S. D. C."""
    spellings = sorted((phrase for phrase in LABELS if LABELS[phrase] == label), key=len, reverse=True)
    dotted = [r"\.[ ]?".join(letters) for letters in spellings if len(letters) <= 3]
    return rf"(?-x:(?<![a-z])(?<![a-z]\.)(?:{'|'.join([*spellings, *dotted])})(?![a-z])\.?+)"


SDC, MDC = _label_pattern("sdc"), _label_pattern("mdc")

_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
WORD_COUNTS = {word: number for number, word in enumerate(_NUMBER_WORDS, 1)}

# Text copied from a PDF often has I or l for 1, and O for 0. Letter case counts here, so i, L and o don't.
_DIGITS = r"(?-i:[0-9IlO]{1,12}+(?:,[0-9O]{3}(?![0-9])){0,3}+)"
# Where a whole number may stop: after the 20 of “20, ” or of “20hp”, but not that of “20.5” or “20%”.
_NUMBER_END = r"""(?x:
    (?! [.,][0-9]{1,3}(?![0-9dD]) | % )
    (?:
        (?![^\W_]) (?! (?<=[a-z])\.[a-z] )  # the word ends, and wasn't the I of “I.Q.”
        | (?<=[0-9O]) (?= h\.?p | [sm]\.?d )  # or a unit follows with no space
    )
)"""
NUMBER = rf"(?:{_DIGITS}{_NUMBER_END})"
SIGNED = rf"(?-x:[-+] ?{NUMBER})"
# “2D6”, “d20” or “D%”
DICE = rf"(?-x:(?:{_DIGITS} ?)?d(?:(?-i:(?=[1-9]|[Il][0-9O])){_DIGITS}|%))"
# The “kh3” of “4D6kh3”, the “r1” of “2D6r1” or the “!” of “1D6!”
MODIFIER = r"(?:(?:[ ]?k[hl]?|d[hl]?|ro?[<>]?=?|![<>]?=?)[0-9]{1,4}|k[hl]|d[hl]|!)"
_TERM = rf"(?:{DICE}{MODIFIER}{{0,3}}|{_DIGITS})"
# The +2 of “HP 20 +2 to hit” starts a bonus. It doesn't add to the 20.
_NOT_A_BONUS = rf"(?![ ][-+]{_DIGITS}[ ](?:to|on)[ ](?!damage))"
# “2D6”, “20”, or the bracket of “(1D4+1)x10”
_FACTOR = rf"(?-x:{_TERM}|\({_TERM}(?: ?[-+] ?{_TERM}){{1,3}}\)(?= ?[x*] ?[0-9]))"
# A number or a whole roll: “31” or “1D4x10+20”
AMOUNT = rf"""(?x:
    (?> {_FACTOR} (?: {_NOT_A_BONUS} [ ]?[-+x*][ ]? {_FACTOR} (?=[x*]|{_NUMBER_END}) ){{0,8}} )
    {_NUMBER_END}
)"""
