"""The turn chart, as a picture and as text."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.views.pictures.drawing.names import legible
from bot.views.pictures.drawing.text import Style, can_draw, fit, measure
from bot.views.pictures.specs import ChartRow, ChartSpec, Mark, MarkState
from bot.views.pictures.turn_chart.columns import (
    CellSummary,
    choose_columns,
    in_pool_order,
    summarise_cells,
    window_note,
)
from bot.views.pictures.turn_chart.picture import draw_chart
from bot.views.pictures.turn_chart.text_chart import text_chart

STATES = get_args(MarkState)
LAYOUTS = ("chart", "phases", "pool")
SIDES = ("player", "ally", "enemy")
ODD_NAMES = ("W" * 40, "哥布林" * 13, "🐉", "محمد", "```\n@everyone", "\u200b", "e" + "\u0301" * 39, "ﷺ" * 40)
ASH = ChartRow("Ash", "player", (Mark(4, "left"), Mark(2, "left")), initiative=4)


def grey(spec):
    return Image.open(BytesIO(draw_chart(spec).png())).convert("L")


def all_differ(pictures):
    return len({picture.tobytes() for picture in pictures}) == len(pictures)


def chart(*rows, **options):
    return ChartSpec("chart", "Round 1", rows, **options)


def crowded(layout):
    def marks(row):
        places = {"chart": range(99 - row, -99, -4), "phases": range(1, 31), "pool": [0] * 30}[layout]
        return tuple(Mark(max(at, -(row % 2)), STATES[at % 5], at == 12) for at in places[:30])

    rows = tuple(
        ChartRow(
            ODD_NAMES[row % 8], SIDES[row % 3], marks(row), 99 - row, row == 0, row == 1, row == 2, 0.01, 1
        )
        for row in range(12)
    )
    return ChartSpec(layout, "Round 1000", rows, None if layout == "pool" else 12, above=40, below=48)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_state_and_side_of_a_mark_differs_without_colour(layout):
    at = 0 if layout == "pool" else 1
    rows = [ChartRow("Ash", "player", (Mark(at, state),)) for state in STATES]
    rows += [ChartRow("Ash", side, (Mark(at, "left"),)) for side in ("ally", "enemy")]
    rows.append(ChartRow("Ash", "player", (Mark(at, "left", current=True),)))
    pictures = [grey(ChartSpec(layout, "Round 1", (row,))) for row in rows]
    marks_only = [picture.crop((400, 56, 800, 120)) for picture in pictures]
    assert all_differ([marks.point(lambda tone: 255 * (tone > 80)) for marks in marks_only])


def test_all_that_is_said_of_a_row_shows():
    changes = [{}, {"up": True}, {"asked": True}, {"down": True}, {"band": "hurt"}, {"band": "unhurt"}]
    changes += [{"next": True}, {"labels": ("Prone",)}, {"labels": ("Prone", "Slowed")}]
    changes += [{bar: share} for bar in ("body", "armor") for share in (0, 0.001, 0.5, 1)]
    assert all_differ([grey(chart(replace(ASH, **change))).crop((0, 56, 800, 146)) for change in changes])


def test_the_count_and_the_rows_left_out_show():
    options = [{}, {"now": 4}, {"now": 2}, {"above": 1}, {"above": 2}, {"below": 1}, {"below": 2}]
    assert all_differ([grey(chart(ASH, **option)) for option in options])


def test_before_the_first_round_the_initiative_shows():
    assert all_differ([grey(chart(ChartRow("Ash", "ally", initiative=each))) for each in (None, -20, 0, 20)])


def test_twelve_rows_are_wider_than_they_are_tall():
    assert grey(chart(*[ASH] * 12, now=4, above=3, below=3)).size == (800, 676)


@pytest.mark.parametrize("spec", [*map(crowded, LAYOUTS), chart(), chart(ASH, ChartRow("Late", "enemy"))])
def test_extremes_stay_within_bounds(spec):
    picture, text = grey(spec), text_chart(spec)
    assert picture.width == 800
    assert picture.height <= 710
    assert len(text) < 900
    assert all(len(line) + sum(map(line.count, "哥布林")) <= 32 for line in text.splitlines())
    assert "`" not in text


def test_threads_draw_the_same_pictures():
    charts = [chart(replace(ASH, name=chr(0x410 + number) * 5)) for number in range(24)]
    with ThreadPoolExecutor(6) as threads:
        assert [x.png() for x in threads.map(draw_chart, charts)] == [draw_chart(x).png() for x in charts]


def test_empty_counts_collapse_only_when_room_is_short():
    assert [column.label for column in choose_columns(chart(ASH), 9, 9)] == ["end", "1", "2", "3", "4"]
    assert [column.label for column in choose_columns(chart(ASH), 4, 9)] == ["end", "2", "4"]


def test_the_column_after_the_end_shows_only_when_used():
    last = ChartRow("Bryn", "ally", (Mark(-1, "left"),))
    assert [column.label for column in choose_columns(chart(ASH, last), 9, 9)][:2] == ["last", "end"]


@pytest.mark.parametrize("now", [-1, 0, 1, 2, 15, 29, 30])
def test_a_window_keeps_the_count_and_loses_no_action(now):
    row = ChartRow("Ash", "player", tuple(Mark(at, "left") for at in range(1, 31)))
    spec = chart(row, now=now)
    columns = choose_columns(spec, 7, 7)
    assert len(columns) == 7
    assert any(column.first == now and not column.folded for column in columns)
    assert sum(summary.number or 1 for summary in summarise_cells(row, columns).values()) == 30
    assert window_note(spec, columns).endswith("shown")


def test_a_shared_cell_says_how_many_are_left():
    row = ChartRow("Ash", "player", (Mark(0, "spent"), Mark(0, "left", current=True), Mark(0, "left")))
    assert summarise_cells(row, choose_columns(chart(row), 7, 7)) == {0: CellSummary("left", 2, current=True)}


def test_a_pool_drains_from_the_right():
    spent, current, left = Mark(0, "spent"), Mark(0, "left", current=True), Mark(0, "left")
    assert in_pool_order(ChartRow("Ash", "player", (spent, current, left))) == [left, current, spent]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Nguyễn Саша", "Nguyễn Саша"),
        ("🔥Blaze🔥", "Blaze"),
        ("𝓐𝓼𝓱", "Ash"),
        ("🐉 2", "Dragon 2"),
        ("ゴブリン", "Goburin"),
        ("哥布林 3", "Enemy 3"),
        ("محمد", "Enemy #7"),
        ("???", "???"),
    ],
)
def test_names_that_the_font_lacks_never_become_boxes(name, shown):
    assert legible(name, "enemy", 7, can_draw) == shown


def test_a_long_name_is_cut_but_keeps_its_number():
    words, style = fit("Dominion Dead Boy Heavy Infantryman 12", Style(24), 150)
    assert words.endswith("… 12")
    assert measure(words, style) <= 150


def test_the_text_chart_reads_like_the_picture():
    ash = ChartRow("Ash", "player", (Mark(4, "spent"), Mark(2, "left", current=True)), up=True)
    orc = ChartRow("Orc", "enemy", (Mark(1, "erased"), Mark(0, "left"), Mark(0, "left")), asked=True)
    assert text_chart(chart(ash, orc, now=2, below=3)).splitlines() == [
        "          acts on",
        ">Ash      [2]",
        "!Orc      end end",
        " +3 below",
        "! must defend  > up",
    ]


def test_the_text_chart_counts_the_labels_that_do_not_fit():
    row = replace(ASH, labels=("holding", "Stunned", "Blinded", "Prone", "Slowed"))
    assert "   holding, Stunned, Blinded +2" in text_chart(chart(row)).splitlines()


@pytest.mark.parametrize("labelled", [7, 14])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_labels_keep_the_text_chart_within_bounds(layout, labelled):
    spec = crowded(layout)
    rows = [*spec.rows, *spec.rows[:2]]
    rows[:labelled] = [replace(row, labels=(row.name,) * 25) for row in rows[:labelled]]
    text = text_chart(replace(spec, rows=tuple(rows)))
    assert len(text) < 1_000
    assert all(len(line) + sum(map(line.count, "哥布林")) <= 32 for line in text.splitlines())
    assert "`" not in text


def test_between_rounds_the_text_chart_gives_health_and_armor():
    ash = ChartRow("Ash", "player", body=0.999, armor=0.5, labels=("Prone",))
    orc = ChartRow("Orc", "enemy", band="hurt", armor_text="worn")
    assert [line.split() for line in text_chart(chart(ash, orc)).splitlines()] == [
        ["health", "armor"],
        ["Ash", "99%", "50%"],
        ["Prone"],
        ["Orc", "hurt", "worn"],
    ]
