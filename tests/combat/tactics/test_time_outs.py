"""What tactics do for a player who has run out of time."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Moved, Saved
from bot.combat.tactics.playing import AS_GM, TimeOut
from tests.combat.defining import add_weapon, call_save
from tests.combat.table import PLAYER
from tests.combat.tactics.skirmish import BOLT, Skirmish


def time_out(table):
    table.play(TimeOut((table["Ash"].id,)), AS_GM)
    return table


def test_only_that_one_question_is_answered_and_nothing_limited_is_spent(rules):
    table = Skirmish(rules, orc={"actions": 0}).arm("Ash", "Axe", "5")
    table.play(moves.SetResource("Ash", "Mana", "3"))
    time_out(table.teach("Ash", BOLT, "3 Mana").begin())
    assert (table.used("Ash"), table.up, table["Ash"].asked_seat) == (["Axe"], "Ash", PLAYER.seat)


def test_a_save_is_rolled(rules):
    table = Skirmish(rules, ash={"react": "ask"})
    table.play(call_save("Ash", "magic", 12))
    assert len(time_out(table).told(Saved)) == 1


def test_a_free_move_is_not_the_whole_answer_to_a_turn():
    table = time_out(Skirmish("d20").lay_map(Ash="A1", Orc="D1").begin())
    assert (len(table.told(Moved)), len(table.attacks("Ash")), table.up) == (1, 1, "Orc")
    assert table["Ash"].timeouts == 1


def test_the_third_in_a_row_marks_it_away_and_any_move_of_its_player_starts_the_count_again(rules):
    table = Skirmish(rules, ash={"actions": 9}, orc={"actions": 0}).begin()
    time_out(time_out(table)).play(add_weapon("Ash", "Axe", "5"), PLAYER)
    time_out(time_out(table)).next()  # the GM's move says nothing of the player
    assert not table["Ash"].away
    assert time_out(table)["Ash"].away


@pytest.mark.parametrize("answered_by", ["its player", "a time-out"])
def test_an_answer_to_tactics_is_never_refused_for_its_dice(palladium, answered_by):
    table = Skirmish(palladium, ash={"initiative": 1, "react": "ask", "hp": "999999", "dodge": -9})
    table.arm("Orc", "Rockets", "1000D2", missile=True).play(
        moves.GiveOrders("Ash", "Orc", "Rockets", volley=5)
    )
    table.begin()
    table.dice.always(2)
    time_out(table) if answered_by == "a time-out" else table.play(moves.React("roll_with"), PLAYER)
    assert table.wounds("Ash") >= 10_000


def test_an_attack_is_never_refused_for_the_dice_of_a_defender_on_auto(palladium):
    table = Skirmish(palladium, orc={"react": "ask", "hp": "999999"}).auto("Orc")
    table.arm("Ash", "Rockets", "1000D2", missile=True).begin().attack("Orc", volley=5)
    assert table.wounds("Orc") == 5_000  # it rolled with them
