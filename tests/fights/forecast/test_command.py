"""/forecast, with the real worker."""

import sqlite3
from contextlib import closing
from io import BytesIO

from PIL import Image

from tests.combat.forecast.exact_duels import Duellist, d20_duel
from tests.fights.forecast.ambush import figures, set_ambush
from tests.harness import Fight, World


def stored(fight):
    with closing(sqlite3.connect(fight.world.database)) as conn:
        return list(conn.iterdump())


async def test_it_answers_in_private_from_mid_attack_and_changes_nothing(fight):
    await set_ambush(fight)
    await fight.add("Lurker", hp=3, damage="1D4", hidden=True)
    await fight.begin()
    await fight.ash.attack("Goblin 1", roll=15)
    before = stored(fight), [message.text for message in fight.messages]
    rolls = []
    fight.world.bot.table.die = rolls.append

    async with fight.world.bot.table.fights.lock(fight.channel.id):  # it needs no lock
        reply = await fight.gm.run("forecast", fights=40)

    assert (stored(fight), [message.text for message in fight.messages]) == before
    assert not rolls
    (message,) = reply.messages
    assert message.private
    assert Image.open(BytesIO(message.files["forecast.png"])).width == 800
    found = figures(reply)
    assert (found["fights"], found["draws"], list(found["down"])) == (40, 0, ["Ash"])
    assert round(found["down"]["Ash"] + found["party_wins"], 4) == 1
    assert [(x["enemy"], x["standing"], x["fights"]) for x in found["variants"]] == [
        ("Goblin", 1, 8),
        ("Goblin", 3, 8),
    ]
    assert reply.text.startswith(f"**The party wins {found['party_wins']:.0%}** · about")
    assert f"about {found['rounds_median']} round" in reply.text
    assert "With one Goblin more" in message.file_descriptions[0]
    assert "The hidden are in sight" in reply.text
    assert "missiles" not in reply.text
    assert "stopped" not in reply.text


async def test_a_seed_repeats_it_and_it_agrees_with_the_exact_answer(tmp_path):
    async with World.running(tmp_path / "meleebot.db", seed=1) as world:
        fight = Fight.in_new_server(world)
        await fight.start("d20")
        await fight.ash.join(hp=4, damage="1D6", strike=3, dodge=4, react="always")
        await fight.add("Wolf", hp=3, damage="1D4", strike=1, react="never")
        first, second = [figures(await fight.gm.run("forecast", fights=300)) for _ in range(2)]
    assert first == second
    exact = d20_duel(Duellist(4, 6, strike=3, defence=4), Duellist(3, 4, strike=1, defence=0))
    assert abs(first["party_wins"] - exact.wins) <= first["margin"]


async def test_only_the_gm_proper_may_ask_and_others_learn_nothing(fight):
    await set_ambush(fight)
    await fight.add("Lurker", hidden=True)
    for member in (fight.ash, fight.manager, fight.bystander):
        refusal = await member.refused("forecast")
        assert "Only this fight's GM" in refusal
        assert "Lurker" not in refusal


async def test_each_refusal_names_its_cause(fight):
    assert "no fight" in await fight.gm.refused("forecast")
    await fight.start()
    assert "a player or an ally" in await fight.gm.refused("forecast")
    await fight.ash.join(sdc=5)
    assert "an enemy who is standing" in await fight.gm.refused("forecast")
    await fight.add("Troll", hp=5)
    await fight.add("Shade", hidden=True)
    assert "goes down: Ash, Shade." in await fight.gm.refused("forecast")
    for fights in (0, 10_001):
        assert "from 1 to 10,000" in await fight.gm.refused("forecast", fights=fights)
    await fight.gm.run("init down", who="Troll, Shade")
    assert "an enemy who is standing" in await fight.gm.refused("forecast")
    await fight.gm.run("init end")
    assert "has ended" in await fight.gm.refused("forecast")


async def test_an_aim_gives_a_number_and_a_button_that_makes_it_so(fight):
    await fight.start()
    await fight.ash.join(initiative=20, actions=4, hp=1, damage=9, strike=20, react="never")
    await fight.add("Rat", count=2, initiative=1, actions=1, hp=1, damage=9, strike=20, react="never")
    assert "from 1 to 99" in await fight.gm.refused("forecast", aim=100)
    reply = await fight.gm.run("forecast", aim=80)
    assert "Closest to 80% is **4 × Rat**" in reply.text
    found = figures(reply)
    assert (found["aim"]["enemy"], found["aim"]["count"], found["fights_asked"]) == (
        "Rat",
        4,
        found["fights"],
    )
    await fight.restart()
    await fight.gm.press("Make it 4 × Rat", reply.messages[0])
    assert [x["name"] for x in (await fight.report())["combatants"]] == [
        "Ash",
        "Rat 1",
        "Rat 2",
        "Rat 3",
        "Rat 4",
    ]
    assert "4 of them standing already" in await fight.refused(fight.gm.press("Make it", reply.messages[0]))
    await fight.gm.run("undo")
    assert len((await fight.report())["combatants"]) == 3


async def test_an_aim_that_no_number_reaches_has_no_button(fight):
    await fight.start()
    await fight.ash.join(hp=1, damage=1, initiative=1)
    await fight.add("Dragon", hp=900, damage=9)
    await fight.add("Kobold", count=2, hp=2, damage=1)
    reply = await fight.gm.run("forecast", aim=75)
    assert "No number that I tried gets near 75%: even with **no Kobold**" in reply.text
    assert not reply.messages[0].buttons
