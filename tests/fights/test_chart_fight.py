"""The main job, from separate accounts: a fight on the chart."""

import pytest


@pytest.mark.parametrize(
    ("initiatives", "order"),
    [
        ((4, 19, 7, 5), "BBBCCDACDACDADACDDDD"),
        ((4, 19, 7, 7), "BBBCDCDDACDACDADACDD"),
        ((12, 12, 12, 12), "ABCDDCADBDCADCDBADCD"),
    ],
)
async def test_a_whole_round(fight, initiatives, order):
    ash, bryn, corin, drake = initiatives
    await fight.start()
    await fight.add("Drake", initiative=drake, actions=8)
    await fight.add("Corin", side="ally", initiative=corin, actions=5)
    await fight.ash.join(initiative=ash, actions=4)
    await fight.bryn.join(initiative=bryn, actions=3)
    await fight.gm.press("Begin")
    played = ""
    while up := await fight.up():
        assert up in fight.live.text
        played += up[0]
        await {"Ash": fight.ash, "Bryn": fight.bryn}.get(up, fight.gm).press("Pass", fight.live)
    assert played == order
    await fight.gm.press("Next round")
    assert (await fight.report())["round"] == 2


async def test_sparring(fight):
    await fight.spar()
    fight.dice.always(15)
    await fight.bryn.choose("Ash")
    assert fight.pings == ["Ash"]
    await fight.ash.press("Parry")
    assert await fight.slots("Ash") == [16, 12, 8, 4]
    for erased, left in ((11, [5]), (5, [])):
        await fight.ash.attack("Bryn", ranged=True)
        assert f"costs your next action (on {erased})" in fight.live.text
        assert "Parry" not in fight.live.buttons
        await fight.bryn.press("Dodge")
        assert await fight.slots("Bryn") == left
    await fight.ash.attack("Bryn")
    assert list(fight.live.buttons) == ["Parry", "Take it", "More…"]
    await fight.bryn.run("parry")
    assert await fight.slots("Ash") == [4]
    await fight.ash.run("init next")
    assert await fight.up() is None
    assert [each["hp"] for each in (await fight.report())["combatants"]] == [30, 30]


async def test_the_result_shows_the_dice_and_where_the_damage_went(fight):
    await fight.spar()
    await fight.ash.run("armor wear", name="Vest", points=30, ar=12)
    await fight.bryn.run("init edit", strike=2, damage="2d6+3")
    fight.dice.load(10, 4, 1)
    await fight.bryn.choose("Ash")
    assert "**12** (🎲 10 + 2 strike)" in fight.records[-1].text
    assert "Parry: 45% chance · free" in fight.live.text
    result = await fight.ash.press("Take it")
    assert "2D6+3: 🎲 [4, 1] + 3" in result.text
    assert "Vest 30 → **22**" in result.text
    assert "22" in fight.board.text


async def test_a_miss_asks_nobody_and_pings_the_next(fight):
    await fight.spar()
    reply = await fight.bryn.attack("Ash", roll=4)
    assert "Miss" in reply.text
    assert fight.pings == ["Ash"]
    assert await fight.up() == "Ash"


async def test_nobody_is_pinged_for_a_turn_that_follows_their_own_click(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=12)
    await fight.ash.press("Take it")
    assert fight.ash.mention in fight.live.content
    assert fight.pings == []


async def test_a_critical_fells_and_healing_gives_back_the_turns_to_come(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=20, damage=15)
    assert "down" in (await fight.ash.run("take")).text
    assert await fight.up() == "Bryn"
    await fight.gm.run("heal", who="ash", amount=5)
    assert await fight.slots("Ash") == [8, 4]


async def test_there_is_one_pinned_board_with_a_described_picture(fight):
    await fight.spar()
    await fight.bryn.press("Pass")
    (board,) = [message for message in fight.messages if message.is_board]
    assert board.stored.pinned
    assert ">Ash      [16] 12 8 4\n Bryn     11 5" in board.text
    assert not board.files
    assert fight.live.files["turns.png"].startswith(b"\x89PNG")


async def test_joining_with_the_button_takes_the_display_name(fight):
    await fight.start()
    await fight.ash.press("Join")
    await fight.ash.submit()
    assert (await fight.combatant("Ash"))["side"] == "player"
    await fight.ash.press("Join")
    assert "already" in await fight.refused(fight.ash.submit())


async def test_an_open_prompt_survives_a_restart(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=12)
    prompt = fight.live
    await fight.restart()
    assert fight.pings == []
    await fight.ash.press("Dodge", prompt)
    assert await fight.slots("Ash") == [12, 8, 4]


async def test_a_stale_click_is_refused_but_an_unrelated_edit_leaves_a_button_good(fight):
    await fight.spar()
    turn_prompt = fight.live
    await fight.ash.run("init edit", dodge=3)
    await fight.bryn.press("Pass", turn_prompt)
    assert "moved on" in await fight.refused(fight.gm.press("Pass", turn_prompt))


async def test_holding_keeps_actions_for_reactions(fight):
    await fight.spar()
    await fight.bryn.press("Keep actions")
    await fight.ash.press("Pass")
    await fight.ash.attack("Bryn", roll=12)
    await fight.bryn.press("Dodge")
    await fight.bryn.run("init hold", hold=False)
    await fight.ash.press("Pass")
    assert await fight.up() == "Bryn"


async def test_the_attack_form(fight):
    await fight.spar()
    await fight.bryn.run("weapon add", name="Maul", damage="6", blunt=True, bonus=1)
    await fight.bryn.choose("Special attack…")
    fight.dice.load(10, 15)
    await fight.bryn.submit(targets="Ash", weapon="Maul", style="power")
    await fight.ash.press("Take it")
    await fight.ash.press("Roll with it")
    assert (await fight.combatant("Ash"))["hp"] == 24
    assert await fight.slots("Bryn") == [5]


async def test_removing_whoever_is_up_passes_the_turn_and_anyone_else_pings_nobody(fight):
    await fight.spar()
    await fight.add("Rat", initiative=2)
    await fight.gm.run("init remove", who="Rat")
    assert fight.pings == []
    await fight.gm.run("init remove", who="Bryn")
    assert fight.pings == ["Ash"]


async def test_reposting_moves_the_board_and_the_live_buttons_to_the_bottom(fight):
    await fight.spar()
    old = fight.board
    await fight.ash.run("init show", repost=True)
    assert [message.id for message in fight.messages[-2:]] == [fight.board.id, fight.live.id]
    assert old.id not in [message.id for message in fight.messages]
    assert fight.pings == []


@pytest.mark.parametrize(
    ("account", "command", "options", "cause"),
    [
        ("ash", "init next", {}, "Bryn is up"),
        ("ash", "attack", {"target": "Bryn"}, "Bryn is up"),
        ("ash", "init begin", {}, "Only the GM"),
        ("ash", "init add", {"name": "Rat"}, "Only the GM"),
        ("ash", "init edit", {"side": "enemy"}, "Only the GM"),
        ("ash", "init export", {}, "Only the GM"),
        ("ash", "init end", {}, "Only the GM"),
        ("ash", "damage", {"who": "Bryn", "amount": 3}, "don't control Bryn"),
        ("ash", "dodge", {}, "No attack"),
        ("ash", "init start", {}, "already has a fight"),
        ("bystander", "init hold", {}, "no combatant"),
        ("bystander", "init join", {"name": "ASH"}, "already in this fight"),
        ("bystander", "init join", {"name": ", ,"}, "empty"),
        ("bystander", "init join", {"hp": "lots"}, "lots"),
        ("bystander", "init join", {"armor": "shiny"}, "shiny"),
        ("bryn", "attack", {"target": "Zed"}, "Ash, Bryn"),
        ("bryn", "attack", {"target": "Bryn"}, "itself"),
        ("bryn", "attack", {"target": "Ash", "damage": "2d6 mdd"}, "mdd"),
        ("bryn", "attack", {"target": "Ash", "roll": 21}, "1 to 20"),
        ("bryn", "attack", {"target": "Ash", "weapon": "Axe"}, "No weapon"),
        ("bryn", "attack", {"target": "Ash", "style": "called"}, "location"),
        ("bryn", "init next", {"actions": 4}, "has 3 left"),
        ("gm", "init begin", {}, "still running"),
        ("gm", "redo", {}, "nothing to redo"),
    ],
)
async def test_bad_input_names_its_cause(fight, account, command, options, cause):
    await fight.spar()
    assert cause in await getattr(fight, account).refused(command, **options)


async def test_only_the_defender_or_the_gm_answers_and_the_turn_waits(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=12, ranged=True)
    assert "not for you" in await fight.refused(fight.bryn.press("Dodge"))
    assert "waiting for Ash" in await fight.bryn.refused("init next")
    assert "can't be parried" in await fight.ash.refused("parry")
    await fight.gm.press("Take it")
    assert await fight.up() == "Ash"


async def test_a_name_is_found_by_a_unique_prefix_and_offered_by_autocomplete(fight):
    await fight.spar()
    await fight.add("Asp", initiative=1)
    assert "Ash, Asp" in await fight.bryn.refused("attack", target="as")
    assert await fight.bryn.suggestions("attack", "target", "as") == ["Asp", "Ash"]  # opponents first
    await fight.bryn.attack("ASP", roll=12)
    assert await fight.waiting_for() == ["Asp"]


async def test_a_manager_can_rescue_a_fight(fight):
    await fight.spar()
    await fight.manager.run("init next")
    assert "now the GM" in (await fight.manager.run("init gm", member=fight.manager)).text
    assert "Only the GM" in await fight.gm.refused("init end")


async def test_roll_and_help_need_no_fight(fight):
    fight.dice.load(3)
    rolled = await fight.ash.run("roll", dice="lD4xlO+5")
    assert "1D4x10+5" in rolled.text
    assert "35" in rolled.text
    assert not rolled.messages[0].private
    assert (await fight.ash.run("roll", dice="d20", secret=True)).messages[0].private
    assert "/init start" in (await fight.ash.run("help")).text
    for topic in list(fight.ash.last.options):
        assert (await fight.ash.choose(topic)).text
    assert "/init start" in await fight.ash.refused("init join")


async def test_dice_in_stats_are_shown_as_they_were_understood(fight):
    await fight.start()
    fight.dice.load(1, 3, 2)
    added = await fight.add("Rat", count=2, sdc="lD4xlO", damage="ID6 md")
    assert "S.D.C. 1D4x10: 🎲 10 and 30 · damage 1D6 M.D." in added.text
    assert "1D4x10" not in fight.messages[-1].text
    assert "5 (1D6+3)" in (await fight.gm.run("init edit", who="Rat 1", hp="d6 + 3")).text


async def test_a_beaten_party_is_offered_the_end_of_the_fight(fight):
    await fight.spar()
    await fight.add("Rat", initiative=1)
    await fight.gm.run("damage", who="Ash, Bryn", amount=30)
    assert "Nobody of the party in sight is left standing" in fight.live.text
    assert "Only the GM" in await fight.refused(fight.ash.press("End the fight"))
    assert "0 of 2 in the party" in (await fight.gm.press("End the fight")).text


async def test_changing_an_enemys_numbers_says_nothing_in_the_channel(fight):
    await fight.spar()
    await fight.add("Rat", initiative=1)
    said = len(fight.messages)
    assert "9" in (await fight.gm.run("init edit", who="Rat", hp=9)).text
    assert len(fight.messages) == said
