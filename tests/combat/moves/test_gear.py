"""Changing armor, weapons and effects in a fight."""

import pytest

from bot.combat import moves
from tests.combat.defining import add_effect, add_weapon, make_effect
from tests.combat.table import face_off


def damage_dealt(table, **options):
    table.attack("Bryn", 12, **options)
    table.react("take")
    return 100 - table.points("Bryn")["hp"]


@pytest.mark.parametrize(("default", "damage"), [(False, 10), (True, 6)])
def test_the_first_weapon_is_the_default_until_another_is_made_so(default, damage):
    table = face_off()
    table.play(add_weapon("Ash", "Knife", "6", default=default))
    assert damage_dealt(table) == damage


def test_a_weapon_replaces_only_the_one_of_its_name():
    table = face_off(ash={"damage": None})
    for name, damage in (("Axe", "8"), ("Knife", "6"), ("axe", "9")):
        table.play(add_weapon("Ash", name, damage))
    assert [(x.name, x.damage) for x in table["Ash"].profile.weapons] == [("axe", "9"), ("Knife", "6")]


def test_removing_the_default_weapon_leaves_the_next():
    table = face_off(ash={"damage": None})
    table.play(add_weapon("Ash", "Axe", "8"))
    table.play(add_weapon("Ash", "Knife", "6"))
    table.play(moves.RemoveWeapon("Ash", "Axe"))
    assert damage_dealt(table) == 6


@pytest.mark.parametrize(
    ("before", "edit", "parries"),
    [
        ({"ranged": True}, {"damage": "6"}, False),
        ({"ranged": True}, {"ranged": False}, True),
        ({"damage": None}, {"ranged": True}, False),
    ],
)
def test_the_default_weapon_is_ranged_as_last_said(before, edit, parries):
    table = face_off(ash=before)
    table.edit("Ash", **edit)
    table.attack("Bryn", 12)
    assert ("parry" in table.offers["Bryn"]) == parries


@pytest.mark.parametrize(("points", "left"), [(1, 11), (50, 30), (None, 30)])
def test_a_repair_gives_back_points_up_to_the_maximum(points, left):
    table = face_off(bryn={"armor": "Vest 30"})
    table.play(moves.Damage("Bryn", "20"))
    table.play(moves.Repair("Bryn", points=points))
    assert table.points("Bryn")["Vest"] == left


def test_points_of_repair_go_to_one_layer_and_a_full_repair_to_all():
    table = face_off(bryn={"armor": "Vest 30"})
    table.play(moves.Wear("Bryn", "Coat", 10))
    table.play(moves.Damage("Bryn", "20"))
    table.refuses(moves.Repair("Bryn", points=5), "Name the layer")
    table.play(moves.Repair("Bryn", "Coat", 5))
    assert table.points("Bryn") == {"Coat": 5, "Vest": 20, "hp": 100}
    table.play(moves.Repair("Bryn"))
    assert table.points("Bryn") == {"Coat": 10, "Vest": 30, "hp": 100}


def test_taking_off_one_layer_leaves_the_other():
    table = face_off(bryn={"armor": "Vest 30"})
    table.play(moves.Wear("Bryn", "Coat", 10))
    table.play(moves.TakeOff("Bryn", "Vest"))
    assert table.points("Bryn") == {"Coat": 10, "hp": 100}


@pytest.mark.parametrize(("given", "ar"), [({}, 16), ({"ar": 11}, 11), ({"mega": True}, None)])
def test_a_presets_rating_gives_way_to_what_is_given(given, ar):
    table = face_off()
    table.play(moves.Wear("Bryn", "chain", **given))
    assert table["Bryn"].profile.armor[0].ar == ar


@pytest.mark.parametrize(
    ("text", "mega"), [("Vest 30 SDC", False), ("Vest 30 points", False), ("Vest 30 MDC", True)]
)
def test_only_armor_written_as_mdc_is_mdc(text, mega):
    assert face_off(bryn={"armor": text})["Bryn"].profile.armor[0].mega == mega


def test_removing_an_effect_ends_that_one_only():
    table = face_off()
    table.play(add_effect("Ash", make_effect("Hasted", actions=2)))
    table.play(add_effect("Ash", make_effect("Winded", actions=-1)))
    table.play(moves.RemoveEffect("Ash", "Hasted"))
    assert ([x.name for x in table["Ash"].effects], table.left("Ash")) == (["Winded"], 3)
