"""The ways in which a power is resolved, aimed, paid for and scaled."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Attacked, Recharged, Saved
from bot.combat.model.options import validate_power
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile
from bot.combat.refusal import Refusal
from tests.combat.defining import add_power, make_power
from tests.combat.powers.magic_table import MagicTable, every_rule_set


@pytest.mark.parametrize(
    ("field", "typed", "at_five"),
    [
        ("damage", "1d4 per level", "5D4"),
        ("damage", "1D4 MD per level of experience", "5D4 M.D."),
        ("damage", "1D6x10 per level", "5D6x10"),
        ("damage", "2D6 + 2 per level", "2D6+10"),
        ("damage", "(1D4+1) force per level", "(5D4+5) force"),
        ("damage", "2D6 + d6 per additional level", "2D6+4D6"),
        ("heal", "1D6 SDC per level + 2 HP", "5D6 S.D.C. + 2 H.P."),
        ("armor", "Mark 2 Husk 1,000 MDC per level", "Mark 2 Husk 5000 MDC"),
        ("duration", "1D4 minutes per level, concentration", "5D4 minutes, concentration"),
        ("range", "100 feet per level", "500 ft"),
        ("range", "20 ft + 5 ft per level", "45 ft"),
        ("targets", "1 + 1 per extra level", "5"),
        ("targets", "10 ft radius per level", "50 ft radius"),
    ],
)
def test_per_level_repeats_the_term_before_it(field, typed, at_five):
    power = validate_power(Power("Spell", **{field: typed}))
    assert getattr(validate_power(power.at_level(5)), field) == at_five


def test_no_extra_level_adds_nothing():
    assert Power("Spell", damage="4D6 fire + 1D6 fire per extra level").at_level(1).damage == "4D6 fire"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"damage": "per level"}, "what grows"),
        ({"range": "90"}, "can't read the range"),
        ({"range": "320/80 ft"}, "shorter figure first"),
        ({"targets": "26"}, "1 to 25"),
        ({"targets": "20 ft"}, "can't read the targets"),
        ({"by": "dodge", "damage": "1"}, "as against"),
        ({"by": "strike"}, "something to do"),
        ({"by": "weapon"}, "weapon's damage"),
        ({"heal": "1", "bonus": 2}, "this power has none"),
        ({"condition": "held", "duration": "until saved"}, "kind of save to repeat"),
        ({"damage": "1", "targets": "self"}, "on yourself alone"),
        ({"recharge": 7}, "2 to 6"),
    ],
)
def test_a_power_that_cannot_work_is_refused(fields, cause):
    with pytest.raises(Refusal, match=cause):
        validate_power(Power("Spell", **fields))


def test_a_power_that_has_outgrown_a_limit_is_refused_before_anything_is_spent():
    table = (
        MagicTable().traits("Ash", level=30).power("Ash", "Spell", duration="2D4 rounds per level").begin()
    )
    table.refuses(moves.Cast("Spell"), "60 dice in a duration")


def test_a_new_power_has_one_target_unless_a_save_resolves_it_and_a_stored_one_keeps_many():
    table = MagicTable()
    table.play(
        moves.Add(moves.Recruit("Sage", Profile(powers=(Power("Mend", heal="1"),))), {"initiative": 30})
    )
    table.power("Sage", "Knit", heal="1").power("Sage", "Hex", save="magic").power(
        "Sage", "Glow", targets="self"
    )
    table.play(moves.AddPower("Sage", "Mend", {"heal": "2"}))
    assert [power.most_targets for power in table["Sage"].profile.powers] == [25, 1, 25, 1]
    table.begin().refuses(moves.Cast("Glow", "Ash"), "only on its caster")


def test_a_bare_cost_is_paid_from_the_only_resource():
    table = MagicTable().resource("Ash", "I.S.P.", 20).power("Ash", "Hex", "15")
    assert table["Ash"].profile.powers[0].resource == "I.S.P."
    table.resource("Ash", "P.P.E.", 20).refuses(add_power("Ash", make_power("Hex"), "15"), "needs a resource")


@pytest.mark.parametrize(
    ("rules", "fields", "against"),
    [
        ("chart", {"save": "magic"}, 14),
        ("chart", {"save": "magic", "bonus": 2}, 16),
        ("chart", {"save": "magic", "against": 10}, 10),
        ("chart", {"save": "psionics", "bonus": -1}, 14),
        ("chart", {"save": "poison"}, 14),
        ("chart", {"save": "psionics"}, 15),
        ("d20", {"save": "wis"}, 14),
        ("d20", {"save": "wis", "by": "strike", "damage": "1", "bonus": 3}, 14),
    ],
)
def test_the_number_to_reach(rules, fields, against):
    table = MagicTable(rules).traits("Ash", dc=14).power("Ash", "Hex", **fields)
    table.edit("Orc", react="never")
    table.begin().dice.always(10)
    table.cast("Hex", "Orc")
    assert table.told(Saved)[0].against == against


@every_rule_set
@pytest.mark.parametrize(("roll", "conditions"), [(2, ["blinded"]), (1, [])])
def test_a_strike_with_no_damage_adds_its_bonus_and_leaves_its_effect(rules, roll, conditions):
    table = MagicTable(rules).power("Ash", "Ray", by="strike", bonus=6, condition="blinded")
    table.edit("Orc", react="never")
    table.begin().cast("Ray", "Orc", roll=roll)
    assert (table["Orc"].conditions, table.hp("Orc")) == (conditions, 30)


def test_a_set_dodge_is_free_with_auto_dodge_and_may_halve():
    table = MagicTable().traits("Bryn", auto_dodge=2)
    table.power(
        "Ash", "Hail", by="dodge", against=12, damage="9", half=True, condition="stunned", targets="2"
    )
    table.begin().cast("Hail", "Bryn, Orc")
    assert {name: list(offers) for name, offers in table.offers.items()} == {
        "Bryn": ["auto_dodge", "dodge", "take"],
        "Orc": ["dodge", "take"],
    }
    table.refuses(moves.React("parry", "Bryn"), "can only be dodged")
    table.react("auto_dodge", 10, who="Bryn")
    table.react("take", who="Orc")
    assert [(table.hp(x), table[x].conditions) for x in ("Bryn", "Orc")] == [(26, []), (21, ["stunned"])]
    assert table.left("Bryn") == 2


@every_rule_set
def test_a_conjured_weapon_is_in_hand_until_it_runs_out(rules):
    table = MagicTable(rules, effect_rounds="current")
    table.power("Ash", "Brand", by="weapon", damage="7", bonus=2, range="60 ft", duration="1")
    table.edit("Orc", react="never")
    table.begin().cast("Brand", "Bryn")
    assert [(x.name, x.ranged, x.bonus) for x in table["Bryn"].profile.weapons[1:]] == [("Brand", True, 2)]
    assert len(table["Bryn"].lasting_profile.weapons) == 1
    table.attack("Orc", 10)
    assert (table.told(Attacked)[0].weapon, table.hp("Orc")) == ("Brand", 23)
    table.finish_round()
    assert [weapon.name for weapon in table["Bryn"].profile.weapons] == ["Attack"]


@every_rule_set
def test_a_power_of_no_actions_is_used_once_a_round_and_the_turn_goes_on(rules):
    table = MagicTable(rules).power("Ash", "Spark", actions=0, by="automatic", damage="1").begin()
    table.cast("Spark", "Orc")
    assert (table.up, table.left("Ash")) == ("Ash", 2)
    table.refuses(moves.Cast("Spark", "Orc"), "only once a round")
    table.finish_round()
    table.begin().cast("Spark", "Orc")
    assert table.hp("Orc") == 28


def test_healing_goes_to_the_pools_that_it_names():
    table = MagicTable().power("Ash", "Knit", heal="5 SDC + 2 HP").power("Ash", "Salve", heal="4 SDC")
    table.edit("Ash", sdc="10")
    table.damage("Ash", 20)
    table.begin().cast("Knit")
    assert table.points("Ash") == {"hp": 22, "sdc": 5}
    table.cast("Salve", who="Ash")
    assert table.points("Ash") == {"hp": 22, "sdc": 9}


@pytest.mark.parametrize(
    ("rules", "duration", "rounds"), [("chart", "1 hour", 240), ("d20", "2 days", 28_800)]
)
def test_a_duration_of_hours_or_days(rules, duration, rounds):
    table = MagicTable(rules).effect("Ash", "Curse", duration).effect("Ash", "Curse", strike=-1)
    assert table.effects("Ash") == {"Curse": rounds}


def drake(rules):
    breaths = tuple(
        Power(name, by="automatic", damage="9", recharge=5, recharge_group="Breaths")
        for name in ("Fire", "Frost")
    )
    table = MagicTable(rules)
    recruit = moves.Recruit("Drake", Profile(powers=breaths))
    table.play(moves.Add(recruit, {"initiative": 30, "actions": 3, "damage": "1"}))
    return table


@every_rule_set
def test_a_recharge_is_shared_and_rolled_when_a_round_begins(rules):
    table = drake(rules).begin()
    table.cast("Fire", "Ash")
    table.refuses(moves.Cast("Frost", "Ash", "Drake"), "recharging")
    for face, waiting in ((4, ("Fire", "Frost")), (5, ())):
        table.finish_round()
        table.dice.load(face)
        assert (len(table.begin().told(Recharged)), table["Drake"].recharging) == (1, waiting)
    table.cast("Frost", "Ash")
    table.play(moves.End())
    assert table["Drake"].recharging == ()


@every_rule_set
def test_a_drake_on_auto_breathes_once_and_then_attacks(rules):
    table = drake(rules)
    table.edit("party, Orc", actions=0, react="never")
    table.play(moves.SetAuto("Drake"))
    table.dice.always(10)
    table.begin()
    assert table.hp("Ash") == 30 - 9 - 1 - 1
