"""Tactics on a map, at every scale."""

import pytest

from bot.combat import moves
from bot.combat.model.battlemap import METRES, squares_between
from bot.combat.model.events import Moved, WoundUp
from tests.combat.tactics.skirmish import Skirmish

SCALES = list(METRES)


def gap(table):
    return squares_between(table["Orc"].square, table["Ash"].square)


@pytest.mark.parametrize("grid", SCALES)
@pytest.mark.parametrize("mover", SCALES)
def test_it_strikes_only_once_it_is_adjacent(rules, grid, mover):
    table = Skirmish(rules, orc={"actions": 5})
    table.play(moves.Traits("Orc", {"scale": mover}))
    table.lay_map(grid, Orc="A1", Ash="C1").auto("Orc").play_round()
    smaller_by = SCALES.index(grid) - SCALES.index(mover)
    if smaller_by > 1:
        assert (gap(table), table.attacks("Orc"), table.told(Moved)) == (2, [], [])
    else:
        spent_moving = 4 if smaller_by == 1 else 0 if rules == "d20" else 1
        assert (gap(table), len(table.attacks("Orc"))) == (1, 5 - spent_moving)


def test_a_long_way_takes_more_than_one_round(rules):
    table = Skirmish(rules).lay_map(Orc="A1", Ash="O1").auto("Orc").play_round()
    assert not table.attacks("Orc")
    assert 1 < gap(table) < 14
    assert gap(table.play_round()) == 1


def test_a_ranged_attack_and_anyone_off_the_map_need_no_move(rules):
    table = Skirmish(rules, orc={"damage": "5", "ranged": True}).add("Imp", 5, 2, side="enemy")
    table.lay_map(Orc="A1", Ash="Z1").auto("Orc, Imp").play_round()
    assert (len(table.attacks("Orc")), len(table.attacks("Imp")), table.told(Moved)) == (2, 2, [])


def test_a_group_takes_separate_squares_and_does_not_shun_one_where_somebody_hides(rules):
    def squares(**hidden):
        table = Skirmish(rules).add("Imp", 5, 2, side="enemy", count=3).bystander("Sneak", hidden=True)
        table.lay_map(Imp="A3", Ash="D3", **hidden).auto("Imp").play_round()
        return [table[f"Imp {number}"].square for number in (1, 2, 3)]

    assert len(set(squares())) == 3
    assert squares(Sneak="C3") == squares()


def test_it_goes_round_a_wall(rules):
    table = Skirmish(rules, orc={"actions": 6}).lay_map(Orc="A1", Ash="C1")
    table.play(moves.LayTerrain("B1:B4", "blocked"))
    table.auto("Orc").play_round()
    assert gap(table) == 1
    assert table.attacks("Orc")


def test_with_no_way_through_it_holds_unless_the_map_decides_nothing(rules):
    table = Skirmish(rules).arm("Orc", "Axe", "50").lay_map(Orc="A1", Ash="E1")
    table.play(moves.LayTerrain("C1:C5", "blocked"))
    assert table.auto("Orc").play_round().used("Orc") == []
    assert table.arm("Orc", "Sling", "1", ranged=True).play_round().used("Orc") == []
    table.play(moves.SetRules({"ranges": False}))
    assert table.play_round().used("Orc")


def test_a_melee_wind_up_is_given_up_when_its_target_has_walked_off():
    table = Skirmish("classic", ash={"initiative": 1}).arm("Orc", "Maul", "50", actions=2)
    table.lay_map(Orc="A1", Ash="B1").auto("Orc").begin()
    table.play(moves.Go("E1"))
    assert ([x.how for x in table.told(WoundUp)], table.wounds("Ash")) == (["abandoned"], 0)
