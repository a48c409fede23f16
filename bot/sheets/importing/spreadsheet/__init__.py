"""Reads rosters: tables with a header row, and one sheet in each row below it."""

from bot.sheets.importing.spreadsheet.rows import read_roster
from bot.sheets.importing.spreadsheet.table import find_header
from bot.sheets.importing.spreadsheet.workbook import WorkbookTab, is_archive, unpack_workbook

__all__ = ["WorkbookTab", "find_header", "is_archive", "read_roster", "unpack_workbook"]
