"""All that the bot plays between two decisions is one short message."""

import re

import pytest

from tests.harness import Fight

HEROES = ("Ash", "Bryn", "Cedric", "Dagny")


async def squad(fight: Fight, rules="chart", *, hp=40, goblin_hp=30):
    """Four heroes, and eight goblins on auto who act after them."""
    fight.deny("attach_files")
    await fight.start(rules)
    for place, name in enumerate(HEROES):
        await fight.ash.join(name, initiative=20 - place, actions=2, hp=hp, damage=5, armor="Vest 3 AR 18")
    await fight.add("Goblin", count=8, initiative=12, actions=2, hp=goblin_hp, damage=2)
    await fight.gm.run("init auto", who="Goblin")


async def give_orders(fight, **options):
    """Ash's come last, and Ash is up, so they set the whole round off."""
    await fight.begin()
    for number, name in reversed(list(enumerate(HEROES, 1))):
        reply = await fight.ash.run("orders", who=name, target=f"Goblin {number}", **options)
    return reply


def lines(fight):
    return fight.records[-1].content.splitlines()


async def test_a_whole_round_is_one_message_and_the_log_has_every_roll(fight):
    await squad(fight)
    await fight.gm.run("init edit", who="Goblin", react="never")
    fight.dice.always(10)
    reply = await give_orders(fight, react="never")
    assert len(reply.text.splitlines()) == 1, "the player isn't told the round twice"
    lost = "Vest 3 → **0**, **destroyed** · H.P. 40 → **35**."
    heroes = "**Ash**, **Bryn**, **Cedric** and **Dagny**"
    assert lines(fight) == [
        "📜 **Ash** has orders.",
        *(
            f"⚔️ **{x}** attacks **Goblin {n}**: 2 of 2 hit, for **10 damage** in all."
            for n, x in enumerate(HEROES, 1)
        ),
        f"⚔️ **Goblin 1–8** attack {heroes}: 16 of 16 hit, for **32 damage** in all.",
        *(f"💥 **{x}**: {lost}" for x in HEROES),
        "💥 **Goblin 1–4** are hurt.",
        "Round 1 is over.",
        "-# Each roll is in /init log.",
    ]
    (log,) = (await fight.ash.run("init log")).messages[-1].files.values()
    assert log.decode().count(" attacks ") == 24


@pytest.mark.parametrize("rules", ["chart", "classic", "pool", "d20"])
async def test_with_real_dice_it_says_what_each_hero_has_left(fight, rules):
    await squad(fight, rules, hp=400, goblin_hp=300)
    await give_orders(fight)
    assert len(lines(fight)) <= 16
    for name in HEROES:
        told = re.findall(
            rf"💥 \*\*{name}\*\*: .*(?:H.P.|hit points) 400 → \*\*(\d+)\*\*", fight.records[-1].content
        )
        if (left := (await fight.combatant(name))["hp"]) < 400:
            assert told == [str(left)]


async def test_it_says_who_fell_and_whose_orders_lapsed_and_ends_with_the_waiting_strike(fight):
    await squad(fight, goblin_hp=5)
    await fight.gm.run("init edit", who="Goblin", react="never")
    await fight.add("Wolf", initiative=1, actions=1)
    await fight.gm.run("init auto", who="Wolf")
    fight.dice.always(10)
    await give_orders(fight)
    assert "🔻 **Goblin 1–8** are **down**!" in lines(fight)
    heroes = "**Ash**, **Bryn**, **Cedric** and **Dagny**"
    assert f"📜 The orders of {heroes} lapse: the target is down or out of sight." in lines(fight)
    assert lines(fight)[-1] == "⚔️ **Wolf** attacks **Ash** and rolls 🎲 **10**."
    assert await fight.waiting_for() == ["Ash"]


async def test_an_attack_made_by_hand_keeps_its_rolls(fight):
    await squad(fight)
    await fight.gm.run("init edit", who=", ".join(HEROES), react="never")
    await fight.begin()
    for _ in HEROES[1:]:
        await fight.ash.press("Pass")
    await fight.ash.attack("Goblin 1", roll=15)
    assert lines(fight)[0] == "⚔️ **Dagny** attacks **Goblin 1** and rolls **15** (🎲 15 entered)."
    assert sum("**Goblin 1–8** attack" in line for line in lines(fight)) == 1


async def test_moves_reloads_holds_and_saves_take_a_line_each(fight):
    fight.deny("attach_files")
    await fight.start()
    await fight.ash.join(initiative=1, actions=1, hp=100, react="never")
    await fight.gm.run("map new", width=20, height=4)
    await fight.gm.run("map terrain", area="R1:R4", kind="blocked")
    await fight.gm.run("map place", who="Ash", square="A1")
    for group, column, actions in (("Wolf", "M", 1), ("Eel", "T", 1), ("Archer", "P", 2), ("Witch", "Q", 1)):
        await fight.add(group, count=3, initiative=20, actions=actions, hp=9)
        for row in (1, 2, 3):
            await fight.gm.run("map place", who=f"{group} {row}", square=f"{column}{row}")
    await fight.gm.run("weapon add", who="Archer", name="Bow", damage="9", ammo=1)
    await fight.gm.run("power add", who="Witch", name="Hex", damage="20", save="magic")
    await fight.gm.run("init auto", who="Wolf, Eel, Archer, Witch, Ash")
    fight.dice.always(15)
    await fight.begin()
    assert {
        "👣 **Wolf 1–3** and **Ash** only move.",
        "🔁 **Archer 1–3** reload.",
        "✋ **Eel 1–3** keep their actions for defence.",
        "🔮 **Witch 1–3** use Hex on **Ash** 3 times.",
        "🎲 Against magic, **Ash** makes 3 of 3 saves.",
        "💥 **Ash**: H.P. 100 → **73**.",
    } <= set(lines(fight))


async def test_the_chart_marks_who_is_played_and_shows_a_secret_suit_by_its_wear(fight):
    await fight.spar()
    await fight.gm.run("sheet create", name="Mantis", npc=True, mdc=90)
    await fight.add("Corsair", hp=18, initiative=1)
    await fight.gm.run("suit enter", name="Mantis", who="Corsair")
    await fight.gm.run("init auto", who="Corsair")
    await fight.ash.run("orders", target="Corsair")
    await fight.gm.run("damage", who="Corsair", amount="50 MD")
    (chart,) = fight.live.file_descriptions
    assert "Ash, next, has orders" in chart
    assert "Corsair, on auto" in chart
    assert "suit battered" in fight.board.text
    assert "unhurt" not in fight.board.text


async def wind_up_and_hand_over(fight, target=None, **power):
    """Bryn winds a power up. Tactics set it off, between two blows of an orc at Ash."""
    await fight.start("classic")
    await fight.ash.join(initiative=15, actions=1, hp=50, react="never")
    await fight.gm.run("damage", who="Ash", amount=45 if target else 1)
    await fight.bryn.join(initiative=20, actions=2, hp=50, react="never")
    await fight.add("Orc", initiative=10, actions=2, hp=90, damage=6, react="never")
    await fight.bryn.run("power add", name="Charm", actions=2, **power)
    await fight.gm.run("init auto", who="Orc")
    fight.dice.always(15)
    await fight.begin()
    await fight.bryn.run("cast", power="Charm", **({"target": target} if target else {}))
    await fight.bryn.run("init auto", who="Bryn")
    await fight.ash.run("init auto", who="Ash")


@pytest.mark.parametrize(("heal", "left"), [("30", "23"), ("3", "−4")])
async def test_healing_is_told_between_the_hits_that_it_came_between(fight, heal, left):
    await wind_up_and_hand_over(fight, "Ash", heal=heal)
    after_healing = fight.records[-1].content.partition("**Ash** is **back up**!")[2]
    assert f"💥 **Ash**: H.P. {int(left.replace('−', '-')) + 6} → **{left}**." in after_healing
    assert ("**Ash** is **down**!" in after_healing) == (await fight.combatant("Ash"))["down"]


async def test_a_power_on_its_caster_has_no_unseen_target(fight):
    await wind_up_and_hand_over(fight, dodge=2)
    assert "🔮 **Bryn** uses **Charm**." in lines(fight)


async def one_sided_duel(fight, **orders):
    """Tactics play a whole round of Ash, under orders, against an orc that never defends."""
    await fight.add("Orc", initiative=1, actions=1, hp=90, damage=1, react="never")
    await fight.ash.run("orders", target="Orc", **orders)
    await fight.gm.run("init auto", who="Orc")
    await fight.begin()


async def test_a_disarming_strike_is_a_hit_and_the_same_line_is_not_repeated(fight):
    await fight.start("pool")
    await fight.ash.join(initiative=20, actions=5, hp=30)
    fight.dice.always(15)
    await one_sided_duel(fight, style="disarm")
    assert lines(fight)[2:5] == [
        "⚔️ **Ash** attacks **Orc** (disarming strike): 5 of 5 hit.",
        "🫳 **Orc** drops a weapon! (twice)",
        "**Orc** has no weapon to drop. (3 times)",
    ]


async def test_a_power_that_attacks_says_how_often_it_hit(fight):
    await fight.start("pool")
    await fight.ash.join(initiative=20, actions=3, hp=30)
    await fight.ash.run("power add", name="Bolt", damage="5")
    fight.dice.always(2)
    await one_sided_duel(fight, weapon="Bolt")
    assert "🔮 **Ash** uses Bolt on **Orc**: no harm in 3 attacks." in lines(fight)


async def test_a_digest_says_who_spent_actions_defending(fight):
    await fight.start("d20")
    for name in ("Guard", "Squire"):
        await fight.add(name, side="player", initiative=20, hp=50, damage=1)
    await fight.add("Ogre", initiative=1, hp=50, react="always")
    await fight.gm.run("init auto", who="Guard, Squire, Ogre")
    assert "🛡️ **Ogre** spends 2 actions defending." in (await fight.begin()).text
