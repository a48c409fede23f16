"""A combatant's saves, like `magic +3, psionics +2 needs 12`."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.combat import limits
from bot.combat.names import clean_name, folded
from bot.combat.notation.lists import entries, removals
from bot.combat.refusal import Refusal, quote

HORROR = "horror"
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

_SAME_KIND = {
    **{ability: ability[:3] for ability in ABILITIES},
    "psionic": "psionics", "poisons": "poison", "horror factor": HORROR, "hf": HORROR,
}  # fmt: skip
_LEAD_IN = re.compile(r"^(?:(?:to )?saves? )?(?:vs|versus|against) ")
_KIND, _BONUS = r"(?P<kind>[^\W\d_][^\d+:=]*?)", r"(?P<bonus>[+-]? ?[0-9]{1,6})"
_NEEDS = r"(?: \(?needs? (?P<needs>[0-9]{1,6})\)?)?"
_SPELLINGS = (
    re.compile(rf"{_KIND}(?:(?<! needs)(?<! need)[ :=]*(?<![ ]needs )(?<![ ]need ){_BONUS})?{_NEEDS}"),
    re.compile(rf"{_BONUS} {_KIND}{_NEEDS}"),
)


class SaveBonus(NamedTuple):
    """What one combatant brings to one kind of save."""

    bonus: int = 0
    needs: int | None = None  # its own target, for when none is given


def save_kind(typed: str) -> str:
    """The one spelling of a kind of save."""
    kind = _LEAD_IN.sub("", folded(clean_name(typed)).replace(".", ""))
    return clean_name(_SAME_KIND.get(kind, kind))


def check_target(against: int | None) -> None:
    limits.within("The number to save against", against, 1, limits.BONUS)


@lru_cache(maxsize=512)
def read_saves(text: str) -> dict[str, SaveBonus]:
    """The saves by kind. The result is shared, so don't change it."""
    return _with_entries({}, text)


def edited_saves(old: str, typed: str) -> str:
    """The stored list after an edit, which changes only the kinds and the numbers that it names."""
    removed, rest = removals("saves", typed)
    gone = read_saves(old).keys() if removed is None else set(map(save_kind, removed))
    return _written(_with_entries({x: save for x, save in read_saves(old).items() if x not in gone}, rest))


def _with_entries(known: dict[str, SaveBonus], text: str) -> dict[str, SaveBonus]:
    saves: dict[str, SaveBonus] = {}
    for entry in entries("saves", text):
        found = next(filter(None, (spelling.fullmatch(entry) for spelling in _SPELLINGS)), None)
        if found is None or not (found["bonus"] or found["needs"]):
            raise Refusal(f"I can't read the save {quote(entry)}. Write “magic +3, psionics +2 needs 12”.")
        kind = save_kind(found["kind"])
        if kind in saves:
            raise Refusal(f"The save against {kind} is given twice. Keep one.")
        old = known.get(kind, SaveBonus())
        bonus = int(found["bonus"].replace(" ", "")) if found["bonus"] else old.bonus
        saves[kind] = SaveBonus(bonus, int(found["needs"]) if found["needs"] else old.needs)
        limits.bonus(f"The bonus against {kind}", bonus)
        check_target(saves[kind].needs)
    limits.at_most("kinds of save", len(known | saves), limits.SAVE_KINDS)
    return known | saves


def understood_saves(text: str) -> str:
    """The list as it is stored and shown."""
    return _written(read_saves(text))


def _written(saves: dict[str, SaveBonus]) -> str:
    return ", ".join(
        f"{kind} {save.bonus:+}" + (f" needs {save.needs}" if save.needs else "")
        for kind, save in saves.items()
    )
