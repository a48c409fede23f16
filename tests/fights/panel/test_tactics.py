"""Orders and auto with no command typed."""

import pytest

from tests.fights.panel.panels import now, open_panel, send


def chosen(player):
    """What each of the open form's fields is filled in with."""
    return {
        name: field.get("value") or [x["label"] for x in field.get("options", ()) if x.get("default")]
        for name, field in player.form.items()
    }


async def on_auto(fight):
    return [one["name"] for one in (await fight.report())["combatants"] if one["auto"]]


async def test_orders_are_given_shown_changed_and_withdrawn(table):
    ash = table.ash
    await ash.run("weapon add", name="Axe", damage="1D8")
    panel = await open_panel(ash)
    assert "Withdraw orders" not in panel.buttons
    await ash.press("Orders", panel)
    assert [x["label"] for x in ash.form["target"]["options"]] == ["Troll"]
    reply = await ash.submit(means="Axe", style="Power attack", react="Always", rounds=3)
    told = "attack **Troll** with Axe, power attack where possible, always defending, for 3 rounds"
    assert reply.private
    assert told in reply.text
    assert f"Orders: {told}" in now(ash, panel).text
    assert table.records[-1].text == "📜 **Ash** has orders."
    assert table.pings == []
    assert "Axe, power" not in (await table.bryn.run("init show")).text

    await table.restart()
    await ash.press("Orders", now(ash, panel))
    filled = {"target": ["Troll"], "means": ["Axe"], "style": ["Power attack"], "react": ["Always"]}
    assert chosen(ash) == filled | {"rounds": "3"}
    assert "always defending, for 2 rounds" in (await ash.submit(rounds=2)).text
    await ash.press("Withdraw orders", now(ash, panel))
    assert "Orders:" not in now(ash, panel).text
    await table.bryn.press("Pass")
    assert table.pings == ["Ash"]


@pytest.mark.parametrize(
    ("named", "label"),
    [
        ({"weapon": "Darts"}, "Darts"),
        ({"weapon": "Darts", "volley": 4}, "4 × Darts"),
        ({"weapon": "Darts", "volley": 3}, "3 × Darts"),
        ({"weapon": "Spark"}, "Spark"),
    ],
)
async def test_the_form_sent_as_it_opens_keeps_typed_orders(table, named, label):
    ash = table.ash
    await ash.run("weapon add", name="Darts", damage="1D6", missile=True, ammo=8)
    await ash.run("power add", name="Spark", damage="1D6")
    await ash.run("power add", name="Mend", heal="1D6")
    typed = await ash.run("orders", target="Troll", **named)
    await ash.press("Orders", table.live)
    assert chosen(ash)["means"] == [label]
    assert "Mend" not in [x["label"] for x in ash.form["means"]["options"]]
    assert (await ash.submit()).text == typed.text


async def test_refused_orders_can_be_tried_again(table):
    await table.ash.press("Orders", await open_panel(table.ash))
    assert "Rounds" in await table.refused(table.ash.submit(style="Wild", rounds="x"))
    await table.ash.press("Try again")
    assert chosen(table.ash)["style"] == ["Wild attack"]


async def test_the_live_message_has_orders_only_for_a_table_that_uses_them(table):
    await table.gm.run("init auto", who="Troll")
    assert "Orders" not in table.live.buttons
    await table.gm.run("rules set", remind_after=60)
    assert "Orders" in table.live.buttons
    await table.gm.run("rules set", remind_after=0)
    assert "Orders" not in table.live.buttons
    await send(table.ash, "Orders")
    await table.ash.run("orders", target="none")
    assert "no combatant" in await table.refused(table.bystander.press("Orders", table.live))
    await table.ash.press("Orders", table.live)
    assert "**Ash** has orders" in (await table.ash.submit()).text, "Bryn is up, but they are Ash's"
    table.check_live_message()


async def test_orders_need_someone_to_attack(table):
    await table.gm.run("init down", who="Troll")
    panel = await open_panel(table.ash)
    assert "nobody in sight" in await table.refused(table.ash.press("Orders", panel))


async def test_a_player_goes_on_auto_and_off_again(table):
    panel = await open_panel(table.ash)
    await table.ash.press("Auto", panel)
    assert await on_auto(table) == ["Ash"]
    await table.ash.press("Auto off", now(table.ash, panel))
    assert await on_auto(table) == []


async def test_the_gm_puts_a_group_on_auto_in_one_pick(table):
    gm = table.gm
    await table.add("Goblin", count=3, hp=5, initiative=1)
    panel = await open_panel(gm)
    await gm.press("Auto", panel)
    page = now(gm, panel)
    assert list(page.options) == ["All enemies", "Troll", "Lurker", "Goblin ×3", "Ash", "Bryn"]
    await gm.choose("Goblin ×3", page)
    assert table.records[-1].text == "⚙️ **Goblin 1–3** are on auto."
    assert "has changed" in await table.refused(gm.choose("Goblin ×3", page))

    await gm.press("Auto", await open_panel(gm))
    await gm.choose("All enemies")
    assert await on_auto(table) == ["Troll", "Lurker", "Goblin 1", "Goblin 2", "Goblin 3"]
    assert "Lurker" not in "".join(message.text for message in table.ash.messages)
    await gm.press("Auto", await open_panel(gm))
    await gm.choose("All enemies")
    assert await on_auto(table) == []


async def test_orders_can_open_with_a_power_typed_or_from_the_form(table):
    await table.ash.run("power add", name="Ward", armor="Ward 20")
    typed = await table.ash.run("orders", target="Troll", first="ward")
    assert "use Ward, then attack **Troll**" in typed.text
    await table.ash.press("Orders", table.live)
    assert chosen(table.ash)["means"] == ["First Ward, then attack"]
    assert (await table.ash.submit()).text == typed.text
