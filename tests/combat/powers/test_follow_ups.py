"""What follows from a hit or from the end of a round: on-hit powers, concentration and repeated saves."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Attacked, Damaged, EffectChanged, OnHitFailed, PowerUsed, Saved
from tests.combat.defining import add_weapon
from tests.combat.powers.magic_table import MagicTable, every_rule_set
from tests.combat.table import RulesTable


def biting(rules="chart", damage="4", cost="", **power):
    """Ash has a Bite that brings the power Extra."""
    table = MagicTable(rules).power("Ash", "Extra", cost, **power)
    table.play(add_weapon("Ash", "Bite", damage, on_hit="extra", default=True))
    return table


def bite(table, target="Bryn", roll=12, **options):
    table.attack(target, roll, who="Ash", **options)
    table.react("take", everyone=True, who=target)


@pytest.mark.parametrize(("rules", "conditions"), [("chart", ["blinded"]), ("d20", [])])
def test_armor_stops_any_on_hit_power_only_in_d20(rules, conditions):
    table = biting(rules, condition="blinded")
    table.edit("Bryn", armor="Hide 20 AR 15")
    bite(table.begin())
    assert table["Bryn"].conditions == conditions


@every_rule_set
def test_on_hit_damage_needs_no_second_strike_and_no_action(rules):
    table = biting(rules, by="strike", condition="blinded")
    bite(table.begin())
    assert (table.told(Attacked), table["Bryn"].conditions, table.left("Ash")) == ([], ["blinded"], 1)


@every_rule_set
def test_a_weapon_with_no_damage_only_brings_its_power(rules):
    table = biting(rules, "0", save="poison", against=12, condition="poisoned")
    bite(table.begin())
    assert (table.told(Damaged), table.savers) == ([], ["Bryn"])


def test_an_on_hit_power_is_paid_for_while_it_can_be():
    table = biting(cost="2 Sacs", condition="blinded").resource("Ash", "Sacs", 3).begin()
    bite(table)
    bite(table, "Orc")
    assert (table.resources("Ash"), table["Orc"].conditions, len(table.told(OnHitFailed))) == (
        {"Sacs": 1},
        [],
        1,
    )


def test_a_save_that_no_longer_matters_is_dropped():
    table = biting(damage="30", save="magic", condition="blinded").begin()
    bite(table)
    assert (table.told(PowerUsed), table.savers) == ([], [])


def test_removing_the_power_frees_the_weapon_and_an_unknown_one_is_refused():
    table = biting(condition="blinded")
    table.refuses(add_weapon("Ash", "Claw", "1", on_hit="Nothing"), "No power is called")
    table.play(moves.RemovePower("Ash", "Extra"))
    assert table["Ash"].profile.weapons[0].on_hit == ""


def concentrating(table):
    """Bryn keeps up Glow on herself and on Ash."""
    table.power("Bryn", "Glow", actions=0, grants="strike +1", targets="2", duration="10, concentration")
    table.begin().cast("Glow", "Ash, Bryn", who="Bryn")
    return table


def test_saves_wait_for_every_target_and_on_hit_comes_before_concentration():
    table = concentrating(biting("d20", save="poison", against=12, condition="poisoned"))
    table.attack("Bryn, Orc", 12)
    table.react("take", who="Bryn")
    assert table.savers == []
    table.react("take", who="Orc")
    assert (table.state.save.reason, table.savers) == ("power", ["Bryn"])
    table.save("Bryn", 12)
    assert (table.state.save.reason, table.state.save.kind) == ("concentration", "con")
    table.save("Bryn", 9)
    assert (table.effects("Ash"), table.effects("Bryn"), table.up) == ({}, {}, "Bryn")


@pytest.mark.parametrize(
    ("rules", "damage", "needs"), [("d20", 3, [10]), ("d20", 25, [12]), ("chart", 25, [])]
)
def test_a_hurt_caster_saves_only_in_d20(rules, damage, needs):
    table = concentrating(MagicTable(rules))
    table.damage("Bryn", damage)
    assert [saver.against for saver in (table.state.save.waiting if table.state.save else ())] == needs


@every_rule_set
@pytest.mark.parametrize("how", ["down", "stunned", "asleep", "another", "removed"])
def test_concentration_ends_on_all_targets(rules, how):
    table = concentrating(MagicTable(rules))
    if how == "down":
        table.damage("Bryn", 30)
    elif how == "removed":
        table.play(moves.Remove("Bryn"))
    elif how == "another":
        table.power("Bryn", "Hum", duration="concentration").cast("Hum", who="Bryn")
    else:
        table.effect("Bryn", condition=how)
    assert (table.effects("Ash"), table.savers) == ({}, [])


def test_concentration_follows_a_kept_party_into_the_next_fight():
    table = concentrating(MagicTable())
    table.play(moves.End())
    for party, kept in ((("Bryn", "Ash"), ["Glow"]), (("Orc", "Ash"), [])):
        later = RulesTable()
        later.play(moves.Start(party=[table[name] for name in party]))
        assert [effect.name for effect in later["Ash"].effects] == kept


@every_rule_set
def test_a_round_ends_with_each_round_then_repeated_saves_then_expiry(rules):
    table = MagicTable(rules).effect("Ash", "Glow", rounds=1)
    table.power("Ash", "Rot", save="magic", against=12, grants="2 each round", duration="until saved").begin()
    table.cast("Rot", "Bryn")
    table.save("Bryn", 11)
    table.finish_round()
    assert (table.hp("Bryn"), table.savers, table.effects("Ash")) == (28, ["Bryn"], {"Glow": 1})
    table.refuses(moves.Begin(), "A save is waiting")
    table.effect("Ash", "Late", rounds=1)
    table.save("Bryn", 12)
    assert [(x.effect.name, x.how) for x in table.told(EffectChanged)] == [
        ("Rot", "saved"),
        ("Glow", "expired"),
    ]
    assert table.effects("Ash") == {"Late": 1}


def test_a_save_is_not_repeated_in_a_round_that_does_not_count():
    table = MagicTable().power(
        "Ash", "Keep actions", save="str", against=12, condition="held", duration="until saved"
    )
    table.begin().play(moves.Hold("Orc"))
    table.dice.always(11)
    table.cast("Keep actions", "Orc")
    table.finish_round()
    assert table.told(Saved) == []
    table.dice.always(12)
    table.begin().finish_round()
    assert table.effects("Orc") == {}


def test_a_called_save_may_last_until_saved_but_has_no_caster():
    table = MagicTable().begin()
    table.refuses(
        moves.CallSave("Ash", {"save": "magic", "condition": "held", "duration": "concentration"}),
        "no caster",
    )
    table.call("Ash", condition="frightened", duration="until saved")
    table.save("Ash", 2)
    assert table["Ash"].effects[0].repeat.against == 12


@every_rule_set
def test_concentration_ends_in_the_step_in_which_a_power_fells_its_caster(rules):
    table = concentrating(MagicTable(rules))
    table.power("Ash", "Smite", damage="99", by="automatic").cast("Smite", "Bryn", who="Ash")
    assert table.effects("Ash") == {}
