"""Laying out a map from the panel."""

import pytest

from tests.fights.panel.panels import now, open_panel


@pytest.fixture
async def gathered(fight):
    await fight.start()
    await fight.ash.join()
    await fight.bryn.join()
    await fight.add("Lurker", hidden=True)
    await fight.add("Goblin", count=10)
    await fight.gm.press("Map", await open_panel(fight.gm))
    return fight


async def squares(fight):
    return {one["name"]: one["square"] for one in (await fight.report())["combatants"]}


async def test_one_form_and_one_button_set_up_a_mapped_fight(gathered):
    gm = gathered.gm
    panel = await open_panel(gm)
    await gm.press("Map", panel)
    await gm.submit(size="12 by 8")
    await gm.press("Place both sides", now(gm, panel))
    placed = await squares(gathered)
    assert len(set(placed.values())) == 13
    assert (
        max(placed["Ash"][0], placed["Bryn"][0]) < "E" < min(placed[f"Goblin {n}"][0] for n in range(1, 11))
    )
    assert "Place both sides" not in now(gm, panel).buttons
    assert "Lurker" not in gathered.records[-1].text


@pytest.mark.parametrize("rows", ["...#\n.+2#\n!34.", "```\n…#\r\n. + 2 #\r\n\r\n!34.\n```"])
async def test_rows_are_read_as_a_phone_or_a_message_gives_them(gathered, rows):
    await gathered.gm.submit(rows=rows)
    await gathered.gm.press("Map", await open_panel(gathered.gm))
    assert gathered.gm.form["rows"]["value"] == "...#\n.+2#\n!34."


async def test_bad_rows_are_refused_with_every_problem_and_kept(gathered):
    refusal = await gathered.refused(gathered.gm.submit(rows="...\n.X\n..."))
    assert "character “X”" in refusal
    assert "Row 2 has 2 squares, but row 1 has 3" in refusal
    await gathered.gm.press("Try again")
    assert gathered.gm.form["rows"]["value"] == "...\n.X\n..."
    assert "Leave the size empty" in await gathered.refused(gathered.gm.submit(rows="...", size="9x9"))


async def test_redrawing_keeps_everyone_in_place_and_the_sides_start_in_one_room(gathered):
    gm = gathered.gm
    await gm.submit(rows="\n".join(["..#.........."] * 4))
    await gm.press("Place both sides")
    before = await squares(gathered)
    assert min(before.values()) > "D"
    await gm.press("Map", await open_panel(gm))
    await gm.submit(rows="\n".join(["#.#.........."] * 4))
    assert await squares(gathered) == before
    await gm.press("Map", await open_panel(gm))
    assert "put away" in (await gm.submit(rows="")).text


async def test_the_fullest_page_of_a_scene_fits_discord(fight):
    await fight.gm.run("party start")
    await fight.ash.join()
    await fight.add("Goblin")
    await fight.gm.run("effect add", who="Ash", name="Blessed")
    await fight.gm.run("map new", width=5, height=5)
    assert {"Wait", "Begin", "Place both sides"} <= set((await open_panel(fight.gm)).buttons)
