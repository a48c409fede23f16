import pytest

from bot.combat import moves
from tests.combat.powers.magic_table import MagicTable, palladium_rule_sets


def dying(*rolls):
    """Ash and the Orc are at 0, and Ash has made these death saves, one a round. The last round runs."""
    table = MagicTable("d20", death_saves=True).traits("Ash", saves="death +5")
    table.damage("Ash, Orc", 59)
    for roll in rolls:
        table.finish_round()
        assert (table.begin().savers, table.up) == (["Ash"], None)
        table.save("Ash", roll)
    return table


def count(table):
    return table["Ash"].death_saves.successes, table["Ash"].death_saves.failures


def asked_again(table):
    table.finish_round()
    return table.begin().savers == ["Ash"]


def test_they_are_off_by_default():
    table = MagicTable("d20")
    table.damage("Ash", 99)
    assert not asked_again(table)


@palladium_rule_sets
def test_palladium_has_no_such_rule(rules):
    MagicTable(rules).refuses(moves.SetRules({"death_saves": True}), "no death_saves rule")


@pytest.mark.parametrize(
    ("rolls", "counted", "dead", "goes_on"),
    [
        ((10,), (1, 0), False, True),
        ((9,), (0, 1), False, True),
        ((1,), (0, 2), False, True),
        ((10, 2, 19, 9, 10), (3, 2), False, False),
        ((9, 10, 9, 9), (1, 3), True, False),
        ((1, 1), (0, 3), True, False),
    ],
)
def test_they_are_counted_against_10_with_no_bonus(rolls, counted, dead, goes_on):
    table = dying(*rolls)
    assert (count(table), table["Ash"].profile.dead, table["Ash"].down) == (counted, dead, True)
    assert asked_again(table) == goes_on


def test_a_natural_20_gives_a_hit_point_and_the_turn():
    table = dying(5, 20)
    assert (table.hp("Ash"), count(table), table.up) == (1, (0, 0), "Ash")


def test_damage_is_a_failure_but_not_the_blow_that_felled_it():
    table = dying()
    assert count(table) == (0, 0)
    for failures in (1, 2, 3):
        table.damage("Ash", 1)
        assert count(table) == (0, failures)
    table.refuses(moves.Heal("Ash", "5"), "is dead")
    table.play(moves.Heal("Ash", "5", revive=True))
    assert (table.hp("Ash"), count(table), table["Ash"].profile.dead) == (5, (0, 0), False)


def test_damage_starts_a_stable_count_again():
    table = dying(10, 9, 10, 10)
    table.damage("Ash", 1)
    assert count(table) == (0, 1)
    assert asked_again(table)


def test_healing_clears_the_count():
    table = dying(10, 1)
    table.play(moves.Heal("Ash", "1"))
    table.damage("Ash", 1)
    assert count(table) == (0, 0)


def test_healing_ends_an_open_death_save():
    table = dying().begin()
    table.play(moves.Heal("Ash", "1"))
    assert (table.savers, table.up) == ([], "Ash")


def test_rounds_go_on_while_everyone_is_down_and_someone_is_dying():
    table = dying()
    table.play(moves.Down("Bryn"))
    for _ in range(3):
        table.begin().save("Ash", 10)
    table.refuses(moves.Begin(), "Everyone is down")
