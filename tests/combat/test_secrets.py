import pytest

from bot.combat import moves
from bot.combat.model.events import Damaged, Revealed, Saved
from bot.combat.visibility import sight
from bot.combat.visibility.events import see_events
from tests.combat.defining import add_weapon
from tests.combat.powers.magic_table import MagicTable
from tests.combat.table import GM, MANAGER, PLAYER, PUBLIC, RulesTable


@pytest.fixture
def ambush():
    """The hidden Lurker is up."""
    table = (
        RulesTable().add("Ash", 10, seat=PLAYER.seat).add("Lurker", 20, side="enemy", hidden=True, hp="30")
    )
    table.play(moves.NewMap(5, 5))
    return table.begin()


def names(table, viewer):
    return [one.name for one in sight.see(table.state, viewer).combatants]


def test_only_the_gm_sees_a_hidden_combatant(ambush):
    assert names(ambush, GM) == ["Ash", "Lurker"]
    assert names(ambush, PLAYER) == names(ambush, MANAGER) == names(ambush, PUBLIC) == ["Ash"]


def test_attacking_reveals_it(ambush):
    ambush.attack("Ash", 12)
    assert ambush.told(Revealed)
    assert names(ambush, PUBLIC) == ["Ash", "Lurker"]


def test_it_cannot_be_targeted(ambush):
    ambush.refuses(moves.Attack("Lurker", "Ash"), "is hidden")


@pytest.mark.parametrize(
    "move",
    [moves.Go("B2"), moves.Attack("Ash", weapon="?"), moves.Attack("Ash", weapon="?", whole_run=True)],
)
def test_a_manager_may_pass_its_turn_but_learns_nothing_by_acting_for_it(ambush, move):
    ambush.play(add_weapon("Lurker", "Lurker's fang", "1D6"))
    assert "Lurker" not in ambush.refuses(move, "/init next", by=MANAGER)
    ambush.play(moves.Next(), MANAGER)
    assert ambush.left("Lurker") == 3


@pytest.mark.parametrize(("secret", "left"), [(True, None), (False, 10)])
def test_enemy_pools_are_bands_while_they_are_secret(secret, left):
    table = RulesTable(secret_enemies=secret).add("Ogre", side="enemy", hp="30")
    table.play(moves.Damage("Ogre", "20"))
    (told,) = see_events(table.told(Damaged), PUBLIC)
    (seen,) = sight.see(table.state, PUBLIC).combatants
    assert (told.band, told.parts[0].left, seen.profile.hp is None) == ("badly hurt", left, secret)


@pytest.mark.parametrize("secret", [True, False])
def test_an_enemys_saves_resources_resistances_and_powers_are_secret_with_its_pools(secret):
    table, told = MagicTable(secret_enemies=secret), []
    told += table.traits("Orc", saves="venom +7", resist="silver double").events
    told += table.resource("Orc", "Spite", 9).events
    told += table.power("Orc", "Glare", "2 Spite", save="magic").power("Orc", "Doom").events
    table.begin().cast("Glare", "Ash", who="Orc")
    for viewer in (PUBLIC, PLAYER, MANAGER):
        seen = sight.see(table.state, viewer)
        known = repr([seen.combatants, seen.waiting_for, see_events(told + table.events, viewer)])
        assert [word in known for word in ("venom", "silver", "Spite", "Doom")] == [not secret] * 4
        assert "Glare" in known


def test_a_hidden_enemys_save_against_a_players_horror_is_told_to_nobody():
    table = MagicTable().add("Lurker", 1, side="enemy", hidden=True).traits("Ash", horror=12).begin()
    assert [x.who.name for x in table.told(Saved)] == ["Orc", "Lurker"]
    assert "Lurker" not in repr(see_events(table.events, PLAYER))
