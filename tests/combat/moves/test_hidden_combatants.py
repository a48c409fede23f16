"""Refusals don't give a hidden combatant or an enemy's weapons away."""

import pytest

from bot.combat import moves
from tests.combat.defining import add_weapon
from tests.combat.table import MANAGER, PLAYER, RulesTable


@pytest.fixture
def ambush():
    """The hidden Lurker is up."""
    table = RulesTable().add("Ash", 10, seat=PLAYER.seat).add("Ogre", 5, side="enemy")
    return table.add("Lurker", 20, side="enemy", hidden=True).begin()


@pytest.mark.parametrize(
    ("move", "by", "because"),
    [
        (moves.Next(), PLAYER, "the GM is up"),
        (moves.Attack("Ogre"), PLAYER, "the GM is up"),
        (moves.Next(5), MANAGER, "costs 5 actions"),
        (moves.Fire(), MANAGER, "isn't winding up"),
        (moves.Hold(), MANAGER, "Say who"),
        (moves.Damage("Nobody", "1"), MANAGER, "No combatant"),
    ],
)
def test_a_refusal_does_not_name_it(ambush, move, by, because):
    assert "Lurker" not in ambush.refuses(move, because, by)


def test_only_the_gm_reaches_it_by_its_id(ambush):
    move = moves.Down(ambush["Lurker"].id)
    ambush.refuses(move, "no longer in sight", by=MANAGER)
    ambush.play(move)
    assert ambush["Lurker"].down


def test_a_manager_who_misnames_an_enemys_weapon_is_not_told_what_it_carries(ambush):
    ambush.play(add_weapon("Ogre", "Cleaver", "2D6"))
    move = moves.RemoveWeapon("Ogre", "Spoon")
    assert "Cleaver" not in ambush.refuses(move, "Spoon", by=MANAGER)
    assert "Cleaver" in ambush.refuses(move, "Spoon")


def test_nobody_in_an_open_attack_can_be_hidden(ambush):
    ambush.attack("Ash", 12)
    for name in ("Lurker", "Ash"):
        ambush.refuses(moves.Edit(name, hidden=True), "open attack")
    ambush.play(moves.Edit("Ogre", hidden=True))
    assert ambush["Ogre"].hidden


def test_a_player_who_takes_its_name_gets_it_but_not_a_visible_one(ambush):
    hidden = ambush["Lurker"].id
    ambush.refuses(moves.Join(moves.Recruit("ogre")), "already in this fight", by=PLAYER)
    ambush.refuses(moves.Add(moves.Recruit("Lurker")), "already in this fight")
    ambush.play(moves.Join(moves.Recruit("Lurker")), PLAYER)
    assert ambush["Lurker"].seat == PLAYER.seat
    assert ambush.state.combatants[hidden].name != "Lurker"
