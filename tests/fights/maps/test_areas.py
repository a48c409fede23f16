"""Powers with an area: whom they catch, the question before them, and the hidden."""

import re

import pytest

from tests.fights.maps.conftest import description, hurt, lay_out, place


async def with_burst(fight, rules="chart", **power):
    await lay_out(fight, rules, Orc="G7")
    burst = {"damage": 5, "by": "automatic", "targets": "4 m radius", "cost": "2 P.P.E."} | power
    await fight.ash.run("resource set", name="P.P.E.", maximum="10")
    await fight.ash.run("power add", name="Burst", **burst)


async def test_a_radius_of_4_m_at_e5_catches_g7_and_not_h5(fight):
    await with_burst(fight)
    await fight.add("Imp", hp=50)
    await place(fight, Imp="H5")
    assert "at E5, catching **Orc**" in (await fight.ash.run("cast", power="Burst", target="e5")).text
    assert await hurt(fight) == ["Orc"]


async def test_a_friend_in_the_area_is_confirmed_even_after_a_restart(fight):
    await with_burst(fight)
    await place(fight, Bryn="F6")
    before = await fight.report()
    question = (await fight.ash.run("cast", power="Burst", target="Orc")).messages[0]
    assert (question.private, list(question.files)) == (True, ["map.png"])
    assert "**Bryn** is on your side" in question.text
    assert await fight.report() == before
    await fight.restart()
    await fight.ash.press("Cast it anyway", question)
    assert await hurt(fight) == ["Bryn", "Orc"]
    await fight.refused(fight.ash.press("Cast it anyway", question))


async def test_the_menu_draws_the_area_first_and_it_can_be_aimed_elsewhere(fight):
    await with_burst(fight)
    await place(fight, Bryn="F6")
    assert description(fight.live, "Burst on Orc").startswith("catches 2, with 1 friend")
    await fight.ash.choose("Burst on Orc")
    await fight.ash.press("Aim elsewhere…")
    assert "would catch **Orc**." in (await fight.ash.submit(target="I8")).text
    await fight.ash.press("Cast it")
    assert await hurt(fight) == ["Orc"]
    assert (await fight.combatant("Ash"))["resources"] == {"P.P.E.": 8}


async def test_a_wall_shelters_and_the_centre_must_be_in_range(fight):
    await with_burst(fight, range="10 m")
    await fight.gm.run("map terrain", area="F6", kind="blocked")
    assert "Burst reaches only 5" in await fight.ash.refused("cast", power="Burst", target="H2")
    assert "is a wall" in await fight.ash.refused("cast", power="Burst", target="F6")
    assert "nobody in sight" in (await fight.ash.run("cast", power="Burst", target="E5")).text
    await fight.ash.press("Cast it")
    assert await hurt(fight) == []
    assert (await fight.combatant("Ash"))["resources"] == {"P.P.E.": 8}


@pytest.mark.parametrize(
    ("targets", "power_range", "caught"),
    [
        ("15 ft cone", "none", "F5 G4 G5 G6 H4 H5 H6"),
        ("20 ft line", "none", "F5 G5 H5 I5"),
        ("10 ft cube", "self", "F5 F6 G5 G6"),
        ("5 ft radius", "self", "D5 F4 F5 F6"),
    ],
)
async def test_the_shapes_that_start_at_the_caster(fight, targets, power_range, caught):
    await with_burst(fight, "d20", targets=targets, range=power_range)
    await place(fight, Ash="E5", Orc="T1")
    squares = ["D5", "J5", *(column + row for column in "FGHI" for row in "456"), "G3", "H7"]
    await fight.add("Rat", count=len(squares), hp=50)
    await place(fight, **{f"Rat {number}": square for number, square in enumerate(squares, 1)})
    await fight.ash.run("cast", power="Burst", target="T5")
    assert sorted(squares[int(name.split()[1]) - 1] for name in await hurt(fight)) == caught.split()


@pytest.mark.parametrize("rules", ["chart", "d20"])
@pytest.mark.parametrize("aim", ["Orc", "K7"])
@pytest.mark.parametrize(
    "roll",
    [{}, {"by": "strike"}, {"by": "dodge", "against": 19}, {"by": "save", "save": "dex", "against": 19}],
)
async def test_the_hidden_are_caught_and_players_see_exactly_what_they_would_without_them(
    fight, rules, aim, roll
):
    seen = []
    for table in (fight.other_channel(), fight):
        await with_burst(table, rules, **roll)
        if table is fight:
            await table.add("Lurker", hidden=True, hp=50, initiative=1, actions=1, dodge=-5)
            await place(table, Lurker="I7")
        since = table.live.id
        await table.ash.press("Move")
        await table.ash.run("cast", power="Burst", target=aim)
        if aim == "K7":
            await table.ash.press("Cast it")
        await table.ash.refused("undo")
        messages = [x for x in table.ash.messages if x.id >= since]
        shown = [(x.text, list(x.buttons), list(x.options), list(x.files.values())) for x in messages]
        seen.append(re.sub(r"channels/[0-9/]+", "", repr(shown)))
    assert seen[0] == seen[1]
    assert "Lurker" in await hurt(fight)
    assert "also caught **Lurker**" in (await fight.gm.press("More…")).text


async def test_without_a_map_the_caster_picks_the_targets(fight):
    await with_burst(fight)
    await fight.gm.run("map remove")
    await fight.ash.run("cast", power="Burst", target="Orc, Bryn")
    assert await hurt(fight) == ["Bryn", "Orc"]


async def test_a_slow_area_catches_whoever_is_there_when_it_goes_off(fight):
    await with_burst(fight, actions=2)
    await fight.ash.run("cast", power="Burst", target="F7")
    await place(fight, Orc="T1", Bryn="F6")
    while await fight.up() != "Ash":
        await fight.gm.run("init next")
    assert "**Bryn** is on your side" in (await fight.ash.press("Fire")).text
    await fight.ash.press("Cast it anyway")
    assert await hurt(fight) == ["Bryn"]


async def test_seven_identical_results_are_one_line_and_the_log_has_each(fight):
    await with_burst(fight, by="save", save="magic", against=19, damage="1D20")
    await fight.add("Goblin", count=7, hp=50)
    await place(fight, Goblin="M3")
    told = (await fight.ash.run("cast", power="Burst", target="M3")).messages[0].text
    assert told.splitlines()[1:] == [
        "❌ **Goblin 1–7** fail the magic save (19).",
        "💥 Each of **Goblin 1–7** takes **12 damage** (1D20: 🎲 [12]) and is hurt.",
    ]
    (log,) = (await fight.ash.run("init log")).messages[0].files.values()
    assert log.decode().count("takes **12 damage**") == 7


async def test_cast_it_asks_again_about_a_friend_who_has_come_into_the_area(fight):
    await with_burst(fight)
    await fight.ash.choose("Burst on Orc")
    await place(fight, Bryn="F6")
    assert "**Bryn** is on your side" in (await fight.ash.press("Cast it")).text
    assert await hurt(fight) == []


async def test_a_healing_area_asks_before_it_helps_an_opponent(fight):
    await lay_out(fight, "chart", Orc="B1")
    await fight.ash.run("power add", name="Mend", heal="5", targets="4 m radius", range="self")
    assert "**Orc** is on the other side" in (await fight.ash.run("cast", power="Mend")).text


async def test_a_strike_by_touch_can_be_parried(fight):
    await lay_out(fight, "chart", Bryn="B1")
    await fight.ash.run("power add", name="Shock", damage="5", by="strike", range="touch")
    await fight.ash.run("cast", power="Shock", target="Bryn", roll=15)
    assert any(label.startswith("Parry") for label in fight.live.buttons)
