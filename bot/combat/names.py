"""Names as people type them: cleaning new ones and finding existing ones."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.combat import limits
from bot.combat.refusal import Refusal, quote

T = TypeVar("T")

_JOINERS = "\u200c\u200d"  # emoji and some scripts need these; other invisible marks only deceive
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that are drawn as nothing
_LISTED = 12

_NEAR = 65  # out of 100: two swapped letters in a name of three still count as a near miss
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("’‘ʼ′`´", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‐‑–—−", "-")
    | {",": " ", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
# Accents are removed only from Latin and Greek letters. In other scripts a mark often changes the letter.
_ACCENTS = re.compile(r"(?<=[\u0041-\u03ff])[\u0300-\u036f]+")


def tidy(text: str) -> str:
    """Return the text on one line, with single spaces and no control or direction marks."""
    spaced = " ".join(text.split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def clean_title(text: str) -> str:
    """Tidy a new name, and refuse one that is empty or too long."""
    name = tidy(text)
    if all(c in f"{_JOINERS}{_BLANKS} " or unicodedata.category(c) == "Mn" for c in name):
        raise Refusal("A name can't be empty.")
    if len(name) > limits.NAME:
        raise Refusal(f"A name can have {limits.NAME} characters, and {quote(name)} has {len(name)}.")
    return name


def clean_name(text: str) -> str:
    """Clean a new name as `clean_title` does, and drop its commas so that it can be typed in a list."""
    return clean_title(text.replace(",", " "))


@lru_cache(maxsize=4_096)  # every command that names someone folds all the names in its fight
def fold_name(name: str) -> str:
    """Normalise a name for comparison, ignoring letter case, accents, and kinds of quote and dash."""
    letters = unicodedata.normalize("NFKD", name.translate(_LOOK_ALIKES).casefold())
    return tidy(_ACCENTS.sub("", letters).translate(_LOOK_ALIKES))


def same_name(one: str, other: str) -> bool:
    """Check whether two names are equal apart from case, accents and kinds of punctuation."""
    return fold_name(one) == fold_name(other)


def find_same_name(name: str, among: Iterable[str]) -> str | None:
    """Return the entry in `among` that counts as the same name, preferring the closest spelling."""
    same = (other for other in among if same_name(other, name))
    return min(same, key=lambda other: other.casefold() != tidy(name).casefold(), default=None)


def starts_with(name: str, typed: str) -> bool:
    """Check whether typed text abbreviates a name. `Goblin 1` never abbreviates `Goblin 10`."""
    whole, start = fold_name(name), fold_name(typed)
    inside_number = start[-1:].isdigit() and whole[len(start) : len(start) + 1].isdigit()
    return bool(start) and whole.startswith(start) and not inside_number


def list_names(names: Sequence[str]) -> str:
    """Join names with commas for an error message. A long list ends like `and 3 more`."""
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more


def find(typed: str, named: Iterable[tuple[str, T]], kind: str) -> T:
    """Return the item with the typed name, or else the only item that the text abbreviates, or refuse."""
    candidates = list(named)
    all_names = [name for name, _ in candidates]
    exact = typed if typed in all_names else find_same_name(typed, all_names)
    matches = [exact] if exact else [name for name in all_names if starts_with(name, typed)]
    if len(matches) == 1:
        return candidates[all_names.index(matches[0])][1]
    if matches:
        raise Refusal(f"{quote(typed)} could be {list_names(matches)}. Type more of it.")
    guess = f" Did you mean {near}?" if (near := _nearest(typed, all_names)) else ""
    choices = f"Choose from: {list_names(all_names)}." if candidates else "There are none."
    raise Refusal(f"No {kind} is called {quote(typed)}.{guess} {choices}")


def _nearest(typed: str, names: Sequence[str]) -> str | None:
    """Suggest the only name containing the typed words, like Bridge Troll for `troll`, or a near spelling."""
    holding = [name for name in names if f" {fold_name(typed)} " in f" {fold_name(name)} "]
    if len(holding) == 1:
        return holding[0]
    near = process.extractOne(typed, names, scorer=fuzz.ratio, processor=fold_name, score_cutoff=_NEAR)
    return near[0] if near else None
