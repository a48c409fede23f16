"""Signs, division, explosions and rerolls, and telling notation from misread digits."""

from random import Random

import pytest

from bot.combat import dice
from bot.combat.refusal import Refusal
from tests.harness.dice import LoadedDice


def rolled(typed: str, *faces: int, then: int = 4) -> dice.Rolled:
    die = LoadedDice()
    die.load(*faces)
    die.always(then)
    result = dice.parse(typed).roll(die)
    assert not die.loaded
    return result


@pytest.mark.parametrize(
    ("typed", "text", "total"),
    [
        ("1d6 + -1", "1D6-1", 3), ("4d6k3", "4D6kh3", 12), ("4d6 kh3", "4D6kh3", 12), ("4d6d1", "4D6kh3", 12),
        ("4d6dl1", "4D6kh3", 12), ("4d6-L", "4D6kh3", 12), ("2d20l", "2D20kl1", 4), ("8d6/2", "8D6/2", 16),
        ("1d10÷2", "1D10/2", 2), ("1d6!", "1D6!", 4), ("2d6r1", "2D6r1", 8), ("2d6ro<3", "2D6ro<3", 8),
        ("1d6 - -1", "1D6+1", 5), ("1d6++1", "1D6+1", 5), ("1d6*-2", "1D6x-2", -8), ("--1d6", "1D6", 4),
        ("1d6/3", "1D6/3", 1), ("-1d6/3", "-1D6/3", -2), ("9+-1d6/3", "9+-1D6/3", 7),
        ("9-1d6/3", "9-1D6/3", 8),
        ("4d6 kh3 ! R=1", "4D6r1!kh3", 12), ("1d6!!", "1D6!", 4), ("2d6r1l", "2D6r1kl1", 4),
    ],
)  # fmt: skip
def test_notation_with_every_die_showing_four(typed, text, total):
    assert (str(dice.parse(typed)), rolled(typed).total) == (text, total)


@pytest.mark.parametrize(
    ("typed", "faces", "working", "total"),
    [
        ("1d6!", (6, 6, 2), "[6!+6!+2]", 14),
        ("1d6!>=5", (5, 4), "[5!+4]", 9),
        ("1d6!>5", (5,), "[5]", 5),
        ("2d6!kh1", (6, 1, 5), "[6!+1, 5 → 7]", 7),
        ("2d6r1", (1, 1, 3, 2), "[1↻1↻3, 2]", 5),
        ("1d6r1r2", (2, 1, 3), "[2↻1↻3]", 3),
        ("1d6r<=2", (2, 3), "[2↻3]", 3),
        ("2d6ro<3", (2, 1, 3), "[2↻1, 3]", 4),
        ("1d6ro<7", (6, 1), "[6↻1]", 1),
        ("1d6r1!", (1, 6, 1, 2), "[1↻6!+1↻2]", 8),
    ],
)
def test_dice_roll_again(typed, faces, working, total):
    result = rolled(typed, *faces)
    assert (result.working, result.total) == (working, total)


def test_explosions_stop_at_the_highest_bound_and_say_so():
    result = rolled("1d6!", then=6)
    assert result.total == dice.parse("1d6!").highest == 126
    assert "stopped" in result.working


def test_rerolls_end_on_a_face_that_may_stand():
    assert rolled("1d6r<3", then=1).total == dice.parse("1d6r<3").lowest == 3


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("2dl2", "2D12"), ("ldlO", "1D10"), ("2dll", "2D11"), ("2d1Ol", "2D10kl1"), ("2d6+l", "2D6+1"),
        ("1d6-l", "1D6-1"), ("2d6-I", "2D6-1"), ("2d6-lO", "2D6-10"), ("2d6-ld4", "2D6-1D4"),
        ("2d6-lx10", "2D6-1x10"), ("4d6kh3-l", "4D6kh3-1"), ("2d6-l,000", "2D6-1000"), ("2d6rl", "2D6r1"),
    ],
)  # fmt: skip
def test_a_letter_is_a_digit_where_no_notation_fits(typed, text):
    read = dice.parse(typed)
    assert str(read) == text
    assert dice.MISREAD_DIGITS in read.guesses


@pytest.mark.parametrize(
    ("typed", "parts"),
    [("(1d6+3)/2", (2, 1)), ("1d6/2+3", (2, 3)), ("12/1d6", (3, 0)), ("7/2", (3, 0)), ("1d6!+-1", (4, -1))],
)
def test_dice_and_flat_bonus_are_kept_apart(typed, parts):
    result = rolled(typed)
    assert (result.dice, result.flat) == parts


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d1!", "never end"), ("1d6!>0", "never end"), ("1d6r<6!", "never end"), ("1d1r1", "never end"),
        ("1d6r<7", "never end"), ("1d2r1r2", "never end"), ("1d6r7", "no face"), ("1d6r6!", "is rerolled"),
        ("1d6r1ro2", "mixes"), ("1d6!5!6", "twice"), ("1d6r", "not dice"), ("1d6/0", "divides by zero"),
        ("1d6/(1d4-1)", "could divide by zero"), ("1d6+-", "missing"), ("1000d1000!x100", "1,000,000,000"),
        ("1d8+3 slashing", "slashing"), ("1d6+1d6[fire]", "fire"), ("7 fire", "fire"),
        ("1d20+2 Con Save", "Con Save"), ("1d20 Initiative", "not dice"), ("1d20 # stealth", "stealth"),
        ("6#4d6", "#4d6"), ("1d20, 1d6", ", 1d6"),
    ],
)  # fmt: skip
def test_refusals_name_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        dice.parse(typed)


@pytest.mark.parametrize(
    ("typed", "text", "parts"),
    [
        ("1d8+3 slashing", "1D8+3 slashing", [("slashing", 7)]),
        ("1d6+1d6[fire]", "1D6+1D6 fire", [("fire", 8)]),
        ("7 fire", "7 fire", [("fire", 7)]),
        ("1d8+3 Slashing plus 1d6 fire damage", "1D8+3 slashing + 1D6 fire", [("slashing", 7), ("fire", 4)]),
        ("1d6 [cold] + 2", "1D6 cold + 2", [("cold", 4), ("", 2)]),
        ("2d6 md laser", "2D6 laser M.D.", [("laser", 8)]),
    ],
)
def test_damage_types_with_every_die_showing_four(typed, text, parts):
    damage = dice.parse_damage(typed)
    assert (str(damage), dice.parse_damage(text)) == (text, damage)
    assert [(x.type, x.dice + x.flat) for x in damage.roll(lambda sides: 4).types] == parts


@pytest.mark.parametrize(
    "typed",
    [
        "2d6 mdd", "2d6 MDCs", "2d6 mcd", "2d6 sdv", "2d6 megadamge", "2d6 mega-damge", "2d6 x", "2d6 adv",
        "2d6 twice", "2d6 fire per level", "2d6 fire 3", "2d6 fire +", "2d6 fire - 1", "2d6 [fire", "fire",
        "1d6 fire md + 1d6 cold sdc",
    ],
)  # fmt: skip
def test_a_typo_is_not_taken_for_a_type(typed):
    with pytest.raises(Refusal, match="can't read the dice"):
        dice.parse_damage(typed)


def any_expression(chance: Random, depth: int = 3) -> str:
    if depth and chance.random() < 0.6:
        left, right = any_expression(chance, depth - 1), any_expression(chance, depth - 1)
        joined = left + chance.choice(["+", "-", "x", "/", " + -", "--", "*-", "÷-"]) + right
        return chance.choice(["{}", "{}", "({})", "-({})"]).format(joined)
    if chance.random() < 0.4:
        return chance.choice(["0", "1", "2", "7", "l", "1O", "1,200"])
    modifiers = ["k2", " kh", "l", "d1", "dh", "-L", "!", "!>2", "!1", "r1", "r>=3", "ro<3", "ro2"]
    handful = f"{chance.randint(1, 5)}d{chance.choice([2, 4, 6, 20, '%'])}"
    return handful + "".join(chance.sample(modifiers, chance.randint(0, 2)))


def test_what_is_stored_reads_back_the_same_and_rolls_within_its_bounds():
    chance = Random(1)
    dies = [lambda sides: 1, lambda sides: sides, *[lambda sides: chance.randint(1, sides)] * 4]
    accepted = 0
    for _ in range(1_500):
        typed = any_expression(chance)
        try:
            read = dice.parse(typed)
        except Refusal:
            continue
        accepted += 1
        assert dice.parse(str(read)) == read, typed
        assert all(read.lowest <= read.roll(die).total <= read.highest for die in dies), typed
    assert accepted > 500
