"""Powers, resources and traits, set up and used with no command."""

from tests.fights.editor.steps import build
from tests.fights.panel.panels import now, open_gear, open_panel, send, send_gear
from tests.harness import Fight


async def test_a_table_without_them_has_only_the_gms_save(table: Fight) -> None:
    assert list((await open_panel(table.gm)).buttons) == [
        "Add",
        "Damage",
        "Heal",
        "Effect",
        "Save",
        "Map",
        "Auto",
        "Forecast",
        "End",
        "Undo: Lurker (hidden) joins as an enemy",
    ]
    gear = await open_gear(table.bryn)
    assert (list(gear.buttons), gear.options) == (
        ["Weapon", "Power", "Resource", "Saves & traits", "Skills", "Caster", "Modifiers", "Done"],
        {},
    )
    await table.bryn.press("Done", gear)
    assert list(now(table.bryn, gear).buttons) == [
        "Edit",
        "Gear & powers…",
        "Orders",
        "Auto",
        "Away",
        "Add another",
        "Leave or flee",
    ]


async def test_a_resource_is_set_spent_restored_and_removed(table: Fight) -> None:
    ash = table.ash

    async def left() -> dict[str, int]:
        return (await table.combatant("Ash"))["resources"]

    await send_gear(ash, "Resource", name="P.P.E.", maximum="1,000", left=20)
    await send(ash, "Spend", amount=5)
    assert "P.P.E. 15/1,000" in (await open_panel(ash)).text
    assert "15 left" in await table.refused(send(ash, "Spend", amount=16))
    assert "how much" in await table.refused(send(ash, "Spend"))
    await send_gear(ash, "Resource", name="chi", maximum=4, left=0)
    await send(ash, "Spend", resource="chi", how="Restore", amount=1)
    assert await left() == {"P.P.E.": 15, "chi": 1}
    await send(ash, "Spend", resource="P.P.E.", how="Restore")

    await ash.press("Edit", await open_gear(ash, item="chi"))
    assert ash.form["maximum"]["value"] == "4"
    await ash.submit(maximum=6)
    assert await left() == {"P.P.E.": 1000, "chi": 3}
    panel = await open_panel(ash)
    for name in await left():
        await ash.press("Remove", await open_gear(ash, item=name))
    assert "Spend" not in (await open_panel(ash)).buttons
    assert "no resources" in await table.refused(ash.press("Spend", panel))


async def test_traits_come_filled_in_and_an_emptied_one_is_cleared(table: Fight) -> None:
    gm = table.gm
    boxes = {
        "saves": "magic +3, psionics +2 needs 12",
        "resist": "fire half",
        "regenerate": "1D6",
        "horror": "9",
        "creature": "large ooze",
    }
    await send_gear(gm, "Saves & traits", "Lurker", **boxes)
    await send(gm, "Edit", "Lurker", hp=50)
    await gm.press("Saves & traits", await open_gear(gm, "Lurker"))
    assert {box: field["value"] for box, field in gm.form.items()} == boxes
    assert "whole number" in await table.refused(gm.submit(horror="high"))
    await gm.press("Try again")
    await gm.submit(resist="", regenerate="", horror="", creature="")
    assert f"Traits: saves {boxes['saves']}\n" in (await open_gear(gm, "Lurker")).text + "\n"


async def test_the_gm_casts_for_a_secret_enemy(table: Fight) -> None:
    gm = table.gm
    await table.add("Hag", hp=9, initiative=16, actions=1)
    await send_gear(gm, "Resource", "Hag", name="chi", maximum=5)
    await build(
        gm, "Power", {"Condition": {"condition": "Blinded"}, "Saving": {"save": "Magic"}}, name="Hex", cost=2
    )
    assert "Cast…" not in (await open_panel(gm)).buttons
    for _ in ("Bryn", "Ash"):
        await gm.press("Pass", table.live)
    assert "Cast…" not in table.live.buttons
    assert "Cast…" not in (await open_panel(table.manager)).buttons
    panel, page = await open_panel(gm), await open_panel(gm, "Hag")
    await gm.press("Cast…", panel)
    await gm.submit(targets="Ash")
    assert table.pings == ["Ash"]
    assert "Cast…" not in (await open_panel(gm)).buttons
    table.dice.load(2)
    await table.ash.press("Save", table.live)
    assert (await table.combatant("Ash"))["conditions"] == ["blinded"]
    assert (await table.combatant("Hag"))["resources"] == {"chi": 3}
    assert "isn't Hag's turn" in await table.refused(gm.press("Cast…", page))


async def test_a_player_casts_from_their_page_on_their_turn(table: Fight) -> None:
    for player in (table.ash, table.bryn):
        await player.run("power add", name="Ward", armor="Ward 40", duration="2")
    assert "Cast…" not in (await open_panel(table.ash)).buttons
    await send(table.bryn, "Cast…")
    assert "Ward 40/40" in (await open_panel(table.bryn)).text
