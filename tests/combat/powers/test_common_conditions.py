"""Prone, grappled and the other conditions that spells and monsters cause, and immunity to them."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Attacked, LostInitiative, Struggled, Unaffected
from bot.combat.model.profiles.profile import Weapon
from bot.combat.modifiers import modifiers, save_modifiers, strike_modifiers
from tests.combat.defining import add_weapon
from tests.combat.powers.magic_table import MagicTable, every_rule_set, palladium_rule_sets

UP, DOWN = "advantage", "disadvantage"


@pytest.mark.parametrize(
    ("rules", "condition", "own", "melee", "ranged"),
    [
        ("d20", "prone", DOWN, UP, DOWN),
        ("d20", "grappled", 0, 0, 0),
        ("d20", "restrained", DOWN, 0, 0),
        ("d20", "poisoned", DOWN, 0, 0),
        ("d20", "frightened", DOWN, 0, 0),
        ("d20", "invisible", UP, DOWN, DOWN),
        ("d20", "cover", 0, 0, -2),
        ("d20", "petrified", 0, UP, UP),
        ("chart", "poisoned", DOWN, 0, 0),
        ("chart", "frightened", DOWN, 0, 0),
        ("chart", "invisible", 0, -10, -10),
    ],
)
def test_what_a_condition_does_to_strikes_by_and_at_its_bearer(rules, condition, own, melee, ranged):
    table = MagicTable(rules).effect("Ash", condition=condition)

    def change(attacker, victim, *, at_range=False):
        found = strike_modifiers(table.state, table[attacker], Weapon("", "1", at_range), table[victim])
        return found.advantage() or found.total

    assert (change("Ash", "Orc"), change("Orc", "Ash"), change("Orc", "Ash", at_range=True)) == (
        own,
        melee,
        ranged,
    )


def test_any_advantage_and_any_disadvantage_cancel():
    table = MagicTable("d20").effect("Ash", condition="invisible")
    table.effect("Ash", condition="poisoned").effect("Ash", condition="frightened")
    assert modifiers(table.state, table["Ash"], "strike").advantage() is None


def test_restrained_hampers_defence_and_dex_saves_in_d20_and_entangles_in_palladium():
    table = MagicTable("d20").effect("Ash", condition="restrained")
    assert modifiers(table.state, table["Ash"], "dodge").advantage() == DOWN
    assert [save_modifiers(table.state, table["Ash"], x, ()).advantage() for x in ("dex", "con")] == [
        DOWN,
        None,
    ]
    MagicTable().effect("Ash", condition="restrained").begin().refuses(
        moves.Attack("Orc"), "restrained and can't"
    )


@every_rule_set
@pytest.mark.parametrize("condition", ["paralyzed", "unconscious", "asleep", "petrified", "held"])
def test_the_kinds_of_helpless_keep_their_names_and_only_sleep_ends_with_damage(rules, condition):
    table = (
        MagicTable(rules).traits("Ash", resist="helpless immune").effect("Ash", condition=condition).begin()
    )
    assert (table.up, table["Ash"].conditions) == ("Bryn", [condition])
    table.damage("Ash", 1)
    assert table["Ash"].conditions == ([] if condition == "asleep" else [condition])


@every_rule_set
def test_immunity_stops_a_condition_but_not_what_comes_with_it(rules):
    table = MagicTable(rules).traits("Orc", grants="frightened immune")
    table.effect("Orc", condition="frightened")
    assert ([x.kind for x in table.told(Unaffected)], table.effects("Orc")) == (["frightened"], {})
    table.effect("Orc", "Dread", condition="frightened", dodge=-1)
    assert (table["Orc"].conditions, table.effects("Orc")) == ([], {"Dread": None})


def test_gaining_an_immunity_cures_the_condition():
    table = (
        MagicTable().effect("Ash", condition="paralyzed").effect("Ash", "Freedom", grants="paralyzed immune")
    )
    assert table.effects("Ash") == {"Freedom": None}


@palladium_rule_sets
def test_prone_is_a_knockdown_in_palladium_even_between_rounds(rules):
    table = MagicTable(rules).effect("Orc", condition="prone").begin().effect("Bryn", condition="prone")
    assert table.told(LostInitiative)[0].knocked_down
    assert [(table.left(name), table.effects(name)) for name in ("Bryn", "Orc")] == [(1, {}), (1, {})]


@palladium_rule_sets
def test_in_palladium_a_ranged_strike_under_12_misses_someone_in_cover(rules):
    table = MagicTable(rules).effect("Bryn", condition="cover").begin()
    table.attack("Bryn", 11, ranged=True)
    assert (table.told(Attacked)[0].needed, table.waiting) == (12, [])
    table.attack("Bryn, Orc", 11, ranged=True, who="Ash")
    assert table.waiting == ["Orc"]
    table.react("take")
    table.attack("Bryn", 12, ranged=True, who="Orc")
    assert table.waiting == ["Bryn"]


def grabbing(rules="d20", condition="grappled", per_round=None):
    """Ash's Claw has just caught Bryn, who needs 14 to break free."""
    table = MagicTable(rules).power("Ash", "Grip", condition=condition, against=14)
    table.play(add_weapon("Ash", "Claw", "1", on_hit="Grip", default=True, per_round=per_round))
    table.edit("Ash", actions=4)
    table.edit("Bryn, Orc", react="never")
    table.begin().attack("Bryn", 12)
    return table


@every_rule_set
def test_the_grappled_can_attack_but_not_move_until_they_break_free(rules):
    table = grabbing(rules)
    table.play(moves.NewMap(3, 3))
    table.play(moves.Place("Bryn", "A1"))
    table.refuses(moves.Go("A2", "Bryn"), "grappled and can't move")
    for roll, conditions in ((13, ["grappled"]), (14, [])):
        table.dice.load(roll)
        table.play(moves.BreakFree("Bryn"))
        assert (table.told(Struggled)[0].against, table["Bryn"].conditions) == (14, conditions)


def test_a_grapple_with_no_number_needs_12_and_being_restrained_is_no_handicap_to_the_escape():
    table = MagicTable("d20").effect("Ash", condition="restrained").begin()
    table.dice.load(12)
    table.play(moves.BreakFree())
    assert table["Ash"].conditions == []


@pytest.mark.parametrize(
    ("per_round", "weapon", "target", "still_held"),
    [
        (None, "Attack", "Orc", True),
        (None, "Claw", "Bryn", True),
        (None, "Claw", "Orc", False),
        (2, "Claw", "Orc", True),
    ],
)
def test_a_grapple_ends_only_when_its_weapon_is_needed_for_someone_else(
    per_round, weapon, target, still_held
):
    table = grabbing(per_round=per_round)
    table.attack(target, 12, weapon=weapon, who="Ash")
    assert bool(table["Bryn"].conditions) == still_held


@pytest.mark.parametrize("move", [moves.LetGo("Ash"), moves.Damage("Ash", "30"), moves.Remove("Ash")])
@pytest.mark.parametrize("condition", ["grappled", "restrained"])
def test_a_grapple_ends_as_a_hold_does(move, condition):
    table = grabbing(condition=condition)
    table.play(move)
    assert table["Bryn"].conditions == []


def test_a_web_holds_without_its_spinner():
    table = MagicTable("d20").power("Ash", "Web", condition="restrained", range="60 ft").begin()
    table.cast("Web", "Orc")
    table.damage("Ash", 30)
    assert table["Orc"].conditions == ["restrained"]


def test_tactics_stand_up_and_fight_on_while_grappled():
    table = MagicTable("d20").effect("Orc", condition="prone")
    table.edit("party", actions=0, react="never")
    table.play(moves.SetAuto("Orc"))
    table.dice.always(10)
    assert (len(table.begin().told(Attacked)), table["Orc"].conditions) == (2, [])
    assert len(table.effect("Orc", condition="grappled").begin().told(Attacked)) == 2
