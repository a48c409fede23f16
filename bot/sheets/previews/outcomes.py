"""What saving a previewed sheet would come to."""

import zlib
from collections.abc import Sequence

import msgspec

from bot.combat.record import Record, replace
from bot.combat.refusal import Refusal
from bot.sheets.previews.merging import merged
from bot.sheets.previews.preview import Preview
from bot.sheets.sheet import Sheet, whole_if_template


class SaveOutcome(Record, frozen=True):
    """The sheet that would be saved, and the one of its name that it would take the place of."""

    sheet: Sheet
    old: Sheet | None = None
    obstacle: str = ""  # why the two can't be merged


def outcome_of(preview: Preview, at: int, old: Sheet | None, npc: bool | None = None) -> SaveOutcome:
    """`npc` answers whether it is a monster. Until that is answered, it is taken to stay what it was."""
    sheet = preview.sheets[at]
    if npc is None and old and preview.asks_kind:
        npc = old.npc
    sheet = sheet if npc is None else replace(sheet, npc=npc)
    if old and preview.merges:
        try:
            sheet = merged(whole_if_template(replace(old, npc=sheet.npc)), sheet)
        except Refusal as refusal:
            return SaveOutcome(sheet, old, f"{old.name} can't keep its gear. {refusal}")
    return SaveOutcome(whole_if_template(sheet), old)


def checksum(outcomes: Sequence[SaveOutcome]) -> int:
    """A Save button carries this, so that it never does other than what was shown beside it."""
    return zlib.crc32(msgspec.json.encode(outcomes))
