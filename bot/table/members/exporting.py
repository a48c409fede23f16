"""Exports sheets as files that can be imported again."""

import asyncio
import re
from collections.abc import Sequence

from bot.combat import limits
from bot.combat.refusal import Refusal, plural
from bot.sheets.importing.collection import MOST_DICE_CHARACTERS, count_dice_characters
from bot.sheets.importing.json_export import export_sheets
from bot.sheets.sheet import Sheet
from bot.store.members.sheets import SavedSheet
from bot.views.ui.post import Post, Upload

_MOST_FILES = 8  # each is at most a megabyte, so together they stay under Discord's limit for a message


async def export_post(owned: Sequence[SavedSheet]) -> Post:
    """Build the reply to /sheet export."""
    files = await asyncio.to_thread(export_files, [saved.sheet for saved in owned])
    content = f"{plural(len(owned), 'sheet')}, ready for `/sheet import` in any server."
    if any(saved.channel_id and not saved.in_scene for saved in owned):
        content += " A sheet that is in a fight is as it was when it joined."
    return Post(content, uploads=files)


def export_files(sheets: Sequence[Sheet]) -> tuple[Upload, ...]:
    """Write the sheets as JSON, split into files that are each small enough to send and to import."""
    stem = _file_stem(sheets[0].name) if len(sheets) == 1 else "sheets"
    parts = _importable_parts(sheets)
    if len(parts) > _MOST_FILES:
        raise Refusal(f"Your sheets come to more than {_MOST_FILES} files. Export them by name.")
    if len(parts) == 1:
        return (Upload(f"{stem}.json", parts[0]),)
    return tuple(Upload(f"{stem}-{number}.json", part) for number, part in enumerate(parts, 1))


def _importable_parts(sheets: Sequence[Sheet]) -> list[bytes]:
    whole, half = export_sheets(sheets), len(sheets) // 2
    fits = (
        len(whole) <= limits.EXPORT_BYTES and sum(map(count_dice_characters, sheets)) <= MOST_DICE_CHARACTERS
    )
    if fits or not half:
        return [whole]
    return _importable_parts(sheets[:half]) + _importable_parts(sheets[half:])


def _file_stem(name: str) -> str:
    """Return a name like `sheet-ash`. The prefix defuses `Con` (Windows) and `Spoiler_` (Discord)."""
    return "-".join(["sheet", *re.findall(r"[a-z0-9]+", name.lower())])
