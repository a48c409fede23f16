"""Reading a file or a text into a preview, and deciding what that has to ask."""

from collections.abc import Sequence

from bot.combat import limits
from bot.sheets.importing.notes import Notes
from bot.sheets.importing.reading import read_source
from bot.sheets.previews.preview import PAGE, Preview
from bot.sheets.sheet import whole_if_template


def preview_of(source: str | bytes, npc: bool | None, warnings: Sequence[str] = ()) -> Preview:
    """Read pasted text or an upload into a preview. `warnings` are listed before the reader's own."""
    notes = Notes()
    reading = read_source(source, notes, npc=npc)
    is_export_file = notes.origin == "export"
    says_kind = is_export_file or notes.says_kind or any(sheet.npc for sheet in reading.sheets)
    # A member wants every row of their own roster, but only a few creatures from another tool's bestiary.
    # A bestiary starts with nothing picked, since sheets saved by a misclick must be deleted one by one.
    is_bestiary = len(reading.sheets) > (PAGE if notes.origin == "other tool" else limits.SHEETS)
    return Preview(
        tuple(map(whole_if_template, reading.sheets)),
        reading.skipped,
        (*warnings, *reading.warnings),
        reading.question,
        asks_kind=npc is None and not says_kind,
        merges=not is_export_file,
        picked=() if is_bestiary else None,
    )
