"""Movement through Discord."""

import pytest


async def on_a_map(fight, rules="chart"):
    await fight.spar(rules)
    await fight.gm.run("map new", width=20, height=10)
    await fight.bryn.run("map place", who="Bryn", square="a1")
    await fight.gm.run("map place", who="Ash", square="H1")


async def test_a_fight_without_a_map_has_no_trace_of_one(fight):
    await fight.spar()
    assert "Move" not in fight.live.buttons
    assert "Map" not in fight.board.buttons
    assert "no map" in await fight.bryn.refused("move", to="B2")


async def test_a_move_costs_actions_and_survives_restart_undo_and_the_log(fight):
    await on_a_map(fight)
    assert list(fight.live.files) == ["map.png"]
    await fight.bryn.press("Move")
    await fight.bryn.press("Any square…")
    assert "for 2 actions" in (await fight.bryn.submit(to="e2")).text
    assert fight.pings == ["Ash"]
    assert await fight.slots("Bryn") == [5]
    await fight.restart()
    assert (await fight.combatant("Bryn"))["square"] == "E2"
    (log,) = (await fight.ash.run("init log")).messages[0].files.values()
    assert "E2" in log.decode()
    await fight.bryn.run("undo")
    assert (await fight.combatant("Bryn"))["square"] == "A1"


async def test_the_menu_and_the_result_give_the_distance(fight):
    await on_a_map(fight)
    await fight.bryn.press("Pass")
    menu, _ = fight.live.options["Bryn"]
    assert "7 squares" in menu["options"][0]["description"]
    assert "14 m" in (await fight.ash.attack("Bryn", ranged=True)).text


async def test_the_first_move_is_free_in_d20(fight):
    await on_a_map(fight, "d20")
    assert "for free" in (await fight.bryn.run("move", to="D4")).text
    assert await fight.up() == "Bryn"
    await fight.bryn.run("move", to="D5")
    assert await fight.up() == "Ash"


async def test_mixed_scales(fight):
    await on_a_map(fight)
    await fight.gm.run("traits", who="Bryn", scale="space", speed="slow", ignores_terrain=True)
    await fight.gm.run("traits", who="Ash", scale="tiny", speed="fast")
    assert "3,000 squares" in (await fight.bryn.run("move", to="T10")).text
    assert "turn 1 of 3" in (await fight.ash.run("move", to="H2")).text
    assert (await fight.combatant("Ash"))["square"] == "H1"


async def test_the_whole_map_is_shown_in_private_and_can_be_put_away(fight):
    await on_a_map(fight)
    for shown in (await fight.ash.run("map show", who="Bryn"), await fight.ash.press("Map")):
        assert shown.messages[0].private
        assert len(shown.messages[0].files) == 1
    await fight.gm.run("map remove")
    assert (await fight.combatant("Ash"))["square"] is None
    assert "Move" not in fight.live.buttons


@pytest.mark.parametrize(
    ("account", "command", "options", "cause"),
    [
        ("bryn", "move", {"to": "U1"}, "A1 to T10"),
        (
            "bryn",
            "move",
            {"to": "P1"},
            "costs 4 actions to reach. Bryn has 3 actions left and could get as far as M1",
        ),
        ("bryn", "move", {"to": "S1"}, "a wall"),
        ("bryn", "move", {"to": "T1"}, "No route"),
        ("bryn", "map place", {"who": "Bryn", "square": "B2"}, "already on the map"),
        ("bryn", "map terrain", {"area": "A1", "kind": "open"}, "Only the GM"),
        ("ash", "move", {"to": "H2"}, "Bryn is up"),
        ("gm", "map terrain", {"area": "A1:A0", "kind": "minor"}, "A1 to T10"),
        ("gm", "map terrain", {"area": "A1", "kind": "minor", "actions": 3}, "Only extreme"),
        ("gm", "map new", {"width": 53, "height": 5}, "1 to 52"),
    ],
)
async def test_refusals(fight, account, command, options, cause):
    await on_a_map(fight)
    await fight.gm.run("map terrain", area="s10:S1", kind="blocked")
    assert cause in await getattr(fight, account).refused(command, **options)


async def test_the_move_button_places_someone_who_is_not_on_the_map(fight):
    await fight.spar()
    await fight.gm.run("map new", width=5, height=5)
    assert "/map place" in await fight.bryn.refused("move", to="B2")
    await fight.bryn.press("Move")
    await fight.bryn.submit(to="b2")
    assert [(await fight.combatant("Bryn"))[x] for x in ("square", "actions_left")] == ["B2", 3]
