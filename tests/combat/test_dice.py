import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.combat import dice
from bot.combat.refusal import Refusal

SPELLINGS = [
    ("1d6", 1, 6, None), ("D20", 1, 20, None), ("d%", 1, 100, None), ("7", 7, 7, None),
    ("8+1D6", 9, 14, None), ("4d6 - 3", 1, 21, None), ("4d6−3", 1, 21, None), ("2D6+1D4+2", 5, 18, None),
    ("2d20kh1+5", 6, 25, None), ("2d20kl1", 1, 20, None), ("(1d6+2)*2", 6, 16, None),
    ("1D4x10", 10, 40, None), ("1D6×10+20", 30, 80, None), ("1D4 x 10 + 10", 20, 50, None),
    ("3D6x1,000", 3000, 18000, None), ("3D6+ 12", 15, 30, None), ("1d4MD", 1, 4, "md"),
    ("1D4*10 MD", 10, 40, "md"), ("2D6+3 M.D.", 5, 15, "md"), ("1D4x100+50 M.D.C.", 150, 450, "md"),
    ("2D4 Mega-Damage", 2, 8, "md"), ("3d6 SDC", 3, 18, "sdc"), ("4D6 S.D.C.", 4, 24, "sdc"),
    ("ID6", 1, 6, None), ("lD6xlO+20", 30, 80, None), ("2D4x1O", 20, 80, None), ("-2+1d4", -1, 2, None),
]  # fmt: skip


@pytest.mark.parametrize(("typed", "lowest", "highest", "unit"), SPELLINGS)
def test_spellings(typed, lowest, highest, unit):
    read = dice.parse(typed)
    assert (read.lowest, read.highest, read.unit) == (lowest, highest, unit)
    assert read.roll(lambda sides: 1).total == lowest
    assert read.roll(lambda sides: sides).total == highest


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d0", "sides"), ("999999999d6", "1,000 dice"), ("1d6 SDC + 1d6 MD", "two units"),
        ("4D6 or 5D6", "or 5D6"), ("2d6 banana 3", "banana"), ("1d6+", "missing"), ("", "missing"),
        ("600d6+600d6", "1,000 dice"), ("1d1001", "1,000 sides"), ("1000d1000x1001", "1,000,000,000"),
        ("(1d6", "bracket"), ("2d6 3", "join"), ("lOl", "letters"), ("2d6kh3", "keeps"), ("1+" * 101, "200"),
    ],
)  # fmt: skip
def test_refusals_name_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        dice.parse(typed)


def test_the_expression_is_shown_as_understood():
    assert str(dice.parse("lD6 x lO+20 md")) == "1D6x10+20 M.D."


@pytest.mark.parametrize(("typed", "parts"), [("2d6+3", (8, 3)), ("(1d6+2)*2", (8, 4)), ("7", (7, 0))])
def test_dice_and_flat_bonus_are_kept_apart(typed, parts):
    rolled = dice.parse(typed).roll(lambda sides: 4)
    assert (rolled.dice, rolled.flat) == parts


@given(st.text() | st.text("0123456789dDx+-()%kh lO,.MSC", max_size=14), st.integers())
def test_any_text_is_read_or_refused(text, seed):
    try:
        read = dice.parse(text)
    except Refusal as refusal:
        assert str(refusal)  # noqa: PT017
        return
    chance = random.Random(seed)
    assert read.lowest <= read.roll(lambda sides: chance.randint(1, sides)).total <= read.highest
    assert str(dice.parse(str(read))) == str(read)
