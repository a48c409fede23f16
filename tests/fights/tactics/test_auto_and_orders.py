"""Mooks on auto and players under orders, through commands and buttons."""

import pytest

from bot.combat.rulebook import RULE_SETS

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


async def ambush(fight, rules="chart", players=2, **house):
    """Eight goblins on auto against so many players, who go first. Returns the players."""
    party = [fight.ash, fight.bryn, fight.newcomer("Cleo"), fight.newcomer("Dov")][:players]
    await fight.start(rules, **house)
    for place, player in enumerate(party):
        await player.join(initiative=20 - place, actions=2, hp=500, damage="1D6")
    await fight.add("Goblin", count=8, initiative=15, actions=2, hp=100, damage="1D6", side="enemy")
    await fight.gm.run("init auto", who="Goblin")
    return party


async def wounds(fight, side):
    everyone = (await fight.report())["combatants"]
    return sum((100 if side == "enemy" else 500) - x["hp"] for x in everyone if x["side"] == side)


@every_rule_set
async def test_eight_mooks_on_auto_cost_the_gm_no_click(fight, rules):
    await ambush(fight, rules)
    await fight.begin()
    while (report := await fight.report())["round"] == 1 and report["up"]:
        asked = (report["waiting_for"] or [report["up"]])[0]
        player = {"Ash": fight.ash, "Bryn": fight.bryn}[asked]
        assert "GM" not in fight.pings
        await (player.press("Take it") if report["waiting_for"] else player.attack("Goblin 1", roll=20))
    assert await wounds(fight, "player") > 0
    assert await wounds(fight, "enemy") > 0


@every_rule_set
async def test_all_between_two_decisions_is_one_record_and_one_step_to_undo(fight, rules):
    await ambush(fight, rules, players=1)
    await fight.ash.run("init edit", who="Ash", react="never")
    await fight.begin()
    before, records = await fight.report(), len(fight.records)
    await fight.ash.press("Pass")
    after = await fight.report()
    assert (len(fight.records), after["up"]) == (records + 1, "Ash")
    assert await wounds(fight, "player") > 0
    assert "only the GM" in await fight.ash.refused("undo")
    await fight.gm.run("undo")
    assert await fight.report() == before
    await fight.gm.run("redo")
    assert await fight.report() == after


@every_rule_set
async def test_four_players_with_orders_finish_a_round_in_one_post_each(fight, rules):
    party = await ambush(fight, rules, players=4)
    await fight.begin()
    for number, player in enumerate(party, 1):
        assert fight.pings == [player.member.name]
        assert (await fight.report())["round"] == 1
        await player.run("orders", target=f"Goblin {number}")
        fight.check_live_message()
    report = await fight.report()
    assert (report["round"], report["up"]) == ((2, "Ash") if rules == "d20" else (1, None))
    assert await wounds(fight, "player") > 0


async def test_only_the_player_and_the_gm_learn_what_the_orders_are(fight):
    await ambush(fight)
    await fight.ash.run("weapon add", name="Zweihander", damage="2D6")
    seen = len(fight.bryn.messages) - 1
    reply = await fight.ash.run("orders", target="Goblin 7", weapon="Zwei", react="never", rounds=37)
    assert reply.private
    assert all(part in reply.text for part in ("Goblin 7", "Zweihander", "never defending", "37 rounds"))
    assert "has orders" in fight.records[-1].text

    async def learns(viewer):
        replies = [await viewer.run(command) for command in ("init show", "init log")]
        files = [
            file.decode(errors="ignore") for x in replies for m in x.messages for file in m.files.values()
        ]
        return "37 rounds" in " ".join([*(x.text for x in viewer.messages[seen:]), *files])

    await fight.gm.run("undo")
    await fight.gm.run("redo")
    assert [await learns(x) for x in (fight.bryn, fight.manager, fight.gm)] == [False, False, True]
    assert (await fight.ash.run("orders", target="none")).private
    assert "has no orders" in await fight.ash.refused("orders", target="none")


async def test_a_player_whose_orders_lapse_is_pinged(fight):
    await ambush(fight, players=1)
    await fight.ash.run("init edit", who="Ash", damage=999)
    await fight.add("Chief", hp=5, react="never", initiative=1)
    await fight.ash.run("orders", target="Chief")
    fight.dice.always(20)
    await fight.gm.run("init edit", who="Goblin", react="never")
    await fight.begin()
    assert "lapse" in fight.records[-1].text
    assert fight.pings == ["Ash"]


async def test_only_its_player_or_the_gm_hands_a_combatant_over(fight):
    await ambush(fight)
    await fight.ash.run("orders", target="Goblin")
    for intruder in (fight.bryn, fight.bystander):
        for command, options in (
            ("init auto", {"who": "Ash"}),
            ("init auto", {"who": "Bryn, Ash"}),
            ("init auto", {"who": "Goblin", "auto": False}),
            ("orders", {"who": "Ash", "target": "Bryn"}),
            ("orders", {"who": "Ash", "target": "none"}),
            ("orders", {"who": "Goblin", "target": "Ash"}),
        ):
            assert "don't control" in await intruder.refused(command, **options)
    await fight.bryn.run("init auto", who="Bryn")
    await fight.gm.run("orders", who="Ash", target="none")
    assert [(await fight.combatant(name))["auto"] for name in ("Ash", "Bryn")] == [False, True]


async def test_nobody_learns_that_a_hidden_combatant_was_put_on_auto(fight):
    await ambush(fight)
    await fight.add("Lurker", hidden=True)
    assert (await fight.gm.run("init auto", who="Lurker")).private
    assert not [message for message in fight.ash.messages if "Lurker" in message.text]


async def test_auto_and_orders_survive_a_restart_but_not_the_fight(fight):
    await ambush(fight)
    await fight.ash.run("orders", target="Goblin", rounds=5)
    await fight.bryn.run("init auto", who="Bryn")
    await fight.restart()
    await fight.begin()
    assert await fight.up() is None
    await fight.gm.run("init end")
    await fight.gm.run("init start", keep_party=True)
    await fight.add("Orc", initiative=-5, side="enemy")
    await fight.begin()
    assert not (await fight.combatant("Bryn"))["auto"]
    assert "orders" not in fight.board.text + fight.records[-1].text


@every_rule_set
async def test_after_a_round_in_which_nobody_was_asked_the_gm_gets_a_button(fight, rules):
    await ambush(fight, rules)
    await fight.gm.run("init auto", who="Ash, Bryn")
    await fight.begin()
    assert (await fight.report())["round"] == 1
    await fight.gm.press("Next round")
    report = await fight.report()
    assert (report["round"], report["up"]) == (2, None)


async def test_at_the_limit_on_dice_the_gm_gets_go_on(fight):
    await fight.start()
    await fight.ash.join(initiative=30, actions=1, hp=999_999, react="never")
    await fight.add("Storm", initiative=20, actions=7, strike=9, damage="1000D2", side="enemy")
    await fight.gm.run("init auto", who="Storm")
    await fight.begin()
    fight.dice.always(12)
    await fight.ash.press("Pass")
    stopped = fight.live
    assert fight.pings == ["GM"]
    assert "Only the GM" in await fight.refused(fight.ash.press("Go on"))
    await fight.gm.press("Go on")
    assert (await fight.up(), (await fight.combatant("Ash"))["hp"]) == (None, 999_999 - 7 * 2_000)
    assert "moved on" in await fight.refused(fight.gm.press("Go on", stopped))


async def test_lapsed_orders_do_not_tell_that_a_secret_enemy_has_run_out(fight):
    await fight.start()
    await fight.ash.join(initiative=1, actions=1, hp=30, react="never")
    await fight.add("Orc", initiative=20, hp=30)
    await fight.gm.run("weapon add", who="Orc", name="Musket", damage="1", ammo=1, spares=0)
    await fight.gm.run("orders", who="Orc", target="Ash", weapon="Musket")
    await fight.begin()
    assert "📜 The orders of **Orc** lapse." in fight.records[-1].content
    for reader, told in ((fight.ash, False), (fight.gm, True)):
        (log,) = (await reader.run("init log")).messages[-1].files.values()
        assert ("used up" in log.decode()) == told


async def test_a_refusal_does_not_complete_a_secret_name_for_a_manager(fight):
    await fight.start()
    await fight.ash.join(initiative=1, hp=30)
    await fight.add("Orc", initiative=20, hp=30)
    await fight.gm.run("power add", who="Orc", name="Wither", damage="1D6", save="rot")
    await fight.begin()
    assert "Wither" not in await fight.manager.refused("orders", who="Orc", target="Ash", weapon="W")
    assert "Wither" not in await fight.manager.refused("cast", power="W")
    assert "Wither" in await fight.gm.refused("cast", power="W")
