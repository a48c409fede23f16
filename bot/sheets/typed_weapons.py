"""Reading the Weapon form's box for ammunition and actions. Ranges are left for the rules to check."""

import re

from bot.combat.refusal import Refusal, quote
from bot.combat.rulebook import Setting
from bot.sheets.typed_stats import add_stat, pieces, whole_number

_OPTIONS = {"ammo": "ammo", "ammunition": "ammo", "shots": "ammo", "uses": "uses"}
_OPTIONS |= {"spare": "spares", "spares": "spares", "action": "actions", "actions": "actions"}
_LABEL = "|".join(_OPTIONS)
_FLAGS = re.IGNORECASE | re.ASCII

_COMMAS = re.compile(r"[,;\n]")
_SOURCE = re.compile(r"(?:feeds[ _]from|mode of)[ :=]+(.+)", _FLAGS)
_NUMBER_SPELLINGS = (
    re.compile(rf"(?P<label>{_LABEL})[ :=]*(?P<value>[+-]?[0-9]+)", _FLAGS),
    re.compile(rf"(?P<value>[+-]?[0-9]+) ?(?P<label>{_LABEL})", _FLAGS),
)


def read_firing(text: str) -> dict[str, Setting]:
    """The options of /weapon add that text like `ammo 20, spares 2` or `feeds from Rifle, uses 6` gives."""
    options: dict[str, Setting] = {}
    for piece in pieces(text, _COMMAS):
        add_stat(options, *_read_piece(piece))
    return options


def _read_piece(piece: str) -> tuple[str, Setting]:
    if source := _SOURCE.fullmatch(piece):
        return "feeds_from", source[1]
    for spelling in _NUMBER_SPELLINGS:
        if found := spelling.fullmatch(piece):
            return _OPTIONS[found["label"].lower()], whole_number(quote(found["label"]), found["value"])
    raise Refusal(
        f"I can't read {quote(piece)}. With commas between them, give any of: ammo 20, spares 2, uses 6, "
        "actions 2, feeds from Rifle."
    )
