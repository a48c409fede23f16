"""Defines the preview of an import, and applies the member's corrections, picks and answers to it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.combat.names import find_same_name, fold_name
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote
from bot.sheets import choices
from bot.sheets.sheet import ImportQuestion, Reading, Sheet, reset_if_template

PAGE = 15  # sheets on one page of a list, which then about fills a phone


class Preview(Reading, frozen=True):
    """An import that isn't saved yet, with the sheets that the user has selected and their answers so far."""

    asks_kind: bool = False  # nothing has said whether these are characters or monsters
    merges: bool = False  # a saved namesake keeps its wounds and other gear, and isn't replaced whole
    picked: tuple[int, ...] | None = None  # the positions of the sheets to save; None is all
    search: str = ""
    unanswered: Reading | None = None  # as it was before its question, until a sheet is edited
    answer: tuple[int, ...] = ()

    @property
    def is_list(self) -> bool:
        return len(self.sheets) > 1

    @property
    def to_save(self) -> Collection[int]:
        return range(len(self.sheets)) if self.picked is None else self.picked

    @property
    def open_question(self) -> ImportQuestion | None:
        """Return the question about optional bonuses, or None if it can't be answered or changed now."""
        return (self.unanswered or self).question


class SheetNotes(NamedTuple):
    """The warnings and skipped text that belong to one sheet, or to the file as a whole."""

    warnings: list[str]
    skipped: list[str]


def search_results(preview: Preview) -> list[int]:
    """Return the indexes of the sheets whose names contain every word of the preview's search."""
    words = fold_name(preview.search).split()
    return [at for at, sheet in enumerate(preview.sheets) if all(x in fold_name(sheet.name) for x in words)]


def with_picks(preview: Preview, among: Iterable[int], picked: Iterable[int]) -> Preview:
    """Return the preview with only `picked` selected of the sheets at `among`. The others are unchanged."""
    return replace(preview, picked=tuple(sorted(set(preview.to_save) - set(among) | set(picked))))


def with_answer(preview: Preview, answer: Collection[int]) -> Preview:
    if preview.open_question is None:
        raise Refusal("That was answered, and the sheet has been edited since. Edit it, or import it again.")
    before = preview.unanswered or Reading(preview.sheets, (), preview.warnings, preview.question)
    after = choices.apply_answer(before, answer)
    changed = replace(preview, sheets=after.sheets, warnings=after.warnings, question=None)
    return replace(changed, unanswered=before, answer=tuple(answer))


def with_sheet(preview: Preview, at: int, sheet: Sheet) -> Preview:
    """Return the preview with the sheet at index `at` replaced. Its warnings follow a change of name."""
    old, others = preview.sheets[at].name, (*preview.sheets[:at], *preview.sheets[at + 1 :])
    if sheet.name != old:
        if taken := find_same_name(sheet.name, (other.name for other in others)):
            raise Refusal(f"Another in this list is called {quote(taken)}. Choose another name.")
        preview = _with_notes_renamed(preview, old, sheet.name)
    return replace(preview, sheets=(*others[:at], reset_if_template(sheet), *others[at:]), unanswered=None)


def notes_by_sheet(preview: Preview) -> dict[str | None, SheetNotes]:
    """Group an import's warnings and skipped text by sheet name. The key None is for the whole file."""
    if not preview.is_list:
        own = SheetNotes(list(preview.warnings), list(preview.skipped))
        return {None: SheetNotes([], []), preview.sheets[0].name: own}
    names = {sheet.name for sheet in preview.sheets}
    notes = {name: SheetNotes([], []) for name in (None, *names)}
    for warning in preview.warnings:
        name, text = _split_sheet_name(warning, names)
        notes[name].warnings.append(text)
    for piece in preview.skipped:
        name, text = _split_sheet_name(piece, names)
        notes[name].skipped.append(text)
    return notes


def _split_sheet_name(note: str, names: Collection[str]) -> tuple[str | None, str]:
    """Split a note like “Troll: …” into the sheet's name, which may contain a colon, and the rest."""
    parts = note.split(": ")
    for length in range(len(parts) - 1, 0, -1):
        if (name := ": ".join(parts[:length])) in names:
            return name, ": ".join(parts[length:])
    return None, note


def _with_notes_renamed(preview: Preview, old: str, new: str) -> Preview:
    names = {sheet.name for sheet in preview.sheets}

    def renamed(note: str) -> str:
        name, text = _split_sheet_name(note, names)
        return f"{new}: {text}" if name == old else note

    question = preview.question
    if question and question.sheet == old:
        question = replace(question, sheet=new, warning=renamed(question.warning))
    warnings, skipped = tuple(map(renamed, preview.warnings)), tuple(map(renamed, preview.skipped))
    return replace(preview, warnings=warnings, skipped=skipped, question=question)
