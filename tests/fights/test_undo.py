"""A misclick never costs a fight."""


async def test_undo_then_redo_is_exact_and_asks_again(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=12, damage=7)
    asked, prompt = await fight.report(), fight.live
    await fight.ash.press("Take it")
    answered = await fight.report()
    assert "7 damage" in (await fight.gm.run("undo")).text
    assert fight.pings == ["Ash"]
    assert await fight.report() == asked
    assert "moved on" in await fight.refused(fight.ash.press("Take it", prompt))
    await fight.restart()
    await fight.gm.run("redo")
    assert await fight.report() == answered


async def test_a_new_step_drops_what_could_be_redone(fight):
    await fight.spar()
    await fight.bryn.press("Pass")
    await fight.ash.press("Pass")
    await fight.gm.run("undo", steps=2)
    await fight.bryn.press("Keep actions")
    assert "nothing to redo" in await fight.gm.refused("redo")
    assert "Only 4 steps" in await fight.gm.refused("undo", steps=5)


async def test_a_player_undoes_only_their_own_latest_step_without_dice(fight):
    await fight.spar()
    await fight.bryn.press("Pass")
    assert "your own step" in await fight.ash.refused("undo")
    await fight.bryn.run("undo")
    await fight.bryn.attack("Ash")
    assert "Dice were shown" in await fight.bryn.refused("undo")


async def test_an_ended_fight_reopens_until_another_starts(fight):
    await fight.spar()
    await fight.gm.run("init end")
    assert "ended" in await fight.bryn.refused("init next")
    await fight.gm.run("undo")
    await fight.bryn.press("Pass")
    assert fight.board.stored.pinned
    await fight.gm.run("init end")
    await fight.start()
    assert "nothing to undo" in await fight.gm.refused("undo")


async def test_a_handover_is_not_undone(fight):
    await fight.spar()
    await fight.bryn.press("Pass")
    await fight.gm.run("init gm", member=fight.bystander)
    await fight.bystander.run("undo")
    assert await fight.up() == "Bryn"
    assert "Only the GM" in await fight.gm.refused("init end")


async def test_the_log_keeps_undone_steps_and_the_summary_does_not(fight):
    await fight.spar()
    await fight.gm.run("damage", who="Ash", amount=17)
    await fight.gm.run("undo")
    await fight.bryn.attack("Ash", roll=12, damage=9)
    await fight.ash.press("Take it")
    (log,) = (await fight.ash.run("init log")).messages[0].files.values()
    assert "17 damage" in log.decode()
    assert "undone" in log.decode().lower()
    summary = (await fight.gm.run("init end")).text
    assert "9" in summary
    assert "17" not in summary


async def test_the_gm_alone_is_told_which_secret_steps_were_undone_or_redone(fight):
    await fight.spar()
    await fight.add("Lurker", hidden=True, hp=20)
    await fight.gm.run("damage", who="Lurker", amount=7)
    for command in ("undo", "redo"):
        assert "Lurker" in (await fight.gm.run(command)).text
        assert "did 1 step.**" in fight.records[-1].text
        assert "Pass" in fight.live.buttons
    assert not any("Lurker" in message.text for message in fight.ash.messages)


async def test_the_log_notes_an_undo_without_hinting_at_a_secret(fight):
    await fight.spar()
    await fight.bryn.press("Pass")
    await fight.gm.run("undo")
    (log,) = (await fight.ash.run("init log")).messages[0].files.values()
    assert log.decode().endswith("**Undid 1 step.**\n")


async def test_an_undo_counts_no_actions_for_the_fallen(fight):
    await fight.spar()
    await fight.add("Rat", initiative=16, actions=4, hp=1)
    await fight.gm.run("damage", who="Rat", amount=5)
    for _ in range(3):
        await fight.gm.run("init next")
    told = (await fight.gm.run("undo", steps=3)).text
    assert "**Ash** now: 4 actions left" in told
    assert "Rat" not in told
