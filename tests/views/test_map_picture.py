"""The map's picture: what it shows, how it is framed, and how large it can get."""

from io import BytesIO
from itertools import product

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.views.pictures.drawing.names import short_labels
from bot.views.pictures.map.framing import choose_frame, square_name
from bot.views.pictures.map.picture import draw_map
from bot.views.pictures.map.tokens import key_lines, tokens_by_square
from bot.views.pictures.specs import MapSpec, MapToken

GROUNDS = ("minor", "modest", "severe", "extreme", "blocked")
SMALL = MapSpec(3, 3, "2 m")
LARGE = MapSpec(52, 52, "20 km")
ASH = MapToken("Ash", "player", (1, 1))


def grey(spec):
    return Image.open(BytesIO(draw_map(spec).png())).convert("L")


def middle_square(spec):
    """The middle square in black and white, so that a mere change of colour doesn't count."""
    x, y = choose_frame(spec).centre((1, 1))
    square = grey(spec).crop((x - 38, y - 38, x + 38, y + 38))
    darkest, lightest = square.getextrema()
    return square.point(lambda tone: 255 * (tone > (darkest + lightest) / 2)).tobytes()


@pytest.mark.parametrize(
    "changes",
    [
        [{"ground": frozenset({((1, 1), ground)})} for ground in GROUNDS],
        [{"reach": frozenset({((1, 1), actions)})} for actions in range(4)],
        [
            {"reach": frozenset({((1, 1), actions)}), "ground": frozenset({((1, 1), "severe")})}
            for actions in range(4)
        ],
        [{"tokens": (replace(ASH, side=side),)} for side in ("player", "ally", "enemy")],
        [{"tokens": (token,)} for token in (ASH, replace(ASH, up=True), replace(ASH, down=True))],
        [{"tokens": (ASH,) * crowd} for crowd in (1, 2, 3, 4)],
        [{"tokens": (MapToken("Ant", "ally", (0, 0), crossing=((1, 1), spent, 4)),)} for spent in (1, 2, 3)],
        [{"cover": frozenset({(1, 1)})}, {"area": frozenset({(1, 1)})}],
        [{"route": ((0, 1), (1, 1), (2, 1))}, {"route": ((0, 0), (2, 2))}],
    ],
    ids=[
        "terrain",
        "reach",
        "reach on terrain",
        "sides",
        "up and down",
        "sharing",
        "crossing",
        "marks",
        "route",
    ],
)
def test_squares_differ_without_colour(changes):
    squares = {middle_square(replace(SMALL, **change)) for change in [{}, *changes]}
    assert len(squares) == len(changes) + 1


def test_squares_are_named_by_column_then_row():
    assert [square_name((at, at)) for at in (0, 25, 26, 51)] == ["A1", "Z26", "AA27", "AZ52"]


def test_labels_are_short_and_telling():
    names = ["Ash", "Astrid", "Sir Galahad", "Goblin 3", "Ghoul 3", "Goblin 12"]
    assert short_labels(names) == ["As", "At", "SG", "G3", "Gh3", "G12"]


def test_labels_are_unique_however_alike_the_names():
    labels = short_labels(["Ash"] * 40 + ["???"] * 10 + [f"Ant {number}" for number in range(50)])
    assert len({label.casefold() for label in labels}) == 100
    assert max(map(len, labels)) <= 3


@pytest.mark.parametrize("cell", list(product((0, 25, 51), repeat=2)))
def test_the_frame_keeps_whoever_is_up_and_stays_on_the_map(cell):
    crowd = tuple(MapToken(f"Orc {at}", "enemy", (at, 40)) for at in range(20))
    up = MapToken("Ash", "player", cell, up=True)
    frame = choose_frame(replace(LARGE, tokens=(*crowd, up), route=((50, 1), (3, 50))))
    assert frame.contains(cell)
    assert {*frame.columns, *frame.rows} <= set(range(52))
    assert frame.picture_width == 800


def test_the_frame_prefers_the_route_to_bystanders():
    route = tuple((column, 20) for column in range(25, 39))
    tokens = MapToken("Ash", "player", (20, 20), up=True), MapToken("Orc", "enemy", (10, 20))
    frame = choose_frame(replace(LARGE, tokens=tokens, route=route))
    assert all(map(frame.contains, route))
    assert not frame.contains((10, 20))


def test_the_key_places_those_that_the_map_cannot_show():
    tokens = (
        *(replace(ASH, name=name) for name in ("Ash", "Bryn", "Corin")),
        MapToken("Orc", "enemy", (51, 51)),
    )
    spec = replace(LARGE, tokens=tokens)
    lines = key_lines(tokens_by_square(spec), choose_frame(spec), 768, 2)
    assert {entry.words for line in lines for entry in line} == {
        "Ash",
        "Bryn at B2",
        "Corin at B2",
        "Orc at AZ52",
    }


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 52), (52, 1), (52, 52)])
def test_extremes_stay_within_bounds(width, height, whole):
    cells = list(product(range(width), range(height)))
    names = ("W" * 37, "🐉", "哥布林")
    tokens = tuple(
        MapToken(f"{names[at % 3]} {at}", "enemy", cells[at * 29 % len(cells)], at == 50, at % 7 == 0)
        for at in range(100)
    )
    ground = frozenset((cell, GROUNDS[sum(cell) % 5]) for cell in cells)
    reach = frozenset((cell, sum(cell)) for cell in cells)
    spec = MapSpec(
        width, height, "0.2 m", ground, tokens, (cells[0], cells[-1]), reach, "whole" if whole else "close"
    )
    picture = grey(spec)
    if whole:
        assert all(map(choose_frame(spec).contains, cells))
        assert max(picture.size) <= 2700
    else:
        assert picture.width == 800
        assert picture.height <= 1_000
        assert grey(replace(spec, view="live")).height <= 470


def test_an_empty_map_is_drawn():
    assert grey(LARGE).width == 800
