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


def test_a_free_defence_is_kept_unless_a_paid_one_is_much_better(palladium):
    assert answer(palladium, 19, {"dodge": 1}) == ["parry"]
    assert answer(palladium, 19, {"dodge": 1}, {"auto_dodge": 3}) == ["auto_dodge"]
    assert answer(palladium, 19, {"dodge": 18}) == ["dodge"]


@pytest.mark.parametrize(("roll", "reaction"), [(8, "dodge"), (19, "take")])
def test_in_a_duel_a_likely_defence_is_paid_for(palladium, roll, reaction):
    assert answer(palladium, roll, {"dodge": 3}, ranged=True) == [reaction]


def test_a_lone_boss_does_not_spend_its_actions_on_a_partys_attacks(rules):
    table = Skirmish(rules, orc={"react": "ask", "dodge": 9, "trained": False}).add(
        "Pal", 5, 2, side="ally", count=3
    )
    table.auto("Orc").begin().attack("Orc", 9)
    assert table.reactions("Orc") == ["take"]


@pytest.mark.parametrize(("hp", "reaction"), [("1000", "take"), ("4", "dodge")])
def test_a_poor_defence_is_tried_against_a_blow_that_would_fell(palladium, hp, reaction):
    assert answer(palladium, 17, {"hp": hp}, ash={"damage": "9"}, ranged=True) == [reaction]


def test_an_action_that_is_kept_for_defence_is_always_spent(palladium):
    table = Skirmish(palladium, orc={"react": "ask"}).begin()
    table.play(moves.Hold("Orc"))
    table.auto("Orc").attack("Orc", 19, ranged=True)
    assert table.reactions("Orc") == ["dodge"]


def test_the_best_of_the_paid_defences_is_taken(palladium):
    assert answer(palladium, 11, {"trained": False, "parry": 9}) == ["parry"]
    assert answer(palladium, 11, {"trained": False, "dodge": 9}) == ["dodge"]


@pytest.mark.parametrize(("dodge", "reaction"), [(15, "defend"), (-1, "take")])
@pytest.mark.parametrize("entered", [None, 1, 20])
def test_in_d20_the_choice_is_made_blind(dodge, reaction, entered):
    assert answer("d20", entered, {"dodge": dodge}, ash={"actions": 1}) == [reaction]


def test_nothing_is_paid_against_a_hit_that_cannot_hurt(palladium):
    assert answer(palladium, 9, {"armor": "Shell 50 MDC"}, ranged=True) == ["take"]
    assert answer("d20", None, {"natural_ar": 25}) == ["take"]


def test_it_never_borrows():
    assert answer("pool", 9, {"actions": 1, "hp": "1"}, ranged=True) == ["dodge"]
    table = Skirmish("pool", orc={"actions": 1, "initiative": 30, "react": "ask"}).auto("Orc").begin()
    table.attack("Orc", 9, ranged=True)
    assert (table.reactions("Orc"), table["Orc"].debt) == (["take"], 0)


def test_its_own_setting_is_followed(rules):
    paid = "defend" if rules == "d20" else "dodge"
    for react, dodge, reaction in (("always", -9, paid), ("free", 9, "take"), ("never", 9, "take")):
        assert answer(rules, 15, {"react": react, "dodge": dodge}, ranged=True) == [reaction]


def test_it_does_not_entangle_or_counter(palladium):
    assert answer(palladium, 19, {"trained": False}, {"entangle": 15}) == ["take"]


@pytest.mark.parametrize(("roll", "reaction"), [(8, "roll_with"), (19, "take")])
def test_it_rolls_with_a_volley_that_cannot_be_dodged_if_that_is_likely_to_work(palladium, roll, reaction):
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
