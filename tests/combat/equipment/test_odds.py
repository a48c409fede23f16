"""The chances that are shown, against playing out every face of the die."""

from copy import copy
from fractions import Fraction

import pytest

from bot.combat import moves
from bot.combat.model.events import Reacted
from tests.combat.defining import add_effect, make_effect
from tests.combat.equipment.armory import arm, with_rack, with_rifle
from tests.combat.table import face_off


def outcomes(table, reaction, rolls):
    for faces in rolls:
        trial = copy(table)
        trial.dice.load(*faces)
        trial.react(reaction)
        yield trial.told(Reacted)[0]


def shot_at(bonus):
    return with_rifle(face_off(bryn={"dodge": bonus}, gunfire="flat"))


def under_a_missile(bonus):
    return arm(
        with_rack(face_off(bryn={"ranged_strike": bonus, "strike": 7})), "Bryn", "Flak", ammo=9, bonus=1
    )


def grabbing(bonus):
    table = face_off()
    table.play(moves.Traits("Bryn", {"entangle": bonus}))
    return table


@pytest.mark.parametrize(
    ("reaction", "scene", "holds"),
    [
        ("dodge", shot_at, lambda face, total, strike: face == 20 or (strike < 20 and total - 10 >= strike)),
        (
            "shoot_down",
            under_a_missile,
            lambda face, total, strike: face == 20 or (face > 1 and total + 1 >= strike),
        ),
        ("entangle", grabbing, lambda face, total, strike: face == 20 or (strike < 20 and total > strike)),
    ],
)
@pytest.mark.parametrize("bonus", [-3, 4, 18])
@pytest.mark.parametrize("strike", [5, 13, 20])
def test_the_chance_is_the_share_of_faces_that_work(reaction, scene, holds, bonus, strike):
    table, faces = scene(bonus), range(1, 21)
    table.attack("Bryn", strike)
    worked = [told.success for told in outcomes(table, reaction, zip(faces))]
    assert worked == [holds(face, face + bonus, strike) for face in faces]
    assert table.offers["Bryn"][reaction].chance == Fraction(sum(worked), 20)


@pytest.mark.parametrize("condition", ["blinded", "stunned"])
@pytest.mark.parametrize(
    ("reaction", "scene"), [("dodge", shot_at), ("shoot_down", under_a_missile), ("entangle", grabbing)]
)
def test_it_holds_under_a_condition(reaction, scene, condition):
    table = scene(6)
    table.play(add_effect("Bryn", make_effect("Flash", condition=condition)))
    table.attack("Bryn", 6)
    worked = sum(told.success for told in outcomes(table, reaction, zip(range(1, 21))))
    assert table.offers["Bryn"][reaction].chance == Fraction(worked, 20)


@pytest.mark.parametrize(("missile", "times"), [(False, 40), (True, 75)])
def test_how_often_in_a_hundred_one_missile_takes_the_rest_with_it(missile, times):
    table = arm(with_rack(face_off()), "Bryn", "Flak", ranged=True, missile=missile)
    table.attack("Bryn", 10, volley=5)
    through = [told.through for told in outcomes(table, "shoot_down", ((15, x) for x in range(1, 101)))]
    assert through == [0] * times + [4] * (100 - times)
