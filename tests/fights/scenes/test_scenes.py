"""Scenes: casting at leisure, turning into a fight and back, and the sheets that are seated in one."""

import json

from tests.fights.previews.steps import paste


async def exported(player):
    (file,) = (await player.run("sheet export")).messages[0].files.values()
    return json.loads(file)["sheets"][0]["profile"]


async def test_an_evening(scene):
    fight = await scene()
    gm, ash, bryn = fight.gm, fight.ash, fight.bryn
    await gm.run("check", skill="Perception", against=14, who="party", secret=True)
    assert "succeeds" in (await ash.run("check", skill="Prowl", roll=40)).text
    await bryn.press("Cast", fight.board)
    await bryn.submit(power="Ward", targets="Ash")
    await gm.run("party wait", time="9 minutes")
    assert "Ward (4 rounds" in fight.board.text
    await fight.restart()

    await fight.add("Goblin", count=2, hp=5, damage=12, initiative=20, actions=1, react="never")
    await gm.run("init edit", who="party", initiative=10, actions=1, react="never")
    await gm.press("Begin", fight.board)
    await gm.attack("Bryn", roll=15)
    await gm.run("damage", who="Bryn", amount="48")
    await gm.press("More")
    await gm.choose("Goblin 2")
    await gm.press("Remove or flee")
    await gm.press("Flee")
    await ash.attack("Goblin 1", roll=15)
    assert "**Goblin 2** has **fled**" in (await bryn.press("Pass")).text
    await gm.press("End the fight")
    summary = (await gm.press("Carry on as a scene")).text
    assert "**Goblin** ×2 (1 down, 1 fled)" in summary
    assert "0 of 2 against them" in summary
    assert "Ward 20/20" in fight.board.text
    assert "Goblin" not in fight.board.text

    await bryn.run("cast", power="Mend")
    reply = await gm.run("party wait", time="3 days", care=True)
    assert "**Ash**: Ward wears off" in reply.text
    assert "**Bryn**: H.P. +8 → **24**/30 · S.D.C. +18 → **18**/40 · P.P.E. +15 → **60**/60" in reply.text
    assert not any(message.is_live for message in fight.messages)

    await gm.run("init end")
    profile = await exported(bryn)
    assert (profile["hp"]["wounds"], profile["sdc"]["wounds"], profile["resources"][0]["left"]) == (6, 22, 60)
    assert "armor" not in await exported(ash)

    reports = []
    while "Bryn" in str(report := await fight.report()):
        reports.append(report)
        await gm.run("undo")
    assert len(reports) > 15
    for report in reversed(reports):
        await gm.run("redo")
        assert await fight.report() == report
    assert await exported(bryn) == profile


async def test_a_scene_says_one_thing_for_each_move_and_draws_no_chart(scene):
    fight = await scene()
    before = len(fight.messages)
    await fight.bryn.run("cast", power="Mend", target="Ash")
    await fight.bryn.run("cast", power="Mend", target="Ash")
    await fight.ash.run("roll", dice="1d6")
    assert len(fight.messages) == before + 3
    assert (fight.board.files, fight.board.pinned, fight.pings) == ({}, True, [])
    shown = await fight.bystander.run("party show")
    assert (shown.private, "P.P.E. 50/60" in shown.text, "P.P.E. 50/60" in fight.board.text) == (True,) * 3


async def test_harm_waits_for_a_round_unless_the_gm_casts_it(scene):
    fight = await scene()
    await fight.bryn.run("power add", name="Hex", cost="1 ppe", parry=-2)
    await fight.bryn.run("power add", name="Bolt", cost="1 ppe", damage=3)
    assert "would harm or hinder someone else" in await fight.bryn.refused("cast", power="Hex", target="Ash")
    assert "is an attack" in await fight.gm.refused("cast", who="Bryn", power="Bolt", target="Ash")
    assert "this is a scene" in await fight.ash.refused("attack", target="Bryn")
    assert "don't control Bryn" in await fight.ash.refused("cast", who="Bryn", power="Ward")
    await fight.gm.run("cast", who="Bryn", power="Hex", target="Ash")
    assert (await fight.combatant("Ash"))["effects"] == ["Hex"]


async def test_its_gm_carries_it_on_as_a_fight_and_each_fight_has_its_own_summary(scene):
    fight = await scene()
    assert "only its GM" in await fight.ash.refused("init start")
    assert "already has a scene" in await fight.ash.refused("party start")
    assert "Leave out rules" in await fight.gm.refused("init start", rules="d20")
    await fight.gm.run("init start", name="Ambush")
    assert "**Ambush** is getting ready" in fight.live.text
    for damage in (7, 2):
        await fight.begin()
        assert "end it first" in (await fight.gm.refused("party wait", time="1 hour")).lower().replace(
            "this one", "it"
        )
        await fight.gm.run("damage", who="Ash", amount=damage)
        assert f"**Ash**: took {damage} S.D.C." in (await fight.gm.run("init end", scene=True)).text
    assert (await fight.report())["round"] == 0


async def test_a_new_scene_has_the_last_party_but_a_new_gm_needs_consent(scene):
    fight = await scene()
    await fight.gm.run("init end")
    await fight.gm.run("party start")
    assert (await fight.combatant("Ash"))["skills"]["Prowl"] == "55%"
    await fight.gm.run("init end")
    await fight.bystander.run("party start")
    assert (await fight.combatant("Ash"))["skills"] == {}
    await fight.ash.press("Bring my sheet", fight.board)
    assert (await fight.combatant("Ash"))["hp"] == 30


async def test_a_seated_sheet_is_shown_exported_and_edited_as_it_is_now(scene):
    fight = await scene()
    tavern = fight.other_channel()
    await fight.gm.run("damage", who="Ash", amount=7)
    await fight.bryn.run("cast", power="Ward", target="Ash")
    await fight.gm.run("init edit", who="Ash", strike=9)
    assert "S.D.C. 33/40" in (await tavern.ash.run("sheet show")).text
    before = len(fight.messages)
    await tavern.ash.press("Gear")
    await tavern.ash.press("Skills")
    assert "Track 20%" in (await tavern.ash.submit(skills="Track 20%")).text
    await tavern.ash.run("sheet edit", name="Ash", sdc="50", armor="Vest 10 AR 8")
    assert len(fight.messages) == before
    assert "first take it out" in await tavern.ash.refused("sheet edit", name="Ash", rename="Elm")
    await tavern.ash.run("skill set", skills="Cook 70%")
    ash = await fight.combatant("Ash")
    assert (ash["skills"], ash["sdc"], [x["name"] for x in ash["armor"]]) == (
        {"Track": "20%", "Cook": "70%"},
        43,
        ["Ward", "Vest"],
    )
    profile = await exported(tavern.ash)
    assert (profile["sdc"], "strike" in profile) == ({"maximum": 50, "wounds": 7}, False)
    await fight.gm.run("init end")
    assert await exported(fight.ash) == profile


async def test_joining_a_fight_elsewhere_leaves_the_scene_unless_the_join_is_refused(scene):
    fight = await scene()
    arena = fight.other_channel()
    await fight.gm.run("damage", who="Ash", amount=7)
    await arena.start()
    await arena.add("Ash")
    assert "already in this fight" in await arena.ash.refused("init join")
    assert "another fight" in await arena.gm.refused("init add", player=arena.bryn)
    assert len((await fight.report())["combatants"]) == 2
    await arena.gm.run("init remove", who="Ash")
    await arena.ash.run("init join")
    assert (await arena.combatant("Ash"))["sdc"] == 33
    assert [x["name"] for x in (await fight.report())["combatants"]] == ["Bryn"]


async def test_alone_a_cast_is_paid_and_announced_and_a_scene_is_offered(fight):
    await fight.bryn.run("sheet create", name="Bryn", hp=30)
    await fight.bryn.run("resource set", name="P.P.E.", maximum="60")
    await fight.bryn.run("power add", name="Ward", cost="10 ppe", armor="Ward 20", duration="10 minutes")
    assert "need a scene" in await fight.bryn.refused("cast", power="Ward", target="Ash")
    assert "Start a scene" in fight.bryn.last.buttons
    reply = await fight.bryn.run("cast", power="Ward")
    assert (reply.private, "P.P.E. 60 → **50**" in reply.text) == (False, True)
    profile = await exported(fight.bryn)
    assert ("armor" in profile, profile["resources"][0]["left"]) == (False, 50)
    await fight.bryn.press("Start a scene")
    assert (await fight.report())["scene"]


async def test_importing_over_a_sheet_keeps_its_skills_and_rates(fight):
    await fight.ash.run("sheet create", name="Rook", hp=9)
    await fight.ash.run("skill set", skills="Prowl 55%")
    await fight.ash.run("resource set", name="P.P.E.", maximum="5", recovers="never")
    await paste(fight.ash, "Rook\nHit Points: 12\nP.P.E.: 8", npc=False)
    await fight.ash.press("Save")
    profile = await exported(fight.ash)
    assert profile["skills"] == [{"name": "Prowl", "value": 55, "percent": True}]
    assert profile["resources"][0]["recovers"] == "never"
