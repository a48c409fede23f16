"""Whom tactics attack, with what, and when they stop."""

import pytest

from bot.combat import limits, moves
from bot.combat.model.combatant import Suit
from bot.combat.model.events import Marked, Passed, PickedUp, Reloaded, Struggled, WoundUp
from bot.combat.model.profiles.profile import Pool, Profile, Weapon
from bot.combat.record import replace
from tests.combat.defining import add_effect, make_effect, make_power
from tests.combat.tactics.skirmish import BLAST, BOLT, Skirmish


def first_targets(table, *attackers):
    return [table.attacks(name)[0].targets[0] for name in attackers]


def test_a_mook_on_auto_spends_all_its_actions_on_an_opponent(rules):
    table = Skirmish(rules, orc={"damage": "7"}).bystander("Imp", side="enemy").auto("Orc").play_round()
    assert (table.wounds("Ash"), table.wounds("Imp")) == (14, 0)


def test_mooks_spread_out_by_fewest_attackers_and_then_by_row(rules):
    table = Skirmish(rules).bystander("Pal", side="ally").bystander("Bryn")
    table.add("Imp", 10, 2, side="enemy", count=4).auto("Imp").play_round()
    assert first_targets(table, "Imp 1", "Imp 2", "Imp 3", "Imp 4") == ["Ash", "Bryn", "Pal", "Ash"]


def test_casters_whose_power_is_saved_against_spread_out_too(rules):
    table = Skirmish(rules).bystander("Bryn").add("Imp", 10, 2, side="enemy", count=2)
    table.teach("Imp", BLAST).auto("Imp").play_round()
    assert (table.wounds("Ash"), table.wounds("Bryn")) == (60, 60)


def test_the_nearest_comes_before_row_order(rules):
    table = Skirmish(rules, orc={"damage": "7", "ranged": True}).bystander("Bryn")
    table.lay_map(Orc="A1", Ash="J1", Bryn="E1").auto("Orc").play_round()
    assert first_targets(table, "Orc") == ["Bryn"]


def test_it_keeps_to_its_last_target_while_that_stands(rules):
    table = Skirmish(rules, ash={"actions": 0}, orc={"actions": 4, "damage": "7"}).bystander("Bryn", hp="14")
    table.begin().attack("Bryn")
    table.auto("Orc")
    assert [x.targets for x in table.attacks("Orc")] == [("Bryn",), ("Ash",), ("Ash",)]


def test_with_no_opponent_in_sight_it_holds(rules):
    table = Skirmish(rules).bystander("Sneak", hidden=True)
    table.play(moves.Down("Ash"))
    table.auto("Orc").begin()
    assert [(x.who.name, x.mark) for x in table.told(Marked)] == [("Orc", "holding")]
    assert not table.attacks("Orc")


@pytest.mark.parametrize(
    ("other", "ash", "best"),
    [
        ({"damage": "11"}, {}, "Other"),
        ({"damage": "9"}, {}, "Axe"),
        ({"damage": "9", "bonus": 3}, {}, "Other"),
        ({"damage": "19", "actions": 2}, {}, "Axe"),
        ({"damage": "21", "actions": 2}, {}, "Other"),
        ({"damage": "99", "actions": 3}, {}, "Axe"),
        ({"damage": "6", "bonus": 5}, {}, "Axe"),
        ({"damage": "6", "bonus": 5}, {"natural_ar": 17}, "Other"),
        ({"damage": "15 fire"}, {"resist": "fire half"}, "Axe"),
        ({"damage": "6 silver"}, {"resist": "silver double"}, "Other"),
    ],
)
def test_the_weapon_with_the_best_expected_damage_for_each_action_is_used(rules, other, ash, best):
    table = Skirmish(rules, ash={"natural_ar": ash.get("natural_ar")})
    if "resist" in ash:
        table.play(moves.Traits("Ash", ash))
    table.arm("Orc", "Axe", "10").arm("Orc", "Other", **other).auto("Orc").play_round()
    assert set(table.used("Orc")) == {best}


def test_only_whole_hundreds_count_against_mega_damage_armor(palladium):
    table = Skirmish(palladium, ash={"armor": "Shell 50 MDC"})
    table.arm("Orc", "Axe", "199", bonus=1).arm("Orc", "Laser", "2 MD", bonus=-5).auto("Orc").play_round()
    assert table.used("Orc") == ["Laser", "Laser"]


@pytest.mark.parametrize(("secret", "best"), [(True, "Torch"), (False, "Axe")])
def test_a_secret_enemys_resistance_is_known_only_once_it_has_shown(rules, secret, best):
    table = Skirmish(rules, secret_enemies=secret).arm("Ash", "Axe", "5").arm("Ash", "Torch", "9 fire")
    table.play(moves.Traits("Orc", {"resist": "fire immune"}))
    assert table.auto("Ash").play_round().used("Ash") == [best, "Axe"]


@pytest.mark.parametrize("power", [BOLT, BLAST])
def test_a_mook_casts_for_as_long_as_it_can_pay(rules, power):
    table = Skirmish(rules).arm("Orc", "Axe", "5")
    table.play(moves.SetResource("Orc", "Mana", "5"))
    assert table.teach("Orc", power, "3 Mana").auto("Orc").play_round().used("Orc") == [power.name, "Axe"]


@pytest.mark.parametrize(
    "power",
    [
        make_power("Mend", heal="50"),
        make_power("Hex", damage="50", save="luck"),
    ],
    ids=lambda power: power.name,
)
def test_a_power_that_could_do_nothing_is_left_alone(rules, power):
    table = Skirmish(rules).arm("Orc", "Axe", "5").teach("Orc", power).auto("Orc").play_round()
    assert table.used("Orc") == ["Axe", "Axe"]


@pytest.mark.parametrize("gift", [{"heal": "50"}, {"armor": "Ward 50"}])
def test_a_power_that_would_also_heal_or_ward_its_target_is_left_alone(rules, gift):
    table = Skirmish(rules).arm("Orc", "Axe", "5").teach("Orc", replace(BOLT, **gift))
    assert table.auto("Orc").play_round().used("Orc") == ["Axe", "Axe"]


def test_a_save_against_magic_has_a_usual_number_only_in_palladium(rules):
    table = Skirmish(rules).arm("Orc", "Axe", "1").teach("Orc", replace(BLAST, against=None))
    assert set(table.auto("Orc").play_round().used("Orc")) == {"Axe" if rules == "d20" else "Blast"}


def test_a_target_with_no_room_for_an_effect_does_not_get_anyone_refused(rules):
    table = Skirmish(rules).teach("Orc", replace(BOLT, condition="blinded"))
    for number in range(limits.EFFECTS):
        table.play(add_effect("Ash", make_effect(f"Mark {number}")))
    table.auto("Orc").play_round()
    assert [x.who.name for x in table.told(Passed)].count("Orc") == 2


def test_it_reloads_while_it_has_spares_and_then_fights_unarmed(rules):
    table = Skirmish(rules, orc={"actions": 4}).arm("Orc", "Musket", "30", ammo=1, spares=1)
    table.auto("Orc").play_round()
    assert (table.used("Orc"), len(table.told(Reloaded))) == (["Musket", "Musket", ""], 1)


def test_the_last_rounds_are_fired_before_a_reload(rules):
    table = Skirmish(rules, orc={"actions": 4}).arm("Orc", "Rifle", "5", ammo=4)
    table.arm("Orc", "Burst", "30", feeds_from="Rifle", uses=3).auto("Orc").play_round()
    assert table.used("Orc") == ["Burst", "Rifle", "Burst"]


def test_a_loaded_weapon_that_is_nearly_as_good_saves_a_reload(rules):
    table = Skirmish(rules).arm("Orc", "Musket", "14", ammo=1).arm("Orc", "Axe", "10")
    assert table.auto("Orc").play_round().used("Orc") == ["Musket", "Axe"]


def test_it_picks_up_what_it_dropped(palladium):
    table = Skirmish(palladium).arm("Orc", "Axe", "10")
    table.disarm("Orc")
    table.auto("Orc").play_round()
    assert (len(table.told(PickedUp)), table.used("Orc")) == (1, ["Axe"])


def test_it_struggles_out_of_a_hold(palladium):
    table = Skirmish(palladium, ash={"initiative": 1, "react": "ask"}, orc={"actions": 3, "dodge": 1})
    table.play(moves.Traits("Ash", {"entangle": 1}))
    table.auto("Orc").begin().react("entangle")
    events = list(table.events)
    while table.up == "Ash" and not table.waiting:
        table.next()
        events += table.events
    assert [x.who.name for x in events if isinstance(x, Struggled)] == ["Orc"]
    assert table.waiting == ["Ash"]


def test_entangled_by_an_effect_it_can_only_use_a_power_that_is_saved_against(rules):
    table = Skirmish(rules).arm("Orc", "Axe", "99").teach("Orc", BOLT)
    table.play(add_effect("Orc", make_effect("Web", condition="entangled")))
    assert table.auto("Orc").play_round().used("Orc") == []
    assert table.teach("Orc", BLAST).play_round().used("Orc") == ["Blast", "Blast"]


def test_a_mook_fires_volleys_of_four_and_then_what_is_left(palladium):
    table = Skirmish(palladium).arm("Orc", "Rockets", "5", ammo=6, missile=True).auto("Orc").play_round()
    assert [x.volley for x in table.attacks("Orc")] == [4, 2]


def test_a_pilot_uses_its_suits_weapons(palladium):
    table = Skirmish(palladium).arm("Orc", "Axe", "999")
    walker = Profile(mdc=Pool(50), weapons=(Weapon("Claw", "1 MD"),))
    table.play(moves.EnterSuit("Orc", Suit("Walker", walker), 1))
    assert table.auto("Orc").play_round().used("Orc") == ["Claw", "Claw"]


def test_a_wind_up_whose_target_fell_goes_off_at_another():
    table = Skirmish("classic", ash={"initiative": 1}).bystander("Bryn")
    table.teach("Orc", replace(BOLT, actions=2)).begin().play(moves.Cast("Bolt", "Bryn"))
    table.play(moves.Down("Bryn"))
    table.auto("Orc").next()
    assert table.wounds("Ash") == 30


def test_a_wind_up_is_given_up_if_its_save_has_no_number_for_the_new_target():
    table = Skirmish("classic", ash={"initiative": 1}).bystander("Bryn").arm("Orc", "Axe", "5")
    table.play(moves.Traits("Bryn", {"saves": "luck +0 needs 12"}))
    table.teach("Orc", make_power("Hex", damage="50", save="luck", actions=2))
    table.begin().play(moves.Cast("Hex", "Bryn"))
    table.play(moves.Down("Bryn"))
    table.auto("Orc").next()
    assert ([x.how for x in table.told(WoundUp)], table.used("Orc")) == (["abandoned"], ["Axe"])


def test_a_hidden_combatant_is_played_only_once_it_is_revealed(rules):
    table = Skirmish(rules, orc={"hidden": True, "initiative": 30}).auto("Orc").begin()
    assert (table.up, table.attacks("Orc")) == ("Orc", [])
    table.play(moves.Edit("Orc", hidden=False))
    assert table.attacks("Orc")


def test_auto_lasts_until_it_is_switched_off(rules):
    table = Skirmish(rules).auto("Orc").play_round().play_round()
    assert len(table.attacks("Orc")) == 2
    table.refuses(moves.SetAuto("Orc"), "already on auto")
    table.play(moves.SetAuto("Orc", False))
    assert not table.play_round().attacks("Orc")


def test_a_round_in_which_nobody_was_asked_ends_in_a_break(rules):
    table = Skirmish(rules, **({"pause": False} if rules == "d20" else {})).auto("Ash, Orc").begin()
    assert (table.state.round, table.state.running, len(table.attacks("Orc"))) == (1, False, 2)


def test_without_pauses_the_round_after_a_persons_last_answer_is_played_too():
    table = Skirmish("d20", pause=False).auto("Orc").begin().auto("Ash")
    assert (table.state.round, table.state.running) == (2, False)


def test_at_the_limit_on_dice_tactics_stop_before_a_turn_and_any_move_lets_them_go_on(rules):
    table = Skirmish(rules, ash={"actions": 0, "hp": "999999"}, orc={"actions": 12, "damage": "1000D2"})
    table.auto("Orc").begin()
    assert (len(table.attacks("Orc")), table.up, table.state.attack) == (5, "Orc", None)
    table.play(moves.GoOn())
    assert len(table.attacks("Orc")) == 5
    table.play(moves.Heal("Ash", "1"))
    assert (len(table.attacks("Orc")), table.state.running) == (2, False)
