import pytest

from bot.combat import moves
from bot.combat.model.events import Attacked, PowerUsed
from tests.combat.defining import add_power, make_power
from tests.combat.powers.magic_table import ASH, BRYN, MagicTable, every_rule_set, palladium_rule_sets

winding_rule_sets = pytest.mark.parametrize("rules", ["chart", "classic"])


def caster(rules="chart", **power):
    """Ash is up, with 25 P.P.E. and a Spell that costs 10."""
    return MagicTable(rules).resource("Ash", "P.P.E.", 25).power("Ash", "Spell", "10 ppe", **power).begin()


def ppe(table):
    return table.resources("Ash")["P.P.E."]


def ward(table, name="Ash"):
    """The points of its ward, whichever form the rules give it."""
    return table[name].profile.temp_hp or table.points(name).get("Ward")


@every_rule_set
def test_a_ward_of_two_rounds_is_cast_twice_from_25_points(rules):
    table = caster(rules, armor="Ward 40 MDC", duration="2 rounds")
    table.cast("Spell", by=ASH)
    assert (ppe(table), ward(table), table.left("Ash"), table.up) == (15, 40, 1, "Bryn")
    table.finish_round()
    assert ward(table) == 40
    table.begin().finish_round()
    assert (ward(table), table.effects("Ash")) == (None, {})
    table.begin().cast("Spell")
    table.pass_until("Ash")
    table.refuses(moves.Cast("Spell"), "costs 10 P.P.E., and Ash has 5 left")


@palladium_rule_sets
def test_a_ward_is_outermost_even_over_armor_put_on_later(rules):
    table = caster(rules, armor="Ward 4")
    table.edit("Ash", armor="Vest 10")
    table.cast("Spell")
    table.edit("Ash", armor="Cloak 10")
    table.damage("Ash", 5)
    assert table.points("Ash") == {"Ward": 0, "Cloak": 9, "Vest": 10, "hp": 30}


def test_a_ward_leaves_worn_armor_of_the_same_name_alone():
    table = caster(armor="Vest 4", duration="1")
    table.edit("Ash", armor="Vest 10")
    table.cast("Spell")
    table.finish_round()
    assert table.points("Ash") == {"Vest": 10, "hp": 30}


def test_in_d20_a_ward_is_temporary_hit_points_and_larger_ones_outlast_it():
    table = caster("d20", armor="Ward 8", duration="1", targets="2")
    table.play(moves.Heal("Bryn", "9", temp=True))
    table.cast("Spell", "Ash, Bryn")
    assert (table["Ash"].profile.armor, ward(table), ward(table, "Bryn")) == ((), 8, 9)
    table.finish_round()
    assert (ward(table), ward(table, "Bryn")) == (None, 9)


@every_rule_set
@pytest.mark.parametrize("ending", [moves.End(), moves.RemoveEffect("Ash", "Spell")])
def test_a_ward_with_no_duration_ends_with_its_effect_or_the_fight(rules, ending):
    table = caster(rules, armor="Ward 40")
    table.cast("Spell")
    table.play(ending)
    assert (ward(table), table.effects("Ash")) == (None, {})


@every_rule_set
def test_casting_again_replaces_the_first(rules):
    table = caster(rules, armor="Ward 8", duration="2", strike=2)
    table.cast("Spell")
    table.damage("Ash", 5)
    table.finish_round()
    table.begin().cast("Spell")
    assert (ward(table), table.effects("Ash")) == (8, {"Spell": 2})
    assert [(x.name, x.grants) for x in table["Ash"].effects] == [("Spell", "strike +2")]
    assert len(table["Ash"].profile.armor) <= 1


@every_rule_set
@pytest.mark.parametrize(("half", "saved"), [(True, 26), (False, 30)])
def test_a_save_avoids_all_but_half_damage_and_the_cost_is_spent_anyway(rules, half, saved):
    table = caster(rules, damage="9", save="magic", against=13, half=half, condition="blinded", dodge=-2)
    table.dice.load(12)
    table.cast("Spell", "Bryn, Orc", by=ASH)
    assert (table.savers, table.up, ppe(table)) == (["Bryn"], "Ash", 15)
    table.save("Bryn", 13)
    assert (table.hp("Bryn"), table.effects("Bryn"), table.up) == (saved, {}, "Bryn")
    assert (table.hp("Orc"), table["Orc"].conditions) == (21, ["blinded"])


@every_rule_set
@pytest.mark.parametrize(("dodge", "hp", "conditions"), [(19, 30, []), (2, 24, ["blinded"])])
def test_damage_with_no_save_is_a_ranged_attack_and_the_rest_lands_on_a_hit(rules, dodge, hp, conditions):
    table = caster(rules, damage="6", condition="blinded")
    table.cast("Spell", "Bryn", roll=15)
    assert "parry" not in table.offers["Bryn"]
    table.react("dodge", dodge)
    assert (table.hp("Bryn"), table["Bryn"].conditions, ppe(table)) == (hp, conditions, 15)


@palladium_rule_sets
def test_such_an_attack_takes_the_ranged_bonus_and_a_miss_is_paid_for(rules):
    table = caster(rules, damage="6", condition="blinded")
    table.edit("Ash", strike=9, ranged_strike=1)
    table.cast("Spell", "Bryn", roll=2)
    assert table.told(Attacked)[0].strike.total == 3
    assert (table.waiting, table.effects("Bryn"), ppe(table)) == ([], {}, 15)


@every_rule_set
def test_healing_works_at_once_and_reaches_the_fallen(rules):
    table = caster(rules, heal="6")
    table.damage("Bryn", 30)
    table.cast("Spell", "Bryn", by=ASH)
    assert (table.hp("Bryn"), table["Bryn"].down) == (6, False)


def test_healing_the_dead_is_refused():
    table = caster(heal="6")
    table.edit("Bryn", pe=1)
    table.damage("Bryn", 99)
    table.refuses(moves.Cast("Spell", "Bryn"), "Bryn is dead")


@winding_rule_sets
@pytest.mark.parametrize("fire", [moves.Fire(), moves.Cast("Spell")])
def test_a_long_power_winds_up_and_is_paid_for_when_it_goes_off(rules, fire):
    table = caster(rules, actions=2, condition="entangled")
    table.cast("Spell", "Orc")
    assert (ppe(table), table.effects("Orc"), table.left("Ash")) == (25, {}, 1)
    table.pass_until("Ash")
    table.play(fire, ASH)
    assert (ppe(table), table["Orc"].conditions, table.left("Ash")) == (15, ["entangled"], 0)


@pytest.mark.parametrize("rules", ["pool", "d20"])
def test_in_a_pool_a_long_power_is_paid_at_once(rules):
    table = caster(rules, actions=2, condition="entangled")
    table.cast("Spell", "Orc")
    assert (ppe(table), table["Orc"].conditions, table.left("Ash")) == (15, ["entangled"], 0)


@winding_rule_sets
@pytest.mark.parametrize("how", ["dodge", "down", "abandon"])
def test_a_broken_wind_up_spends_nothing(rules, how):
    table = caster(rules, actions=2, condition="entangled")
    table.cast("Spell", "Orc")
    if how == "dodge":
        table.attack("Ash", 15)
        table.react("dodge")
    elif how == "down":
        table.damage("Ash", 30)
    else:
        table.pass_until("Ash")
        table.play(moves.Abandon())
    assert (table["Ash"].this_round.windup, ppe(table), table.effects("Orc")) == (None, 25, {})


def test_a_wind_up_needs_its_points_and_a_standing_target_when_it_goes_off():
    table = caster(actions=2, condition="entangled")
    table.cast("Spell", "Orc")
    table.pass_until("Ash")
    table.resource("Ash", "ppe", 25, left=9).refuses(moves.Fire(), "has 9 left")
    table.resource("Ash", "ppe", 25, left=10).damage("Orc", 30)
    table.refuses(moves.Fire(), "down or gone")
    table.play(moves.Fire(table["Bryn"].id))
    assert (ppe(table), table["Bryn"].conditions) == (0, ["entangled"])


def test_only_its_own_player_or_the_gm_casts_it_and_only_on_its_turn():
    table = caster(strike=1)
    table.refuses(moves.Cast("Spell", who="Ash"), "don't control Ash", by=BRYN)
    table.next()
    table.refuses(moves.Cast("Spell"), "isn't Ash's turn", by=ASH)
    table.cast("Spell", who="Ash")
    assert (table.effects("Ash"), table.up) == ({"Spell": None}, "Bryn")
    table.finish_round()
    table.refuses(moves.Cast("Spell", who="Ash"), "hasn't begun")


def test_a_hidden_caster_is_revealed_only_by_casting_on_someone_else():
    table = caster(strike=1)
    table.play(moves.Edit("Ash", hidden=True))
    table.cast("Spell")
    assert table["Ash"].hidden
    table.cast("Spell", "Bryn", who="Ash")
    assert not table["Ash"].hidden


@pytest.mark.parametrize(
    ("power", "cast", "cause"),
    [
        ({"save": "magic"}, moves.Cast("Spell"), "needs a target"),
        ({"damage": "3"}, moves.Cast("Spell", "Ash"), "can't attack itself"),
        ({"strike": 1}, moves.Cast("Spell", roll=12), "leave out roll"),
        ({"strike": 1}, moves.Cast("Hex"), "Spell"),
        ({"actions": 3}, moves.Cast("Spell"), "costs 3 actions"),
    ],
)
def test_a_bad_casting_names_its_cause(power, cast, cause):
    caster(**power).refuses(cast, cause)


def test_a_power_whose_resource_is_missing_says_how_to_add_it():
    MagicTable().power("Ash", "Hex", "2 Chi").begin().refuses(moves.Cast("Hex"), "2 Chi.*/resource set")


@pytest.mark.parametrize(
    ("cost", "resource"),
    [("2 P.P.E.", "P.P.E."), ("2ppe", "P.P.E."), ("PPE: 2", "P.P.E."), ("2 3rd level", "3rd level")],
)
def test_costs_as_people_type_them(cost, resource):
    table = caster().resource("Ash", "3rd level", 25).power("Ash", "Hex", cost)
    table.cast("Hex")
    assert [(x.resource.name, x.resource.left) for x in table.told(PowerUsed)] == [(resource, 23)]


@pytest.mark.parametrize(
    ("power", "cost", "cause"),
    [
        (make_power("Hex"), "10", "needs a resource"),
        (make_power("Hex"), "1D6 ppe", "can't read the cost"),
        (make_power("Hex"), "-5 ppe", "can't read the cost"),
        (make_power("Hex", actions=-1), "", "from 0 to 30"),
        (make_power("Hex", damage="3", half=True), "", "needs a kind of save"),
        (make_power("Hex", against=12), "", "needs a kind of save"),
        (make_power("Hex", armor="shiny"), "", "shiny"),
        (make_power("Hex", heal="2D6 fire"), "", "fire"),
        (make_power("Hex", strike=101), "", "-100 to 100"),
    ],
)
def test_a_bad_definition_names_its_cause(power, cost, cause):
    MagicTable().refuses(add_power("Ash", power, cost), cause)


def test_two_hundred_powers_is_the_limit_and_a_namesake_replaces():
    table = MagicTable()
    for number in range(200):
        table.power("Ash", f"Hex {number}")
    table.refuses(add_power("Ash", make_power("Hex")), "limit is 200")
    table.power("Ash", "HEX 0", strike=1).play(moves.RemovePower("Ash", "Hex 1"))
    assert table["Ash"].profile.powers[:2] == (
        make_power("HEX 0", strike=1),
        make_power("Hex 2", targets="1"),
    )


def test_healing_for_many_keeps_to_the_limit_on_one_commands_dice():
    table = caster(heal="1000D6", targets="6").add("Imp", 1, count=5)
    table.refuses(moves.Cast("Spell", "Imp, Bryn"), "6,000 dice of healing, and the limit is 5,000")
    table.cast("Spell", "Imp")
    assert len(table.dice.thrown) == 5_000
