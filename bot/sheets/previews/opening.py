"""Reading a file or a text into a preview, and deciding what that has to ask."""

from collections.abc import Sequence

from bot.combat import limits
from bot.sheets.importing.notes import Notes
from bot.sheets.importing.reading import read_source
from bot.sheets.previews.preview import PAGE, Preview
from bot.sheets.sheet import whole_if_template


def preview_of(source: str | bytes, npc: bool | None, warnings: Sequence[str] = ()) -> Preview:
    """The preview of pasted text or of an upload, with these warnings before the reader's."""
    notes = Notes()
    reading = read_source(source, notes, npc=npc)
    restores = notes.origin == "export"
    says_kind = restores or notes.says_kind or any(sheet.npc for sheet in reading.sheets)
    # A member wrote a roster to have it all. Another tool's list is a bestiary to pick a few from, and
    # hundreds of sheets that one misclick saved could only be deleted one by one.
    is_bestiary = len(reading.sheets) > (PAGE if notes.origin == "other tool" else limits.SHEETS)
    return Preview(
        tuple(map(whole_if_template, reading.sheets)),
        reading.skipped,
        (*warnings, *reading.warnings),
        reading.question,
        asks_kind=npc is None and not says_kind,
        merges=not restores,
        picked=() if is_bestiary else None,
    )
