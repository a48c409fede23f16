"""Twin strikes, pulled punches, disarming, knockouts, death blows and holds."""

import pytest

from bot.combat import moves
from bot.combat.model import wielding
from bot.combat.model.combatant import RollOptions
from bot.combat.model.events import Disarmed, Pulled
from bot.combat.rulebook import RULE_SETS
from tests.combat.defining import add_effect, make_effect
from tests.combat.equipment.armory import (
    arm,
    damage_taken,
    heron,
    miss,
    rounds_left,
    until_up,
    with_rifle,
)
from tests.combat.table import RulesTable, face_off


def with_blades(table, who="Ash", damage="5"):
    return arm(table, who, "Blades", damage, paired=True)


@pytest.mark.parametrize(
    ("paired", "reaction", "roll", "taken"),
    [
        (False, "parry", 19, 5),
        (False, "dodge", 19, 0),
        (False, "take", None, 10),
        (False, "parry", 2, 10),
        (True, "parry", 19, 0),
    ],
)
def test_a_twin_strike_of_five_a_blade(paired, reaction, roll, taken):
    table = arm(with_blades(face_off()), "Bryn", "Sword", paired=paired)
    table.attack("Bryn", 12, style="twin")
    table.react(reaction, roll)
    assert (damage_taken(table, "Bryn"), table.left("Ash")) == (taken, 3)


@pytest.mark.parametrize(("targets", "taken"), [("Bryn", [7, 0]), ("Bryn, Cole", [2, 5])])
def test_its_damage_is_rolled_twice_or_once_each_on_two_targets(targets, taken):
    table = face_off(bryn={"react": "never"}).add("Cole", 1, hp="100", react="never")
    with_blades(table, damage="1D6").dice.load(2, 5)
    table.attack(targets, 12, style="twin")
    assert [damage_taken(table, x) for x in ("Bryn", "Cole")] == taken


def test_a_twin_strike_needs_two_blades_two_shots_and_two_targets_at_most():
    table = face_off().add("Cole", 1).add("Dara", 1)
    table.refuses(moves.Attack("Bryn", style="twin"), "needs a paired weapon")
    arm(table, "Ash", "Pistols", ammo=3, paired=True)
    table.refuses(moves.Attack("Bryn, Cole, Dara", style="twin"), "one target or two")
    miss(table, style="twin")
    assert rounds_left(table, "Ash", "Pistols") == 1
    table.refuses(moves.Attack("Bryn", "Ash", style="twin"), "takes 2, and Pistols has 1 left")


def test_after_a_twin_strike_there_is_no_parry_until_the_next_turn():
    table = with_blades(face_off())
    miss(table, style="twin")
    table.attack("Ash", 12)
    assert list(table.offers["Ash"]) == ["dodge", "counter", "take"]
    table.refuses(moves.React("parry"), "can't parry until next up")
    table.react("take")
    assert table.up == "Ash"
    table.attack("Ash", 12, who="Bryn")
    assert {"parry", "parry_strike"} <= table.offers["Ash"].keys()


def test_a_group_that_passes_together_has_been_up_and_can_parry_again():
    table = RulesTable().add("Duellist", 20, 2, side="enemy", count=3).add("Ash", 1, 1, react="never")
    with_blades(table, "Duellist").begin().attack("Ash", style="twin", whole_run=True)
    until_up(table, "Duellist 1")
    table.play(moves.AllNext())
    assert [one.name for one in table.state.rows if one.off_guard] == []


@pytest.mark.parametrize(("parry", "taken"), [(12, 0), (11, 10)])
def test_parry_and_strike_is_a_counter_with_a_parry(parry, taken):
    table = with_blades(face_off(), "Bryn")
    table.attack("Bryn", 12)
    table.refuses(moves.React("parry_strike", weapon="Attack"), "isn't paired")
    table.dice.load(parry)
    table.react("parry_strike", 9)
    assert (damage_taken(table, "Bryn"), damage_taken(table, "Ash"), table.left("Bryn")) == (taken, 5, 2)


def test_the_two_reactions_are_only_for_those_who_can_make_them_and_only_in_melee():
    table = face_off()
    table.attack("Bryn", 12)
    assert list(table.offers["Bryn"]) == ["parry", "dodge", "counter", "take"]
    table.refuses(moves.React("parry_strike"), "no paired weapon")
    table.refuses(moves.React("entangle"), "no entangle bonus")
    table.react("take")
    with_blades(table, "Bryn").play(moves.Traits("Bryn", {"entangle": 0}))
    table.attack("Bryn", 12, who="Ash", ranged=True)
    assert list(table.offers["Bryn"]) == ["dodge", "counter", "take"]


def test_a_react_setting_never_entangles_or_strikes_back():
    table = with_blades(face_off(bryn={"react": "always"}), "Bryn")
    table.play(moves.Traits("Bryn", {"entangle": 50}))
    table.attack("Bryn", 12)
    assert (table.waiting, table.left("Bryn"), table["Ash"].conditions) == ([], 3, [])


@pytest.mark.parametrize(
    ("second", "damage", "left"), [(10, "9", 1), (11, "9", 6), (11, "50", 1), (10, "50", -40)]
)
def test_a_pulled_punch_needs_eleven_to_halve_it_and_leave_a_hit_point(second, damage, left):
    table = face_off(bryn={"hp": "10", "react": "never"})
    table.dice.load(second)
    table.attack("Bryn", 12, style="pull", damage=damage)
    assert (table.points("Bryn")["hp"], table.left("Ash")) == (left, 3)


def test_a_punch_that_is_parried_is_not_pulled():
    table = face_off()
    table.attack("Bryn", 12, style="pull")
    table.react("parry", 12)
    assert not table.told(Pulled)


def disarmed():
    table = with_rifle(face_off(), "Bryn")
    table.attack("Bryn", 12, style="disarm", blunt=True)
    table.react("take")
    return table


def test_a_disarmed_weapon_and_its_modes_are_gone_until_picked_up():
    table = disarmed()
    assert (damage_taken(table, "Bryn"), table.waiting, table.up) == (0, [], "Bryn")
    assert wielding.in_hand(table["Bryn"]).name == "Attack"
    for move in (moves.Attack("Ash", weapon="Burst"), moves.Ready("Rifle"), moves.Reload(name="Rifle")):
        table.refuses(move, "has dropped")
    table.play(moves.PickUp())
    assert (table.left("Bryn"), wielding.in_hand(table["Bryn"]).name) == (2, "Rifle")
    table.refuses(moves.PickUp("Bryn"), "hasn't dropped")
    table.attack("Ash", 1, who="Bryn", weapon="Burst")
    assert rounds_left(table, "Bryn", "Rifle") == 14


def test_correcting_a_dropped_weapon_does_not_pick_it_up():
    table = arm(disarmed(), "Bryn", "Rifle", ammo=30)
    table.refuses(moves.Attack("Ash", weapon="Burst"), "has dropped")


def test_nothing_stays_dropped_after_the_fight():
    table = disarmed()
    table.play(moves.End())
    assert wielding.in_hand(table["Bryn"]).name == "Rifle"


def test_disarming_breaks_an_aim_and_finds_nothing_in_an_empty_hand():
    table = face_off(bryn={"react": "never"})
    table.attack("Ash", who="Bryn", style="aimed")
    table.attack("Bryn", 12, style="disarm")
    assert table["Bryn"].this_round.windup is None
    table.attack("Bryn", 12, who="Ash", style="disarm")
    assert table.told(Disarmed)[0].weapon is None


@pytest.mark.parametrize(
    ("trait", "roll", "stuns"), [(None, 19, False), (None, 20, True), (17, 17, True), (17, 16, False)]
)
def test_a_knockout_goes_by_the_natural_roll(trait, roll, stuns):
    table = face_off(bryn={"react": "never"}, criticals=False)
    if trait:
        table.play(moves.Traits("Ash", {"knockout": trait}))
    table.dice.load(3)
    table.attack("Bryn", roll, bonus=5, style="knockout")
    assert [(x.condition, x.rounds) for x in table["Bryn"].effects] == [("stunned", 3)] * stuns
    assert (damage_taken(table, "Bryn"), table.dice.thrown) == (10, [(4, 3)] * stuns)


def test_a_death_blow_doubles_what_gets_through_armor_and_skips_sdc():
    table = face_off(bryn={"sdc": "30", "armor": "Vest 4", "react": "never"})
    table.attack("Bryn", 12, style="death_blow")
    assert (table.points("Bryn"), table.left("Ash")) == ({"Vest": 0, "sdc": 30, "hp": 88}, 2)


@pytest.mark.parametrize("rules", [x for x in RULE_SETS if x != "d20"])
def test_a_death_blow_is_paid_like_a_power_attack(rules):
    def paid(style):
        table = face_off(rules)
        miss(table, style=style)
        return table.slots("Ash"), table["Ash"].this_round.windup is None

    assert paid("death_blow") == paid("power")


def test_a_death_blow_is_for_melee_and_sdc():
    face_off().refuses(moves.Attack("Bryn", style="death_blow", ranged=True), "not with a ranged weapon")
    face_off().refuses(moves.Attack("Bryn", style="death_blow", damage="5 MD"), "S.D.C. damage only")
    face_off(unit="md").refuses(moves.Attack("Bryn", style="death_blow"), "S.D.C. damage only")


def grappled(roll=11):
    """Bryn, with +2, has tried to entangle Ash's strike of 12."""
    table = face_off(ash={"dodge": 3})
    table.play(moves.Traits("Bryn", {"entangle": 2}))
    table.attack("Bryn", 12)
    table.react("entangle", roll)
    return table


@pytest.mark.parametrize(("roll", "taken", "conditions"), [(10, 10, []), (11, 0, ["entangled"])])
def test_an_entangle_must_be_above_the_strike(roll, taken, conditions):
    table = grappled(roll)
    assert (damage_taken(table, "Bryn"), table["Ash"].conditions, table.left("Bryn")) == (
        taken,
        conditions,
        2,
    )


@pytest.mark.parametrize(("roll", "conditions"), [(9, ["entangled"]), (10, [])])
def test_breaking_free_is_an_action_and_a_dodge_that_reaches_the_entangling_roll(roll, conditions):
    table = grappled()
    until_up(table, "Ash")
    table.refuses(moves.Attack("Bryn"), "entangled")
    table.refuses(moves.EnterSuit("Ash", heron(), 1), "entangled")
    table.play(moves.BreakFree(roll_options=RollOptions(entered=roll)))
    assert (table["Ash"].conditions, table.left("Ash")) == (conditions, 2)


@pytest.mark.parametrize(
    "ending",
    [
        [moves.Attack("Ash", "Bryn")],
        [moves.NewMap(4, 4), moves.Place("Bryn", "A1"), moves.Go("B1", "Bryn")],
        [moves.Damage("Bryn", "100")],
        [moves.LetGo("Bryn")],
        [add_effect("Bryn", make_effect("Asleep", condition="helpless"))],
        [moves.Remove("Bryn")],
        [moves.End()],
    ],
    ids=lambda ending: type(ending[-1]).__name__,
)
def test_what_ends_a_hold(ending):
    table = grappled()
    table.finish_round()
    table.begin()
    for move in ending:
        assert table["Ash"].conditions == ["entangled"]
        table.play(move)
    assert table["Ash"].conditions == []


def test_there_is_no_ending_a_hold_that_is_not_there():
    face_off().refuses(moves.BreakFree(), "Nobody is holding Ash")
    face_off().refuses(moves.LetGo("Ash"), "isn't holding anyone")
