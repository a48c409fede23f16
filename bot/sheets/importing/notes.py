"""Tells the user about an import: what was skipped, what was guessed, and where a refusal arose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from bot.combat import limits
from bot.combat.refusal import Refusal
from bot.sheets.sheet import ImportQuestion

_LONGEST_PIECE = 200
_MOST_NOTES = 25_000  # limits the work spent on text that adds nothing to any sheet


class Notes:
    """Collects what to tell the user before an import is saved, such as warnings and skipped text."""

    def __init__(self) -> None:
        # Dictionaries keep the order and drop repeats.
        self.skipped: dict[str, None] = {}
        self.warnings: dict[str, None] = {}
        self.question: ImportQuestion | None = None
        self.origin: Literal["export", "other tool", "person"] = "person"  # what wrote the file
        self.says_kind = False  # True if the file can mark monsters, so unmarked sheets are characters

    def skip(self, text: str) -> None:
        """Record text that was not read. Long text is shortened, and bare punctuation is ignored."""
        piece = " ".join(text.split()).lstrip(" ,;:.|/)").rstrip(" ,;:|/(")
        if len(piece) > _LONGEST_PIECE:
            piece = piece[: _LONGEST_PIECE - 1] + "…"
        if any(character.isalnum() for character in piece):
            self.skipped[piece] = None

    def warn(self, sentence: str) -> None:
        """Record a guess or a repair that the user should check."""
        self.warnings[sentence] = None

    def warn_first(self, sentences: Iterable[str]) -> None:
        """Put warnings at the top of the list, where a long list of others can't hide them."""
        self.warnings = dict.fromkeys(sentences) | self.warnings

    def include(self, part: "Notes", prefix: str) -> None:
        """Copy in the warnings and skipped text of one part of a file, each with `prefix` before it."""
        for piece in part.skipped:
            self.skip(prefix + piece)
        for warning in part.warnings:
            self.warn(prefix + warning)
        self.says_kind |= part.says_kind
        limits.at_most("warnings and skipped lines", len(self.warnings) + len(self.skipped), _MOST_NOTES)


@contextmanager
def refusals_at(place: str) -> Iterator[None]:
    """Start the message of any `Refusal` raised in the `with` block with a place, such as “Row 3”."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
