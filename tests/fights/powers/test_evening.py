"""A caster's evening, played with buttons and forms."""

import pytest

from tests.fights.sheets.saved_sheets import saved


async def cast(player, power, *targets):
    await player.press("Cast…")
    return await player.submit(power=power, **({"targets": list(targets)} if targets else {}))


async def prepare(fight, rules):
    gm, ash = fight.gm, fight.ash
    await ash.run("sheet create", name="Mira", hp=20, actions=3, initiative=20)
    await ash.run("resource set", name="P.P.E.", maximum="40")
    await ash.run("power add", name="Ward", cost="10 ppe", armor="Ward 12", duration="1 minute")
    await ash.run(
        "power add", name="Cinders", cost="8 ppe", damage="3D6 fire", save="magic", against=12, half=True
    )
    await ash.run(
        "power add", name="Stillness", cost="5 ppe", save="magic", against=12, condition="helpless",
        duration="1D4 rounds",
    )  # fmt: skip
    await fight.start(rules, pause=True, reroll=False)
    await ash.press("Join")
    await fight.bryn.join(hp=30, actions=1, initiative=19, damage=9)
    await fight.add("Hag", hp=9, actions=1, initiative=18)
    await gm.run("traits", who="Hag", horror=10)
    await gm.run("power add", who="Hag", name="Bile", damage="8 acid", save="poison", against=14, half=True)
    await fight.add("Grunt", count=4, hp=6, actions=1, initiative=17)


@pytest.mark.parametrize("rules", ["chart", "classic", "pool", "d20"])
async def test_a_ward_an_area_spell_a_held_enemy_and_a_rest(fight, rules, monkeypatch):
    gm, ash, bryn, dice = fight.gm, fight.ash, fight.bryn, fight.dice
    await prepare(fight, rules)
    monkeypatch.setattr(gm, "run", lambda *_, **__: pytest.fail("The GM had to type."))

    await gm.press("Begin")
    assert (await fight.waiting_for(), sorted(fight.pings)) == (["Mira", "Bryn"], ["Ash", "Bryn"])
    assert "Mira needs 10 · 55%" in fight.live.text
    dice.load(10, 10)
    await bryn.press("Save")
    await ash.press("Save")

    await cast(ash, "Ward")
    await bryn.press("Pass")
    await gm.press("More…")
    await cast(gm, "Bile", "Mira", "Bryn")
    dice.load(13)
    await ash.press("Save")

    prompt = fight.live
    await fight.restart()
    assert await fight.waiting_for() == ["Bryn"]
    dice.load(14)
    await bryn.press("Save", prompt)
    mira = await fight.combatant("Mira")
    ward = mira["temp_hp"] if rules == "d20" else mira["armor"][0]["points"]
    assert (mira["hp"], ward, (await fight.combatant("Bryn"))["hp"]) == (20, 4, 26)
    await gm.press("All pass")

    dice.load(4, 4, 4, 11, 11, 12, 20)  # 12 damage, so even half of it fells a grunt
    await cast(ash, "Cinders", "Grunt (all 4)")
    assert [x["hp"] for x in (await fight.report())["combatants"] if x["group"]] == (
        [0, 0, 0, 0] if rules == "d20" else [-6, -6, 0, 0]
    )
    dice.load(11, 2)
    await cast(ash, "Stillness", "Hag")
    assert (await fight.combatant("Hag"))["conditions"] == ["helpless"]
    assert (await fight.combatant("Mira"))["resources"] == {"P.P.E.": 17}

    await gm.press("Next round")
    await ash.press("Pass")
    dice.always(15)
    await bryn.choose("Hag")
    assert (await fight.combatant("Hag"))["down"]
    await gm.press("End the fight")
    assert (await fight.report())["ended"]

    sheet = await saved(ash, "Mira")
    assert (sheet.resources[0].left, sheet.armor, sheet.temp_hp) == (17, (), 0)
    await ash.run("sheet rest")
    assert (await saved(ash, "Mira")).resources[0].left == 40
