"""What a player may do, and to whom."""

import pytest

from bot.combat import moves
from bot.combat.draft import Caller
from tests.combat.defining import add_effect, add_weapon, make_effect
from tests.combat.table import GM, MANAGER, PLAYER, RulesTable


@pytest.fixture
def table():
    """Ash is the player's, and Bryn is another member's. No round has begun."""
    table = RulesTable().add("Ash", hp="30", seat=PLAYER.seat)
    table.add("Bryn", hp="30", armor="Vest 5", seat=3)
    table.play(moves.NewMap(5, 5))
    return table


@pytest.mark.parametrize(
    "move",
    [
        moves.Damage("Bryn", "5"),
        moves.Damage("Ash, Bryn", "5"),
        moves.Heal("Bryn", "5"),
        moves.Wear("Bryn", "chain"),
        moves.TakeOff("Bryn", "Vest"),
        add_weapon("Bryn", "Knife", "1D6"),
        add_effect("Bryn", make_effect("Cursed")),
        moves.Edit("Bryn", {"strike": 1}),
        moves.Remove("Bryn"),
        moves.Away("Bryn"),
        moves.RollInitiative("Bryn"),
        moves.Place("Bryn", "A1"),
    ],
    ids=lambda move: type(move).__name__,
)
def test_a_player_cannot_change_someone_elses_combatant(table, move):
    table.refuses(move, "don't control Bryn", by=PLAYER)
    table.play(move)


def test_with_no_name_a_player_means_their_own_whoever_is_up(table):
    table.edit("Bryn", initiative=30)
    table.begin().play(moves.Damage(None, "5"), PLAYER)
    assert (table.up, table.points("Ash")) == ("Bryn", {"hp": 25})
    table.refuses(moves.Damage(None, "5"), "no combatant", by=Caller(4))


def test_the_gm_must_say_whom_to_damage_even_of_two(table):
    table.begin().refuses(moves.Damage(None, "5"), "Say who")


def test_a_player_places_their_own_once_and_the_gm_again(table):
    table.play(moves.Place("Ash", "A1"), PLAYER)
    table.refuses(moves.Place("Ash", "B2"), "already on the map", by=PLAYER)
    table.play(moves.Place("Ash", "B2"))
    assert table["Ash"].square == (1, 1)


def test_a_player_cannot_roll_away_an_initiative_that_the_gm_entered(table):
    table.edit("Ash", initiative=3)
    table.refuses(moves.RollInitiative(), "already has initiative", by=PLAYER)


def test_a_player_cannot_roll_away_a_fixed_initiative(table):
    table.play(moves.Edit("Ash", {"initiative": 3}, fixed=True))
    table.begin().finish_round()
    table.refuses(moves.RollInitiative(), "fixed", by=PLAYER)
    table.play(moves.RollInitiative("Ash", 9))
    assert table["Ash"].initiative == 9


def test_the_gms_bare_roll_is_for_its_own_who_have_no_initiative(table):
    table.add("Ogre", side="enemy").add("Troll", 4, side="enemy")
    table.dice.always(15)
    table.play(moves.RollInitiative())
    assert [one.initiative for one in table.state.rows] == [None, None, 15, 4]


def test_a_players_bare_roll_is_for_their_own_alone(table):
    table.add("Ogre", side="enemy")
    table.dice.always(15)
    table.play(moves.RollInitiative(), PLAYER)
    assert [one.initiative for one in table.state.rows] == [15, None, None]


@pytest.mark.parametrize(("entered_rolls", "initiative"), [("everyone", 25), ("gm", None)])
def test_a_saved_initiative_is_an_entered_roll(entered_rolls, initiative):
    table = RulesTable(entered_rolls=entered_rolls)
    table.play(moves.Join(moves.Recruit("Ash", initiative=25)), PLAYER)
    table.play(moves.Add(moves.Recruit("Ogre", initiative=20)))
    assert (table["Ash"].initiative, table["Ogre"].initiative) == (initiative, 20)


def test_saving_house_rules_for_the_server_takes_a_manager(table):
    table.refuses(moves.SetRules({"pause": False}, save=True), "Manage Server", by=GM)
    table.play(moves.SetRules({"pause": False}, save=True), MANAGER)
