import pytest

from bot.combat import moves
from tests.combat.powers.magic_table import ASH, BRYN, MagicTable, every_rule_set


@pytest.fixture
def table():
    return MagicTable().resource("Ash", "P.P.E.", 25)


@every_rule_set
@pytest.mark.parametrize("typed", ["ppe", "P.P.E", "p.p.e.", "PPE"])
def test_a_name_matches_without_dots_or_letter_case(rules, typed):
    table = MagicTable(rules).resource("Ash", "P.P.E.", 25)
    table.play(moves.SpendResource(None, typed, "10"), ASH)
    assert table.resources("Ash") == {"P.P.E.": 15}
    table.resource("Ash", typed, 30)
    assert table.resources("Ash") == {"P.P.E.": 20}


def test_all_can_be_spent_but_no_more_and_it_is_never_health(table):
    table.refuses(moves.SpendResource("Ash", "ppe", "26"), "has 25 left")
    table.play(moves.SpendResource("Ash", "ppe", "25"))
    assert (table.resources("Ash"), table.hp("Ash"), table["Ash"].down) == ({"P.P.E.": 0}, 30, False)
    table.play(moves.Heal("Ash", "10"))
    assert table.resources("Ash") == {"P.P.E.": 0}


@pytest.mark.parametrize(("amount", "left"), [("4", 9), ("2D6", 11), ("99", 25), (None, 25)])
def test_restoring_stops_at_the_maximum(table, amount, left):
    table.dice.always(3)
    table.resource("Ash", "ppe", 25, left=5).play(moves.RestoreResource("Ash", "ppe", amount))
    assert table.resources("Ash") == {"P.P.E.": left}


@pytest.mark.parametrize(("typed", "maximum", "left"), [("+5", 30, 15), ("20", 20, 10), ("6", 6, 6)])
def test_a_new_maximum_refills_nothing(table, typed, maximum, left):
    table.resource("Ash", "ppe", 25, left=10).resource("Ash", "ppe", typed)
    (resource,) = table["Ash"].profile.resources
    assert (resource.maximum, resource.left) == (maximum, left)


def test_dice_are_rolled_at_once_for_each_copy(table):
    table.add("Imp", count=2, side="enemy")
    table.dice.load(1, 4)
    table.resource("Imp", "Chi", "1D4x10")
    assert [table.resources(name) for name in ("Imp 1", "Imp 2")] == [{"Chi": 10}, {"Chi": 40}]


def test_a_rest_refills_the_party_only(table):
    table.resource("Ash, Orc", "ppe", 25, left=1).play(moves.End(rest=True))
    assert (table.resources("Ash"), table.resources("Orc")) == ({"P.P.E.": 25}, {"ppe": 1})


def test_removing_one_leaves_the_others(table):
    table.resource("Ash", "Chi", 3).play(moves.RemoveResource("Ash", "ppe"))
    assert table.resources("Ash") == {"Chi": 3}


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (moves.SetResource("Ash", "...", "5"), "more than dots"),
        (moves.SetResource("Ash", "Chi", "0"), "from 1 to"),
        (moves.SetResource("Ash", "Chi", "5", 6), "from 0 to 5"),
        (moves.SetResource("Ash", "Chi", "10/20"), "one plain number"),
        (moves.SetResource("Ash", "Chi", "5 MD"), "one plain number"),
        (moves.SetResource("Ash", "Chi", "lots"), "lots"),
        (moves.SpendResource("Ash", "ppe", "-3"), "1 or more"),
        (moves.RestoreResource("Ash", "ppe", "-3"), "1 or more"),
        (moves.SpendResource("Ash", "Chi", "1"), "Chi"),
    ],
)
def test_bad_input_names_its_cause(table, move, cause):
    table.refuses(move, cause)


def test_another_player_cannot_spend_it(table):
    table.refuses(moves.SpendResource("Ash", "ppe", "1"), "don't control Ash", by=BRYN)


def test_twenty_is_the_limit(table):
    for number in range(19):
        table.resource("Ash", f"Slot {number}", 1)
    table.refuses(moves.SetResource("Ash", "Chi", "1"), "limit is 20")
    assert len(table.resource("Ash", "ppe", 9).resources("Ash")) == 20
