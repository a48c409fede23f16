"""Nothing that is written on the turn chart runs into anything else."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from bot.combat import moves
from bot.combat.rulebook import RULE_SETS
from bot.views.fight.picture_specs import chart_spec
from bot.views.pictures.drawing.canvas import WIDTH, Canvas
from bot.views.pictures.turn_chart import layouts, picture, rows
from tests.views.scenes import afflict, gathered, public

# Tails below the line and accents above it take the most height.
NAMES = ("Égjy the Quick, Jägerjäger of Ypsgjy 12", "W" * 40, "Åsa (gypsy)", "Nguyễn")


@pytest.fixture
def inked(monkeypatch):
    """What was written or drawn as a bar, each with the box that it covers."""
    boxes = []

    class Measuring(Canvas):
        writing = None

        def write(self, words, *args, **options):
            self.writing = words
            width = super().write(words, *args, **options)
            self.writing = None
            return width

        def paste(self, sprite, left, top):
            if self.writing:
                x, y, right, bottom = sprite.mask.getbbox()
                boxes.append((self.writing, (left + x, top + y, left + right, top + bottom)))

    def bar(canvas, span, y, share, colour):
        boxes.append(("bar", (span[0], y - rows.BAR_HEIGHT // 2, span[1], y + rows.BAR_HEIGHT // 2)))

    def footer(*entries):
        """The legend is drawn on a canvas of its own, and is pasted below the rows."""
        return Canvas(1, 1).sprite()

    monkeypatch.setattr(picture, "Canvas", Measuring)
    monkeypatch.setattr(picture, "_footer", footer)
    for module in (rows, layouts):
        monkeypatch.setattr(module, "draw_bar", bar)
    return boxes


def touch(one, other):
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def moments(rules):
    table = gathered(rules)
    table.edit("Ash", hp="90000", armor="Plate 90000")
    table.play(moves.Damage("Goblin 1, Goblin 3, Goblin 4", "7"))
    table.play(moves.Down("Goblin 2"))
    afflict(table, "Bryn, Goblin 1", *NAMES, "Prone", "Slowed")
    yield chart_spec(public(table), 0)
    table.begin().attack("Bryn", 18)
    yield chart_spec(public(table), 0)
    while table.waiting:
        table.react("take")
    table.finish_round()
    yield chart_spec(public(table), 0)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_names_small_print_bars_and_labels_never_touch(rules, inked):
    for spec in moments(rules):
        for count in range(1, 15):
            renamed = (replace(row, name=NAMES[(row.place + count) % 4]) for row in spec.rows[:count])
            inked.clear()
            picture.draw_chart(replace(spec, rows=tuple(renamed)))
            assert len(inked) > 2 * count
            assert [(a, b) for a, b in combinations(inked, 2) if touch(a[1], b[1])] == []
            assert all(box[0] >= 0 and box[2] <= WIDTH for _, box in inked)
