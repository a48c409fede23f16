"""A pilot in a suit: whose numbers count, where damage goes, and changing modes."""

import pytest

from bot.combat import limits, moves
from bot.combat.model.events import Attacked
from bot.combat.model.profiles.profile import Layer, Pool
from bot.combat.modifiers import modifiers
from tests.combat.defining import (
    add_effect,
    add_power,
    add_weapon,
    define_mode,
    make_effect,
    make_mode,
    make_power,
)
from tests.combat.equipment.armory import (
    JET,
    WALKER,
    arm,
    board,
    damage_taken,
    heron,
    miss,
    rounds_left,
    suit_left,
    until_up,
)
from tests.combat.table import PLAYER, RulesTable, face_off

STUN = make_effect("Dazed", condition="stunned")


def piloted(suit=None, rules="chart", **ash):
    """Ash has entered the suit before the round, and is up."""
    table = RulesTable(rules).add("Ash", **{"initiative": 16, "actions": 4, "hp": "100", "damage": "3"} | ash)
    board(table.add("Bryn", 15, 3, hp="5000"), "Ash", suit or heron())
    return table.begin()


def own_bonus(table, target):
    return modifiers(table.state, table["Ash"], target).total


def test_a_pilot_of_four_actions_in_a_suit_of_two():
    table = piloted(heron(sheet=7, actions=2, dodge=1, modes=(JET,)), dodge=2)
    assert (table.left("Ash"), own_bonus(table, "dodge")) == (6, 7)
    table.play(moves.Damage("Ash", "30 MD"))
    assert table.play(moves.LeaveSuit()).releases[7].profile_to_save.mdc.left == 170
    assert (table["Ash"].fighting.dodge, damage_taken(table, "Ash")) == (2, 0)


@pytest.mark.parametrize(
    ("own", "suits", "stands_in", "actions", "strike"),
    [
        (4, 2, False, 6, 5),
        (4, None, False, 4, 5),
        (None, 2, False, 6, 5),
        (4, 2, True, 2, 3),
        (5, None, True, 5, 3),
    ],
)
def test_bonuses_and_actions_add_or_stand_in(own, suits, stands_in, actions, strike):
    table = piloted(heron(actions=suits, ranged_strike=3, stands_in=stands_in), actions=own, ranged_strike=2)
    assert table.left("Ash") == actions
    table.attack("Bryn", 10)
    assert table.state.attack.strike.total == 10 + strike


def test_its_weapons_and_resistances_stand_in_for_the_pilots():
    table = piloted(heron(resist="laser half"))
    table.play(moves.Traits("Ash", {"resist": "fire immune"}))
    table.refuses(moves.Attack("Bryn", weapon="Attack"), "No weapon is called")
    miss(table)
    assert (table.told(Attacked)[0].weapon, rounds_left(table, "Ash", "Cannon")) == ("Cannon", 4)
    table.play(moves.Damage("Ash", "20 MD laser"))
    table.play(moves.Damage("Ash", "20 MD fire"))
    assert suit_left(table, "Ash") == 170


def test_weapon_commands_change_the_suit_and_an_edit_the_pilot():
    table = arm(piloted(heron(dodge=1)), "Ash", "Lance")
    table.edit("Ash", dodge=5)
    ash = table["Ash"]
    assert [[x.name for x in each.weapons] for each in (ash.profile, ash.suit.profile)] == [
        ["Attack"],
        ["Lance", "Cannon"],
    ]
    assert (ash.profile.dodge, ash.suit.profile.dodge) == (5, 1)


def test_it_lies_under_a_ward_and_its_own_armor_and_over_the_pilots():
    table = piloted(heron(armor=(Layer("Plates", 4, 4, mega=True),)), armor="Vest 30")
    table.play(add_power("Ash", make_power("Shimmer", armor="Shimmer 2 MDC", duration="3")))
    table.play(moves.Cast("Shimmer", "Ash"))
    table.play(moves.Damage("Ash", "10 MD"))
    layers = [(x.name, x.points) for x in table["Ash"].fighting.armor]
    assert layers == [("Shimmer", 0), ("Plates", 0), ("Heron", 196), ("Vest", 30)]
    table.refuses(moves.TakeOff("Ash", "Heron"), "/suit leave")


def test_a_called_shot_hits_its_location_and_direct_damage_the_pilot():
    table = piloted(heron(locations="head 50 -3"), "pool", react="never")
    table.attack("Ash", 15, who="Bryn", style="called", location="head", damage="20 MD")
    table.play(moves.Damage("Ash", "6", direct=True))
    (head,) = table["Ash"].suit.profile.locations
    assert (head.points, suit_left(table, "Ash"), damage_taken(table, "Ash")) == (30, 200, 6)


def test_entering_and_leaving_take_an_action_and_change_actions_from_the_next_round():
    table = face_off()
    table.play(moves.EnterSuit(None, heron(actions=2), 1))
    assert (table.left("Ash"), table.up) == (3, "Bryn")
    table.play(add_effect("Ash", make_effect("Keen", strike=1)))  # which counts its actions again
    assert table.left("Ash") == 3
    table.finish_round()
    until_up(table, "Ash")
    assert len(table["Ash"].this_round.slots) == 6
    table.play(moves.LeaveSuit())
    assert len(table["Ash"].this_round.slots) == 6
    table.finish_round()
    assert table.begin().left("Ash") == 4


def test_a_stun_leaves_one_action_in_the_round_of_leaving_a_suit():
    table = piloted(heron(actions=2))
    table.play(moves.Damage("Ash", "200 MD"))
    table.play(add_effect("Ash", STUN))
    assert table.left("Ash") == 1
    table.play(moves.RemoveEffect("Ash", STUN.name))
    assert table.left("Ash") == 6


def test_the_end_of_a_stun_does_not_bring_a_suits_actions_early():
    table = face_off()
    table.play(add_effect("Ash", STUN))
    table.play(moves.EnterSuit("Ash", heron(actions=2), 1))
    table.play(moves.RemoveEffect("Ash", STUN.name))
    assert table.left("Ash") == 3


def test_a_wreck_is_written_back_at_once_and_the_pilot_fights_on():
    table = piloted(heron(sheet=7, strike=3))
    table.attack("Bryn", style="aimed")
    assert table.play(moves.Damage("Ash", "200 MD")).releases[7].profile_to_save.mdc.left == 0
    ash = table["Ash"]
    assert (ash.suit, ash.down, ash.this_round.windup, damage_taken(table, "Ash")) == (None, False, None, 0)
    miss(table)
    assert (table.told(Attacked)[0].weapon, table.told(Attacked)[0].strike.total) == ("Attack", 1)


def test_a_templates_copy_keeps_its_damage_and_its_ammunition_through_the_fight():
    table = piloted()
    miss(table)
    table.play(moves.Damage("Ash", "30 MD"))
    assert table.play(moves.LeaveSuit("Ash")).releases == {}
    board(table, "Ash", heron())
    board(table, "Bryn", heron())
    assert [(suit_left(table, x), rounds_left(table, x, "Cannon")) for x in ("Ash", "Bryn")] == [
        (170, 4),
        (200, 5),
    ]
    table.play(moves.Damage("Ash", "170 MD"))
    table.refuses(moves.EnterSuit("Ash", heron(), 1), "Ash's Heron is wrecked, and stays so for this fight")


def test_each_copy_of_a_template_rolls_its_own_mdc():
    table = RulesTable().add("Guard", count=2)
    table.dice.load(3, 5)
    board(table, "Guard", heron(mdc=Pool(dice="1D6x10")))
    assert [suit_left(table, f"Guard {number}") for number in (1, 2)] == [30, 50]


def test_a_full_repair_restocks_it_and_a_partial_one_does_not():
    table = piloted()
    miss(table)
    table.play(moves.Damage("Ash", "30 MD"))
    table.play(moves.Repair("Ash", "Heron", 10))
    assert (suit_left(table, "Ash"), rounds_left(table, "Ash", "Cannon")) == (180, 4)
    table.finish_round()
    table.play(moves.Repair("Ash", "Heron", 10))
    assert rounds_left(table, "Ash", "Cannon") == 4
    table.play(moves.Repair("Ash"))
    assert (suit_left(table, "Ash"), rounds_left(table, "Ash", "Cannon")) == (200, 5)


def test_armor_with_the_suits_name_is_kept_apart_from_it():
    table = RulesTable().add("Ash", hp="20", armor="Heron 200 MDC")
    table.play(moves.Damage("Ash", "30 MD"))
    board(table, "Ash", heron(mdc=Pool(200, 30)))
    table.play(moves.Repair("Ash", "Heron", 10))
    assert [x.points for x in table["Ash"].fighting.armor] == [180, 170]
    table.play(moves.TakeOff("Ash", "Heron"))
    assert [x.points for x in table["Ash"].fighting.armor] == [180]


def test_who_and_what_cannot_be_entered():
    table = piloted(heron(sheet=7))
    table.refuses(moves.EnterSuit("Ash", heron(), 1), "already in Heron")
    table.refuses(moves.EnterSuit("Bryn", heron(sheet=7), 1), "occupied. Ash is in it")
    table.refuses(moves.EnterSuit("Bryn", heron(sheet=8, mdc=Pool(200, 200)), 1), "wrecked")
    table.refuses(moves.EnterSuit("Bryn", heron(mdc=None), 1), "no M.D.C.")
    table.refuses(moves.LeaveSuit("Bryn"), "isn't in a suit")
    table.play(moves.Edit("Ash", hidden=True))
    table.refuses(moves.EnterSuit("Bryn", heron(sheet=7), 1), "Someone is in it")
    table.play(moves.Down("Bryn", True))
    table.refuses(moves.EnterSuit("Bryn", heron(), 1), "down")


def test_the_first_mode_is_in_force_and_changing_is_free_on_ones_own_turn():
    table = piloted(heron(modes=(WALKER, JET)), seat=2)
    assert (own_bonus(table, "parry"), own_bonus(table, "dodge")) == (2, 0)
    table.refuses(moves.ChangeMode(None, "Walker"), "already in Walker mode", by=PLAYER)
    table.refuses(moves.ChangeMode(None, "Boat"), "Choose from: Walker, Jet", by=PLAYER)
    table.play(moves.ChangeMode(None, "jet"), by=PLAYER)
    assert (own_bonus(table, "parry"), own_bonus(table, "dodge")) == (0, 4)
    assert (table.up, table.left("Ash")) == ("Ash", 4)
    table.next()
    table.refuses(moves.ChangeMode(None, "Walker"), "isn't Ash's turn", by=PLAYER)
    table.refuses(moves.ChangeMode("Bryn", "Jet"), "no modes")


def test_a_mode_turns_a_walker_into_a_jet():
    table = piloted(heron(modes=(WALKER, JET)))
    table.play(moves.NewMap(9, 1, "jet"))
    table.play(moves.Place("Ash", "A1"))
    table.refuses(moves.Go("D1"), "too small")
    table.play(moves.ChangeMode(None, "Jet"))
    table.play(moves.Go("D1"))
    assert table["Ash"].square == (3, 0)


def test_modes_are_added_replaced_and_removed_up_to_the_limit():
    table = RulesTable().add("Drone", mdc="50", dodge=1).add("Ash", hp="5")
    table.refuses(define_mode("Ash", JET), "no M.D.C.")
    table.refuses(define_mode("Drone", make_mode("Jet", dodge=101)), "dodge must be")
    for mode in (WALKER, JET):
        table.play(define_mode("Drone", mode))
    table.play(moves.ChangeMode("Drone", "Jet"))
    table.play(define_mode("Drone", make_mode("JET", dodge=6)))
    assert modifiers(table.state, table["Drone"], "dodge").total == 7
    table.play(define_mode("Drone", make_mode("jet"), remove=True))
    assert table["Drone"].profile.mode_in_force == WALKER
    for number in range(1, limits.MODES):
        table.play(define_mode("Drone", make_mode(f"Form {number}")))
    table.refuses(define_mode("Drone", JET), "8")


def test_a_body_keeps_its_mdc_while_it_has_modes():
    table = RulesTable().add("Drone", mdc="50")
    table.play(define_mode("Drone", JET))
    table.refuses(moves.Edit("Drone", {"mdc": "0", "hp": "9"}), "Only an M.D.C. body has modes")


@pytest.mark.parametrize(
    "move",
    [
        moves.EnterSuit("Ash", heron(), 1),
        add_weapon("Ash", "Blades", "5", paired=True),
        add_weapon("Ash", "Rack", "5", missile=True),
        moves.Attack("Bryn", volley=2),
        moves.Attack("Bryn", blast="Bryn"),
        moves.Attack("Bryn", ranged=True, range="close"),
        moves.SetRules({"gunfire": "flat"}),
        *(moves.Attack("Bryn", style=x) for x in ("twin", "pull", "disarm", "knockout", "death_blow")),
    ],
)
def test_d20_has_none_of_it(move):
    face_off("d20").refuses(move, "Active d20")


@pytest.mark.parametrize("reaction", ["shoot_down", "antimissile", "block", "entangle", "parry_strike"])
def test_nor_the_reactions(reaction):
    table = face_off("d20")
    table.attack("Bryn")
    table.refuses(moves.React(reaction), "Bryn can choose: defend, take it")
