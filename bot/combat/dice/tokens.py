"""Splitting typed dice notation into tokens.

Text copied from a PDF often has I or l for 1, and O for 0. These letters are read as digits only where they
make no sense as notation.
"""

import re
from dataclasses import dataclass

from bot.combat.refusal import Refusal, quote

_SIGNS = str.maketrans("−–—‐‑×✕Xx·*÷", "-----xxxxxx/")
_MISREAD = str.maketrans("IlO", "110", ",")

THOUSANDS = r",[0-9IlO]{3}(?![0-9])"
_DIGITS = rf"[0-9IlO]+(?:{THOUSANDS})*"
# Where a suffix may follow, an l after a digit is a suffix: `2d20l` keeps the lowest, but `2dl2` is 2D12.
_SHORT_DIGITS = r"(?:[Il]+|[0-9O])[0-9IO]*"
_COMPARISON = r"[<>]=?|="

# One token, such as `M.D.`, `4d6`, `1,200` or `+`.
_TOKEN = re.compile(
    rf"""\s*(?:
      (?P<md>(?i:mega[-\s]?damage|m\.?d\.?(?:c\.?)?))
    | (?P<sdc>(?i:s\.?d\.?c\.?))
    | (?P<dice>(?P<count>{_DIGITS})?\s?[dD]\s?(?P<sides>%|{_SHORT_DIGITS}(?:{THOUSANDS})*))
    | (?P<number>{_DIGITS})
    | (?P<sign>[-+x/()])
    )""",
    re.VERBOSE,
)
# `keep highest 3`, `drop lowest` or `keep 3`
_KEEP_IN_WORDS = re.compile(
    r"""\s* (?P<verb>keep|drop) (?=\s*(?:high|low|[0-9]))
    (?: \s* (?P<end>high|low) (?:est)? )?
    (?: \s* (?P<number>[0-9]+) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
# `k3`, `kh3`, `dl`, `d1`, or the `l` of `2d20l`
_KEEP_IN_LETTERS = re.compile(
    rf"""(?:
        \s* (?= (?i:[khl]|d[hl]) )
        | (?= [dD][0-9I] )  # after a space this would be more dice, as in `2d6 d8`
    )
    (?P<verb>[kKdD])? (?P<end>[hHlL])? (?P<number>{_SHORT_DIGITS})?
    """,
    re.VERBOSE,
)
# The `-L` of `4d6-L` or the `-H2` of `5d6-H2`
_DROP_AS_SUBTRACTION = re.compile(
    rf"""\s* (?P<verb>-) \s*
    (?! l (?: [0-9IlO] | {THOUSANDS} | \s*[dD] ) )  # `2d6-lO` and `2d6-ld4` take away 10 and 1D4
    (?P<end>[hHlL]) (?P<number>[0-9]++)?+
    (?! \s*[x/] )  # what this would multiply is unclear
    """,
    re.VERBOSE,
)
# `r1` or `ro<3`
_REROLL = re.compile(
    rf"""(?! \s+ (?i:rol) )  # the word “roll” isn't ro11
    \s* (?P<verb>(?i:ro?+))
    (?: \s* (?P<comparison>{_COMPARISON}) \s* )? (?P<number>{_SHORT_DIGITS})
    """,
    re.VERBOSE,
)
# `!`, `!5` or `!>=5`
_EXPLODE = re.compile(
    rf"""\s* (?P<verb>!) !?
    (?: (?: \s* (?P<comparison>{_COMPARISON}) \s* | (?!l) ) (?P<number>{_SHORT_DIGITS}) )?
    """,
    re.VERBOSE,
)
_VERBS = {"": "keep", "k": "keep", "d": "drop", "-": "drop", "!": "explode"}


@dataclass(frozen=True)
class Suffix:
    """A keep, drop, reroll or explode rule written after dice. Parts that weren't written are empty."""

    typed: str
    verb: str  # keep, drop, explode, r or ro
    end: str  # h or l
    comparison: str
    number: str


@dataclass(frozen=True)
class DiceToken:
    """One token of a dice expression, such as `M.D.`, `+`, `3` or `4d6kh3`."""

    match: re.Match[str]
    suffixes: tuple[Suffix, ...] = ()


def unreadable_dice(typed: str, why: str) -> Refusal:
    """Build the error that tells a user why their dice can't be read."""
    return Refusal(f"I can't read the dice {quote(typed)}: {why}. Write them like 2D6+3 or 1D4x10.")


def read_number(digits: str) -> int:
    """Convert digits to a number, ignoring commas and reading I and l as 1, and O as 0."""
    return int(digits.translate(_MISREAD))


def scan(typed: str) -> tuple[list[DiceToken], int]:
    """Read tokens from the start of the text, and return them with the position where reading stopped."""
    text, position = typed.translate(_SIGNS), 0
    tokens = []
    while token := _TOKEN.match(text, position):
        position = token.end()
        suffixes: list[Suffix] = []
        while token["dice"] and (found := _match_suffix(text, position, token, suffixes)):
            suffixes.append(_read_suffix(found))
            position = found.end()
        tokens.append(DiceToken(token, tuple(suffixes)))
    return tokens, position


def _match_suffix(
    text: str, position: int, dice: re.Match[str], earlier: list[Suffix]
) -> re.Match[str] | None:
    if found := _DROP_AS_SUBTRACTION.match(text, position):
        chosen_already = any(suffix.verb in ("keep", "drop") for suffix in earlier)
        nothing_to_drop = chosen_already or read_number(dice["count"] or "1") == 1
        return None if nothing_to_drop and found["end"] == "l" else found  # so `1d6-l` is 1D6-1
    spellings = (_KEEP_IN_WORDS, _KEEP_IN_LETTERS, _REROLL, _EXPLODE)
    return next(filter(None, (spelling.match(text, position) for spelling in spellings)), None)


def _read_suffix(found: re.Match[str]) -> Suffix:
    parts = found.groupdict("")
    verb = parts["verb"].lower()
    end = parts.get("end", "")[:1].lower()
    return Suffix(found[0].strip(), _VERBS.get(verb, verb), end, parts.get("comparison", ""), parts["number"])
