"""A card keeps its work, overwrites nothing, and gives nobody a right that the commands don't."""

import pytest
from msgspec.structs import replace

from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Layer, Profile, Weapon
from bot.sheets.sheet import Sheet
from bot.views.editor.address import CardAddress
from bot.views.ui.controls import read_control
from tests.fights.editor.steps import build, card, fill, profile, save
from tests.fights.failures.test_forgery import click, send_form
from tests.fights.panel.panels import now, open_gear, open_panel, send_gear
from tests.fights.previews.steps import keep, open_item, send
from tests.fights.sheets.saved_sheets import saved
from tests.harness import Fight


async def test_unsaved_work_outlasts_a_restart_and_a_wrong_press_but_not_privacy_delete(table: Fight) -> None:
    ash = table.ash
    await send_gear(ash, "Power", name="Dart", damage="1D6")
    await ash.press("Discard", card(ash))
    await ash.press("Keep editing")
    await ash.press("Back", card(ash))
    await table.restart()
    await ash.press("Power", await open_gear(ash))
    assert "will take 1D6 damage" in card(ash).text
    assert (await profile(table, "Ash")).powers == ()
    assert "unsaved changes on 1 card" in (await ash.run("privacy show")).text
    await ash.run("privacy delete")
    await ash.press("Delete")
    assert "Nothing." in (await ash.run("privacy show")).text


async def test_a_card_is_saved_once_or_discarded(table: Fight) -> None:
    ash = table.ash
    await send_gear(ash, "Power", name="*Dart*: 2", damage="1D6")
    pressed = card(ash)
    await save(ash)
    assert "nothing unsaved" in await table.refused(ash.press("Save", pressed))
    assert "saved or discarded" in await table.refused(ash.press("Damage", pressed))
    await open_gear(ash, item="*Dart*")
    await fill(ash, "Damage", damage="9D6")
    await ash.press("Discard", card(ash))
    await ash.press("Discard")
    page = await open_gear(ash, item="*Dart*")
    assert "1D6" in page.text
    await ash.press("Remove", page)
    await ash.press("Remove", now(ash, page))
    assert "no longer has" in await table.refused(ash.press("Damage", page))
    await ash.press("Undo", now(ash, page))
    assert [x.damage for x in (await profile(table, "Ash")).powers] == ["1D6"]


async def test_a_refusal_lists_every_problem_and_keeps_what_was_typed(table: Fight) -> None:
    ash = table.ash
    sending = send_gear(ash, "Weapon", name="Rifle", damage="lots", bonus="high", range="far", ammo="some")
    assert len((await table.refused(sending)).partition("You typed")[0].strip().splitlines()) == 4
    await ash.press("Try again")
    assert [ash.form[box]["value"] for box in ("name", "range", "ammo")] == ["Rifle", "far", "some"]
    await ash.submit(damage="3D6", bonus="", range="400 feet", ammo="thirty rounds, 2 clips")
    assert "a ranged attack within 400 ft deals 3D6 damage. It holds 30 rounds with 2 spare" in card(ash).text


async def test_a_card_says_all_that_stops_it_from_being_saved(table: Fight) -> None:
    ash = table.ash
    await send_gear(ash, "Power", name="Snare", targets="Several")
    await fill(ash, "Roll", by="The target may dodge", half="Half")
    refusal = await table.refused(save(ash))
    for told in (refusal, card(ash).text):
        assert all(x in told for x in ("Press Targets", "Press Damage", "a dodge must reach"))


async def test_a_change_from_elsewhere_is_kept_and_shown_before_saving(table: Fight) -> None:
    ash = table.ash
    await ash.run("power add", name="Dart", damage="1D6 MD", range="20 ft + 5 ft per level")
    await open_gear(ash, item="Dart")
    await fill(ash, "Targets", targets="Several", size="up to three")
    await ash.press("Damage", card(ash))
    await table.gm.run("power add", who="Ash", name="Dart", damage="2D6", bonus=2)
    assert "while the form was open" in await table.refused(ash.submit(damage="4D6"))
    assert "Nothing was done" in (await save(ash)).text
    await save(ash)
    dart = Power("Dart", damage="2D6 M.D.", bonus=2, targets="3", range="20 ft + 5 ft per level")
    assert (await profile(table, "Ash")).powers == (dart,)
    await open_gear(ash, item="Dart")
    await fill(ash, "Name", name="Spark")
    await fill(ash, "Damage", damage="1D4+1", grows="Per level")
    assert "a copy of Dart" in card(ash).text
    await save(ash)
    old, spark = (await profile(table, "Ash")).powers
    assert (old, spark.at_level(3).damage) == (dart, "3D4 + 3")


async def test_every_part_of_a_weapon(table: Fight) -> None:
    ash = table.ash
    await ash.run("power add", name="Venom", damage="1D6", save="poison")
    await open_gear(ash)
    await build(ash, "Weapon", name="Rifle", damage="2D6", ammo="20")
    parts = {
        "Ammunition": {"feeds_from": "Rifle", "uses": "6"},
        "Actions": {"actions": "two", "per_round": "1"},
        "On a hit": {"on_hit": "Venom"},
        "Modifiers": {"rolls": "One kind of save", "only": "poison", "edge": "Advantage", "amount": "2"},
        "Resistances": {"other": "laser", "how": "No damage", "unless": "magic", "conditions": "Prone"},
    }
    await build(ash, "Weapon", parts, name="Burst", damage="4D6")
    burst = Weapon(
        "Burst", "4D6", ranged=True, feeds_from="Rifle", uses=6, actions=2, per_round=1, on_hit="Venom",
        grants="save poison +2, save poison advantage, laser immune unless magic, prone immune",
    )  # fmt: skip
    assert (await profile(table, "Ash")).weapons == (Weapon("Rifle", "2D6", ranged=True, ammo=20), burst)
    await open_gear(ash, item="Burst")
    await fill(ash, "Modifiers", remove=["+2 to poison", "advantage on", "immunity to prone"])
    await fill(ash, "Resistances", types="Laser", how="The usual")
    await fill(ash, "On a hit", on_hit="No power")
    await save(ash)
    assert (await profile(table, "Ash")).weapons[1] == replace(burst, grants="", on_hit="")


@pytest.mark.parametrize(("rules", "absent"), [("d20", "Parry P.P.E. Psionics"), ("chart", "slot Wisdom")])
async def test_a_sheets_card_offers_only_the_channels_game(fight: Fight, rules: str, absent: str) -> None:
    breath = Power("Breath", damage="2D6", save="con", against=12, recharge=5, recharge_group="Breaths")
    mace = Weapon("Mace", "1D6", blunt=True)
    await keep(fight.ash, Sheet("Rook", Profile(powers=(breath,), weapons=(mace,))))
    await fight.start(rules)
    await fight.ash.run("sheet show")
    await open_item(fight.ash, "Breath")
    offered = ""
    for part in ("Modifiers", "Saving throw", "Cost"):
        await fight.ash.press(part, card(fight.ash))
        offered += " ".join(x["label"] for box in fight.ash.form.values() for x in box.get("options", ()))
    assert not [word for word in absent.split() if word in offered]
    await fight.ash.submit(recharge="On a roll of 6", actions="0")
    await save(fight.ash)
    await open_item(fight.ash, "Mace")
    await fill(fight.ash, "Damage", damage="1D8")
    await save(fight.ash)
    assert await saved(fight.ash, "Rook") == Profile(
        powers=(replace(breath, recharge=6, actions=0),), weapons=(replace(mace, damage="1D8"),)
    )


async def test_a_sheets_level_and_modifiers_and_those_of_its_armor(fight: Fight) -> None:
    ash = fight.ash
    await keep(ash, Sheet("Rook", Profile(armor=(Layer("Vest", 9, 5),), grants="dodge +1", dc=12)))
    await ash.press("Gear & powers…")
    await send(ash, "Caster", level="five", dc="")
    await send(ash, "Modifiers", rolls="Damage that", amount="1D6 fire")
    await open_item(ash, "Vest")
    await send(ash, "Resistances", types=["Fire", "Cold"])
    await send(ash, "+ Power", name="Spark", cost="3 mana", damage="1D4 per level")
    await fill(ash, "Set mana", maximum="10")
    assert "⚠️" not in card(ash).text
    rook = await saved(ash, "Rook")
    assert (rook.level, rook.dc, rook.grants) == (5, None, "dodge +1, damage +1D6 fire")
    assert (rook.armor[0], rook.resource("mana").left) == (
        Layer("Vest", 9, 5, grants="cold half, fire half"),
        10,
    )


async def test_the_edit_buttons_of_earlier_releases_open_the_card(table: Fight) -> None:
    await table.ash.run("power add", name="Dart", damage="1D6")
    page = await open_gear(table.ash)
    add = read_control(page.buttons["Power"]["custom_id"])
    edit = add._replace(detail=f"{add.detail}x{page.options['Dart'][1]}")
    assert "will take 1D6 damage" in (await click(table.ash, page, edit)).text


async def test_each_press_checks_the_right_to_edit(table: Fight) -> None:
    await send_gear(table.gm, "Power", "Troll", name="Secret", damage="7D6")
    controls = [read_control(x["custom_id"]) for x in card(table.gm).buttons.values()]
    form = CardAddress.read(controls[0])[0].control("first")._replace(verb="card_form")
    for member in (table.ash, table.manager):
        panel = await open_panel(member)
        told = [await table.refused(click(member, panel, control)) for control in controls]
        told.append(await table.refused(send_form(member, form, name="Mine", targets="one")))
        assert not [x for x in told if "Secret" in x or "7D6" in x]
    await table.gm.run("init end")
    assert "has ended" in await table.refused(save(table.gm))


async def test_menus_list_the_powers_that_matter_first_and_lead_to_the_rest(fight: Fight) -> None:
    fight.deny("attach_files")
    powers = (*(Power(f"Trick {n}") for n in range(30)), Power("Bolt", damage="1D6"))
    await keep(fight.ash, Sheet("Rook", Profile(powers=powers)))
    await fight.start()
    await fight.ash.press("Join")
    page = await open_gear(fight.ash)
    assert next(iter(page.options)) == "Bolt"
    await fight.ash.choose("Later", page)
    assert "Trick 29" in now(fight.ash, page).options
    await build(fight.ash, "Weapon", {"On a hit": {"other": "trick 29"}}, name="Wand", damage="1")
    assert (await profile(fight, "Rook")).weapons[0].on_hit == "Trick 29"
