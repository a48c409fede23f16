"""Ammunition, fire modes, reloading, and weapons that take several actions."""

import pytest

from bot.combat import limits, moves
from bot.combat.equipment.firing import NeedsReloading
from bot.combat.model import wielding
from bot.combat.model.events import Attacked, OrderLapsed, Reloaded
from bot.combat.visibility.events import see_events
from tests.combat.defining import add_weapon
from tests.combat.equipment.armory import arm, damage_taken, miss, rounds_left, until_up, with_rifle
from tests.combat.table import MANAGER, PLAYER, PUBLIC, RulesTable, face_off


@pytest.mark.parametrize("rules", ["chart", "d20"])
def test_after_three_bursts_and_a_shot_a_fourth_burst_is_refused(rules):
    table = with_rifle(face_off(rules, bryn={"react": "never"}))
    for weapon in ("Burst", "Burst", "Burst", "Rifle"):
        miss(table, weapon=weapon)
    assert rounds_left(table, "Ash", "Rifle") == rounds_left(table, "Ash", "Burst") == 1
    until_up(table, "Ash")
    with pytest.raises(NeedsReloading, match="Burst takes 6, and Rifle has 1 left"):
        table.attack("Bryn", weapon="Burst")
    table.attack("Bryn", 1, weapon="Rifle")
    until_up(table, "Ash")
    table.refuses(moves.Attack("Bryn"), "Rifle is empty")


def test_a_fire_mode_has_its_own_damage_bonus_and_actions():
    table = with_rifle(face_off(), bonus=1)
    arm(table, "Ash", "Long burst", "30", feeds_from="Burst", uses=15, bonus=-2, actions=2)
    table.attack("Bryn", 12)
    assert (table.state.attack.strike.total, table.left("Ash")) == (10, 2)
    assert "parry" not in table.offers["Bryn"]
    table.react("take")
    assert (damage_taken(table, "Bryn"), rounds_left(table, "Ash", "Rifle")) == (30, 5)


def test_each_target_takes_a_shot_and_other_damage_still_uses_them():
    table = with_rifle(face_off().add("Cole", 1))
    table.attack("Bryn, Cole", 1, damage="3D6")
    assert rounds_left(table, "Ash", "Rifle") == 18


def test_a_weapon_with_ammunition_can_be_for_melee_and_so_are_its_modes():
    table = with_rifle(face_off(), ranged=False)
    table.attack("Bryn", 12, weapon="Burst")
    assert "parry" in table.offers["Bryn"]


def test_reloading_takes_an_action_and_only_the_rounds_that_fit():
    table = with_rifle(face_off(), spares=1)
    table.refuses(moves.Reload("Ash"), "Rifle is full")
    miss(table, weapon="Burst")
    until_up(table, "Ash")
    table.play(moves.Reload(name="Burst"))
    assert (rounds_left(table, "Ash", "Rifle"), table.left("Ash"), table.up) == (20, 2, "Bryn")
    for _ in range(3):
        miss(table)
    until_up(table, "Ash")
    table.play(moves.Reload())
    assert rounds_left(table, "Ash", "Rifle") == 16  # the 2 that were left, and all 14 in reserve
    until_up(table, "Ash")
    table.refuses(moves.Reload(), "no ammunition in reserve")
    for _ in range(2):
        miss(table)
    until_up(table, "Ash")
    table.refuses(moves.Attack("Bryn"), "no spare to reload it with")


def test_a_player_reloads_only_on_their_turn_but_freely_between_rounds():
    table = with_rifle(face_off(ash={"seat": 2}, pause=True))
    miss(table)
    table.refuses(moves.Reload(), "isn't Ash's turn", by=PLAYER)
    table.finish_round()
    table.play(moves.Reload(), by=PLAYER)
    assert (rounds_left(table, "Ash", "Rifle"), table.begin().left("Ash")) == (20, 4)


def test_only_the_gm_restocks_in_a_round_and_a_rest_does_not():
    table = with_rifle(face_off(ash={"seat": 2}), spares=1)
    table.refuses(moves.Reload("Ash", restock=True), "nothing to restock")
    miss(table)
    table.play(moves.Reload("Ash"))
    miss(table)
    table.refuses(moves.Reload(restock=True), "GM", by=PLAYER)
    left = table.left("Ash")
    table.play(moves.Reload("Ash", restock=True))
    rifle = table["Ash"].profile.weapons[0]
    assert (rifle.fired, rifle.spares_used, table.left("Ash")) == (0, 0, left)
    miss(table)
    table.play(moves.End(rest=True))
    assert rounds_left(table, "Ash", "Rifle") == 19


def test_there_is_nothing_to_reload_in_a_sword():
    table = face_off()
    table.refuses(moves.Reload(), "no weapon with ammunition")
    table.refuses(moves.Reload(name="Attack"), "holds no ammunition")


def squad(ammo):
    table = RulesTable().add("Guard", 20, 3, side="enemy", count=3).add("Ash", 1, 1, hp="100", react="never")
    return arm(table, "Guard", "Pistol", ammo=ammo).begin()


def guards_rounds(table):
    return [rounds_left(table, f"Guard {number}", "Pistol") for number in (1, 2, 3)]


def test_each_copy_has_its_own_and_an_order_lapses_at_one_that_is_empty():
    table = squad(ammo=1)
    table.attack("Ash", 1, who="Guard 2")
    until_up(table, "Guard 1")
    assert guards_rounds(table) == [1, 0, 1]
    table.next(2)
    table.attack("Ash", whole_run=True)
    assert (guards_rounds(table), table.up) == ([0, 0, 1], "Guard 2")
    assert table.told(OrderLapsed)


def test_a_group_reloads_together():
    table = squad(ammo=1)
    table.attack("Ash", whole_run=True)
    table.refuses(moves.Attack("Ash", whole_run=True), "Pistol is empty")
    table.play(moves.Reload(whole_run=True))
    assert (guards_rounds(table), table.left("Guard 3")) == ([1, 1, 1], 1)


def test_a_wind_up_spends_nothing_until_it_is_rolled():
    table = with_rifle(face_off())
    table.attack("Bryn", style="aimed", weapon="Burst")
    assert rounds_left(table, "Ash", "Rifle") == 20
    until_up(table, "Ash")
    table.play(moves.Fire())
    assert rounds_left(table, "Ash", "Rifle") == 14


def test_the_extra_actions_of_a_weapon_and_a_style_add_up():
    table = arm(face_off(), "Ash", "Maul", actions=2)
    table.attack("Bryn", 1, style="power")
    assert table.left("Ash") == 1
    until_up(table, "Ash")
    table.refuses(moves.Attack("Bryn"), "2 actions")


def test_the_last_weapon_stays_in_anyones_hand():
    table = arm(with_rifle(face_off()), "Bryn", "Dagger", default=False)
    miss(table, weapon="Burst")
    miss(table, "Bryn", "Ash", weapon="Dagger")
    assert [wielding.in_hand(table[x]).name for x in ("Ash", "Bryn")] == ["Burst", "Dagger"]
    table.play(moves.Ready("Rifle"))
    assert (table.up, table.left("Ash")) == ("Ash", 3)
    miss(table)
    assert table.told(Attacked)[0].weapon == "Rifle"


def test_a_counter_uses_a_loaded_weapon_of_one_action_that_is_no_missile():
    table = face_off(ash={"actions": 6})
    arm(table, "Bryn", "Pistol", "3", ammo=1)
    arm(table, "Bryn", "Rack", missile=True)
    arm(table, "Bryn", "Maul", actions=2)
    table.attack("Bryn", 12)
    table.refuses(moves.React("counter", weapon="Maul"), "takes 2 actions")
    table.refuses(moves.React("counter", weapon="Rack"), "missiles")
    table.react("counter", 12)
    assert (damage_taken(table, "Ash"), rounds_left(table, "Bryn", "Pistol")) == (3, 0)
    table.attack("Bryn", 12, who="Ash")
    table.refuses(moves.React("counter", weapon="Pistol"), "too little ammunition")
    table.react("counter", 12)
    assert damage_taken(table, "Ash") == 3 + 7


def test_removing_a_weapon_removes_its_fire_modes():
    table = with_rifle(face_off())
    table.play(moves.RemoveWeapon("Ash", "Rifle"))
    assert [x.name for x in table["Ash"].profile.weapons] == ["Attack"]


@pytest.mark.parametrize(
    ("options", "because"),
    [
        ({"ammo": 0}, "ammo must be"),
        ({"ammo": limits.AMMO + 1}, "ammo must be"),
        ({"ammo": 5, "uses": 6}, "from 1 to 5"),
        ({"ammo": 5, "uses": 0}, "from 1 to 5"),
        ({"ammo": 5, "spares": -1}, "spares must be"),
        ({"uses": 2}, "holds no ammunition"),
        ({"spares": 2}, "holds no ammunition"),
        ({"feeds_from": "Rifle", "ammo": 5}, "no ammo or spares of its own"),
        ({"feeds_from": "Rifle", "uses": 21}, "from 1 to 20"),
        ({"feeds_from": "Attack"}, "must have ammo itself"),
        ({"feeds_from": "Bow"}, "No weapon is called"),
        ({"name": "Rifle"}, "Burst feeds from"),
        ({"name": "Rifle", "ammo": 5}, "What Burst uses"),
        ({"name": "Rifle", "feeds_from": "Burst"}, "must have ammo itself"),
        ({"actions": 0}, "actions must be"),
        ({"actions": 31}, "actions must be"),
        ({"missile": True, "paired": True}, "can't be paired"),
        ({"missile": True, "ranged": False}, "it is ranged"),
    ],
)
def test_an_impossible_weapon_is_refused(options, because):
    with_rifle(face_off()).refuses(add_weapon("Ash", damage="5", **{"name": "Gun"} | options), because)


def test_refusals_tell_a_manager_nothing_of_an_enemys_ammunition():
    table = face_off(ash={"side": "enemy"})
    said = {table.refuses(moves.Reload("Ash"), "Ash", by=MANAGER)}
    arm(table, "Ash", "Quux", ammo=1, spares=0)
    said.add(table.refuses(moves.Reload("Ash"), "Ash", by=MANAGER))
    miss(table)
    until_up(table, "Ash")
    for move in (moves.Reload("Ash"), moves.Reload("Ash", "Q"), moves.Reload("Ash", "Attack")):
        said.add(table.refuses(move, "Ash", by=MANAGER))
    assert said == {"Ash can't reload that now. Ask the GM."}
    table.refuses(moves.Attack("Bryn"), "^Ash can't fire that now", by=MANAGER)


def test_an_enemy_is_seen_to_reload_but_not_how_much_nor_what_it_restocks():
    table = with_rifle(face_off(ash={"side": "enemy"}), spares=3)
    miss(table)
    table.play(moves.Reload("Ash"))
    (seen,) = see_events(table.told(Reloaded), PUBLIC)
    assert (seen.weapon, seen.ammo, seen.spares) == ("Rifle", None, None)
    outcome = table.play(moves.Reload("Ash", restock=True))
    assert (see_events(outcome.events, PUBLIC), outcome.confidential) == ([], True)
