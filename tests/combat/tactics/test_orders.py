"""What orders can say, how long they last, and when they lapse."""

import pytest

from bot.combat import moves
from bot.combat.model.events import OrdersEnded
from tests.combat.defining import make_power
from tests.combat.table import PLAYER
from tests.combat.tactics.skirmish import BOLT, Skirmish


def lapses(table):
    return [x.why for x in table.told(OrdersEnded)]


def with_mana_and_missiles(rules):
    table = Skirmish(rules).arm("Ash", "Axe", "5")
    table.play(moves.SetResource("Ash", "Mana", "3"))
    if rules != "d20":
        table.arm("Ash", "Rockets", "50", ammo=9, missile=True)
    return table.teach("Ash", BOLT, "3 Mana")


def test_the_named_target_and_weapon_come_before_the_best(rules):
    table = Skirmish(rules).bystander("Imp", side="enemy").arm("Ash", "Axe", "50").arm("Ash", "Twig", "1")
    table.order("Imp", weapon="twi").play_round()
    assert (table.wounds("Orc"), table.wounds("Imp")) == (0, 2)


@pytest.mark.parametrize("rounds", [1, 3])
def test_they_last_for_the_rounds_given(rules, rounds):
    table = Skirmish(rules).order(rounds=rounds)
    assert [len(table.play_round().attacks("Ash")) for _ in range(rounds + 1)] == [2] * rounds + [0]


def test_the_running_round_counts_only_while_there_is_a_turn_left(rules):
    table = Skirmish(rules, ash={"actions": 1}).begin().order()
    table.finish_round()
    assert table["Ash"].orders is None
    table.begin().next()
    table.order().finish_round()
    assert table.play_round().attacks("Ash")
    assert table["Ash"].orders is None


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (moves.Down("Orc"), "target"),
        (moves.Remove("Orc"), "target"),
        (moves.Edit("Orc", hidden=True), "target"),
        (moves.Damage("Ash", "500"), "hurt"),
        (moves.Down("Ash"), "down"),
        (moves.RemoveWeapon("Ash", "Axe"), "weapon"),
        (moves.ClearOrders("Ash"), "cleared"),
    ],
)
def test_they_lapse(rules, move, why):
    table = Skirmish(rules).arm("Ash", "Axe", "5").order(weapon="Axe")
    table.play(moves.Damage("Ash", "0"))
    assert table["Ash"].orders
    table.play(move)
    assert (lapses(table), table["Ash"].asked_seat) == ([why], PLAYER.seat)


def test_the_player_is_asked_again_as_soon_as_the_target_falls(rules):
    table = Skirmish(rules, ash={"damage": "1000"}).bystander("Imp", side="enemy").order().begin()
    assert (lapses(table), table.up, table.wounds("Imp")) == (["target"], "Ash", 0)


def test_only_becoming_badly_hurt_makes_them_lapse(rules):
    table = Skirmish(rules)
    table.play(moves.Damage("Ash", "600"))
    table.order().play(moves.Damage("Ash", "1"))
    table.play(moves.Heal("Ash", "300"))
    assert table["Ash"].orders
    table.play(moves.Damage("Ash", "300"))
    assert lapses(table) == ["hurt"]


def test_a_players_resources_and_missiles_are_spared_unless_named(rules):
    assert with_mana_and_missiles(rules).order().play_round().used("Ash") == ["Axe", "Axe"]
    assert with_mana_and_missiles(rules).auto("Ash").play_round().used("Ash") == ["Axe", "Axe"]


def test_a_players_free_power_is_used(rules):
    assert Skirmish(rules).teach("Ash", BOLT).order().play_round().used("Ash") == ["Bolt", "Bolt"]


def test_a_named_power_is_cast_until_it_cannot_be_paid_for(rules):
    table = with_mana_and_missiles(rules).order(weapon="Bolt").play_round()
    assert (table.used("Ash"), lapses(table)) == (["Bolt"], ["weapon"])


@pytest.mark.parametrize(("volley", "fired"), [(None, [1, 1]), (6, [6, 3])])
def test_named_missiles_are_fired_as_ordered(palladium, volley, fired):
    table = with_mana_and_missiles(palladium).order(weapon="Rockets", volley=volley).play_round()
    assert [x.volley for x in table.attacks("Ash")] == fired


def test_a_named_gun_is_reloaded(rules):
    table = Skirmish(rules, ash={"actions": 3}).arm("Ash", "Axe", "50").arm("Ash", "Musket", "5", ammo=1)
    assert table.order(weapon="Musket").play_round().used("Ash") == ["Musket", "Musket"]


@pytest.mark.parametrize("style", ["power", "aimed", "death_blow"])
def test_a_style_is_used_whenever_it_can_be_paid_for(palladium, style):
    table = Skirmish(palladium, ash={"actions": 3}).order(style=style).play_round()
    assert [x.style for x in table.attacks("Ash")] == [style, "normal"]


@pytest.mark.parametrize("style", ["twin", "power", "death_blow"])
def test_a_style_picks_a_weapon_that_allows_it(palladium, style):
    table = Skirmish(palladium).teach("Ash", BOLT).arm("Ash", "Bow", "1", ranged=True)
    table.arm("Ash", "Knives", "5", paired=True).order(style=style).play_round()
    assert {(x.weapon, x.style) for x in table.attacks("Ash")} == {("Knives", style)}


def test_a_group_as_target_means_its_first_standing_member(rules):
    table = Skirmish(rules).bystander("Imp", side="enemy", count=3)
    table.play(moves.Down("Imp 1"))
    assert table.order("Imp")["Ash"].orders.target == table["Imp 2"].id


def test_when_orders_lapse_a_combatant_on_auto_fights_on(rules):
    table = Skirmish(rules, ash={"damage": "1000"}).bystander("Imp", side="enemy").auto("Ash").order("Imp")
    assert [x.targets for x in table.play_round().attacks("Ash")] == [("Imp",), ("Orc",)]


@pytest.mark.parametrize(
    ("options", "because"),
    [
        ({"target": "Ash"}, "can't attack itself"),
        ({"target": "Orc, Ash"}, "one target"),
        ({"target": "Fallen"}, "is down"),
        ({"target": "Lurker"}, "Lurker"),
        ({"who": "Orc", "target": "Ash"}, "don't control"),
        ({"rounds": 0}, "from 1 to 100"),
        ({"rounds": 101}, "from 1 to 100"),
        ({"weapon": "Spoon"}, "Spoon"),
        ({"weapon": "Mend"}, "deals damage"),
        ({"weapon": "Hex"}, "no number to save against"),
        ({"weapon": "Bolt", "style": "power"}, "no style or volley|styles of"),
        ({"style": "called"}, "called shot|styles of"),
        ({"style": "twin"}, "paired weapon|styles of"),
        ({"volley": 2}, "Name the missiles|Volleys are"),
        ({"weapon": "Axe", "volley": 2}, "Only missiles|Volleys are"),
    ],
)
@pytest.mark.parametrize("rules", ["chart", "d20"])
def test_orders_that_cannot_be_followed_are_refused(rules, options, because):
    table = with_mana_and_missiles(rules).teach("Ash", make_power("Mend", heal="5"))
    table.teach("Ash", make_power("Hex", damage="5", save="luck"))
    table.bystander("Fallen").bystander("Lurker", hidden=True).play(moves.Down("Fallen"))
    table.refuses(moves.GiveOrders(**{"target": "Orc"} | options), because, PLAYER)


def test_the_hidden_and_the_fallen_take_no_orders(rules):
    table = Skirmish(rules, orc={"hidden": True}).bystander("Fallen")
    table.play(moves.Down("Fallen"))
    table.refuses(moves.GiveOrders("Ash", "Orc"), "would reveal it")
    table.refuses(moves.GiveOrders("Ash", "Fallen"), "is down")
    table.refuses(moves.ClearOrders("Ash"), "has no orders")
