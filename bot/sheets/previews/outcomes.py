"""What saving a previewed sheet would come to."""

import zlib
from collections.abc import Sequence

import msgspec

from bot.combat.record import Record, replace
from bot.combat.refusal import Refusal
from bot.sheets.previews.merging import merge_sheets
from bot.sheets.previews.preview import Preview
from bot.sheets.sheet import Sheet, whole_if_template


class SaveOutcome(Record, frozen=True):
    """The sheet that pressing Save would store, and the saved sheet that it would replace, if any."""

    sheet: Sheet
    old: Sheet | None = None
    obstacle: str = ""  # why the two can't be merged


def outcome_of(preview: Preview, at: int, old: Sheet | None, npc: bool | None = None) -> SaveOutcome:
    """Work out what saving the preview's sheet at index `at` would store, given the saved sheet `old`.

    `npc` is the member's answer to whether it is a monster. Without an answer, it keeps the old sheet's kind.
    """
    sheet = preview.sheets[at]
    if npc is None and old and preview.asks_kind:
        npc = old.npc
    sheet = sheet if npc is None else replace(sheet, npc=npc)
    if old and preview.merges:
        try:
            sheet = merge_sheets(whole_if_template(replace(old, npc=sheet.npc)), sheet)
        except Refusal as refusal:
            return SaveOutcome(sheet, old, f"{old.name} can't keep its gear. {refusal}")
    return SaveOutcome(whole_if_template(sheet), old)


def checksum(outcomes: Sequence[SaveOutcome]) -> int:
    """Return a checksum for the Save button to carry, so that it saves only what the member was shown."""
    return zlib.crc32(msgspec.json.encode(outcomes))
