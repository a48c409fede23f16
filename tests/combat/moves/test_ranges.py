"""Each number is taken at both ends of its range, and refused just past them."""

import pytest

from bot.combat import dice, moves
from bot.combat.model.combatant import RollOptions
from bot.combat.refusal import Refusal
from tests.combat.defining import add_effect, add_weapon, make_effect
from tests.combat.table import RulesTable, face_off

RANGES = {
    "initiative": (lambda x: moves.RollInitiative("Ash", x), -20, 99),
    "actions": (lambda x: moves.Edit("Ash", {"actions": x}), 0, 30),
    "strike": (lambda x: moves.Edit("Ash", {"strike": x}), -100, 100),
    "dodge": (lambda x: moves.Edit("Ash", {"dodge": x}), -100, 100),
    "a weapon's bonus": (lambda x: add_weapon("Ash", "Axe", "6", bonus=x), -100, 100),
    "an effect's bonus": (lambda x: add_effect("Ash", make_effect("Hex", parry=x)), -100, 100),
    "an effect's rounds": (lambda x: add_effect("Ash", make_effect("Hex", rounds=x)), 1, 10_000),
    "an entered roll": (lambda x: moves.Attack("Bryn", roll_options=RollOptions(entered=x)), 1, 20),
    "armor points": (lambda x: moves.Wear("Ash", "Vest", x), 1, 1_000_000_000),
    "an armor rating": (lambda x: moves.Wear("Ash", "Vest", 5, ar=x), 1, 100),
    "a map's width": (lambda x: moves.NewMap(x, 5), 1, 52),
    "a map's height": (lambda x: moves.NewMap(5, x), 1, 52),
}


@pytest.mark.parametrize(("move", "lowest", "highest"), RANGES.values(), ids=RANGES)
def test_the_ends_of_a_range(move, lowest, highest):
    for inside, outside in ((lowest, lowest - 1), (highest, highest + 1)):
        table = face_off()
        table.refuses(move(outside), "must be from")
        table.play(move(inside))


@pytest.mark.parametrize("move", [moves.Next(0), moves.Attack("Bryn", actions=0)])
def test_a_turn_costs_at_least_one_action(move):
    face_off().refuses(move, "must be from 1")


@pytest.mark.parametrize(
    ("move", "most"),
    [
        (lambda name: moves.Wear("Ash", name, 5), 8),
        (lambda name: add_weapon("Ash", name, "6"), 25),
        (lambda name: add_effect("Ash", make_effect(name)), 25),
    ],
    ids=["layers", "weapons", "effects"],
)
def test_a_full_combatant_can_replace_but_not_add(move, most):
    table = RulesTable().add("Ash")
    for number in range(most):
        table.play(move(f"Thing {number}"))
    table.refuses(move("One more"), f"limit is {most}")
    table.play(move("Thing 0"))


def test_a_fight_holds_100_combatants():
    table = RulesTable().add("Rat", count=99).add("Ash")
    table.refuses(moves.Add(moves.Recruit("Bryn")), "at most 100")


def test_an_attack_has_at_most_25_targets():
    table = RulesTable().add("Ash", 20).add("Rat", 5, side="enemy", count=26).begin()
    table.refuses(moves.Attack("Rat"), "limit is 25")
    table.play(moves.Remove("Rat 26"))
    table.attack("Rat", 12)
    assert len(table.waiting) == 25


@pytest.mark.parametrize("text", ["0D6", "1D0", "500D6+501D6", "1-1000000000-2"])
def test_dice_past_a_limit_are_refused(text):
    with pytest.raises(Refusal):
        dice.parse(text)


@pytest.mark.parametrize(
    ("stats", "because"),
    [
        ({"hp": "10", "mdc": "10"}, "not both"),
        ({"sdc": "10", "mdc": "10"}, "not both"),
        ({"hp": "10 MD"}, "wrong unit"),
        ({"mdc": "10 SDC"}, "wrong unit"),
        ({"armor": "Suit 80 MDC AR 12"}, "has no A.R."),
        ({"armor": "Vest 30 AR 12 AR 14"}, "can't read"),
    ],
)
def test_stats_that_contradict_each_other_are_refused(stats, because):
    RulesTable().refuses(moves.Add(moves.Recruit("Ogre"), stats), because)
