"""Reading the boxes of a form that each hold several options of a power, a save or an effect.

Only the cutting up is done here. Dice, armor, costs and ranges are left for the rules to check.
"""

import re
from typing import NamedTuple, get_args

from bot.combat.model.profiles.conditions import Condition
from bot.combat.refusal import Refusal, quote
from bot.combat.rulebook import Setting
from bot.sheets.typed_stats import add_stat, pieces, read_stats, whole_number

_TEXTS = {"damage": "damage", "heal": "heal", "heals": "heal", "armor": "armor", "armour": "armor"}
_BONUSES = {"strike": "strike", "attack": "strike", "parry": "parry"}
_BONUSES |= dict.fromkeys(("dodge", "defence", "defense"), "dodge")
_LABEL, _CONDITION = "|".join(_TEXTS | _BONUSES), "|".join(get_args(Condition))

_COMMAS = re.compile(r"[,;\n]")
# Where a comma was left out, a condition would pass for a type of damage, and a bonus for armor's points.
_BETWEEN_RESULTS = re.compile(
    rf"[,;\n] | (?<=[0-9])\ +(?=(?:{_LABEL})[\ :=]+[+-]?[0-9]) | \ (?=(?:{_CONDITION})\ *(?:[,;\n]|$))",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_RESULT_SPELLINGS = (
    re.compile(rf"(?P<label>{_LABEL})\b[ :=]*(?P<value>[^ :=].*)", re.IGNORECASE | re.ASCII),
    re.compile(rf"(?P<value>[+-]?[0-9].*?) (?:to )?(?P<label>{_LABEL})", re.IGNORECASE | re.ASCII),
)
_DICE = re.compile(r"[0-9]*d[0-9]", re.IGNORECASE)
_ACTIONS = re.compile(r"(?:^|(?<= ))([0-9]+) ?actions?$|^actions?[ :=]+([0-9]+)$", re.IGNORECASE)
_HALF = re.compile(r"\b(?:for )?half(?: damage)?\b", re.IGNORECASE)
_TARGET = re.compile(r"(?<!\S)(?:(?:against|needs|vs\.?|dc) ?)?([0-9]+)(?!\S)", re.IGNORECASE)
_EACH_ROUND = re.compile(r"\b(?:each|every|per)[ _](?:round|melee)\b:?", re.IGNORECASE)


class TypedSave(NamedTuple):
    """What text like `magic 14 half` says."""

    kind: str = ""
    against: int | None = None
    half: bool = False


def read_save(text: str) -> TypedSave:
    """A kind, with or without a target and `half`, in any order. No text is no save."""
    rest, halves = _HALF.subn(" ", " ".join(pieces(text, _COMMAS)))
    targets = _TARGET.findall(rest)
    kind = " ".join(word for word in _TARGET.sub(" ", rest).split() if word.lower() != "save")
    if text.strip() and (not kind or len(targets) > 1 or re.search("[0-9]", kind)):
        raise Refusal(
            f"I can't read the save {quote(text)}. Give its kind, and if you like the number to reach and "
            "“half”, like “magic” or “dex 14 half”."
        )
    return TypedSave(kind, whole_number("A save", targets[0]) if targets else None, bool(halves))


def read_price(text: str) -> dict[str, Setting]:
    """The cost and the actions, as far as they are given, of text like `10 P.P.E., 2 actions`."""
    price: dict[str, Setting] = {}
    for piece in pieces(text, _COMMAS):
        if found := _ACTIONS.search(piece):
            add_stat(price, "actions", whole_number("“actions”", found[1] or found[2]))
        if cost := _ACTIONS.sub("", piece).strip().removesuffix(" and"):
            add_stat(price, "cost", cost)
    return price


def read_results(text: str) -> dict[str, Setting]:
    """The fields of a power that text like `damage 2D6 fire, stunned, strike -2` sets."""
    results: dict[str, Setting] = {}
    for piece in pieces(text, _BETWEEN_RESULTS):
        add_stat(results, *_read_result(piece))
    return results


def read_changes(text: str) -> dict[str, Setting]:
    """The fields of an effect that text like `strike -2, 1D6 fire each round` sets."""
    changes: dict[str, Setting] = {}
    for piece in pieces(text, _COMMAS):
        amount, each_round = _EACH_ROUND.subn("", piece)
        if each_round and not amount.strip():
            raise Refusal("Say what happens each round, like “1D6 fire each round” or “heal 2 each round”.")
        for option, value in ({"each_round": amount.strip()} if each_round else read_stats(piece)).items():
            if option not in ("actions", "init_bonus", "strike", "parry", "dodge", "each_round"):
                raise Refusal(
                    f"An effect changes actions, initiative, strike, parry or dodge, not "
                    f"{option.replace('_', ' ')}. For damage, write “1D6 fire each round”."
                )
            add_stat(changes, option, value)
    return changes


def _read_result(piece: str) -> tuple[str, Setting]:
    if piece.lower() in get_args(Condition):
        return "condition", piece.lower()
    found = next(filter(None, (spelling.fullmatch(piece) for spelling in _RESULT_SPELLINGS)), None)
    if found is None and _DICE.match(piece):
        raise Refusal(f"Put “damage” or “heal” before {quote(piece)}, to say what it does.")
    if found is None:
        raise Refusal(
            f"I can't read {quote(piece)}. With commas between them, give any of: damage 3D6 fire, heal 2D6, "
            f"armor Ward 40, strike +2, parry +2, dodge +2, and one of {', '.join(get_args(Condition))}. "
            "The cost, the save and the duration have boxes of their own."
        )
    label, value = found["label"].lower(), found["value"]
    if label in _TEXTS:
        return _TEXTS[label], value
    return _BONUSES[label], whole_number(quote(label), value)
