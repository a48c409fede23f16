"""Reads the sheets in the tabs of a workbook."""

import csv
import io

from bot.combat import limits
from bot.combat.refusal import Refusal, quote
from bot.sheets.importing.collection import check_dice_characters, dice_characters
from bot.sheets.importing.decoding import printable
from bot.sheets.importing.notes import Notes, refusals_at
from bot.sheets.importing.spreadsheet import WorkbookTab, find_header, read_roster
from bot.sheets.importing.stat_blocks import read_stat_blocks
from bot.sheets.sheet import Sheet

_MOST_BLOCK_CHARACTERS = 50_000


def read_tabs(tabs: list[WorkbookTab], notes: Notes) -> list[Sheet]:
    """Read each tab that is a roster. If none is, read the first tab as stat blocks laid out in cells."""
    filled = [
        WorkbookTab(printable(x.name), printable(x.text), printable(x.table), x.hidden)
        for x in tabs
        if x.text.strip(' \t\n"')
    ]
    if not filled:
        raise Refusal("That workbook has nothing in its visible tabs.")
    headers = [(tab, header) for tab in filled if (header := find_header(tab.table))]
    rosters = [(tab, header) for tab, header in headers if "name" in header.columns] or headers[:1]
    used = [tab for tab, _ in rosters] or filled[:1]
    if unused := [quote(tab.name) for tab in (*filled, *(x for x in tabs if x.hidden)) if tab not in used]:
        notes.warn(f"I skipped the tabs that are hidden or have no roster's header: {', '.join(unused)}.")
    if not rosters:
        with refusals_at(f"The tab {quote(filled[0].name)}"):
            limits.at_most("characters with no roster's header", len(filled[0].text), _MOST_BLOCK_CHARACTERS)
            return read_stat_blocks(_unquote_cells(filled[0].text), notes)
    sheets: dict[str, Sheet] = {}
    for tab, header in rosters:
        tab_notes = Notes()
        with refusals_at(f"The tab {quote(tab.name)}"):
            _add_tab_sheets(sheets, read_roster(tab.table, header, tab_notes))
        notes.include(tab_notes, f"Tab {quote(tab.name)}: " if len(rosters) > 1 else "")
    return list(sheets.values())


def _add_tab_sheets(sheets: dict[str, Sheet], more: list[Sheet]) -> None:
    """Add one tab's sheets to those of earlier tabs. Refuse a repeated name or a total over a limit."""
    if twice := next((sheet for sheet in more if sheet.name.casefold() in sheets), None):
        raise Refusal(f"An earlier tab has a row called {quote(twice.name)} too. Give each its own name.")
    sheets |= {sheet.name.casefold(): sheet for sheet in more}
    limits.at_most("sheets in one file", len(sheets), limits.IMPORTED_SHEETS)
    check_dice_characters(sum(map(dice_characters, sheets.values())))


def _unquote_cells(text: str) -> str:
    """Return the rows as plain lines, since the stat block readers don't understand quoted cells."""
    rows = csv.reader(io.StringIO(text), delimiter="\t")
    return "\n".join("\t".join(cells).rstrip("\t") for cells in rows)
