"""The Edit buttons of /sheet show."""

import pytest
from msgspec.structs import replace

from bot.combat import limits
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import Layer, Location, Pool, Profile, SuitChoice, Weapon
from bot.sheets.sheet import Sheet
from tests.combat.defining import make_power
from tests.fights.editor.steps import build, fill, save
from tests.fights.previews.steps import GOBLIN, keep, open_item, paste, send
from tests.fights.sheets.saved_sheets import exported, saved

RIFLE = Weapon("Rifle", "3D6", ranged=True, ammo=20, fired=6, spares=2, spares_used=1)
BURST = Weapon("Burst", "6D6", ranged=True, feeds_from="Rifle", uses=5, actions=2)
MACE = Weapon("Mace", "2D6", blunt=True, paired=True, bonus=1)
PROD = Weapon("Prod", "1D6", ammo=3)
VEST = Layer("Vest", 30, 20, 12, locations=(Location("head", 10, 4, 3),))
ROOK = Profile(
    actions=4,
    strike=2,
    auto_dodge=1,
    hp=Pool(20, 5),
    sdc=Pool(10, 10),
    armor=(Layer("Cloak", 5, 5), VEST),
    weapons=(MACE, RIFLE, BURST, PROD),
    resources=(Resource("P.P.E.", 20, 8),),
    powers=(make_power("Spark", 3, "P.P.E.", damage="2D6"),),
)


@pytest.fixture
async def ash(fight):
    await keep(fight.ash, Sheet("Rook", ROOK))
    await fight.ash.run("sheet show")
    return fight.ash


async def test_levelling_up_keeps_wounds_and_can_be_undone(ash):
    await ash.press("Edit")
    assert ash.form["hp"]["value"] == "20"
    reply = await ash.submit(hp="+6", numbers=ash.form["numbers"]["value"].replace("strike +2", "strike +3"))
    assert all(change in reply.text for change in ("15/20 → 21/26", "strike +2 → +3"))
    assert await saved(ash, "Rook") == replace(ROOK, hp=Pool(26, 5), strike=3)
    await ash.run("sheet undo")
    assert await saved(ash, "Rook") == ROOK


async def test_a_deleted_stat_is_cleared(ash):
    await send(ash, "Edit", numbers="strike +2")
    assert await saved(ash, "Rook") == replace(ROOK, actions=None, auto_dodge=None, sdc=None)


@pytest.mark.parametrize("rules", ["chart", "d20"])
async def test_every_form_reads_back_what_it_was_filled_in_with(fight, rules):
    profile = replace(ROOK, sdc=None, hp=Pool(dice="2D6+3"), pe=12, horror=9, natural_ar=8, saves="magic +2")
    await keep(fight.ash, Sheet("Rook", profile, initiative=7))
    await fight.start(rules)
    await fight.ash.run("sheet show")
    assert "Nothing was changed" in (await send(fight.ash, "Traits")).text
    await send(fight.ash, "Edit", name="Crow")
    for item in (*profile.weapons, *profile.armor):
        for old, new in ((item.name, "Thing"), ("Thing", item.name)):
            await open_item(fight.ash, old)
            await send(fight.ash, "Name" if isinstance(item, Weapon) else "Edit", name=new)
            if isinstance(item, Weapon):
                await save(fight.ash)
    assert await exported(fight.ash) == [Sheet("Crow", profile, initiative=7)]


async def test_an_edited_weapon_keeps_its_place_its_ammunition_and_its_fire_modes(ash):
    await open_item(ash, "Rifle")
    await fill(ash, "Name", name="Carbine")
    await fill(ash, "Damage", damage="4D6")
    await fill(ash, "Ammunition", ammo="30 rounds, 2 clips")
    await save(ash)
    carbine = replace(RIFLE, name="Carbine", damage="4D6", ammo=30)
    assert (await saved(ash, "Rook")).weapons == (MACE, carbine, replace(BURST, feeds_from="Carbine"), PROD)


async def test_weapons_are_added_made_default_and_removed(ash):
    await ash.press("Gear & powers…")
    await build(ash, "+ Weapon", name="Knife", damage="1D4")
    await open_item(ash, "Knife")
    await fill(ash, "Kind", kind="The default")
    await save(ash)
    await open_item(ash, "Rifle")
    await ash.press("Remove")
    assert "also removes Burst" in ash.last.text
    await ash.press("Remove")
    assert (await saved(ash, "Rook")).weapons == (Weapon("Knife", "1D4"), MACE, PROD)


async def test_a_rename_never_overwrites_another_item(fight, ash):
    await open_item(ash, "Rifle")
    assert "already has" in await fight.refused(send(ash, "Name", name="mace"))


async def test_edited_armor_keeps_its_wear(ash):
    await open_item(ash, "Vest")
    await send(ash, "Edit", points=40, locations="head 12 -3\narms 8")
    await send(ash, "+ Armor", name="chain")
    vest = Layer("Vest", 40, 30, 12, locations=(Location("head", 12, 6, 3), Location("arms", 8, 8)))
    assert (await saved(ash, "Rook")).armor == (Layer("chain", 60, 60, 16), ROOK.armor[0], vest)


async def test_traits_powers_and_resources(ash):
    await send(ash, "Traits", saves="magic +3", horror=12)
    await open_item(ash, "P.P.E.")
    await send(ash, "Edit", maximum="+5")
    await open_item(ash, "Spark")
    await ash.press("Remove")
    await ash.press("Remove")
    await build(ash, "+ Power", {"Healing": {"heal": "1D6"}}, name="Mend", cost="2 ppe")
    powers, resources = (
        (make_power("Mend", 2, "P.P.E.", heal="1D6", by="automatic", targets="1"),),
        (Resource("P.P.E.", 25, 13),),
    )
    assert await saved(ash, "Rook") == replace(
        ROOK, saves="magic +3", horror=12, powers=powers, resources=resources
    )


async def test_a_suits_locations_keep_their_damage_and_its_pilot_follows_a_new_name(fight):
    suit = Profile(mdc=Pool(200, 50), locations=(Location("head", 50, 20),))
    await keep(fight.ash, Sheet("Heron", suit), Sheet("Rook", Profile(in_suit=SuitChoice("Heron"))))
    await fight.ash.run("sheet show", name="Heron")
    await send(fight.ash, "Edit", name="Crane", locations="head 60")
    assert await saved(fight.ash, "Crane") == replace(suit, locations=(Location("head", 60, 30),))
    assert (await saved(fight.ash, "Rook")).in_suit.name == "Crane"


async def test_a_refused_form_keeps_what_was_typed(fight, ash):
    assert "lots" in await fight.refused(send(ash, "Edit", name="Crow", hp="lots"))
    await ash.press("Try again")
    assert (ash.form["name"]["value"], ash.form["hp"]["value"]) == ("Crow", "lots")
    await ash.submit(hp=25)
    assert (await saved(ash, "Crow")).hp == Pool(25, 5)


async def test_a_form_opened_before_a_change_does_not_overwrite_it(fight, ash):
    await ash.press("Edit")
    await ash.run("sheet edit", name="Rook", strike=9)
    assert "changed while the form was open" in await fight.refused(ash.submit(hp=25))
    assert await saved(ash, "Rook") == replace(ROOK, strike=9)


async def test_a_sheet_in_a_fight_says_where_to_edit_it(fight, ash):
    await ash.press("Edit")
    await fight.start()
    await ash.press("Join")
    assert f"<#{fight.channel.id}>" in await fight.refused(ash.submit(hp=25))
    (shown,) = (await ash.run("sheet show")).messages
    assert "More…" in shown.text
    assert not shown.buttons


async def test_another_member_cannot_use_the_buttons(fight, ash):
    own = (await fight.bryn.run("help")).messages[0]
    for button in ash.last.buttons.values():
        assert "no longer have" in await fight.refused(fight.bryn._use(own, button, {}))


async def test_the_fullest_sheet_has_every_item_in_a_menu(fight):
    full = Profile(
        armor=tuple(Layer(f"Layer {n}", 1, 1) for n in range(limits.LAYERS)),
        weapons=tuple(Weapon(f"Weapon {n}", "1D6") for n in range(limits.WEAPONS)),
        resources=tuple(Resource(f"Resource {n}", 1, 1) for n in range(limits.RESOURCES)),
        powers=tuple(make_power(f"Power {n}", damage="1D6") for n in range(limits.POWERS)),
    )
    await keep(fight.ash, Sheet("Rook", full))
    await fight.ash.press("Gear & powers…")
    listed = set(fight.ash.last.options)
    while "Later in the list…" in fight.ash.last.options:
        await fight.ash.choose("Later")
        listed |= set(fight.ash.last.options)
    assert (
        len(listed - {"Earlier in the list…", "Later in the list…"})
        == limits.LAYERS + limits.WEAPONS + limits.RESOURCES + limits.POWERS
    )


async def test_a_power_on_a_preview_is_saved_with_the_preview(fight):
    await paste(fight.ash, GOBLIN)
    await fight.ash.press("Gear & powers…")
    await build(fight.ash, "+ Power", name="Lance", damage="4D6 fire")
    await fight.ash.press("Back, to save")
    await fight.ash.press("Save as character")
    assert (await saved(fight.ash, "Goblin")).powers[0].name == "Lance"
