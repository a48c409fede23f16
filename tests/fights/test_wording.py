"""Messages say what is so, and leave out what no longer matters."""


async def test_a_fighter_with_no_choice_is_not_said_to_have_chosen(fight):
    await fight.spar()
    assert "**Ash** can't defend." in (await fight.bryn.attack("Ash", roll=12, style="sneak")).text
    await fight.ash.attack("Bryn", roll=12)
    assert "**Bryn** doesn't defend." in (await fight.bryn.press("Take it")).text


async def test_the_summary_counts_defence_rolls_and_not_attacks(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=12, style="sneak")
    await fight.gm.attack("Ash", who="Bryn", roll=12)
    await fight.ash.run("parry", roll=19)
    assert "won 1 of 1 defence roll" in (await fight.gm.run("init end")).text


async def test_the_fallen_roll_initiative_unannounced_and_have_it_when_healed(fight):
    await fight.start()
    await fight.ash.join(hp=5)
    await fight.bryn.join()
    await fight.gm.run("init down", who="Ash")
    fight.dice.load(9, 15)
    begun = await fight.begin()
    assert "Initiative: **Bryn** on 🎲 15\n" in begun.text
    await fight.gm.run("init down", who="Ash", down=False)
    assert (await fight.slots("Ash"))[0] == 9


async def test_the_board_drops_what_no_longer_matters_about_the_fallen(fight):
    await fight.spar()
    await fight.add("Goblin", hp=5, armor="leather")
    await fight.ash.run("init hold")
    assert "only defending" in fight.board.text
    assert "leather" in fight.board.text
    await fight.gm.run("init down", who="Ash, Goblin")
    assert "holding" not in fight.board.text
    assert "leather" not in fight.board.text


async def test_the_list_of_sheets_gives_no_stale_numbers(fight):
    await fight.ash.run("sheet create", name="Wren", hp=11)
    await fight.ash.run("sheet create", name="Rook", hp=20)
    await fight.start()
    await fight.ash.press("Join")
    await fight.ash.choose("Rook")
    listed = (await fight.ash.run("sheet list")).text
    assert "**Rook** · in a fight\n**Wren** ⭐ active · hit points 11/11" in listed


async def test_the_attack_form_ticks_no_target_that_a_pick_would_be_added_to(fight):
    await fight.spar()
    await fight.add("Goblin", initiative=1)
    await fight.bryn.attack("Goblin", roll=1)
    await fight.ash.press("Pass")
    await fight.ash.press("Pass")
    await fight.bryn.choose("Special attack…")
    assert not any(option.get("default") for option in fight.bryn.form["targets"]["options"])


async def test_the_prompt_explains_taking_every_hit(fight):
    await fight.start("d20")
    await fight.ash.join(initiative=1)
    await fight.add("Goblin", count=3, initiative=20)
    await fight.begin()
    await fight.gm.attack("Ash", who="Goblin")
    assert "Take all this round" in fight.live.buttons
    assert "**Take all this round**: you pay for no more defences" in fight.live.text


async def test_sums_add_up_as_shown_and_no_harm_is_not_a_hit(fight):
    await fight.spar()
    await fight.ash.run("init edit", armor="Vest 4 AR 19", react="never")
    await fight.ash.run("traits", resist="fire half, cold immune")
    fight.dice.always(6)
    told = [
        (await fight.gm.run("damage", who="Ash", amount=x)).messages[0].text for x in ("3D6 fire", "9 cold")
    ]
    assert told == [
        "💥 **Ash** takes **9 damage** (3D6 fire: 🎲 [6, 6, 6] = 18, fire halved = 9): "
        "Vest 4 → **0**, **destroyed** · H.P. 30 → **25**.",
        "🛡️ **Ash** is unharmed: immune to cold.",
    ]
