"""The panel gives nobody a right or a secret that the commands don't."""

from typing import get_args

from bot.views.panel.actions import PanelAction, encode_detail
from bot.views.ui.controls import Control, read_control
from cogs.components.panel.routes import COMBATANT_FORMS, FORM_ACTIONS
from tests.fights.editor.steps import save
from tests.fights.failures.test_forgery import click, send_form
from tests.fights.panel.panels import open_gear, open_panel, send, send_gear
from tests.harness import Fight, Message

SECRETS = ("Lurker", "Shade", "4321", "4,321", "5555", "5,555", "7D6", "8D6", "876", "+37", "7777", "7,777")


def control(panel: Message, action: PanelAction, who: int | str) -> Control:
    real = read_control(next(iter(panel.buttons.values()))["custom_id"])
    return real._replace(detail=encode_detail(action, int(who)))


async def ids(fight: Fight) -> dict[str, str]:
    return {name: value for name, (_, value) in (await open_panel(fight.gm)).options.items()}


async def test_nothing_that_the_gm_does_there_tells_a_secret(table: Fight) -> None:
    gm = table.gm
    await send(gm, "Add", name="Shade", side="Hidden", numbers="hp 7777")
    await send(gm, "Add", name="Ogre", numbers="hp 7777, damage 8D6")
    for name in ("Troll", "Lurker"):
        await send(gm, "Edit", name, hp=7777)
        await send_gear(gm, "Weapon", name, name="Club", damage="8D6")
        await save(gm)
        await send_gear(gm, "Resource", name, name="Shade", maximum=7777)
        await send_gear(gm, "Power", name, name="Shade bolt", damage="8D6")
        await save(gm)
        await send_gear(gm, "Caster", name, dc=37)
        await send_gear(gm, "Modifiers", name, rolls="Dodge", amount=37)
        await send_gear(gm, "Saves & traits", name, saves="magic +37", resist="shade half", regenerate="8D6")
        await send(gm, "Spend", name, amount=876)
        await gm.press("Remove", await open_gear(gm, name, "Shade bolt"))
        await gm.press("Remove")
        await send(gm, "Damage", who=[name, "Ash"], amount=2)
        await send(gm, "Heal", who=name, amount=1)
        await send(gm, "Effect", who=name, name="Slow")
        for choice in ("Defence: never", "Give up Club", "End Slow"):
            await gm.choose(choice, await open_panel(gm, name))
        await gm.press("Remove", await open_panel(gm, name))
        await gm.press("Remove")
        await gm.press("Undo", await open_panel(gm))
    await open_panel(table.ash)
    page = await open_panel(table.manager, "Troll")
    assert list(page.buttons) == ["Auto", "Remove or flee", "Undo: the last step"]
    await table.manager.press("Damage", await open_panel(table.manager))
    labels = [option["label"] for option in table.manager.form["who"]["options"]]
    seen = [x for who in (table.ash, table.manager) for m in who.messages for x in (m.text, *m.options)]
    assert [secret for secret in SECRETS if secret in "\n".join(seen + labels)] == []


async def test_a_player_can_do_nothing_to_anothers_combatant_nor_find_a_hidden_one(table: Fight) -> None:
    known, panel = await ids(table), await open_panel(table.ash)
    harmless = {"show", "pick", "another", "join", "undo"}  # an Undo for no step only redraws the panel
    for action in sorted({*get_args(PanelAction), *FORM_ACTIONS, "power", "weapon"} - harmless):
        refusals = {}
        for name, who in {**known, "nobody": "999"}.items():
            if name != "Ash":
                value = f"{who}:armor:Hide" if action == "drop" else "never"
                refusals[name] = await table.refused(
                    click(table.ash, panel, control(panel, action, who), value)
                )
        assert refusals["Lurker"] == refusals["nobody"]
    for who in known.values():
        page = await click(table.ash, panel, control(panel, "pick", 0), who)
        assert page.text == panel.text


async def test_a_forged_form_is_refused(table: Fight) -> None:
    known, panel = await ids(table), await open_panel(table.ash)
    for action in set(FORM_ACTIONS) - {"join"}:
        for who in (known["Bryn"], known["Troll"], known["Lurker"]):
            form = control(panel, action, who)._replace(verb="panel_form")
            sent = send_form(table.ash, form, who=who, name="X", amount="1", damage="1")
            refusal = await table.refused(sent)
            assert [secret for secret in SECRETS if secret in refusal] == []
    for action, fields in (
        ("damage", {"who": "1,x", "amount": "1"}),
        ("damage", {"who": known["Ash"], "amount": "1", "how": "double"}),
        ("heal", {"amount": "1"}),
        ("add", {"name": "X", "side": "player"}),
        ("add", {"name": "X", "count": "0"}),
        ("add", {"sheet": "1"}),
        ("undo", {}),
    ):
        await table.refused(
            send_form(table.gm, control(panel, action, 0)._replace(verb="panel_form"), **fields)
        )


async def test_a_manager_cannot_open_a_secret_enemys_numbers(table: Fight) -> None:
    panel = await open_panel(table.manager)
    troll = (await ids(table))["Troll"]
    for action in (*COMBATANT_FORMS, "gear", "item", "remove_item"):
        assert "Only the GM" in await table.refused(
            click(table.manager, panel, control(panel, action, troll), "1")
        )


async def test_the_panel_never_replaces_a_public_message(table: Fight) -> None:
    show = control(await open_panel(table.gm), "show", 0)
    assert "can't read" in await table.refused(click(table.gm, table.board, show))


async def test_another_members_sheet_and_refused_form_are_out_of_reach(table: Fight) -> None:
    await table.bryn.run("sheet create", name="Pike", hp=14)
    panel = await open_panel(table.ash)
    assert "no longer have" in await table.refused(click(table.ash, panel, control(panel, "sheet", 0), "1"))
    await table.bystander.press("Join", table.board)
    await table.refused(table.bystander.submit(numbers="my secret"))
    await click(table.ash, panel, table.bystander.last.buttons["Try again"]["custom_id"])
    assert "secret" not in str(table.ash.form)


async def test_an_old_panel_has_the_rights_of_now_and_no_hold_on_the_next_fight(table: Fight) -> None:
    panel = await open_panel(table.gm)
    await table.gm.run("init gm", member=table.bryn)
    for label in ("Add", "Save", "End"):
        assert "Only the GM" in await table.refused(table.gm.press(label, panel))
    assert "4,321" not in (await table.gm.choose("Troll", panel)).text
    await table.bryn.run("init end")
    await table.spar()
    assert "is over" in await table.refused(table.gm.press("Undo", panel))
