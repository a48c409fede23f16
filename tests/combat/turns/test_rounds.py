"""What all rule sets share: initiative, rounds, holding, going down, coming and leaving."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Attacked, EffectChanged, OrderLapsed, Reacted
from bot.combat.model.waiting import open_questions
from tests.combat.defining import add_effect, make_effect
from tests.combat.table import PLAYER, RulesTable, face_off

every_rule_set = pytest.mark.parametrize("rules", ["chart", "classic", "pool", "d20"])


def trio(rules, **house):
    """In each rule set they go A B C, A B C."""
    return RulesTable(rules, **house).add("Ash", 20, 2).add("Bryn", 19, 2).add("Corin", 18, 2).begin()


def test_beginning_rolls_only_for_those_without_a_number():
    table = RulesTable().add("Ash", 7).add("Bryn", init_bonus=3)
    table.dice.load(11)
    table.begin()
    assert (table["Ash"].initiative, table["Bryn"].initiative, table.dice.thrown) == (7, 14, [(20, 11)])


@pytest.mark.parametrize(("reroll", "second"), [(True, 3), (False, 7)])
def test_a_new_round_rerolls_all_but_the_fixed(reroll, second):
    table = RulesTable(reroll=reroll).add("Ash", 7).add("Turret", 10)
    table.play(moves.Edit("Turret", fixed=True))
    table.begin().finish_round()
    table.dice.always(3)
    table.begin()
    assert (table["Ash"].initiative, table["Turret"].initiative) == (second, 10)


def test_a_player_rolls_once_for_the_coming_round():
    table = face_off(ash={"seat": PLAYER.seat})
    table.play(moves.RollInitiative(initiative=3), PLAYER)
    table.refuses(moves.RollInitiative(), "already has initiative", by=PLAYER)
    assert table.slots("Ash") == [16, 12, 8, 4]
    table.finish_round()
    assert table.begin()["Ash"].initiative == 3


@every_rule_set
def test_row_order_breaks_ties(rules):
    table = RulesTable(rules)
    for name, side in (("Enemy", "enemy"), ("Ally", "ally"), ("Zed", "player"), ("Bryn", "player")):
        table.add(name, 10, 1, side=side)
    assert table.begin().finish_round() == "Z B A E"


@every_rule_set
def test_with_pause_the_gm_begins_the_next_round(rules):
    table = trio(rules, pause=True)
    assert table.finish_round() == "A B C A B C"
    assert (table.up, table.state.round) == (None, 1)
    table.refuses(moves.Next(), "hasn't begun")
    table.refuses(moves.Begin(), "Only the GM", by=PLAYER)
    assert table.begin().state.round == 2


@every_rule_set
def test_without_pause_the_next_round_begins_and_unspent_actions_are_lost(rules):
    table = trio(rules, pause=False)
    table.play(moves.Hold("Ash"))
    assert table.finish_round() == "B C B C"
    assert (table.state.round, table.left("Ash"), table["Ash"].this_round.holding) == (2, 2, False)


def test_rounds_with_no_turns_do_not_follow_each_other_for_ever():
    table = RulesTable(pause=False).add("Statue", 10, 0).begin()
    assert (table.state.round, table.state.running) == (1, False)


@every_rule_set
def test_held_actions_pay_for_reactions_after_their_moment(rules):
    table = RulesTable(rules).add("Ash", 20, 1).add("Bryn", 5, 3).begin()
    table.play(moves.Hold("Ash"))
    table.next()
    table.attack("Ash", 10)
    table.react("dodge", 15)
    assert (table.left("Ash"), table.up) == (0, "Bryn")


@pytest.mark.parametrize("rules", ["chart", "classic"])
def test_ending_a_hold_gives_back_the_turns_that_have_not_passed(rules):
    table = trio(rules)
    table.play(moves.Hold("Ash"))
    table.play(moves.Hold("Ash", hold=False))
    assert table.finish_round() == "B C A B C"


def test_ending_a_hold_in_a_pool_gains_no_turns_in_a_row():
    table = RulesTable("pool").add("Ash", 20, 3).add("Bryn", 10, 5).begin()
    table.play(moves.Hold("Ash"))
    table.next(2)
    table.play(moves.Hold("Ash", hold=False))
    assert table.finish_round() == "B A B A B A"


@every_rule_set
def test_several_actions_must_all_be_in_hand(rules):
    table = trio(rules)
    table.refuses(moves.Next(3), "costs 3 actions")
    table.refuses(moves.Attack("Bryn", actions=3), "costs 3 actions")
    table.play(moves.Next(2))
    assert table.finish_round() == "B C B C"


@every_rule_set
def test_acting_out_of_turn_spends_the_next_action_and_leaves_who_is_up(rules):
    table = trio(rules)
    table.play(moves.Edit("Corin", seat=PLAYER.seat))
    table.edit("Bryn", react="never")
    table.refuses(moves.Attack("Bryn", "Corin"), "isn't Corin's turn", by=PLAYER)
    table.attack("Bryn", 10, who="Corin")
    assert (table.up, table.left("Ash"), table.left("Corin")) == ("Ash", 2, 1)


@every_rule_set
def test_who_is_down_has_no_turns_and_no_reactions(rules):
    table = trio(rules)
    table.play(moves.Down("Bryn"))
    table.attack("Bryn", 15)
    assert table.waiting == []
    assert table.finish_round() == "C A C"
    assert table["Bryn"].down


@pytest.mark.parametrize("rules", ["chart", "classic"])
def test_once_healed_it_has_the_turns_that_have_not_passed(rules):
    table = trio(rules)
    table.edit("Bryn", hp="5")
    table.play(moves.Damage("Bryn", "5"))
    table.next()
    table.play(moves.Heal("Bryn", "1"))
    assert table.finish_round() == "C A B C"


def goblins(rules="chart", hero_hp="50", **options):
    table = RulesTable(rules).add("Hero", 3, 4, hp=hero_hp)
    table.dice.load(15)
    return table.add("Goblin", count=3, side="enemy", damage="2", **options).begin()


@every_rule_set
def test_a_group_shares_one_initiative_roll(rules):
    table = goblins(rules)
    assert [one.initiative for one in table.state.rows] == [3, 15, 15, 15]
    assert table.dice.thrown == [(20, 15)]


def test_copies_can_roll_apart():
    assert len(goblins(together=False).dice.thrown) == 3


@every_rule_set
def test_one_order_has_each_member_roll_and_the_defender_asked_each_time(rules):
    table = goblins(rules)
    table.dice.load(11, 12, 13)
    table.attack("Hero", who="Goblin")
    for number in (1, 2, 3):
        assert (table.up, table.waiting) == (f"Goblin {number}", ["Hero"])
        table.react("take")
    assert (table.points("Hero"), table.waiting, list(table.dice.loaded)) == ({"hp": 44}, [], [])


@every_rule_set
def test_one_order_passes_for_the_whole_run(rules):
    table = goblins(rules, actions=2)
    table.play(moves.AllNext())
    assert [table.left(f"Goblin {number}") for number in (1, 2, 3)] == [1, 1, 1]


@every_rule_set
def test_an_order_lapses_when_its_target_goes_down(rules):
    table = goblins(rules, hero_hp="2", actions=2)
    table.dice.always(12)
    table.attack("Hero", who="Goblin")
    table.react("take")
    assert table.told(OrderLapsed)
    assert (table.up, table.left("Goblin 2")) == ("Goblin 2", 2)


@pytest.mark.parametrize(
    ("rules", "change", "slots"),
    [
        ("chart", -2, [16, 12]),
        ("chart", 2, [16, 12, 8, 4, 0, 0]),
        ("chart", -9, []),
        ("classic", -1, [1, 2, 3]),
        ("classic", 1, [1, 2, 3, 4, 5]),
        ("pool", 1, [0] * 5),
    ],
)
def test_docking_and_granting_work_on_the_latest_slots(rules, change, slots):
    table = face_off(rules)
    table.play(moves.ChangeActions("Ash", change))
    table.edit("Ash", strike=1)
    assert table.slots("Ash") == slots


@pytest.mark.parametrize("rules", ["chart", "classic", "pool"])
def test_an_action_granted_late_is_still_a_turn(rules):
    table = RulesTable(rules).add("Ash", 20, 1).add("Bryn", 3, 3).begin()
    table.next(3)
    table.play(moves.ChangeActions("Ash", 1))
    assert table.finish_round() == "B A"


@pytest.mark.parametrize(("initiative", "slots"), [(6, [6, 4, 2]), (30, [15, 10, 5])])
def test_a_new_initiative_spreads_afresh_from_no_higher_than_the_count(initiative, slots):
    table = face_off()
    table.next()
    table.edit("Ash", initiative=initiative)
    assert (table.slots("Ash"), table.up) == (slots, "Bryn")


@pytest.mark.parametrize(("pool", "unit"), [("hp", ""), ("sdc", ""), ("mdc", " MD")])
def test_a_new_maximum_keeps_the_wounds(pool, unit):
    table = RulesTable().add("Ash", **{pool: "20"})
    table.play(moves.Damage("Ash", f"6{unit}"))
    table.edit("Ash", **{pool: "30"})
    assert table.points("Ash") == {pool: 24}


@pytest.mark.parametrize(("pool", "unit"), [("hp", ""), ("mdc", " MD")])
def test_a_first_maximum_keeps_the_tally_as_wounds(pool, unit):
    table = RulesTable().add("Ash")
    table.play(moves.Damage("Ash", f"6{unit}"))
    table.edit("Ash", **{pool: "30"})
    assert (table.points("Ash"), table["Ash"].profile.tally) == ({pool: 24}, 0)


@pytest.mark.parametrize("smaller", ["4", "1D4"])
def test_sdc_never_falls_below_zero_under_a_smaller_maximum(smaller):
    table = RulesTable().add("Ash", hp="10", sdc="20")
    table.play(moves.Damage("Ash", "15"))
    table.dice.always(4)
    table.edit("Ash", sdc=smaller)
    table.play(moves.Damage("Ash", "5"))
    assert table.points("Ash") == {"hp": 9, "sdc": 0}


@pytest.mark.parametrize(("rules", "slots"), [("chart", [10, 5]), ("classic", [2, 3, 4]), ("pool", [0] * 4)])
def test_a_latecomer_loses_what_has_passed_and_displaces_nobody(rules, slots):
    table = face_off(rules, bryn={"side": "enemy"})
    table.next()
    table.add("Corin", 20, 4)
    assert (table.up, table.slots("Corin")) == ("Bryn", slots)


@pytest.mark.parametrize(("rules", "slots"), [("chart", [6]), ("classic", [2, 3])])
def test_the_past_stays_past_when_who_was_up_has_left_during_an_attack(rules, slots):
    table = trio(rules)
    table.next(3)
    table.attack("Bryn", 10, who="Corin")
    table.play(moves.Remove("Ash"))
    table.add("Drake", 18, 3)
    assert table.slots("Drake") == slots


@every_rule_set
def test_removing_who_is_up_passes_the_turn(rules):
    table = trio(rules)
    table.next()
    table.play(moves.Remove("Bryn"))
    assert table.finish_round() == "C A C"


@every_rule_set
def test_removing_anyone_else_asks_nobody_anew(rules):
    table = trio(rules)
    before = table.state.cue, open_questions(table.state)
    table.play(moves.Remove("Bryn"))
    assert (table.state.cue, open_questions(table.state)) == before


@every_rule_set
def test_removing_a_target_cancels_only_its_part(rules):
    table = trio(rules)
    table.attack("Bryn, Corin", 15, damage="4")
    table.play(moves.Remove("Bryn"))
    assert table.waiting == ["Corin"]
    table.react("take")
    assert (table["Corin"].profile.tally, table.up) == (4, "Corin")


@every_rule_set
def test_removing_the_attacker_cancels_the_attack(rules):
    table = trio(rules)
    table.attack("Bryn", 15)
    table.play(moves.Remove("Ash"))
    assert (table.waiting, table["Bryn"].profile.tally, table.up) == ([], 0, "Bryn")


def test_an_untracked_combatant_tallies_damage_and_falls_only_when_told():
    table = RulesTable().add("Ash", armor="Vest 10", sdc="5")
    table.play(moves.Damage("Ash", "500"))
    assert (table["Ash"].profile.tally, table["Ash"].down) == (485, False)
    table.play(moves.Down("Ash"))
    assert table["Ash"].down


@pytest.mark.parametrize("during_a_break", [False, True])
def test_an_effect_counts_the_current_or_coming_round_as_its_first(during_a_break):
    table = face_off()
    if during_a_break:
        table.finish_round()
    table.play(add_effect("Ash", make_effect("Dazed", rounds=2)))
    table.play(add_effect("Ash", make_effect("Cursed")))
    if during_a_break:
        table.begin()
    table.finish_round()
    assert len(table["Ash"].effects) == 2
    table.begin().finish_round()
    assert [(x.effect.name, x.how) for x in table.told(EffectChanged)] == [("Dazed", "expired")]
    assert table["Ash"].effects == (make_effect("Cursed"),)


def test_an_effect_changes_actions_at_once_and_initiative_from_the_next_roll():
    table = face_off()
    table.play(add_effect("Ash", make_effect("Stunned", actions=-9, init_bonus=-4)))
    assert (table.left("Ash"), table["Ash"].initiative, table.up) == (0, 16, "Bryn")
    table.finish_round()
    table.dice.always(10)
    assert table.begin()["Ash"].initiative == 6


def test_an_effect_on_strike_covers_shots_and_one_on_dodge_covers_auto_dodge():
    table = face_off()
    table.play(moves.Traits("Bryn", {"auto_dodge": 1}))
    table.play(add_effect("Ash, Bryn", make_effect("Blessed", strike=2, dodge=3)))
    table.attack("Bryn", 10, ranged=True)
    assert table.told(Attacked)[0].strike.total == 12
    table.react("auto_dodge", 10)
    assert table.told(Reacted)[0].roll.total == 14
