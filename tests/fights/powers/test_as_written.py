"""Modifiers, powers and conditions through the real commands, with what the channel is told of them."""

import pytest

from tests.combat.powers.magic_table import every_rule_set

every_game = pytest.mark.parametrize("rules", ["chart", "d20"])


@pytest.fixture
def table(fight):
    """Set up Bryn, who acts first, against Ash. Each has 3 actions, 40 hit points and a blow of 4."""

    async def set_up(rules="chart", **house_rules):
        await fight.start(rules, **house_rules)
        await fight.bryn.join(initiative=19, actions=3, hp=40, damage=4)
        await fight.ash.join(initiative=18, actions=3, hp=40, damage=4)
        return fight

    return set_up


async def lost(fight, name):
    return 40 - (await fight.combatant(name))["hp"]


async def finish_round(fight):
    await fight.gm.run("init hold", who="party")


async def test_a_swords_parry_is_gone_once_its_bearer_changes_to_a_bow(table):
    fight = await table()
    await fight.ash.run("weapon add", name="Sword", damage="1", grants="parry +2", default=True)
    await fight.ash.run("weapon add", name="Bow", damage="1", ranged=True)
    await fight.begin()
    await fight.bryn.attack("Ash", roll=12)
    assert "**12** (🎲 10 entered + 2 Sword)" in (await fight.ash.run("parry", roll=10)).text
    await fight.ash.choose("Bow")
    await fight.ash.press("Pass")
    await fight.bryn.attack("Ash", roll=12)
    assert "fails to parry" in (await fight.ash.run("parry", roll=10)).text


@every_rule_set
async def test_attackers_minus_five_makes_a_natural_nine_miss(table, rules):
    fight = await table(rules)
    await fight.ash.run("effect add", who="Ash", name="Blur", grants="attackers -5")
    await fight.ash.run("init edit", react="never")
    await fight.begin()
    reply = await fight.bryn.attack("Ash", roll=9)
    assert "**4** (🎲 9 entered − 5 Blur)" in reply.text
    assert "it needed 5" in reply.text


@every_game
async def test_a_resistance_gives_way_to_its_exception(table, rules):
    fight = await table(rules)
    await fight.ash.run("traits", grants="slashing half unless magic")
    await fight.gm.run("damage", who="Ash", amount="9 slashing")
    assert await lost(fight, "Ash") == 4
    await fight.gm.run("damage", who="Ash", amount="9 magic slashing")
    assert await lost(fight, "Ash") == 4 + 9


@every_game
async def test_fire_stops_regeneration_for_that_round_only(table, rules):
    fight = await table(rules, pause=True)
    await fight.ash.run("traits", regenerate="5 unless fire")
    await fight.begin()
    await fight.gm.run("damage", who="Ash", amount="8 fire")
    await finish_round(fight)
    assert "doesn't regenerate this round, after the fire damage" in fight.records[-1].text
    assert await lost(fight, "Ash") == 8
    await fight.begin()
    await finish_round(fight)
    assert await lost(fight, "Ash") == 3


@every_game
async def test_an_automatic_power_grows_with_the_level_and_asks_nobody(table, rules):
    fight = await table(rules)
    await fight.bryn.run("traits", level=4)
    reply = await fight.bryn.run("power add", name="Sting", by="automatic", damage="2 per level")
    assert "2 per level · no roll" in reply.text
    await fight.begin()
    await fight.bryn.run("cast", power="Sting", target="Ash")
    assert (await lost(fight, "Ash"), await fight.waiting_for()) == (8, [])


@every_rule_set
async def test_a_dodge_against_a_number_costs_an_action_either_way(table, rules):
    fight = await table(rules)
    await fight.ash.run("init edit", dodge=3)
    await fight.bryn.run("power add", name="Dart", by="dodge", against=18, damage=10)
    await fight.begin()
    await fight.bryn.run("cast", power="Dart", target="Ash")
    assert "dodge Bryn's Dart? It needs **18**" in fight.live.text
    assert "30%" in fight.live.text
    assert list(fight.live.buttons) == ["Dodge", "Take it", "More…"]
    await fight.restart()
    await fight.ash.run("dodge", roll=15)
    assert (await lost(fight, "Ash"), (await fight.combatant("Ash"))["actions_left"]) == (0, 2)
    await fight.gm.run("undo")
    await fight.ash.run("dodge", roll=14)
    assert (await lost(fight, "Ash"), (await fight.combatant("Ash"))["actions_left"]) == (10, 2)


async def test_a_higher_slot_adds_its_extra_levels(table):
    fight = await table("d20")
    for level in (3, 5):
        await fight.bryn.run("resource set", name=f"Level {level} slots", maximum="1")
    await fight.bryn.run(
        "power add", name="Blaze", cost="slot 3", by="automatic", damage="20 fire + 3 fire per extra level"
    )
    await fight.begin()
    assert "from 3 to 9" in await fight.bryn.refused("cast", power="Blaze", target="Ash", level=2)
    assert "no level 4 slot" in await fight.bryn.refused("cast", power="Blaze", target="Ash", level=4)
    await fight.bryn.press("Cast…")
    await fight.bryn.submit(targets="Ash", level="Level 5")
    assert await lost(fight, "Ash") == 26
    assert (await fight.combatant("Bryn"))["resources"] == {"Level 3 slots": 1, "Level 5 slots": 0}


async def test_the_menu_offers_a_higher_slot_when_the_powers_own_are_spent(table):
    fight = await table("d20")
    await fight.bryn.run("resource set", name="Level 2 slots", maximum="1")
    await fight.bryn.run(
        "power add", name="Sting", cost="slot 1", by="automatic", damage="1 + 1 per extra level"
    )
    await fight.begin()
    assert "Pick a higher level, like 2" in await fight.bryn.refused("cast", power="Sting", target="Ash")
    assert "Level 2 slots 1 → **0**" in (await fight.bryn.choose("Sting on Ash")).text
    assert await lost(fight, "Ash") == 2


async def test_a_wards_points_and_duration_grow_with_the_level(table):
    fight = await table()
    await fight.bryn.run("traits", level=3)
    await fight.bryn.run(
        "power add", name="Husk", armor="Husk 10 MDC per level", duration="2 rounds per level"
    )
    await fight.begin()
    reply = await fight.bryn.choose("Husk on yourself")
    assert "Husk (6 rounds)" in reply.text
    assert "Husk 30/30 M.D.C." in reply.text


@every_rule_set
async def test_a_bite_brings_its_poison_only_if_it_hurts_the_body(table, rules):
    fight = await table(rules)
    await fight.bryn.run("power add", name="Venom", save="poison", against=14, damage=6, half=True)
    await fight.bryn.run("weapon add", name="Bite", damage=4, on_hit="Venom", default=True)
    await fight.begin()
    assert "Cast…" not in fight.live.buttons
    assert "weapon's hit" in await fight.bryn.refused("cast", power="Venom", target="Ash")
    await fight.bryn.attack("Ash", roll=12)
    assert "The hit brings **Venom** on **Ash**" in (await fight.ash.press("Take it")).text
    assert "save against Venom (poison)" in fight.live.text
    await fight.restart()
    for roll, total in ((13, 10), (14, 7)):
        await fight.ash.run("save roll", roll=roll)
        assert await lost(fight, "Ash") == total
        await fight.gm.run("undo")
    await fight.gm.run("undo")
    await fight.ash.run("armor wear", name="Hide", points=10, ar=15)
    await fight.ash.press("Take it")
    assert (await lost(fight, "Ash"), await fight.waiting_for()) == (0, [])


async def test_a_held_player_saves_again_at_the_rounds_end_and_the_next_round_waits(table):
    fight = await table("d20")
    await fight.bryn.run("traits", dc=13)
    await fight.bryn.run(
        "power add",
        name="Still",
        save="wis",
        condition="paralyzed",
        duration="1 minute, concentration, until saved",
    )
    await fight.begin()
    await fight.bryn.run("cast", power="Still", target="Ash")
    reply = await fight.ash.run("save roll", roll=12)
    assert (
        "is **paralyzed** from Still for 10 rounds (1 minute), or until they save, while its caster"
        in reply.text
    )
    assert "Concentrating on Still" in fight.live.text
    await fight.bryn.press("Keep actions")
    assert "save to end Still (wis)" in fight.live.text
    assert (fight.pings, (await fight.report())["round"]) == (["Ash"], 1)
    await fight.restart()
    reply = await fight.ash.run("save roll", roll=13)
    assert "**Ash** shakes off Still" in reply.text
    assert "**Round 2** begins" in reply.text


async def test_a_caster_can_let_a_power_go_by_button(table):
    fight = await table()
    await fight.bryn.run("power add", name="Glow", actions=0, grants="strike +1D4", duration="concentration")
    await fight.begin()
    await fight.bryn.choose("Glow on yourself")
    assert (await fight.up(), "Glow on yourself" in fight.live.options) == ("Bryn", False)
    assert "no longer concentrating" in (await fight.bryn.press("End power")).text
    assert (await fight.combatant("Bryn"))["effects"] == []


async def test_standing_up_takes_the_free_move_and_then_an_action(table):
    fight = await table("d20")
    await fight.begin()
    for left in (3, 2):
        await fight.gm.run("effect add", who="Bryn", condition="prone")
        assert "**Prone**: disadvantage to attack" in fight.live.text
        assert "**Bryn** stands up" in (await fight.bryn.press("Stand up")).text
        bryn = await fight.combatant("Bryn")
        assert (bryn["conditions"], bryn["actions_left"]) == ([], left)


async def test_a_result_names_what_gave_advantage_and_what_added_damage(table):
    fight = await table("d20")
    await fight.bryn.run("effect add", who="Bryn", name="Ember", grants="damage +1D6 fire, strike +1D4")
    await fight.gm.run("effect add", who="Ash", condition="prone")
    await fight.begin()
    await fight.bryn.attack("Ash")
    fight.dice.load(3, 11, 2, 5)
    text = (await fight.ash.press("Take it")).text
    assert "**13** (🎲 11 ~~3~~ + 2 Ember; advantage from prone)" in text
    assert "**Ash** takes **9 damage** (4 + 1D6 fire: 🎲 4 + [5], with Ember)" in text


async def test_the_plain_attack_goes_through_a_bite_and_two_claws(table):
    fight = await table("d20")
    await fight.add("Drake", initiative=30, actions=4, hp=9)
    await fight.gm.run("weapon add", who="Drake", name="Bite", damage=5, per_round=1)
    await fight.gm.run("weapon add", who="Drake", name="Claw", damage=1, per_round=2)
    await fight.gm.run("init edit", who="party", react="never", actions=0)
    fight.dice.always(12)
    await fight.begin()
    await fight.gm.choose("Ash")
    assert "only 1 attack a round" in await fight.gm.refused("attack", target="Ash", weapon="Bite")
    await fight.gm.choose("Ash")
    await fight.gm.choose("Ash")
    assert await lost(fight, "Ash") == 7
    assert "It can keep its actions for defence" in await fight.gm.refused("attack", target="Ash")
    await fight.gm.press("Keep actions")
    assert "with Bite" in (await fight.gm.choose("Ash")).text


async def test_a_power_that_could_never_be_cast_is_questioned_when_it_is_defined(table):
    fight = await table("d20")
    reply = await fight.bryn.run("power add", name="Gust", save="str", damage=3, actions=4)
    assert "its save has no number to reach" in reply.text
    assert "more actions than they have" in reply.text
    await fight.bryn.run("traits", dc=12)
    assert "⚠️" not in (await fight.bryn.run("power add", name="Gust", actions=1)).text


async def test_one_refusal_lists_every_problem(table):
    fight = await table()
    refusal = await fight.bryn.refused("power add", name="Mess", damage="lots", range="far", duration="ages")
    assert [typed in refusal for typed in ("lots", "far", "ages")] == [True] * 3
    assert "give it as bonus" in await fight.bryn.refused("power add", name="Bolt", damage=3, strike=2)


async def test_the_menu_offers_a_group_only_to_a_power_that_can_take_it(table):
    fight = await table()
    await fight.add("Imp", count=3, initiative=1)
    await fight.bryn.run("power add", name="Bolt", damage=3)
    await fight.bryn.run("power add", name="Wave", damage=3, targets="20 ft radius")
    await fight.begin()
    assert [label for label in fight.live.options if "all 3" in label] == ["Wave on Imp (all 3)"]
    assert "affects 1 target, and that is 3" in await fight.bryn.refused("cast", power="Bolt", target="Imp")


async def test_the_gm_reads_a_monsters_notes_on_its_turn(table):
    fight = await table("d20")
    export = b'{"format": 1, "sheets": [{"name": "Mire", "npc": true, "profile": {"notes": '
    export += b'[{"name": "Sink", "text": "Anyone *near* it sinks."}]}}]}'
    await fight.gm.run("sheet import", file=("mire.json", export))
    await fight.gm.press("Save")
    await fight.gm.run("init add", sheet="Mire", initiative=30)
    await fight.begin()
    reply = await fight.gm.press("Notes")
    assert reply.private
    assert r"**Sink**: Anyone \*near\* it sinks." in reply.text
    assert "Only the GM" in await fight.refused(fight.ash.press("Notes"))
    assert "Sink" not in (await fight.ash.run("init show")).text


@every_game
async def test_a_resistance_to_all_damage_meets_damage_with_no_type(table, rules):
    fight = await table(rules)
    await fight.ash.run("effect add", who="Ash", name="Bond", grants="all half")
    await fight.gm.run("damage", who="Ash", amount="9")
    await fight.gm.run("damage", who="Ash", amount="6 fire")
    assert await lost(fight, "Ash") == 4 + 3


async def test_zero_takes_away_a_number_that_is_optional(table):
    fight = await table()
    await fight.bryn.run("power add", name="Puff", save="magic", against=17, recharge=5, damage=3)
    text = (await fight.bryn.run("power add", name="Puff", against=0, recharge=0)).text
    assert ("17" in text, "recharges" in text) == (False, False)


async def test_a_wards_points_can_be_dice_that_grow(table):
    fight = await table()
    await fight.bryn.run("traits", level=3)
    await fight.bryn.run("power add", name="Husk", armor="Husk 20 + 1D6 per level")
    await fight.begin()
    fight.dice.load(1, 2, 3)
    assert "Husk 26" in (await fight.bryn.run("cast", power="Husk", target="Bryn")).text


async def test_two_casters_each_keep_up_their_own_blessing_which_counts_once(table):
    fight = await table()
    for caster in (fight.bryn, fight.ash):
        await caster.run("power add", name="Luck", grants="strike +2", duration="concentration")
    await fight.begin()
    await fight.bryn.run("cast", power="Luck", target="Bryn")
    await fight.ash.run("cast", power="Luck", target="Bryn")
    assert "**12** (🎲 10 entered + 2 Luck" in (await fight.bryn.attack("Ash", roll=10)).text
    await fight.gm.run("undo")
    await fight.gm.run("effect add", who="Ash", name="Out", condition="helpless")
    assert "**12** (🎲 10 entered + 2 Luck" in (await fight.bryn.attack("Ash", roll=10)).text


async def test_an_immunity_may_name_a_condition_in_everyday_words(table):
    fight = await table()
    await fight.ash.run("traits", resist="sleep immune")
    assert (
        "can't be asleep" in (await fight.gm.run("effect add", who="Ash", name="Z", condition="asleep")).text
    )


async def test_what_helps_a_secret_enemy_is_not_told(table):
    fight = await table()
    await fight.add("Ogre", hp=30)
    await fight.gm.run("effect add", who="Ogre", name="Hide", grants="radiant immune, parry -2")
    public = " ".join(record.text for record in fight.records) + fight.live.text
    assert ("radiant" in public, "Hide" in public) == (False, True)


async def test_only_a_modifier_for_death_saves_changes_one(table):
    fight = await table("d20")
    await fight.ash.run("traits", grants="saves +5, save death +2")
    await fight.gm.run("damage", who="Ash", amount="40")
    await fight.begin()
    fight.dice.load(8)
    assert "**10** (🎲 8 + 2" in (await fight.ash.press("Save")).text


async def test_auto_aims_a_breath_at_several_opponents_and_waits_for_its_recharge(table):
    fight = await table("d20")
    await fight.add("Drake", hp=30, actions=2, initiative=30, damage=1)
    await fight.gm.run(
        "power add", who="Drake", name="Puff", by="automatic", damage=9, targets="20 ft cone", recharge=6
    )
    await fight.gm.run("init edit", who="party", react="never")
    await fight.gm.run("init auto", who="Drake")
    await fight.begin()
    assert sorted([await lost(fight, "Ash"), await lost(fight, "Bryn")]) in ([9, 9], [9, 10])
