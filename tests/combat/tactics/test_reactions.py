"""How those who are played by tactics answer attacks and saves."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Saved
from tests.combat.defining import call_save
from tests.combat.tactics.skirmish import Skirmish


def answer(rules, roll, orc=None, traits=None, ash=None, **attack):
    """The reactions of an Orc on auto to one attack by Ash."""
    table = Skirmish(rules, ash=ash, orc={"react": "ask"} | (orc or {}))
    if traits:
        table.play(moves.Traits("Orc", traits))
    table.auto("Orc").begin().attack("Orc", roll, **attack)
    return table.reactions("Orc")


def test_the_best_free_defence_comes_before_a_better_paid_one(palladium):
    assert answer(palladium, 19, {"dodge": 15}) == ["parry"]
    assert answer(palladium, 19, {"dodge": 15}, {"auto_dodge": 3}) == ["auto_dodge"]


@pytest.mark.parametrize(("roll", "reaction"), [(11, "dodge"), (12, "take")])
def test_a_defence_is_paid_for_at_evens_or_better(palladium, roll, reaction):
    assert answer(palladium, roll, ranged=True) == [reaction]


def test_the_best_of_the_paid_defences_is_taken(palladium):
    assert answer(palladium, 11, {"trained": False, "parry": 1}) == ["parry"]
    assert answer(palladium, 11, {"trained": False, "dodge": 1}) == ["dodge"]


@pytest.mark.parametrize(("dodge", "reaction"), [(0, "defend"), (-1, "take")])
@pytest.mark.parametrize("entered", [None, 1, 20])
def test_in_d20_the_choice_is_made_blind(dodge, reaction, entered):
    assert answer("d20", entered, {"dodge": dodge}) == [reaction]


def test_nothing_is_paid_against_a_hit_that_cannot_hurt(palladium):
    assert answer(palladium, 9, {"armor": "Shell 50 MDC"}, ranged=True) == ["take"]
    assert answer("d20", None, {"natural_ar": 25}) == ["take"]


def test_it_never_borrows():
    assert answer("pool", 9, {"actions": 1}, ranged=True) == ["dodge"]
    table = Skirmish("pool", orc={"actions": 1, "initiative": 30, "react": "ask"}).auto("Orc").begin()
    table.attack("Orc", 9, ranged=True)
    assert (table.reactions("Orc"), table["Orc"].debt) == (["take"], 0)


def test_its_own_setting_is_followed(rules):
    paid = "defend" if rules == "d20" else "dodge"
    for react, dodge, reaction in (("always", -9, paid), ("free", 9, "take"), ("never", 9, "take")):
        assert answer(rules, 15, {"react": react, "dodge": dodge}, ranged=True) == [reaction]


def test_it_does_not_entangle_or_counter(palladium):
    assert answer(palladium, 19, {"trained": False}, {"entangle": 15}) == ["take"]


@pytest.mark.parametrize(("roll", "reaction"), [(11, "roll_with"), (12, "take")])
def test_it_rolls_with_a_volley_that_cannot_be_dodged_at_evens(palladium, roll, reaction):
    table = Skirmish(palladium, orc={"react": "ask"}).arm("Orc", "Rifle", "5", ranged=True, bonus=15)
    table.arm("Ash", "Rockets", "5", missile=True).auto("Orc").begin().attack("Orc", roll, volley=4)
    assert table.reactions("Orc") == [reaction]


def test_orders_say_how_to_defend_and_leave_the_setting_as_it_was(rules):
    table = Skirmish(rules, ash={"initiative": 1, "dodge": -9}, orc={"damage": "5", "ranged": True})
    table.order(react="always").begin().attack("Ash")
    assert table.reactions("Ash") == ["defend" if rules == "d20" else "dodge"]
    assert table["Ash"].react == "never"


def test_an_open_question_is_answered_as_soon_as_tactics_take_over(rules):
    table = Skirmish(rules, ash={"initiative": 1, "react": "ask"}).begin()
    table.attack("Ash")
    assert table.waiting == ["Ash"]
    assert table.order().reactions("Ash")


def test_saves_are_rolled_at_once(rules):
    table = Skirmish(rules, ash={"react": "ask"}).order()
    table.play(call_save("Ash", "magic", 12))
    assert (len(table.told(Saved)), table.state.save) == (1, None)
