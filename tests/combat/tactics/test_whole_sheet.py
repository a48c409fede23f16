"""Tactics use areas, holds, wards, healing and the map, when those are worth more than an attack."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Healed, Moved, OrdersEnded, PowerUsed
from bot.combat.record import replace
from bot.combat.tactics.playout import on_tactics, play_out
from tests.combat.defining import add_effect, make_effect, make_power
from tests.combat.tactics.skirmish import BOLT, Skirmish

FIREBALL = make_power("Fireball", damage="8", save="magic", against=19, targets="10 ft radius")
HOLD = make_power("Hold", condition="paralyzed", save="magic", against=19, duration="3 rounds")
WARD = make_power("Ward", armor="Ward 80")
MEND = make_power("Mend", heal="20")


def even(rules):
    """Ash and the Orc would each need a few rounds to beat the other."""
    return Skirmish(rules, ash={"hp": "40", "damage": "10"}, orc={"hp": "40"}).arm("Orc", "Axe", "10")


def test_an_area_is_used_on_several_and_not_on_one(rules):
    assert even(rules).teach("Orc", FIREBALL).auto("Orc").play_round().used("Orc")[0] == "Axe"
    table = even(rules).add("Pal", 5, 2, side="ally", hp="40", damage="10", react="never")
    assert table.teach("Orc", FIREBALL).auto("Orc").play_round().used("Orc")[0] == "Fireball"


def test_an_area_is_aimed_behind_its_targets_to_spare_a_friend(rules):
    table = even(rules).add("Pal", 5, 2, side="ally", hp="40", damage="10", react="never")
    table.bystander("Imp", side="enemy").teach("Orc", FIREBALL)
    table.lay_map(Orc="A3", Imp="H3", Ash="I3", Pal="I4").auto("Orc").play_round()
    assert {x.targets for x in table.told(PowerUsed)} == {("Ash", "Pal")}
    assert table.wounds("Imp") == 0


def test_a_dangerous_opponent_is_held_once(rules):
    assert even(rules).teach("Orc", HOLD).auto("Orc").play_round().used("Orc") == ["Hold", "Axe"]


def test_a_hold_is_not_tried_again_on_an_enemy_that_has_shrugged_it_off(rules):
    table = even(rules).teach("Ash", HOLD)
    table.play(moves.Traits("Orc", {"resist": "paralyzed immune"}))
    assert table.auto("Ash").play_round().play_round().used("Ash").count("Hold") == 0


def test_a_strong_ward_comes_before_attacking(rules):
    assert even(rules).teach("Orc", WARD).auto("Orc").play_round().used("Orc") == ["Ward", "Axe"]


def test_a_friend_who_is_down_is_healed(rules):
    table = even(rules).add("Brute", 5, 2, side="enemy", hp="20", damage="20").teach("Orc", MEND)
    table.play(moves.Damage("Brute", "20"))
    assert [x.who.name for x in table.auto("Orc").play_round().told(Healed)] == ["Brute"]
    assert not table["Brute"].down


def test_a_higher_slot_is_spent_when_the_lower_ones_are_gone():
    table = even("d20")
    table.play(moves.SetResource("Orc", "Level 2 slots", "1"))
    assert table.teach("Orc", BOLT, "slot 1").auto("Orc").play_round().used("Orc")[0] == "Bolt"
    assert table["Orc"].profile.resource("Level 2 slots").left == 0


def test_a_players_points_are_spared_on_auto_and_spent_in_a_forecast(rules):
    table = even(rules)
    table.play(moves.SetResource("Ash", "Mana", "9"))
    table.teach("Ash", BOLT, "3 Mana")
    end = play_out(on_tactics(table.state), table.dice, table.next_id).end
    assert end.combatants[table["Ash"].id].profile.resource("Mana").left < 9
    assert "Bolt" not in table.auto("Ash").play_round().used("Ash")


def test_an_archer_takes_cover_with_a_free_move_and_still_shoots(rules):
    table = Skirmish(rules, ash={"damage": "10", "ranged": True}, orc={"hp": "40"}, free_move=True)
    table.arm("Orc", "Bow", "10", ranged=True).lay_map(Orc="A1", Ash="P3").play(
        moves.LayTerrain("C3", None, cover=True)
    )
    table.auto("Orc").play_round()
    assert (table["Orc"].square, table.used("Orc")) == ((1, 2), ["Bow", "Bow"])


def test_an_archer_closes_in_from_long_range_if_that_is_free():
    table = Skirmish("d20").arm("Orc", "Bow", "10", ranged=True, range="30/120 ft")
    table.lay_map(Orc="A1", Ash="I1").auto("Orc").play_round()
    assert ([x.actions for x in table.told(Moved)], table.used("Orc")) == ([0], ["Bow", "Bow"])


def test_orders_go_on_to_the_next_of_a_group(rules):
    table = Skirmish(rules, ash={"damage": "10", "actions": 3}).add(
        "Rat", 1, 0, side="enemy", count=2, hp="1", react="never"
    )
    table.order("Rat 2", rounds=2).play_round()
    assert [x.targets for x in table.attacks("Ash")] == [("Rat 2",), ("Rat 1",)]
    assert [x.why for x in table.told(OrdersEnded)] == ["target"]


@pytest.mark.parametrize(("power", "bearer"), [(WARD, "Ash"), (HOLD, "Orc")], ids=["ward", "hold"])
def test_orders_open_with_a_power_once(rules, power, bearer):
    table = Skirmish(rules, ash={"actions": 3}).bystander("Bryn", hp="5").arm("Ash", "Axe", "10")
    table.play(moves.SetResource("Ash", "Mana", "9"))
    table.teach("Ash", power, "3 Mana").order(first=power.name.lower()).play_round()
    assert table.used("Ash") == [power.name, "Axe", "Axe"]
    assert [effect.name for effect in table[bearer].effects] == [power.name]


def test_an_opening_that_cannot_be_paid_for_is_refused(rules):
    table = Skirmish(rules)
    table.play(moves.SetResource("Ash", "Mana", "2"))
    table.teach("Ash", WARD, "3 Mana").refuses(moves.GiveOrders("Orc", "Ash", first="Ward"), "has 2 left")


def test_a_magic_sword_is_tried_once_a_plain_one_has_bounced(rules):
    table = Skirmish(rules).arm("Ash", "Axe", "9 slashing").arm("Ash", "Blade", "5 magic slashing")
    table.play(moves.Traits("Orc", {"resist": "slashing immune unless magic"}))
    assert table.auto("Ash").play_round().used("Ash") == ["Axe", "Blade"]


def test_an_area_spares_a_friend_who_is_hiding(rules):
    table = even(rules).add("Pal", 5, 2, side="ally", hp="40", damage="10", react="never")
    table.bystander("Sneak", side="enemy", hidden=True).teach("Orc", FIREBALL)
    table.lay_map(Orc="A3", Sneak="I3", Ash="I3", Pal="I3").auto("Orc").play_round()
    assert table.wounds("Sneak") == 0


def test_enemies_do_not_spread_out_across_the_whole_map(rules):
    table = Skirmish(rules).bystander("Bryn").add("Imp", 10, 2, side="enemy", count=2)
    table.lay_map(Imp="Z3", Ash="Y3", Bryn="A3").auto("Imp").play_round()
    assert ({x.targets for x in table.attacks("Imp 2")}, table.told(Moved)) == ({("Ash",)}, [])


def test_it_stays_by_a_target_that_its_bite_can_hurt_again_next_round(rules):
    table = Skirmish(rules, orc={"actions": 4}).bystander("Bryn")
    table.arm("Orc", "Bite", "9 fire", per_round=1).arm("Orc", "Claw", "5 slashing")
    table.play(moves.Traits("Ash", {"resist": "slashing immune"}))
    assert table.lay_map(Orc="B2", Ash="A2", Bryn="Z2").auto("Orc").play_round().told(Moved) == []


def test_it_passes_over_several_who_are_walled_off(rules):
    table = Skirmish(rules).bystander("Pal", side="ally", count=3).bystander("Bryn")
    table.lay_map(Orc="C1", Ash="A1", Pal="A2", Bryn="H1").play(moves.LayTerrain("B1:B5", "blocked"))
    assert {x.targets for x in table.auto("Orc").play_round().attacks("Orc")} == {("Bryn",)}


def test_a_sleeper_is_not_woken_while_another_is_awake(rules):
    table = Skirmish(rules, ash={"initiative": 1}).bystander("Bryn").begin()
    table.attack("Ash")
    table.play(add_effect("Ash", make_effect("Sleep", condition="asleep")))
    assert {x.targets for x in table.auto("Orc").attacks("Orc")} == {("Bryn",)}


def test_a_scratch_is_not_healed(rules):
    table = even(rules).teach("Orc", replace(MEND, actions=0))
    table.play(moves.Damage("Orc", "15"))
    assert table.auto("Orc").play_round().used("Orc") == ["Axe", "Axe"]


def test_missiles_are_not_spent_where_a_gun_would_kill(palladium):
    table = Skirmish(palladium, ash={"hp": "8"}).arm("Orc", "Rockets", "40 MD", missile=True, ammo=8)
    assert table.arm("Orc", "Gun", "9 MD", ranged=True).auto("Orc").play_round().used("Orc") == ["Gun"]


def test_an_ordered_area_catches_its_target_or_the_orders_lapse(rules):
    table = Skirmish(rules).bystander("Imp", side="enemy", count=3).bystander("Bryn").teach("Ash", FIREBALL)
    table.lay_map(Ash="A1", Bryn="A2", Orc="K1", Imp="Z5").order(weapon="Fireball", rounds=9).play_round()
    assert {x.targets for x in table.told(PowerUsed)} == {("Orc",)}
    table.lay_map(Ash="A1", Bryn="K1", Orc="K1", Imp="Z5").begin()
    assert ([x.why for x in table.told(OrdersEnded)], table.up) == (["blocked"], "Ash")


@pytest.mark.parametrize(
    ("power", "on"),
    [(MEND, ("Bryn",)), (make_power("Bless", grants="saves +1", targets="3"), ("Ash", "Bryn"))],
)
def test_an_opening_heals_who_needs_it_and_boosts_all_that_it_can(rules, power, on):
    table = Skirmish(rules).bystander("Bryn").teach("Ash", power)
    table.play(moves.Damage("Bryn", "100"))
    assert [x.targets for x in table.order(first=power.name).play_round().told(PowerUsed)] == [on]
