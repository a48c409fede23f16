"""Makes the title of a stat block into the name of its sheet."""

import re

from bot.combat.names import clean_name, tidy
from bot.combat.refusal import quote
from bot.sheets.importing.statblock.draft import SheetDraft

_NO_NAME = "Unnamed"

# Books print titles in capitals. Roman numerals, RCC and model codes like XR-9 are meant to have them.
_WORD_IN_CAPITALS = re.compile(r"\b(?![IVX]+\b|[OPR]CC\b)[^\W\d_]{2,}+(?:'S)?\b(?!-?[0-9])")


def sheet_name(title: str, draft: SheetDraft) -> str:
    """Turn a stat block's title into a valid sheet name. An empty title gives a placeholder name."""
    name = draft.valid_name(title)
    if not any(character.isalnum() for character in name):
        draft.notes.warn(
            f"I found no name, so I called it {_NO_NAME}. To name it, put the name on the first line."
        )
        return _NO_NAME
    capitalized = _WORD_IN_CAPITALS.sub(lambda word: word[0].capitalize(), name)
    if name.isupper() and capitalized != name:
        draft.notes.warn(f"I wrote the name {quote(name)} as {quote(capitalized)}.")
        name = draft.valid_name(capitalized)
    return clean_name(tidy(name))
