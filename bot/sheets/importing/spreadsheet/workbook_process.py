"""A program that takes a workbook on standard input, and writes its tabs to standard output as JSON.

It first writes the line "started", so that a fault of the host isn't blamed on the file.

It runs as a separate process because a few hundred bytes can make calamine ask for gigabytes, and a failed
allocation ends the process. It imports nothing from the bot, so that it starts quickly.
"""

import csv
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Sequence
from itertools import islice
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_MEMORY = 256 * 2**20
_MOST_TABS = 100
_MOST_CELLS = 500_000
_MOST_CHARACTERS = 5 * 2**20
_FAILED_CELL = re.compile(
    rb"""<c\ r="([A-Z]{1,3}[0-9]{1,7})" (?:
        [^<>]{0,100} \bt="e"  # an error, like #DIV/0!
        | (?![^<>]{0,100}\bt="str") [^<>]{0,100}> <f\b[^<>]{0,200}>[^<>]{0,2000}</f>
          (?:<v\ ?/>|<v></v>)? </c>  # saved by a program that doesn't calculate
    )""",
    re.VERBOSE,
)
_ODS_ERROR = re.compile(rb'value-type="error"[^<>]{0,200}>\s{0,99}<text:p>([^<>]{1,20})')


_Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell, and of its last


class _TooLargeError(Exception):
    """The workbook is past a limit, which the message names."""


def _read_tabs(data: bytes) -> list[dict[str, object]]:
    """Return each tab's name and, unless the tab is hidden, its cells as tab-separated text."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    listed = [tab for tab in workbook.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    if len(listed) > _MOST_TABS:
        raise _TooLargeError(f"It has {len(listed):,} tabs, and the limit is {_MOST_TABS}.")
    tabs: list[dict[str, object]] = []
    ods_merges = _find_ods_merges(data)
    cells = characters = 0
    for tab in listed:
        rows: list[list[str]] = []
        hidden = tab.visible != SheetVisibleEnum.Visible
        sheet = None if hidden else workbook.get_sheet_by_name(tab.name)
        if sheet and sheet.end:
            height, width = sheet.end[0] + 1, sheet.end[1] + 1
            if (cells := cells + height * width) > _MOST_CELLS:
                raise _TooLargeError(
                    f"The tab “{tab.name[:40]}” reaches to row {height:,} and column {width:,}, "
                    f"and the limit is {_MOST_CELLS:,} cells in all."
                )
            # The empty area is kept so that rows keep their numbers.
            rows = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        filled = _fill_merges(rows, (sheet and sheet.merged_cell_ranges) or ods_merges.get(tab.name, []))
        if (
            characters := characters + sum(len(cell) + 1 for row in filled for cell in row)
        ) > _MOST_CHARACTERS:
            raise _TooLargeError(f"By the tab “{tab.name[:40]}” it has more than 5 MB of text.")
        tabs.append(
            {
                "name": tab.name[:40],
                "text": _tab_separated(rows),
                "table": _tab_separated(filled),
                "hidden": hidden,
            }
        )
    return tabs


def _tab_separated(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def _fill_merges(rows: list[list[str]], merges: Iterable[_Merge]) -> list[list[str]]:
    """Return the rows with each merged cell's value repeated in every nonempty row that it covers.

    Only a number is also repeated across columns, since words that span columns are a heading.
    """
    filled, used = [row.copy() for row in rows], [any(row) for row in rows]
    covered = 0
    for (top, left), (bottom, right) in merges:
        if top < len(rows) and left < len(rows[top]) and (value := rows[top][left]):
            end = left + 1 if any(map(str.isalpha, value)) else min(right + 1, len(rows[top]))
            spanned = range(top, min(bottom + 1, len(rows)))
            if (covered := covered + len(spanned) * max(1, end - left)) > _MOST_CELLS:
                raise _TooLargeError("Its merged cells overlap.")
            for row in spanned:
                if used[row]:
                    filled[row][left:end] = [value] * (end - left)
    return filled


def _find_ods_merges(data: bytes) -> dict[str, list[_Merge]]:
    """Return the merged cells in each tab of an .ods file. The calamine library finds them only in .xlsx."""
    merges: dict[str, list[_Merge]] = {}
    tab, row, next_row, column = "", 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal tab, row, next_row, column

        def number(name: str) -> int:
            return int(attributes.get(f"table:number-{name}", 1))

        if tag == "table:table":
            tab, next_row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            row, next_row, column = next_row, next_row + number("rows-repeated"), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            last = row + number("rows-spanned") - 1, column + number("columns-spanned") - 1
            if last != (row, column):
                merges.setdefault(tab, []).append(((row, column), last))
            column += number("columns-repeated")

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist() and b"-spanned" in (content := archive.read("content.xml")):
            parser = expat.ParserCreate()
            parser.StartElementHandler = start
            parser.Parse(content, True)
    return merges


def _find_failed_formulas(data: bytes) -> list[str]:
    """Return the first few cells whose formula has no result, which would otherwise be read as empty."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():  # .ods, whose cells don't say where they are
            errors = (
                found[1].decode(errors="replace")
                for found in _ODS_ERROR.finditer(archive.read("content.xml"))
            )
            return list(islice(errors, 10))
        parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
        cells = (found[1].decode() for part in parts for found in _FAILED_CELL.finditer(part))
        return list(islice(cells, 10))


def _as_text(cell: object) -> str:
    """Return a cell as text. Numbers get the 15 digits that a spreadsheet shows, so =1.1*100 is 110.

    A date is left looking like a date, so that it is refused later and not taken for a number.
    """
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def main() -> None:
    if sys.platform == "linux":  # Windows has no such limit, and macOS doesn't enforce it
        import resource

        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout.buffer.write(b"started\n")
    sys.stdout.buffer.flush()
    answer: dict[str, object]
    try:
        data = sys.stdin.buffer.read()
        answer = {"tabs": _read_tabs(data), "failed_cells": _find_failed_formulas(data)}
    except _TooLargeError as error:
        answer = {"problem": str(error)}
    except CalamineError as error:
        cause = "It is damaged, locked or not a spreadsheet, or has cells far beyond its table"
        answer = {"problem": f"{cause} ({str(error)[:100]})."}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
