import pytest

from bot.combat import moves
from bot.combat.model.events import Healed
from tests.combat.defining import add_effect, make_effect
from tests.combat.powers.magic_table import MagicTable, every_rule_set, palladium_rule_sets
from tests.combat.table import RulesTable


@every_rule_set
@pytest.mark.parametrize(
    ("typed", "palladium", "d20"),
    [
        ("3", 3, 3), ("2 melees", 2, 2), ("1 melee round", 1, 1), ("1D4+1 rounds", 4, 4), ("1D4-3", 1, 1),
        ("1 minute", 4, 10), ("1d6 min", 12, 30),
    ],
)  # fmt: skip
def test_a_duration_is_a_number_or_dice_of_rounds_or_minutes(rules, typed, palladium, d20):
    table = MagicTable(rules)
    table.dice.always(3)
    assert table.effect("Ash", "Mist", typed).effects("Ash") == {"Mist": d20 if rules == "d20" else palladium}


def test_a_duration_is_rolled_for_each_target():
    table = MagicTable()
    table.dice.load(1, 4)
    table.effect("Ash, Bryn", "Mist", "1D4")
    assert (table.effects("Ash"), table.effects("Bryn")) == ({"Mist": 1}, {"Mist": 4})


@every_rule_set
def test_every_rule_set_counts_by_the_bearer(rules):
    assert RulesTable(rules).state.house.effect_rounds == "bearer"


@every_rule_set
@pytest.mark.parametrize(
    ("counting", "acted", "misses_next"),
    [("bearer", True, True), ("bearer", False, False), ("current", True, False), ("current", False, False)],
)
def test_an_orc_is_made_helpless_for_one_round(rules, counting, acted, misses_next):
    table = MagicTable(rules, effect_rounds=counting).begin()
    if acted:
        table.pass_until("Orc")
        table.play(moves.Next(2))
    table.effect("Orc", condition="helpless", rounds=1)
    assert "O" not in table.finish_round()
    assert ("O" not in table.begin().finish_round()) == misses_next
    assert "O" in table.begin().finish_round()


@every_rule_set
def test_an_effect_deals_its_damage_in_its_last_round_too(rules):
    table = MagicTable(rules).traits("Ash", resist="fire half")
    table.effect("Ash", "Burning", rounds=2, each_round="7 fire")
    for left in (27, 24, 24):
        table.begin().finish_round()
        assert table.hp("Ash") == left


def test_a_round_that_is_not_counted_deals_nothing():
    table = MagicTable("d20").begin()
    table.play(moves.Next(2))
    table.effect("Ash", "Burning", rounds=1, each_round="4").finish_round()
    assert table.hp("Ash") == 30
    table.begin().finish_round()
    assert (table.hp("Ash"), table.effects("Ash")) == (26, {})


@palladium_rule_sets
def test_direct_damage_each_round_skips_armor(rules):
    table = MagicTable(rules).effect("Ash", "Acid", each_round="3 acid")
    table.effect("Ash", "Venom", each_round="2 poison direct").edit("Ash", armor="Vest 10 AR 12")
    table.begin().finish_round()
    assert table.points("Ash") == {"Vest": 7, "hp": 28}


@every_rule_set
def test_regeneration_stops_while_down_and_an_effects_healing_does_not(rules):
    table = MagicTable(rules).traits("Bryn, Orc", regenerate="4").effect("Ash", "Balm", each_round="heal 3")
    table.damage("Ash, Orc", 30)
    table.damage("Bryn", 6)
    table.edit("Ash", react="never")  # so that any death save is rolled without asking
    table.dice.always(10)
    table.begin().finish_round()
    assert [table.hp(name) for name in ("Ash", "Bryn", "Orc")] == [3, 28, 0]
    table.begin().finish_round()
    table.begin().finish_round()
    assert (table.hp("Bryn"), [x.who.name for x in table.told(Healed)]) == (30, ["Ash"])


@pytest.mark.parametrize(
    ("effect", "duration", "cause"),
    [
        (make_effect(""), "", "a name or a condition"),
        (make_effect("Mist", 2), "3", "not both"),
        (make_effect("Mist"), "2 moons", "2 moons"),
        (make_effect("Mist"), "minutes", "can't read the duration"),
        (make_effect("Mist"), "0", "from 1 to"),
        (make_effect("Mist"), "366 days", "365"),
        (make_effect("Mist"), "2, until saved", "Only a power"),
        (make_effect("Mist"), "51D4", "limit is 50"),
        (make_effect("Mist", each_round="51D4"), "", "limit is 50"),
        (make_effect("Mist", each_round="heal 1D6 fire"), "", "fire"),
        (make_effect("Mist", each_round="-2"), "", "negative"),
    ],
)
def test_bad_input_names_its_cause(effect, duration, cause):
    MagicTable().refuses(add_effect("Ash", effect, duration), cause)


def give(table, amount):
    table.play(moves.Heal("Ash", str(amount), temp=True))
    return table["Ash"].profile.temp_hp


@every_rule_set
def test_temporary_hit_points_go_first_do_not_add_up_and_are_not_healed(rules):
    table = MagicTable(rules)
    assert [give(table, amount) for amount in (5, 8, 6)] == [5, 8, 8]
    table.damage("Ash", 3)
    table.play(moves.Heal("Ash", "9"))
    assert (table["Ash"].profile.temp_hp, table.hp("Ash")) == (5, 30)
    table.damage("Ash", 7)
    assert (table["Ash"].profile.temp_hp, table.hp("Ash")) == (0, 28)
    give(table, 4)
    table.play(moves.End())
    assert (table["Ash"].profile.temp_hp, table.hp("Ash")) == (0, 28)


@pytest.mark.parametrize(
    ("body", "amount", "points"),
    [({"sdc": "4"}, "6", {"sdc": 0, "hp": 30}), ({"hp": "0", "mdc": "9"}, "2 MD", {"mdc": 9})],
)
def test_temporary_hit_points_come_after_sdc_and_before_mdc(body, amount, points):
    table = MagicTable()
    table.edit("Ash", **body)
    give(table, 5)
    table.damage("Ash", amount)
    assert (table["Ash"].profile.temp_hp, table.points("Ash")) == (3, points)


def test_temporary_hit_points_get_nobody_up():
    table = MagicTable("d20")
    table.damage("Ash", 30)
    assert (give(table, 5), table["Ash"].down) == (5, True)
