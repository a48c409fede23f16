"""Volleys, and the ways to meet them."""

import pytest

from bot.combat import limits, moves
from bot.combat.model.events import Attacked
from bot.combat.model.profiles.profile import Layer
from tests.combat.defining import add_power, make_power
from tests.combat.equipment.armory import (
    arm,
    board,
    damage_taken,
    heron,
    miss,
    rounds_left,
    suit_left,
    with_rack,
)
from tests.combat.table import RulesTable, face_off

ARMS = "left arm 15, right arm 15"


def test_a_volley_is_one_action_and_one_strike_with_damage_for_each_missile():
    table = with_rack(face_off(), damage="1D6+1")
    table.dice.load(12, 1, 3, 6)
    table.attack("Bryn", volley=3)
    table.react("take")
    assert [sides for sides, _ in table.dice.thrown] == [20, 6, 6, 6]
    assert (damage_taken(table, "Bryn"), rounds_left(table, "Ash", "Rack"), table.left("Ash")) == (13, 9, 3)


def test_the_size_stays_as_it_was_while_the_rack_allows():
    table, sizes = with_rack(face_off()), []
    for volley in (None, 5, None, None):
        miss(table, volley=volley)
        sizes.append(table.told(Attacked)[0].volley)
    assert sizes == [1, 5, 5, 1]


@pytest.mark.parametrize(("volley", "dodges"), [(1, True), (3, True), (4, False)])
def test_it_is_never_parried_or_countered_and_four_cannot_be_dodged(volley, dodges):
    table = with_rack(face_off(dodge_lasts="standing"))
    table.play(moves.Traits("Bryn", {"auto_dodge": 1, "entangle": 1}))
    arm(table, "Bryn", "Knives", paired=True)
    table.attack("Bryn", 12, volley=volley)
    assert list(table.offers["Bryn"]) == ["auto_dodge", "dodge"] * dodges + ["roll_with", "take"]
    table.refuses(moves.React("counter"), "can't be countered")


def test_a_standing_dodge_stops_three_but_not_four():
    table = with_rack(face_off(bryn={"initiative": 3}, dodge_lasts="standing"))
    table.attack("Bryn", 6)
    table.react("dodge", 19)
    table.attack("Bryn", 6, who="Ash", volley=3)
    assert table.waiting == []
    table.attack("Bryn", 6, who="Ash", volley=4)
    table.refuses(moves.React("dodge"), "4 or more can't be dodged")


@pytest.mark.parametrize(
    ("missile", "roll", "d100", "hit_by"),
    [(False, 11, None, 4), (False, 12, 40, 0), (False, 12, 41, 3), (True, 12, 75, 0), (True, 12, 76, 3)],
)
def test_shooting_down_costs_an_action_and_a_shot_and_what_is_left_hits(missile, roll, d100, hit_by):
    table = arm(with_rack(face_off()), "Bryn", "Flak", ammo=6, missile=missile)
    table.attack("Bryn", 12, volley=4)
    table.dice.load(*[d100] if d100 else [])
    table.react("shoot_down", roll)
    assert (table.left("Bryn"), rounds_left(table, "Bryn", "Flak")) == (2, 5)
    if hit_by:
        assert list(table.offers["Bryn"]) == ["roll_with", "take"]
        table.react("take")
    assert (damage_taken(table, "Bryn"), table.waiting) == (10 * hit_by, [])


def test_a_gun_is_used_before_a_missile_which_has_its_own_reaction():
    table = with_rack(arm(with_rack(face_off()), "Bryn", "Pistol", ammo=1), "Bryn")
    table.attack("Bryn", 12)
    offers = table.offers["Bryn"]
    assert [offers[x].weapon.name for x in ("shoot_down", "antimissile")] == ["Pistol", "Rack"]
    table.refuses(moves.React("shoot_down", weapon="Attack"), "isn't a ranged weapon")
    table.react("shoot_down", 12)
    table.attack("Bryn", 12, who="Ash")
    offers = table.offers["Bryn"]
    assert (offers["shoot_down"].weapon.name, "antimissile" in offers) == ("Rack", False)


def test_only_missiles_are_shot_down_or_blocked_and_only_by_those_who_can():
    table = with_rack(face_off())
    table.attack("Bryn", 12)
    table.refuses(moves.React("shoot_down"), "no loaded ranged weapon")
    table.refuses(moves.React("block"), "no armored arm")
    table.react("take")
    table.attack("Bryn", 12, who="Ash", weapon="Attack")
    table.refuses(moves.React("shoot_down"), "Only missiles")
    table.refuses(moves.React("block"), "Only missiles")


def armored(table):
    table.play(moves.Wear("Bryn", "Heron", 200, mega=True, locations=ARMS))
    return lambda: table["Bryn"].profile.armor[0]


def piloting(table):
    board(table, "Bryn", heron(locations=ARMS))
    return lambda: table["Bryn"].fighting.armor[0]


@pytest.mark.parametrize("dressed", [armored, piloting])
@pytest.mark.parametrize(("volley", "arms", "body"), [(1, [5, 15], 200), (2, [0, 10], 200), (4, [0, 0], 190)])
def test_the_arms_take_a_blocked_volley_in_turn_and_the_main_body_the_excess(dressed, volley, arms, body):
    table = with_rack(face_off(), damage="10 MD")
    layer = dressed(table)
    table.attack("Bryn", 12, volley=volley)
    table.react("block")
    assert ([x.points for x in layer().locations], layer().points) == (arms, body)
    assert (table.left("Bryn"), table.waiting) == (2, [])
    table.attack("Bryn", 12, who="Ash")
    assert ("block" in table.offers["Bryn"]) == any(arms)


def cyborg_under_fire():
    table = RulesTable().add("Ash", 16, 4)
    table.play(moves.Add(moves.Recruit("Bryn", heron(locations=ARMS).profile), {"initiative": 15}))
    return with_rack(table.begin(), damage="10 MD")


def test_an_mdc_body_blocks_with_its_own_arms_but_not_from_inside_a_suit():
    table = cyborg_under_fire()
    table.attack("Bryn", 12, volley=2)
    table.react("block")
    assert ([x.points for x in table["Bryn"].profile.locations], damage_taken(table, "Bryn")) == ([0, 10], 0)
    board(table, "Bryn", heron(locations="wheels 9"))
    table.attack("Bryn", 12, who="Ash")
    assert "block" not in table.offers["Bryn"]


def test_a_suit_blocks_under_a_ward_and_under_its_own_armor():
    table = with_rack(face_off(), damage="10 MD")
    board(table, "Bryn", heron(locations=ARMS, armor=(Layer("Plates", 4, 4, mega=True),)))
    table.play(add_power("Bryn", make_power("Shimmer", armor="Shimmer 2 MDC", duration="3")))
    table.play(moves.Cast("Shimmer", "Bryn", "Bryn"))
    table.attack("Bryn", 12, who="Ash", volley=4)
    table.react("block")
    assert [x.points for x in table["Bryn"].suit.profile.locations] == [0, 0]
    assert suit_left(table, "Bryn") == 200 - (10 - 2 - 4)


@pytest.mark.parametrize(
    ("location", "is_arm"),
    [
        *((x, True) for x in ("arms", "Left Arm", "forearms (2)", "arm R")),
        *((x, False) for x in ("arm cannon", "armor", "alarm", "sidearm", "head")),
    ],
)
def test_what_is_named_like_an_arm(location, is_arm):
    table = with_rack(face_off())
    table.play(moves.Wear("Bryn", "Shell", 50, locations=f"{location} 9"))
    table.attack("Bryn", 12)
    assert ("block" in table.offers["Bryn"]) == is_arm


def test_arms_under_another_layer_of_armor_do_not_block():
    table = with_rack(face_off())
    armored(table)
    table.play(moves.Wear("Bryn", "Cloak", 5))
    table.attack("Bryn", 12)
    assert "block" not in table.offers["Bryn"]


@pytest.mark.parametrize(("roll", "taken"), [(11, 20), (12, 10)])
@pytest.mark.parametrize("dodges_first", [False, True])
def test_rolling_with_it_halves_a_volley_at_once_or_after_a_failed_dodge(roll, taken, dodges_first):
    table = with_rack(face_off())
    table.attack("Bryn", 12, volley=2)
    if dodges_first:
        table.react("dodge", 2)
    table.react("roll_with", roll)
    assert (damage_taken(table, "Bryn"), table.left("Bryn"), table.waiting) == (taken, 2 - dodges_first, [])


def test_a_react_setting_never_shoots_or_blocks():
    table = arm(with_rack(face_off(bryn={"react": "always"})), "Bryn", "Flak", ammo=6)
    layer = armored(table)
    table.attack("Bryn", 12, volley=4, damage="10 MD")
    assert (table.waiting, rounds_left(table, "Bryn", "Flak")) == ([], 6)
    assert [x.points for x in layer().locations] == [15, 15]


@pytest.mark.parametrize(
    ("strike", "reaction", "target", "caught"),
    [(12, "take", 30, 15), (20, "take", 60, 15), (12, "dodge", 0, 0)],
)
def test_a_blast_deals_half_on_a_hit_with_no_reaction_and_no_critical(strike, reaction, target, caught):
    table = with_rack(face_off().add("Cole", 1, 4, hp="100"))
    table.attack("Bryn", strike, volley=3, blast="Cole, Bryn")
    assert table.waiting == ["Bryn"]
    table.react(reaction, 19 if reaction == "dodge" else None)
    assert (damage_taken(table, "Bryn"), damage_taken(table, "Cole"), table.left("Cole")) == (
        target,
        caught,
        4,
    )


def test_someone_who_has_left_is_no_longer_in_the_blast():
    table = with_rack(face_off().add("Cole", 1))
    table.attack("Bryn", 12, blast="Cole")
    table.play(moves.Remove("Cole"))
    table.react("take")
    assert damage_taken(table, "Bryn") == 10


@pytest.mark.parametrize(
    ("options", "because"),
    [
        ({"volley": 13}, "A volley of 13 takes 13, and Rack has 12 left. It holds only 12"),
        ({"volley": 0}, "from 1 to 100"),
        ({"volley": limits.VOLLEY + 1}, "from 1 to 100"),
        ({"volley": 6, "damage": "1000D6"}, "5,000"),
        ({"volley": 2, "weapon": "Attack"}, "Only missiles"),
        ({"blast": "Cole", "weapon": "Attack"}, "Only missiles"),
        ({"target": "Bryn, Cole"}, "one target"),
        ({"style": "knockout"}, "hand to hand"),
    ],
)
def test_an_impossible_volley_is_refused(options, because):
    with_rack(face_off().add("Cole", 1)).refuses(moves.Attack(**{"target": "Bryn"} | options), because)


def test_a_hundred_missiles_are_allowed():
    table = with_rack(face_off(), damage="1", ammo=None)
    table.attack("Bryn", 12, volley=limits.VOLLEY)
    table.react("take")
    assert damage_taken(table, "Bryn") == 100


@pytest.mark.parametrize(
    ("weapon", "attack"), [({"missile": True}, {"volley": 2}), ({"paired": True}, {"style": "twin"})]
)
def test_the_dice_of_a_whole_group_count_against_the_limit(weapon, attack):
    table = RulesTable().add("Drone", 20, 1, side="enemy", count=3).add("Ash", 1, 1, react="never").begin()
    arm(table, "Drone", "Swarm", "1000D6", **weapon)
    table.refuses(moves.Attack("Ash", whole_run=True, **attack), "5,000")
