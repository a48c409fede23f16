"""Cutting a typed list into its entries, and finding what an edit of one removes."""

import re

from bot.combat import limits
from bot.combat.names import tidy

_MINUS = str.maketrans("−–—", "---")
_REMOVAL = re.compile(r"(.+?)[ :=]+none")


def entries(what: str, text: str) -> list[str]:
    """What stands between commas or semicolons, in lower case. `none` is the empty list."""
    limits.at_most(f"characters of {what}", len(text), limits.LIST_TEXT)
    pieces = [tidy(piece) for piece in re.split(r"[,;\n]", text.translate(_MINUS).lower())]
    return [] if pieces == ["none"] else list(filter(None, pieces))


def removals(what: str, text: str) -> tuple[list[str] | None, str]:
    """Split an edit into the names that it removes, like `poison none`, and the rest of its text.

    In place of the names there is None if the edit has a bare `none`, which removes everything else.
    """
    pieces = entries(what, text) or ["none"]
    removing = {piece: found[1] for piece in pieces if (found := _REMOVAL.fullmatch(piece))}
    rest = ", ".join(piece for piece in pieces if piece != "none" and piece not in removing)
    return None if "none" in pieces else list(removing.values()), rest
