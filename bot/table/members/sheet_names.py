"""Labels a member's own and shared sheets so that they can be told apart, and finds one by typed name."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from bot.combat.names import find, find_same_name, fold_name, list_names, same_name, starts_with
from bot.combat.refusal import Refusal, quote
from bot.store.members.sheets import SheetChoice

SheetUse = Literal["read", "tend", "add", "own"]
"""What a sheet is needed for: read (show or copy), tend (change), add (to a fight) or own (owner only)."""


def allows(choice: SheetChoice, use: SheetUse) -> bool:
    """Check whether `use` is allowed. A shared sheet can be read, and added if an NPC or else edited."""
    return choice.shared_by is None or use in ("read", "add" if choice.npc else "tend")


def require_allowed(choice: SheetChoice, use: SheetUse) -> SheetChoice:
    if allows(choice, use):
        return choice
    why = {
        "own": "Only its owner can do that",
        "tend": "Only its owner can change a monster",
        "add": "Only its owner brings a character to a fight, and /init add player asks them to",
    }
    raise Refusal(f"{choice.name} is someone else's. {why[use]}. /sheet copy makes one of your own.")


def labels(choices: Sequence[SheetChoice]) -> dict[int, str]:
    """Map each sheet's id to its shortest unique label. A shared one is always marked: `Ash (shared)`."""
    shared = Counter(fold_name(text) for x in choices if x.shared_by for text in _possible_labels(x))
    if not shared:
        return {x.id: x.name for x in choices}
    own = {fold_name(text) for x in choices if not x.shared_by for text in _possible_labels(x)}
    found = {}
    for choice in choices:
        plain, marked, numbered = _possible_labels(choice)
        if choice.shared_by:
            clashes = shared[fold_name(marked)] > 1 or fold_name(marked) in own
            found[choice.id] = numbered if clashes else marked
        else:
            found[choice.id] = next((x for x in (plain, marked) if fold_name(x) not in shared), numbered)
    return found


def matching_sheets(typed: str, choices: Sequence[SheetChoice]) -> list[SheetChoice]:
    """Return the sheets that the typed text names in full or, failing that, the ones that it abbreviates."""
    numbered = [x for x in choices if typed == _possible_labels(x)[-1]]
    return numbered or _full_matches(typed, choices) or [x for x in choices if starts_with(x.name, typed)]


def choose(typed: str, choices: Sequence[SheetChoice], use: SheetUse) -> SheetChoice:
    """Return the one sheet that the typed text names. Refuse text that could mean several."""
    meant, label = matching_sheets(typed, choices), labels(choices)
    if not meant:
        return find(typed, ((label[x.id], x) for x in choices if allows(x, use)), "sheet of yours")
    usable = [x for x in meant if allows(x, use)] or [require_allowed(meant[0], use)]
    if all(x.shared_by for x in usable):
        # An abbreviation of the member's own sheet must not silently start to mean a newly shared sheet.
        usable += [x for x in choices if not x.shared_by and starts_with(x.name, typed)]
    if len(usable) > 1:
        raise Refusal(
            f"{quote(typed)} could be {list_names([label[x.id] for x in usable])}. Type more of it."
        )
    return usable[0]


def _full_matches(typed: str, choices: Sequence[SheetChoice]) -> list[SheetChoice]:
    named = [x for x in choices if any(same_name(text, typed) for text in _possible_labels(x))]
    # If the member's own sheets differ only by an accent, prefer the one that is spelt as typed.
    closest = find_same_name(typed, (x.name for x in named if not x.shared_by))
    return [x for x in named if x.shared_by or closest in (None, x.name)]


def _possible_labels(choice: SheetChoice) -> tuple[str, str, str]:
    """Return labels like `Ash`, `Ash (yours)`, `Ash (yours, #7)`. The last is unique: names lack commas."""
    whose = "shared" if choice.shared_by else "yours"
    return choice.name, f"{choice.name} ({whose})", f"{choice.name} ({whose}, #{choice.id})"
