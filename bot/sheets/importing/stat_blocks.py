"""Hands a text of stat blocks to the reader for its style."""

from bot.sheets.importing.notes import Notes
from bot.sheets.importing.statblock import read_blocks
from bot.sheets.importing.statblock.dnd.reader import is_all_dnd, read_dnd_blocks
from bot.sheets.sheet import Sheet


def read_stat_blocks(text: str, notes: Notes) -> list[Sheet]:
    """Read a text of stat blocks. All-D&D text has its own splitter, as it is long and mostly prose."""
    return read_dnd_blocks(text, notes) if is_all_dnd(text) else read_blocks(text, notes)
