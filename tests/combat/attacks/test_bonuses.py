"""What is added to a strike and to a defence."""

from fractions import Fraction

import pytest

from bot.combat.model.events import Attacked, Clashed, Reacted
from tests.combat.defining import add_effect, add_weapon, make_effect
from tests.combat.table import face_off


@pytest.mark.parametrize(("ranged", "total"), [(False, 10 + 1 + 3), (True, 10 + 2 + 3)])
def test_a_weapons_bonus_adds_to_a_palladium_strike(ranged, total):
    table = face_off(ash={"strike": 1, "ranged_strike": 2})
    table.play(add_weapon("Ash", "Heirloom", "6", ranged=ranged, bonus=3))
    table.attack("Bryn", 10, weapon="Heirloom")
    assert table.told(Attacked)[0].strike.total == total


def test_a_weapons_bonus_adds_to_a_d20_strike_and_to_its_odds():
    table = face_off("d20", ash={"strike": 1})
    table.play(add_weapon("Ash", "Heirloom", "6", bonus=2))
    table.attack("Bryn", 2, weapon="Heirloom")
    assert table.offers["Bryn"]["take"].chance == Fraction(1, 20)  # only a natural 1 falls short of 5
    table.react("take")
    assert table.told(Clashed)[0].strike.total == 5
    assert table.points("Bryn") == {"hp": 94}


def test_a_weapon_that_is_only_carried_adds_nothing():
    table = face_off()
    table.play(add_weapon("Ash", "Heirloom", "6", bonus=3))
    table.attack("Bryn", 10)
    assert table.told(Attacked)[0].strike.total == 10


@pytest.mark.parametrize(
    ("effect", "total", "result"),
    [
        (make_effect("Blessed", dodge=2), 14, "avoided"),
        (make_effect("Slowed", dodge=-2), 10, "hit"),
        (make_effect("Braced", parry=2, strike=2), 12, "hit"),
    ],
)
def test_an_effect_on_dodge_changes_a_d20_defence(effect, total, result):
    table = face_off("d20", bryn={"dodge": 1})
    table.play(add_effect("Bryn", effect))
    table.attack("Bryn", 14)
    table.react("defend", 11)
    (clash,) = table.told(Clashed)
    assert (clash.defence.total, clash.result) == (total, result)


def test_an_effect_counts_in_the_odds_of_a_d20_defence():
    blessed, nimble = face_off("d20"), face_off("d20", bryn={"dodge": 4})
    blessed.play(add_effect("Bryn", make_effect("Blessed", dodge=4)))
    for table in (blessed, nimble):
        table.attack("Bryn")
    assert blessed.offers["Bryn"]["defend"].chance == nimble.offers["Bryn"]["defend"].chance


@pytest.mark.parametrize("reaction", ["parry", "dodge"])
def test_an_effect_with_no_numbers_changes_no_roll(reaction):
    table = face_off()
    table.play(add_effect("Ash, Bryn", make_effect("Marked")))
    table.attack("Bryn", 12)
    table.react(reaction, 9)
    (told,) = table.told(Reacted)
    assert (told.against, told.roll.total, table.left("Ash")) == (12, 9, 3)


@pytest.mark.parametrize(("advantage", "kept"), [("advantage", 20), ("disadvantage", 7)])
def test_advantage_keeps_one_of_two_d20s(advantage, kept):
    table = face_off()
    table.dice.load(7, 20)
    table.attack("Bryn", advantage=advantage)
    assert table.dice.thrown == [(20, 7), (20, 20)]
    assert table.told(Attacked)[0].strike.total == kept
