"""A reading, with what its member has corrected, picked and answered so far."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.combat.names import folded, namesake
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote
from bot.sheets import choices
from bot.sheets.sheet import ImportQuestion, Reading, Sheet, whole_if_template

PAGE = 15  # sheets on one page of a list, which then about fills a phone


class Preview(Reading, frozen=True):
    """Its defaults describe the previews of an earlier release, which stored a bare `Reading`."""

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
        """The question, for as long as its answer can be given or changed."""
        return (self.unanswered or self).question


class SheetNotes(NamedTuple):
    """What a reader had to say of one sheet, or of a whole file."""

    warnings: list[str]
    skipped: list[str]


def found(preview: Preview) -> list[int]:
    """The positions of the sheets whose names hold every word of the search."""
    words = folded(preview.search).split()
    return [at for at, sheet in enumerate(preview.sheets) if all(x in folded(sheet.name) for x in words)]


def with_picks(preview: Preview, among: Iterable[int], picked: Iterable[int]) -> Preview:
    """The preview in which, of the sheets `among`, just those are picked."""
    return replace(preview, picked=tuple(sorted(set(preview.to_save) - set(among) | set(picked))))


def with_answer(preview: Preview, answer: Collection[int]) -> Preview:
    if preview.open_question is None:
        raise Refusal("That was answered, and the sheet has been edited since. Edit it, or import it again.")
    before = preview.unanswered or Reading(preview.sheets, (), preview.warnings, preview.question)
    after = choices.answered(before, answer)
    changed = replace(preview, sheets=after.sheets, warnings=after.warnings, question=None)
    return replace(changed, unanswered=before, answer=tuple(answer))


def with_sheet(preview: Preview, at: int, sheet: Sheet) -> Preview:
    """The preview with one sheet edited. Its notes and its question follow a new name."""
    old, others = preview.sheets[at].name, (*preview.sheets[:at], *preview.sheets[at + 1 :])
    if sheet.name != old:
        if taken := namesake(sheet.name, (other.name for other in others)):
            raise Refusal(f"Another in this list is called {quote(taken)}. Choose another name.")
        preview = _with_notes_renamed(preview, old, sheet.name)
    return replace(preview, sheets=(*others[:at], whole_if_template(sheet), *others[at:]), unanswered=None)


def notes_by_sheet(preview: Preview) -> dict[str | None, SheetNotes]:
    """The notes under the name of each sheet, and under None those that are about the file."""
    if not preview.is_list:
        own = SheetNotes(list(preview.warnings), list(preview.skipped))
        return {None: SheetNotes([], []), preview.sheets[0].name: own}
    names = {sheet.name for sheet in preview.sheets}
    notes = {name: SheetNotes([], []) for name in (None, *names)}
    for warning in preview.warnings:
        name, text = _attributed(warning, names)
        notes[name].warnings.append(text)
    for piece in preview.skipped:
        name, text = _attributed(piece, names)
        notes[name].skipped.append(text)
    return notes


def _attributed(note: str, names: Collection[str]) -> tuple[str | None, str]:
    """In a list, a reader starts each note with its sheet's name. That name may hold a colon itself."""
    parts = note.split(": ")
    for length in range(len(parts) - 1, 0, -1):
        if (name := ": ".join(parts[:length])) in names:
            return name, ": ".join(parts[length:])
    return None, note


def _with_notes_renamed(preview: Preview, old: str, new: str) -> Preview:
    names = {sheet.name for sheet in preview.sheets}

    def renamed(note: str) -> str:
        name, text = _attributed(note, names)
        return f"{new}: {text}" if name == old else note

    question = preview.question
    if question and question.sheet == old:
        question = replace(question, sheet=new, warning=renamed(question.warning))
    warnings, skipped = tuple(map(renamed, preview.warnings)), tuple(map(renamed, preview.skipped))
    return replace(preview, warnings=warnings, skipped=skipped, question=question)
