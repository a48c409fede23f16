"""Strikes, reactions and styles. Ash hits for 10 and Bryn for 7, and each has 100 hit points."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Attacked, Damaged, LostInitiative, Reacted, WoundUp
from tests.combat.defining import add_weapon
from tests.combat.table import PLAYER, RulesTable, face_off


def wounds(table, name="Bryn"):
    return 100 - table.points(name)["hp"]


@pytest.mark.parametrize(
    ("stats", "ranged", "total"), [({}, False, 13), ({}, True, 10), ({"ranged_strike": 1}, True, 11)]
)
def test_melee_and_ranged_strikes_have_their_own_bonuses(stats, ranged, total):
    table = face_off(ash={"strike": 3, **stats})
    table.attack("Bryn", 10, ranged=ranged)
    assert table.told(Attacked)[0].strike.total == total


@pytest.mark.parametrize(
    ("roll", "bonus", "ranged", "asked"),
    [
        (1, 20, False, False),
        (4, 0, False, False),
        (5, 0, False, True),
        (7, 0, True, False),
        (8, 0, True, True),
        (20, -18, False, True),
    ],
)
def test_a_miss_asks_for_no_reaction(roll, bonus, ranged, asked):
    table = face_off(ranged_hit=8)
    table.attack("Bryn", roll, bonus=bonus, ranged=ranged)
    assert (bool(table.waiting), wounds(table), table.left("Ash")) == (asked, 0, 3)


@pytest.mark.parametrize(
    ("reaction", "trained", "total", "cost"),
    [("parry", True, 11, 0), ("parry", False, 11, 1), ("dodge", True, 12, 1), ("auto_dodge", True, 13, 0)],
)
def test_each_defence_has_its_bonus_and_its_cost(reaction, trained, total, cost):
    table = face_off(bryn={"parry": 1, "dodge": 2, "trained": trained})
    table.play(moves.Traits("Bryn", {"auto_dodge": 3}))
    table.attack("Bryn", 11)
    table.react(reaction, 10)
    assert (table.told(Reacted)[0].roll.total, table.left("Bryn"), wounds(table)) == (total, 3 - cost, 0)


def test_a_shot_cannot_be_parried_and_taking_it_is_free():
    table = face_off()
    table.attack("Bryn", 11, ranged=True)
    table.refuses(moves.React("parry"), "can't be parried")
    table.react("take")
    assert (wounds(table), table.left("Bryn")) == (10, 3)


@pytest.mark.parametrize("reaction", ["parry", "dodge"])
@pytest.mark.parametrize(
    ("strike", "defence", "damage"),
    [
        ((12, 0), (12, 0), 0),
        ((12, 0), (11, 0), 10),
        ((19, 9), (20, 0), 0),
        ((20, 0), (19, 9), 20),
        ((20, 9), (20, 0), 0),
    ],
)
def test_the_defender_wins_ties_and_only_a_20_stops_a_20(reaction, strike, defence, damage):
    table = face_off()
    table.attack("Bryn", strike[0], bonus=strike[1])
    table.react(reaction, defence[0], bonus=defence[1])
    assert wounds(table) == damage


@pytest.mark.parametrize(("roll", "criticals", "damage"), [(17, True, 10), (18, True, 20), (20, False, 10)])
def test_a_natural_roll_in_the_critical_range_doubles_the_damage(roll, criticals, damage):
    table = face_off(bryn={"react": "never"}, criticals=criticals)
    table.play(moves.Traits("Ash", {"critical": 18}))
    table.attack("Bryn", roll, bonus=5)
    assert wounds(table) == damage


def test_a_defender_with_no_choice_is_not_asked():
    table = face_off(bryn={"actions": 0})
    table.attack("Bryn", 12, ranged=True)
    assert (table.waiting, wounds(table)) == ([], 10)


@pytest.mark.parametrize(("roll", "returned"), [(4, 0), (5, 7)])
def test_a_counter_trades_blows_that_nobody_can_defend_or_roll_with(roll, returned):
    table = face_off()
    table.play(add_weapon("Bryn", "Club", "7", blunt=True))
    table.attack("Bryn", 12, blunt=True)
    table.react("counter", roll, weapon="Club")
    assert (wounds(table), wounds(table, "Ash"), table.waiting, table.left("Bryn")) == (10, returned, [], 2)


def test_a_counter_lands_even_if_the_first_blow_fells_its_maker():
    table = face_off(bryn={"hp": "10"})
    table.attack("Bryn", 12)
    table.react("counter", 12)
    assert (table["Bryn"].down, wounds(table, "Ash")) == (True, 7)


@pytest.mark.parametrize(
    ("strike", "roll", "damage"), [((12, 0), 10, 4), ((12, 0), 9, 9), ((19, 9), 20, 4), ((20, 0), 18, 9)]
)
def test_rolling_with_a_blunt_hit_halves_it(strike, roll, damage):
    table = face_off()
    table.play(moves.Traits("Bryn", {"roll_with": 2}))
    table.attack("Bryn", strike[0], bonus=strike[1], damage="9", blunt=True)
    table.refuses(moves.React("roll_with"), "comes after")
    table.react("parry", 2)
    assert (list(table.offers["Bryn"]), wounds(table)) == (["roll_with", "take"], 0)
    table.react("roll_with", roll)
    assert (wounds(table), table.left("Bryn")) == (damage, 2)


def test_rolling_with_it_is_offered_only_to_those_who_can_pay():
    table = face_off("pool", bryn={"actions": 1})
    table.attack("Bryn", 12, blunt=True)
    table.react("dodge", 2)
    assert (table.waiting, wounds(table)) == ([], 10)


@pytest.mark.parametrize(
    ("react", "ranged", "reaction"),
    [("free", False, "parry"), ("free", True, "take"), ("always", False, "dodge"), ("never", False, "take")],
)
def test_the_react_setting_answers_without_asking(react, ranged, reaction):
    table = face_off(bryn={"react": react, "dodge": 3})
    table.attack("Bryn", 12, ranged=ranged)
    assert [x.reaction for x in table.told(Reacted)] == [reaction]


def test_taking_hits_for_the_round_still_asks_when_a_defence_is_free():
    table = face_off()
    table.attack("Bryn", 12, ranged=True)
    table.react("take", for_round=True)
    table.attack("Bryn", 12, ranged=True, who="Ash")
    assert (table.waiting, wounds(table)) == ([], 20)
    table.attack("Bryn", 12, who="Ash")
    assert table.waiting == ["Bryn"]


def under_fire(rules="chart", actions=2):
    """Ash is up, and on the chart has 12, 11, 9, 8, 6, 5, 3 and 2. Bryn has 7 and 4."""
    return face_off(
        rules,
        ash={"initiative": 12, "actions": 8},
        bryn={"initiative": 7, "actions": actions},
        dodge_lasts="standing",
    )


def test_a_standing_dodge_good_or_bad_stops_what_it_would_have_beaten():
    table = under_fire()
    table.attack("Bryn", 15)
    table.react("dodge", 10)
    table.attack("Bryn", 10)
    assert (table.waiting, wounds(table), table.left("Bryn")) == ([], 10, 1)
    table.attack("Bryn", 11)
    table.react("dodge", 6)
    table.attack("Bryn", 7)
    assert table.waiting == ["Bryn"]


def test_on_the_chart_a_standing_dodge_expires_with_the_slot_that_paid():
    table = under_fire()
    table.attack("Bryn", 10)
    table.react("dodge", 19)
    for _ in (11, 9, 8):
        table.attack("Bryn", 10)
    assert (table.state.turn.at, table.waiting) == (6, [])
    table.attack("Bryn", 10)
    assert table.waiting == ["Bryn"]


def test_in_a_pool_a_standing_dodge_expires_when_the_dodger_is_next_up():
    table = under_fire("pool").add("Corin", 10, 4)
    table.attack("Bryn", 10)
    table.react("dodge", 19)
    table.attack("Bryn", 10)
    assert (table.up, table["Bryn"].this_round.standing_dodge, wounds(table)) == ("Bryn", None, 0)


@pytest.mark.parametrize("rules", ["chart", "classic", "pool"])
def test_a_holder_keeps_a_standing_dodge_until_the_round_ends(rules):
    table = under_fire(rules)
    table.play(moves.Hold("Bryn"))
    table.attack("Bryn", 10)
    table.react("dodge", 19)
    for _ in range(7):
        table.attack("Bryn", 10)
    assert (wounds(table), table.state.running, table["Bryn"].this_round.standing_dodge) == (0, False, None)


@pytest.mark.parametrize(("lasts", "reaction"), [("attack", "dodge"), ("standing", "auto_dodge")])
def test_other_dodges_are_good_for_one_attack(lasts, reaction):
    table = face_off(bryn={"initiative": 3}, dodge_lasts=lasts)
    table.play(moves.Traits("Bryn", {"auto_dodge": 0}))
    table.attack("Bryn", 10)
    table.react(reaction, 19)
    table.attack("Bryn", 10)
    assert table.waiting == ["Bryn"]


@pytest.mark.parametrize(("rules", "slots"), [("chart", [5]), ("classic", [3]), ("pool", [0])])
def test_a_borrowed_dodge_erases_the_first_slots_of_the_next_round(rules, slots):
    table = face_off(rules, bryn={"trained": False}, borrow=True, reroll=False, dodge_lasts="attack")
    table.play(moves.ChangeActions("Bryn", -3))
    for _ in range(2):
        table.attack("Bryn", 10)
        assert list(table.offers["Bryn"]) == ["dodge", "take"]
        assert table.offers["Bryn"]["dodge"].price.borrowed
        table.react("dodge", 15)
    table.finish_round()
    assert table.begin().slots("Bryn") == slots


def test_borrowing_stops_at_a_whole_round():
    table = face_off("pool", bryn={"actions": 1})
    for _ in range(2):
        table.attack("Bryn", 10, ranged=True)
        table.react("dodge", 15)
    table.attack("Bryn", 10, ranged=True)
    assert (table.waiting, wounds(table)) == ([], 10)


@pytest.mark.parametrize(
    ("options", "cost", "strike"),
    [
        ({"style": "normal"}, 1, 12),
        ({"style": "power"}, 2, 12),
        ({"style": "aimed"}, 2, 14),
        ({"style": "called", "location": "head"}, 2, 12),
        ({"style": "aimed_called", "location": "head"}, 2, 14),
        ({"style": "aimed_called", "location": "head", "actions": 3}, 3, 14),
        ({"style": "wild"}, 1, 6),
        ({"style": "sneak"}, 1, 12),
        ({"style": "knockdown"}, 1, 12),
    ],
)
def test_each_style_has_its_cost_and_its_strike(options, cost, strike):
    table = face_off("pool")
    table.attack("Bryn", 12, **options)
    assert (4 - table.left("Ash"), table.told(Attacked)[0].strike.total) == (cost, strike)


@pytest.mark.parametrize(("damage", "dealt"), [("2D6+3", 19), ("5", 10), ("1D4x10", 80)])
def test_power_doubles_the_dice_and_a_bare_number_counts_as_dice(damage, dealt):
    table = face_off(bryn={"react": "never"})
    table.dice.always(4)
    table.attack("Bryn", 12, style="power", damage=damage)
    assert wounds(table) == dealt


def test_a_sneak_attack_meets_no_reaction_and_no_standing_dodge():
    table = under_fire()
    table.attack("Bryn", 10)
    table.react("dodge", 19)
    table.attack("Bryn", 10, style="sneak", blunt=True)
    assert (table.waiting, wounds(table)) == ([], 10)


@pytest.mark.parametrize(("how", "slots"), [("last", [5, -1]), ("behind", [10, 5]), ("skip", [10, 5])])
def test_a_knockdown_costs_an_action_and_then_the_initiative(how, slots):
    table = face_off(bryn={"react": "never"}, lose_initiative=how)
    table.attack("Bryn", 12, style="knockdown")
    assert table.slots("Bryn") == slots


def test_a_knockdown_that_is_parried_does_nothing():
    table = face_off()
    table.attack("Bryn", 12, style="knockdown")
    table.react("parry", 12)
    assert (table.slots("Bryn"), table.told(LostInitiative)) == ([15, 10, 5], [])


@pytest.fixture
def aiming():
    """Ash has declared an aimed shot at Bryn, who is up."""
    table = face_off().add("Corin", 1, 1)
    table.attack("Bryn", 12, style="aimed")
    return table


def test_the_middle_of_a_wind_up_passes_by_itself():
    table = face_off()
    table.attack("Bryn", 12, style="aimed", actions=3)
    table.next()
    assert ([x.how for x in table.told(WoundUp)], table.up) == (["continued"], "Bryn")
    table.next()
    table.attack("Bryn")
    assert (table.state.attack.strike.total, table.slots("Ash")) == (14, [4])


@pytest.mark.parametrize("leaving", [moves.Down("Bryn"), moves.Remove("Bryn")])
def test_a_wind_up_takes_a_new_target_if_the_old_is_down_or_gone(aiming, leaving):
    aiming.play(leaving)
    aiming.refuses(moves.Fire(), "down or gone")
    aiming.attack("Corin")
    assert (aiming.state.attack.plan.style, aiming.waiting) == ("aimed", ["Corin"])


def test_an_abandoned_wind_up_leaves_its_last_action_for_something_else(aiming):
    aiming.next()
    aiming.play(moves.Abandon())
    assert (aiming.up, aiming.slots("Ash"), aiming["Ash"].this_round.windup) == ("Ash", [12, 8, 4], None)


@pytest.mark.parametrize(("reaction", "broken"), [("dodge", True), ("parry", False), ("take", False)])
def test_only_a_paid_reaction_breaks_a_wind_up(aiming, reaction, broken):
    aiming.attack("Ash", 12)
    aiming.react(reaction)
    assert (aiming["Ash"].this_round.windup is None) == broken


def test_going_down_breaks_a_wind_up(aiming):
    aiming.play(moves.Down("Ash"))
    assert [x.how for x in aiming.told(WoundUp)] == ["broken"]


def test_the_end_of_the_round_breaks_a_wind_up(aiming):
    aiming.play(moves.ChangeActions("Ash", -3))
    aiming.finish_round()
    assert [x.how for x in aiming.told(WoundUp)] == ["broken"]


def test_the_gm_may_break_a_wind_up(aiming):
    breaking = moves.Break(aiming["Ash"].id, aiming["Ash"].this_round.windup.id)
    aiming.refuses(breaking, "Only the GM", by=PLAYER)
    aiming.play(breaking)
    assert aiming["Ash"].this_round.windup is None


def test_several_targets_share_the_rolls_and_answer_in_any_order():
    table = RulesTable().add("Ash", 20).add("Bryn", 10).add("Corin", 9).add("Drake", 8).begin()
    table.dice.load(12, 5)
    table.attack("Bryn, Corin, Drake", damage="1D6")
    table.refuses(moves.React("counter", "Bryn"), "several targets")
    table.react("take", who="Drake")
    first = table.told(Damaged)
    table.react("dodge", 12, who="Bryn")
    table.refuses(moves.Next(), "waiting for Corin")
    table.react("take")
    assert [x.amount for x in first + table.told(Damaged)] == [5, 5]
    assert (table.dice.thrown, table.state.turn.at) == ([(20, 12), (6, 5)], 15)
