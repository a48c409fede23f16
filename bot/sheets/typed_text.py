"""Reads a box that holds several options, like `hp 20, strike +2` or `dodge -2, 1D6 fire each round`.

The text is only cut into options here. The rules check their dice, armor and ranges.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Literal, get_args, get_origin

from bot.combat.fields import Setting, Stat
from bot.combat.model.combatant import Effect
from bot.combat.model.options import options_of
from bot.combat.model.profiles.stat_options import OPTIONS
from bot.combat.notation.grants import validate_grants
from bot.combat.refusal import Refusal, quote

# A spreadsheet's columns don't go by these names, so they aren't among the stats' synonyms.
_TYPED_ONLY = {
    "attack": "strike", "defence": "dodge", "defense": "dodge", "armour": "armor", "hit points": "hp",
    "initiative bonus": "init_bonus", "initiative total": "initiative",
}  # fmt: skip
_FLAGS = re.IGNORECASE | re.ASCII
_COMMAS = re.compile(r"[,;\n]")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_RATING = re.compile(r"A\.?[RC]\.?[\s:=]*[0-9]+", _FLAGS)
_HALF = re.compile(r"\b(?:for )?half(?: damage)?\b", _FLAGS)
_SAVE_NUMBER = re.compile(r"(?<!\S)(?:(?:against|needs|vs\.?|dc) ?)?([0-9]+)(?!\S)", _FLAGS)
_MINUS = str.maketrans("−–—", "---")
_ANSWERS = {"": True, "yes": True, "true": True, "no": False, "false": False}


class _BoxReader:
    """Parses one text box of a Discord form, like `hp 20, strike +2`, given the options that it may set."""

    _leading_value = r"[+-]?[0-9].*?"  # what may stand before a label, as in `2D6 fire damage`

    def __init__(self, options: Mapping[str, Stat]) -> None:
        self._options = options
        names = {word: name for word, name in _TYPED_ONLY.items() if name in options}
        names |= {name.replace("_", " "): name for name in options}
        for name, stat in options.items():
            names |= dict.fromkeys(filter(None, stat.synonyms.split(", ")), name)
            names.setdefault(_plain_label(name, stat).lower().replace(".", "").replace("-", " "), name)
        self._by_letters = {_letters(words): name for words, name in names.items()}

        label = "|".join(map(_label_pattern, sorted(names, key=len, reverse=True)))
        # A label that is written after a text, like “each round”, may stand anywhere in it.
        trailing = {
            x for x, stat in options.items() if stat.kind is str and stat.typed.startswith("{value} ")
        }
        anywhere = "|".join(_label_pattern(words) for words, name in names.items() if name in trailing)
        self._anywhere = re.compile(rf"\b(?:{anywhere or '(?!)'})\b:?", _FLAGS)
        self._spellings = (
            re.compile(rf"(?P<label>{label})(?![a-z])[\s:=]*(?P<value>.*)", _FLAGS),
            re.compile(rf"(?P<value>{self._leading_value})\s*(?:\bto )?(?<![a-z])(?P<label>{label})", _FLAGS),
        )
        # People leave commas out.
        next_label = rf"(?<=[0-9]) +(?=(?:{label})[ :=]*[+-]?[0-9]|armou?r[ :=]+[a-z])"
        self._between = re.compile(rf"[,;\n]|{next_label}", _FLAGS)

    def read(self, text: str) -> dict[str, Setting]:
        values: dict[str, Setting] = {}
        for piece in _pieces(text, self._between):
            add_option(values, *self._read_piece(piece))
        return values

    def _read_piece(self, piece: str) -> tuple[str, Setting]:
        if label := self._anywhere.search(piece):
            name, rest = self._by_letters[_letters(label[0])], " ".join(self._anywhere.sub("", piece).split())
            return name, _read_value(self._options[name], label[0], rest)
        found = next(filter(None, (spelling.fullmatch(piece) for spelling in self._spellings)), None)
        if found:
            name = self._by_letters[_letters(found["label"])]
            return name, _read_value(self._options[name], found["label"], found["value"])
        raise Refusal(f"I can't read {quote(piece)}. {self._hint()}")

    def _hint(self) -> str:
        examples = [
            stat.typed.format(label=_plain_label(name, stat), value=stat.example)
            for name, stat in self._options.items()
            if stat.example
        ]
        return f"With commas between them, give any of: {', '.join(examples)}."


class _StatsReader(_BoxReader):
    """Parses a character's typed stats. It asks the user to clarify an ambiguous A.R. or initiative."""

    _leading_value = r"[+-]?[0-9]+"

    def _read_piece(self, piece: str) -> tuple[str, Setting]:
        if _RATING.fullmatch(piece):
            raise Refusal(
                f"Is {quote(piece)} worn or natural? For armor that wears out, give its name and points too, "
                f"like “Mail 40 {piece}”. Otherwise write “natural {piece}”."
            )
        if piece.lower().startswith("range "):
            raise Refusal(
                "A range belongs to a weapon. Leave it out here, and then give it to a weapon under More…."
            )
        name, value = super()._read_piece(piece)
        if _letters(piece) == "initiative" and value and not re.search("[+-]", piece):
            raise Refusal(
                f"Is {quote(piece)} a bonus or a roll? "
                f"Write “initiative +{value}” or “initiative total {value}”."
            )
        return name, value

    def _hint(self) -> str:
        return (
            "Give each stat's name and value, with commas between them, like "
            "“hp 20, actions 3, strike +2, dodge +1, initiative +1, damage 2D6, armor chain”."
        )


def read_stats(text: str) -> dict[str, Setting]:
    """Return the stat options that text like `hp 20, strike +2` sets."""
    return _stats_reader().read(text)


def read_changes(text: str | None) -> dict[str, Setting]:
    """Parse an effect's changes: its own options, like `strike -2`, and any modifier, like `fire half`."""
    try:
        return _changes_reader().read(text or "")
    except Refusal:
        return {"grants": validate_grants(text or "")}


def read_save(text: str) -> dict[str, Setting]:
    """Parse a saving throw like `dex 14 half` into the options `save`, `against` and `half`, where given."""
    rest, halves = _HALF.subn(" ", " ".join(_pieces(text, _COMMAS)))
    numbers = _SAVE_NUMBER.findall(rest)
    kind = " ".join(word for word in _SAVE_NUMBER.sub(" ", rest).split() if word.lower() != "save")
    if text.strip() and (not kind or len(numbers) > 1 or re.search("[0-9]", kind)):
        raise Refusal(
            f"I can't read the save {quote(text)}. Give its kind, and if you like the number to reach and "
            "“half”, like “magic” or “dex 14 half”."
        )
    values: dict[str, Setting] = {"save": kind} if kind else {}
    values |= {"against": whole_number("A save", numbers[0])} if numbers else {}
    return values | {"half": True} if halves else values


def add_option(values: dict[str, Setting], option: str, value: Setting) -> None:
    """Set an option, or refuse if that would overwrite another value that was typed."""
    if values.setdefault(option, value) != value:
        both = f"{quote(str(values[option]))} and as {quote(str(value))}"
        raise Refusal(f"{option.replace('_', ' ')} is given twice, as {both}. Keep one.")


def whole_number(what: str, text: str) -> int:
    """Parse a whole number, signed or not. The error for other text starts with `what`, like “A save”."""
    digits = re.sub(r"^([+-]) +", r"\1", _THOUSANDS.sub("", text.translate(_MINUS)))
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits):
        raise Refusal(f"{what} takes a whole number, not {quote(text)}.")
    return int(digits)


@cache
def _stats_reader() -> _BoxReader:
    return _StatsReader(OPTIONS)


@cache
def _changes_reader() -> _BoxReader:
    return _BoxReader({name: stat for name, stat in options_of(Effect).items() if stat.section == "numbers"})


def _pieces(text: str, between: re.Pattern[str]) -> list[str]:
    """Split text at `between`, but not at the comma of `1,200`, and normalize spaces and minus signs."""
    cut = between.split(_THOUSANDS.sub("", text.translate(_MINUS)))
    return [" ".join(piece.split()) for piece in cut if piece.strip()]


def _plain_label(name: str, stat: Stat) -> str:
    """Return a stat's label, or its option's name if the label depends on the game."""
    return name.replace("_", " ") if "{" in stat.label else stat.label


def _label_pattern(words: str) -> str:
    """Return a pattern that matches the words however they are joined or dotted, as in `natural A.R.`."""
    return r"[\s_-]*".join("".join(rf"{letter}\.?" for letter in word) for word in words.split())


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def _choices(stat: Stat) -> list[str]:
    """Return the words allowed as a stat's value, if it is limited to a fixed set."""
    kinds = (stat.kind, *get_args(stat.kind))
    return [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]


def _read_value(stat: Stat, label: str, text: str) -> Setting:
    if stat.kind in (str, str | None):
        if not text:
            raise Refusal(f"{quote(label)} needs a value after it.")
        return text
    if stat.kind in (int, int | None):
        return whole_number(quote(label), text)
    choices: dict[str, Setting] = {**_ANSWERS} if stat.kind is bool else {x: x for x in _choices(stat)}
    if text.lower() not in choices:
        raise Refusal(f"{quote(label)} takes one of {', '.join(filter(None, choices))}, not {quote(text)}.")
    return choices[text.lower()]
