import sys

import pytest

from bot.combat.model.profiles.profile import Pool, Profile, Weapon
from bot.sheets.importing.reading import read_preview
from bot.sheets.importing.spreadsheet import workbook as workbook_reader
from bot.sheets.sheet import Sheet
from tests.sheets.helpers import read, refusal, warned
from tests.sheets.workbooks import archive, ods, xlsx

HEADER = ["Name", "HP", "Strike", "Damage", "Ranged"]
ROWS = [["The Pit"], [], HEADER, ["Zoë", 18.0, -1, "2D6", True]]
ZOE = Sheet("Zoë", Profile(strike=-1, hp=Pool(18), weapons=(Weapon("Attack", "2D6", ranged=True),)))
EMPTY_CELLS = b'<table:table-cell table:number-columns-repeated="16384"/>'


@pytest.mark.parametrize("workbook", [xlsx({"Band": ROWS}), ods(ROWS)], ids=["xlsx", "ods"])
def test_a_workbook_reads_as_its_roster(workbook):
    reading = read(workbook)
    assert (reading.sheets, reading.skipped, reading.warnings) == ((ZOE,), ("The Pit",), ())


def test_the_million_empty_rows_that_libreoffice_saves_cost_nothing():
    assert read(ods([*ROWS, [EMPTY_CELLS]], last_row_times=1_048_000)).sheets == (ZOE,)


def test_every_roster_is_read_and_other_tabs_are_named():
    tabs = {
        "Notes": [["Buy dice"]],
        "Band": ROWS,
        "Rats": [HEADER, ["Rat", 2]],
        "Old": [HEADER, ["Ghost", 1]],
    }
    reading = read(xlsx(tabs, hidden=["Old"]))
    assert [sheet.name for sheet in reading.sheets] == ["Zoë", "Rat"]
    assert warned(reading, "“Notes”, “Old”")


def test_a_stat_block_laid_out_in_cells():
    reading = read(xlsx({"Tom": [["Name", "Tom"], ["AC", 13], ["HP", 22]]}))
    assert reading.sheets == (Sheet("Tom", Profile(natural_ar=13, hp=Pool(22))),)


def test_a_formula_gives_its_result_and_a_failed_one_is_named():
    cells = [b'<c r="B2"><f>2*3</f><v>6</v></c>', b'<c r="C2" t="e"><f>1/0</f><v>#DIV/0!</v></c>']
    reading = read(xlsx({"Band": [HEADER, ["Rat", *cells, b'<c r="D2"><f>1+1</f><v/></c>']]}))
    assert reading.sheets == (Sheet("Rat", Profile(hp=Pool(6))),)
    assert warned(reading, "as empty: C2, D2")
    error = b'<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error">'
    assert warned(
        read(ods([HEADER, ["Rat", 2, error + b"<text:p>#REF!</text:p></table:table-cell>"]])), "#REF!"
    )


@pytest.mark.parametrize(
    ("workbook", "words"),
    [
        (xlsx({"Band": [*ROWS, ["Rat", "lots"]]}), "The tab “Band”: Row 5, column “HP”"),
        (xlsx({"Band": ROWS, "Copy": ROWS}), "The tab “Copy”: An earlier tab has a row called “Zoë”"),
        (xlsx({"Band": [HEADER, *[["Rat", 2]] * 1_000]}, merged=["B2:B1001"] * 501), "merged cells overlap"),
        (xlsx({"Band": []}), "nothing in its visible tabs"),
        (xlsx({"Band": ROWS})[:400], "cut short"),
        (archive({"word/document.xml": "AC 12"}), "not a workbook"),
        (archive({"xl/workbook.xml": "<"}), "damaged"),
        (archive({"xl/workbook.xml": " " * 51 * 2**20}), "unpacks to 51 MB"),
        (xlsx({"Band": [*ROWS, [b'<c r="A1000000"><v>1</v></c>']]}), "reaches to row 1,000,000"),
        (xlsx({"Band": [*ROWS, [b'<c r="XFD1048576"><v>1</v></c>']]}), "far beyond its table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(workbook, words):
    assert words in refusal(workbook)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory of the process")
def test_a_tiny_workbook_that_repeats_a_cell_to_gigabytes_is_refused():
    assert "repeated cells" in refusal(ods([HEADER, ["x" * 10_000]], last_row_times=400_000))


def assert_the_host_is_blamed(caplog, cause):
    said = refusal(xlsx({"Band": ROWS}))
    assert "not in your file" in said
    assert cause not in said
    (record,) = caplog.records
    assert record.levelname == "ERROR"
    assert cause in record.getMessage()


def test_a_python_that_cannot_be_run_is_not_blamed_on_the_workbook(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "uninstalled"))
    assert_the_host_is_blamed(caplog, "Err")  # Errno, or on Windows WinError


@pytest.mark.parametrize(
    ("library", "seconds", "cause"),
    [
        ("raise ImportError('a missing library')", 60, "a missing library"),
        ("import os; os._exit(9)", 60, "code 9"),
        ("raise SystemExit", 60, "code 0"),
        ("import threading; threading.Event().wait()", 0.1, "wasn't ready"),
    ],
)
def test_a_process_that_fails_to_start_is_not_blamed_on_the_workbook(
    monkeypatch, tmp_path, caplog, library, seconds, cause
):
    (tmp_path / "python_calamine.py").write_text(library)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(workbook_reader, "_SECONDS", seconds)
    assert_the_host_is_blamed(caplog, cause)


def test_a_workbook_that_ends_the_process_is_blamed():
    ruined = ods([[b'<table:table-cell table:number-rows-spanned="many"/>']])
    assert "That workbook is damaged" in refusal(ruined)


def test_an_npc_column_answers_whether_they_are_monsters():
    assert read_preview(xlsx({"Band": ROWS}), None).asks_kind
    assert not read_preview(xlsx({"Band": [["Name", "HP", "NPC"], ["Rat", 2, False]]}), None).asks_kind


def test_tabs_cannot_add_up_to_a_huge_preview():
    tabs = {f"T{tab}": [HEADER, [f"Rat {tab}", 2], *[["note"]] * 3_000] for tab in range(9)}
    assert "skipped lines" in refusal(xlsx(tabs))


def test_a_formula_is_read_as_the_number_that_it_shows():
    assert read(xlsx({"Band": [HEADER, ["Rat", 1.1 * 100]]})).sheets == (Sheet("Rat", Profile(hp=Pool(110))),)


def spanning(text, rows=1, columns=1):
    spans = f'table:number-rows-spanned="{rows}" table:number-columns-spanned="{columns}"'
    opening = f'<table:table-cell {spans} office:value-type="string">'
    return f"{opening}<text:p>{text}</text:p></table:table-cell>".encode()


COVERED = b"<table:covered-table-cell/>"
MERGED_XLSX = xlsx(
    {
        "Band": [
            ["Name", "Bonuses", "", "HP"],
            ["", "Strike", "Parry"],
            ["Vermin"],
            ["Rat", 1, 2, 8],
            ["Bat", 4],
        ]
    },
    merged=["A1:A2", "B1:C1", "D1:D2", "A3:D3", "D4:D1048576", "B5:C5"],
)
MERGED_ODS = ods(
    [
        [spanning("Name", rows=2), spanning("Bonuses", columns=2), COVERED, spanning("HP", rows=2)],
        [COVERED, "Strike", "Parry", COVERED],
        [spanning("Vermin", columns=4)],
        ["Rat", 1, 2, spanning(8, rows=1_000_000)],
        ["Bat", spanning(4, columns=2), COVERED, COVERED],
    ]
)


@pytest.mark.parametrize("workbook", [MERGED_XLSX, MERGED_ODS], ids=["xlsx", "ods"])
def test_a_merged_cell_counts_for_all_that_it_covers(workbook):
    assert read(workbook).sheets == (
        Sheet("Rat", Profile(strike=1, parry=2, hp=Pool(8))),
        Sheet("Bat", Profile(strike=4, parry=4, hp=Pool(8))),
    )


def test_merging_that_is_only_for_looks_repeats_nothing():
    roster = xlsx({"Band": [HEADER, ["Rat", 2], [], ["Bat", 3]]}, merged=["A2:A3", "B2:B3"])
    assert [sheet.name for sheet in read(roster).sheets] == ["Rat", "Bat"]
    block = xlsx({"Tom": [["Name", "Tom"], ["AC", 13], ["HP", 22, "", "Notes"]]}, merged=["B2:D2"])
    assert read(block).sheets == (Sheet("Tom", Profile(natural_ar=13, hp=Pool(22))),)
