"""Each chance on offer against a count of what really happens, over every face of every die."""

from copy import copy
from fractions import Fraction
from itertools import product

import pytest

from bot.combat import moves
from tests.combat.defining import add_effect, make_effect
from tests.combat.table import face_off


def share_of_throws(table, reaction, dice, *, hp):
    """How often Bryn ends with these hit points. The damage is a bare number, so only d20s are rolled."""
    good = 0
    for faces in product(range(1, 21), repeat=dice):
        trial, unrolled = copy(table), list(faces)
        trial.dice = lambda _, unrolled=unrolled: unrolled.pop()
        trial.react(reaction)
        assert not unrolled
        good += trial.points("Bryn")["hp"] >= hp
    return Fraction(good, 20**dice)


@pytest.mark.parametrize("advantage", [None, "advantage", "disadvantage"])
@pytest.mark.parametrize("bonus", [-3, 0, 9])
def test_palladium_defences(advantage, bonus):
    for natural in range(8, 21):
        table = face_off(bryn={"parry": 4, "dodge": -2})
        table.play(moves.Traits("Bryn", {"auto_dodge": 9}))
        table.play(add_effect("Bryn", make_effect("Blessed", parry=1, dodge=2)))
        table.dice.load(*([natural, 12] if advantage else [natural]))
        table.attack("Bryn", bonus=bonus, advantage=advantage)
        for reaction in ("parry", "dodge", "auto_dodge"):
            assert table.offers["Bryn"][reaction].chance == share_of_throws(table, reaction, 1, hp=100)


@pytest.mark.parametrize("bonus", [-3, 0, 9])
def test_rolling_with_it(bonus):
    for natural in range(8, 21):
        table = face_off(criticals=False)
        table.play(moves.Traits("Bryn", {"roll_with": 3}))
        table.attack("Bryn", natural, bonus=bonus, blunt=True)
        table.react("take")
        assert table.offers["Bryn"]["roll_with"].chance == share_of_throws(table, "roll_with", 1, hp=95)


@pytest.mark.parametrize(
    ("strike", "dodge", "natural_ar", "advantage"),
    [
        *product([-8, 0, 22], [-3, 12], [None, 15], [None]),
        (3, 2, 12, "advantage"),
        (-2, 1, None, "disadvantage"),
    ],
)
def test_d20_defending_and_taking_it(strike, dodge, natural_ar, advantage):
    table = face_off(
        "d20", ash={"strike": strike}, bryn={"dodge": dodge, "natural_ar": natural_ar, "seat": 2}
    )
    table.play(add_effect("Ash, Bryn", make_effect("Blessed", strike=1, dodge=2)))
    table.attack("Bryn", bonus=-2, advantage=advantage)
    dice, offers = 2 if advantage else 1, table.offers["Bryn"]
    assert offers["take"].chance == share_of_throws(table, "take", dice, hp=100)
    assert offers["defend"].chance == share_of_throws(table, "defend", dice + 1, hp=100)
