import pytest

from bot.combat import moves
from tests.combat.powers.magic_table import MagicTable, every_rule_set, palladium_rule_sets


@every_rule_set
@pytest.mark.parametrize(
    ("damage", "resist", "taken"),
    [
        ("7 slashing + 5 fire", "fire half", 9),
        ("7 slashing + 5 fire", "fire immune, slashing double", 14),
        ("7 slashing + 5 fire", "cold immune", 12),
        ("1D8+3 slashing + 1D6 fire", "slashing half", 7),
        ("1D6+1D6[Fire]", "FIRE immune", 0),
        ("5 fire + 2", "fire immune", 2),
        ("3 fire + 1 cold + 3 fire", "fire half", 4),
        ("12", "fire immune", 12),
    ],
)
def test_a_resistance_applies_to_its_types_part_by_hand_and_in_an_attack(rules, damage, resist, taken):
    table = MagicTable(rules).traits("Bryn, Orc", resist=resist).begin()
    table.dice.always(4)
    table.damage("Orc", damage)
    table.attack("Bryn", 15, damage=damage)
    table.react("take")
    assert (table.hp("Orc"), table.hp("Bryn")) == (30 - taken, 30 - taken)


@palladium_rule_sets
def test_it_comes_after_a_critical_and_before_armor(rules):
    table = MagicTable(rules).traits("Bryn", resist="fire half").begin()
    table.edit("Bryn", armor="Vest 3")
    table.attack("Bryn", 20, damage="5 fire")
    table.react("take")
    assert table.points("Bryn") == {"Vest": 0, "hp": 28}


@pytest.mark.parametrize("critical_dice", ["double", "reroll"])
def test_a_d20_critical_doubles_each_types_dice(critical_dice):
    table = MagicTable("d20", criticals=True, critical_dice=critical_dice).traits("Bryn", resist="fire half")
    table.dice.always(3)
    table.begin().attack("Bryn", 20, damage="1D8+2 slashing + 1D6 fire + 1 cold")
    table.react("take")
    assert table.hp("Bryn") == 30 - (8 + 3 + 1)


def test_doubling_comes_after_halving():
    table = MagicTable().traits("Orc", resist="silver double")
    table.damage("Orc", "5 silver", half=True)
    assert table.hp("Orc") == 26


@pytest.mark.parametrize("damage", ["6 MD laser", "6 laser MD", "6 laser damage M.D."])
def test_a_type_goes_with_a_unit(damage):
    table = MagicTable().add("Tank", mdc="50").traits("Tank", resist="laser half")
    table.damage("Tank", damage)
    assert table.points("Tank") == {"mdc": 47}


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("Immune to fire; cold: resistant", "acid half, fire immune, cold half"), ("none", "")],
)
def test_a_list_of_resistances_adds_to_the_last(typed, stored):
    table = MagicTable().traits("Ash", resist="acid half").traits("Ash", resist=typed)
    assert table["Ash"].profile.resist == stored


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("fire", "can't read the resistance"),
        ("fire third", "fire third"),
        ("fire half, fire immune", "given twice"),
        (", ".join(f"aa{letter} half" for letter in "abcdefghijklmnopqrstuvwxyz"), "limit is 25"),
    ],
)
def test_a_bad_resistance_names_its_cause(typed, cause):
    MagicTable().refuses(moves.Traits("Ash", {"resist": typed}), cause)
