from fractions import Fraction
from itertools import product

import pytest

from bot.combat import moves
from bot.combat.deciding import decide
from bot.combat.model.combatant import Suit
from bot.combat.model.events import Damaged, Saved
from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.model.profiles.profile import Mode, Pool, Profile, Weapon
from bot.combat.notation.grants import edit_grants, validate_grants
from bot.combat.refusal import Refusal
from bot.combat.visibility.sight import see
from tests.combat.defining import add_weapon
from tests.combat.powers.magic_table import MagicTable, every_rule_set, palladium_rule_sets
from tests.combat.table import GM


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("-4 to strike, parry and dodge", "strike -4, parry -4, dodge -4"),
        ("strike, parry and dodge −4", "strike -4, parry -4, dodge -4"),
        ("+2 to strike and +1 to roll with impact", "strike +2, roll +1"),
        ("Melee strike +1; ranged strike -3", "melee strike +1, ranged strike -3"),
        ("+1 attack per melee, init +3", "actions +1, initiative +3"),
        ("attack +d4, advantage on dexterity saves", "strike +1D4, save dex advantage"),
        ("save magic +2, saves vs. magic advantage", "save magic +2, saves vs magic advantage"),
        ("checks -20%, checks +2, check Prowl +10%", "checks -20%, checks +2, check prowl +10%"),
        ("+1d6 fire damage, melee damage +5", "damage +1D6 fire, melee damage +5"),
        ("ranged damage +2 MD", "ranged damage +2 M.D."),
        ("attackers disadvantage, attackers -5", "attackers disadvantage, attackers -5"),
        ("immune to prone, acid half unless magic or holy", "prone immune, acid half unless magic or holy"),
        ("Horror Factor 12", "horror 12"),
        ("fire, cold and acid half", "fire half, cold half, acid half"),
        ("damage half", "all half"),
        ("slashing half unless magical or silvered", "slashing half unless magic or silver"),
        ("saves vs poison and disease +2", "saves vs poison +2, saves vs disease +2"),
        ("1D6 healing each round", "heal 1D6 each round"),
        ("2d6 fire each round, heal 2 per melee", "2D6 fire each round, heal 2 each round"),
    ],
)  # fmt: skip
def test_a_list_is_read_as_people_write_it(typed, stored):
    assert (validate_grants(typed), validate_grants(stored)) == (stored, stored)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("flying", "can't read the modifier “flying”"),
        ("strike", "can't read the modifier “strike”"),
        ("AC +2", "attackers -2"),
        ("+1 attack", "bonus to hit, or a number of attacks"),
        ("melee parry +1", "can't read"),
        ("actions +1D4", "must be a number"),
        ("strike +10%", "Only checks"),
        ("strike +11D4", "1 to 10"),
        ("strike +1, strike +2", "twice"),
        ("fire half, fire immune", "twice"),
        ("horror 0", "1 to 100"),
        (", ".join(f"{letter * 3} half" for letter in "abcdefghijklmnopqrstu"), "limit is 20"),
    ],
)
def test_what_is_no_modifier_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        validate_grants(typed)


def test_an_edit_changes_only_the_entries_that_it_names():
    old = "strike +2, parry +1, fire half, cold half"
    assert edit_grants(old, "attack +3, parry none, fire none") == "strike +3, cold half"
    assert edit_grants(old, "none, dodge +1") == "dodge +1"


def hit(table, target="Orc", **options):
    """Ash hits a target who doesn't defend. Returns the damage that it comes to."""
    table.edit(target, react="never")
    table.attack(target, 15, who="Ash", **options)
    return table.told(Damaged)[0].amount


@pytest.mark.parametrize(
    ("lists", "damage", "amount"),
    [
        (("fire half", "fire half"), "8 fire", 4),
        (("fire half", "fire double"), "8 fire", 8),
        (("fire double", "fire immune"), "8 fire", 0),
        (("slashing half", "silver double"), "8 silver slashing", 8),
        (("slashing immune unless silver", "slashing half"), "8 silver slashing", 4),
        (("fire half", "cold half"), "7 fire + 7 cold + 7", 13),
    ],
)
def test_several_resistances_to_one_type(lists, damage, amount):
    table = MagicTable().traits("Orc", resist=lists[0]).effect("Orc", "Ward", grants=lists[1])
    table.damage("Orc", damage)
    assert table.told(Damaged)[0].amount == amount


@pytest.mark.parametrize(
    ("cost", "fields", "amount"),
    [("1 ppe", {}, 8), ("slot 1", {}, 8), ("1 isp", {}, 0), ("", {"magic": True}, 8), ("", {}, 0)],
)
@pytest.mark.parametrize("by", ["automatic", "strike", "weapon"])
def test_a_power_is_magic_if_it_costs_ppe_or_a_slot_or_says_so(cost, fields, amount, by):
    table = MagicTable().traits("Orc", resist="slashing immune unless magic")
    for resource in ("ppe", "isp", "Level 1 slots"):
        table.resource("Ash", resource, 1)
    table.power("Ash", "Cut", cost, by=by, damage="8 slashing", **fields).edit("Orc", react="never")
    table.begin().dice.always(15)
    table.cast("Cut", None if by == "weapon" else "Orc")
    assert (hit(table) if by == "weapon" else table.told(Damaged)[0].amount) == amount


@pytest.mark.parametrize(
    ("grants", "options", "amount"),
    [
        ("melee damage +5", {}, 10),
        ("melee damage +5", {"ranged": True}, 5),
        ("melee damage +5", {"style": "power"}, 15),
        ("damage +5", {"damage": "5 MD"}, 5),
        ("damage +2 MD", {"damage": "5 MD"}, 7),
        ("damage +2 MD", {}, 5),
        ("damage -9", {}, 0),
        ("damage +3", {"damage": "5 fire"}, 4),
        ("damage +4 cold", {"damage": "6 fire"}, 7),
    ],
)
def test_a_bonus_to_damage_goes_to_weapons_of_its_unit(grants, options, amount):
    table = MagicTable().traits("Ash", grants=grants).traits("Orc", resist="fire half").begin()
    assert hit(table, **options) == amount


def test_armor_grants_only_while_it_has_points():
    table = MagicTable()
    table.play(moves.Wear("Orc", "Scales", 4, grants="fire half"))
    for taken in (4, 8):
        table.damage("Orc", "8 fire")
        assert table.told(Damaged)[0].amount == taken


def test_correcting_armor_keeps_its_wear_and_its_other_modifiers():
    table = MagicTable()
    table.play(moves.Wear("Orc", "Scales", 9, grants="fire half, dodge -1"))
    table.damage("Orc", 2)
    table.play(moves.Wear("Orc", "Scales", grants="dodge none"))
    (layer,) = table["Orc"].profile.armor
    assert (layer.points, layer.grants) == (7, "fire half")


@every_rule_set
def test_gears_actions_count_from_the_start_of_a_round(rules):
    table = MagicTable(rules).begin()
    table.play(add_weapon("Ash", "Quick blade", "1", grants="actions +1", default=True))
    table.effect("Ash", "Glow")
    assert table.left("Ash") == 2
    table.finish_round()
    assert table.begin().left("Ash") == 3
    table.play(moves.RemoveWeapon("Ash", "Quick blade"))
    table.effect("Ash", "Haste", grants="actions +1")
    assert table.left("Ash") == 4


def test_initiative_takes_dice_and_advantage():
    table = MagicTable().traits("Ash", grants="initiative advantage, initiative +1D4")
    table.dice.load(3, 11, 2)
    table.play(moves.RollInitiative("Ash"))
    assert table["Ash"].initiative == 13


@pytest.mark.parametrize(
    ("grants", "cost", "total"),
    [
        ("saves +1", "", 11),
        ("save dex +2", "", 12),
        ("save con +2", "", 10),
        ("saves vs magic +3", "", 10),
        ("saves vs magic +3", "1 ppe", 13),
        ("saves vs fire +4", "", 14),
    ],
)
def test_which_saves_a_modifier_helps(grants, cost, total):
    table = MagicTable("d20").traits("Orc", grants=grants).resource("Ash", "ppe", 1)
    table.power("Ash", "Fan", cost, save="dex", against=15, damage="1 fire").begin().dice.always(10)
    table.cast("Fan", "Orc")
    assert table.told(Saved)[0].roll.total == total


def test_a_granted_horror_factor_calls_a_save_at_once():
    table = MagicTable().begin().effect("Orc", "Dread", grants="horror 12")
    assert [saver.against for saver in table.state.save.waiting] == [12, 12]


def test_gear_and_traits_act_each_round():
    table = MagicTable().traits("Orc", grants="3 each round")
    table.play(add_weapon("Orc", "Staff", "1", grants="heal 1 each round", default=True))
    table.begin().finish_round()
    assert table.hp("Orc") == 28


def piloting(table, **suit):
    profile = Profile(mdc=Pool(50), weapons=(Weapon("Fist", "4 MD"),), **suit)
    table.play(moves.EnterSuit("Ash", Suit("Crab", profile), GM.seat))
    return table


def test_a_pilots_own_damage_and_resistances_stay_in_the_cockpit_but_a_ward_covers_the_suit():
    table = piloting(MagicTable().traits("Ash", grants="damage +3 MD, fire immune, cold immune"))
    assert hit(table.effect("Ash", "Ward", grants="cold half").begin()) == 4
    for damage, amount in (("8 fire MD", 8), ("8 cold MD", 4), ("8 fire direct", 0)):
        table.damage("Ash", damage)
        assert table.told(Damaged)[0].amount == amount


def test_a_suit_and_its_mode_grant_while_in_force():
    modes = (Mode("Fury", "damage +2 MD, laser half"), Mode("Calm"))
    table = piloting(MagicTable(), grants="damage +1 MD", modes=modes).begin()
    table.damage("Ash", "8 laser MD")
    assert table.told(Damaged)[0].amount == 4
    table.play(moves.ChangeMode("Ash", "Calm"))
    assert hit(table) == 5


def test_a_suits_own_powers_saves_and_horror_count():
    flare = Power("Flare", cost=2, resource="Cells", by="automatic", damage="3")
    table = MagicTable().traits("Ash", saves="magic +1")
    piloting(table, powers=(flare,), resources=(Resource("Cells", 3, 3),), saves="magic +2", horror=9)
    table.dice.always(10)
    assert [(x.who.name, x.against) for x in table.begin().told(Saved)] == [("Orc", 9)]
    table.cast("Flare", "Orc")
    assert (table.hp("Orc"), table["Ash"].suit.profile.resources[0].left) == (27, 1)
    table.call("Ash")
    table.save("Ash", 10)
    assert table.told(Saved)[0].roll.total == 13


def share_unharmed(table, move, sides):
    """Play a move with every way that its dice can fall, and return the share that leaves Bryn unhurt."""
    unharmed = total = 0
    for faces in product(*(range(1, each + 1) for each in sides)):
        rolls = list(zip(sides, faces, strict=True))

        def die(asked, rolls=rolls):
            each, face = rolls.pop(0)
            assert each == asked
            return face

        outcome = decide(table.state, move, GM, die, table.next_id)
        assert not rolls
        unharmed += not outcome.encounter.combatants[table["Bryn"].id].profile.hp.wounds
        total += 1
    return Fraction(unharmed, total)


@palladium_rule_sets
def test_the_odds_of_a_parry_match_a_count_over_all_dice(rules):
    table = MagicTable(rules).effect("Bryn", "Luck", grants="parry advantage, parry -1D2").begin()
    table.attack("Bryn", 14)
    assert table.offers["Bryn"]["parry"].chance == share_unharmed(table, moves.React("parry"), (20, 20, 2))


def test_the_odds_of_a_d20_attack_match_a_count_over_all_dice():
    table = (
        MagicTable("d20")
        .effect("Ash", "Bless", grants="strike +1D2")
        .effect("Bryn", "Bane", grants="dodge -1D3")
    )
    table.edit("Bryn", natural_ar=8)
    table.begin().attack("Bryn")
    offers = table.offers["Bryn"]
    assert offers["defend"].chance == share_unharmed(table, moves.React("defend"), (20, 2, 20, 3))
    table.effect("Bryn", condition="invisible")
    assert table.offers["Bryn"]["take"].chance == share_unharmed(table, moves.React("take"), (20, 20, 2))


def test_the_odds_of_a_save_and_of_a_set_dodge_match_a_count_over_all_dice():
    table = MagicTable().effect("Bryn", "Luck", grants="saves disadvantage, saves +1D3, dodge +2D4")
    table.power("Ash", "Dart", by="dodge", against=19, damage="1").begin().cast("Dart", "Bryn")
    assert table.offers["Bryn"]["dodge"].chance == share_unharmed(table, moves.React("dodge"), (20, 4, 4))
    table.react("dodge", 20)
    table.call("Bryn", against=12, damage="1")
    (saver,) = see(table.state, GM).waiting_for.waiting
    assert saver.chance == share_unharmed(table, moves.RollSave("Bryn"), (20, 20, 3))
