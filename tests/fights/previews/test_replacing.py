"""Importing over a saved sheet."""

import sqlite3
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from bot.combat import limits
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import Layer, Location, Pool, Profile, SuitChoice, Weapon
from bot.sheets.importing.json_export import export_sheets
from bot.sheets.sheet import Reading, Sheet
from bot.views.ui.controls import read_control
from tests.combat.defining import make_mode, make_power
from tests.fights.previews.steps import keep, paste, upload
from tests.fights.sheets.saved_sheets import exported, saved

RIFLE = Weapon("Rifle", "3D6", ranged=True, ammo=20, fired=6, spares=2, spares_used=1)
ADDED = (Weapon("Burst", "6D6", ranged=True, feeds_from="Rifle", uses=5), Weapon("Rune Axe", "4D6"))
ROOK = Profile(
    strike=2,
    react="free",
    hp=Pool(20, 5),
    armor=(Layer("Cloak", 5, 5), Layer("Vest", 30, 20, 12)),
    weapons=(RIFLE, *ADDED),
    resources=(Resource("P.P.E.", 20, 8),),
    powers=(make_power("Spark", 3, "P.P.E.", damage="2D6"),),
    in_suit=SuitChoice("Heron"),
)
LEVELLED = "Name,HP,Strike,Weapon,Damage,Ranged,Armor,PPE\nRook,26,+3,Rifle,4D6,yes,Vest 40 AR 12,25"


async def test_the_changes_are_shown_and_what_play_did_is_kept(fight):
    await keep(fight.ash, Sheet("Rook", ROOK))
    preview = await paste(fight.ash, LEVELLED)
    assert all(x in preview.text for x in ("keeps its wounds", "15/20 → 21/26", "strike +2 → +3", "Rune Axe"))
    await fight.ash.press("Save as character")
    assert await saved(fight.ash, "Rook") == replace(
        ROOK,
        strike=3,
        hp=Pool(26, 5),
        armor=(ROOK.armor[0], Layer("Vest", 40, 30, 12)),
        weapons=(replace(RIFLE, damage="4D6"), *ADDED),
        resources=(Resource("P.P.E.", 25, 13),),
    )
    await fight.ash.run("sheet undo")
    assert await saved(fight.ash, "Rook") == ROOK


async def test_it_can_be_replaced_whole_instead(fight):
    await keep(fight.ash, Sheet("Rook", ROOK))
    await paste(fight.ash, "Rook\nHit Points: 26")
    assert "removed: Rune Axe" in (await fight.ash.press("Replace it whole")).text
    await fight.ash.press("Save as character")
    assert await saved(fight.ash, "Rook") == Profile(hp=Pool(26))


async def test_an_export_restores_exactly_and_says_so(fight):
    await keep(fight.ash, Sheet("Rook", ROOK))
    earlier = Sheet("Rook", Profile(hp=Pool(20, 1), weapons=(replace(RIFLE, fired=0),)))
    assert "replaces your Rook whole" in (await upload(fight.ash, export_sheets([earlier]))).text
    await fight.ash.press("Save")
    assert await exported(fight.ash) == [earlier]


async def test_a_suit_keeps_its_damage_and_modes(fight):
    modes = (make_mode("Walker"), make_mode("Jet", dodge=4))
    suit = Profile(mdc=Pool(300, 40), locations=(Location("head", 70, 30),), modes=modes, mode="Jet")
    await keep(fight.ash, Sheet("Heron", suit))
    await paste(fight.ash, "Heron\nM.D.C. by Location: Head - 80; Main Body - 310")
    await fight.ash.press("Save as character")
    assert await saved(fight.ash, "Heron") == replace(
        suit, mdc=Pool(310, 40), locations=(Location("head", 80, 40),)
    )


@pytest.mark.parametrize(
    ("button", "before", "after"),
    [
        ("Save as character", Pool(9, 4), Pool(9, 4)),
        ("Save as character", Pool(30, 4), Pool(0, 4, "2D6")),
        ("Save as monster", Pool(9, 40), Pool(dice="2D6")),
    ],
)
async def test_dice_over_a_rolled_pool(fight, button, before, after):
    await keep(fight.ash, Sheet("Rook", Profile(hp=before, pe=10)))
    await paste(fight.ash, "Rook\nHit Points: 2D6")
    await fight.ash.press(button)
    assert (await saved(fight.ash, "Rook")).hp == after


async def test_a_sheet_that_changed_since_the_preview_is_shown_again(fight):
    await keep(fight.ash, Sheet("Rook", ROOK))
    await paste(fight.ash, LEVELLED)
    await fight.ash.run("sheet edit", name="Rook", strike=7)
    assert "strike +7 → +3" in (await fight.ash.press("Save")).text
    assert (await saved(fight.ash, "Rook")).strike == 7


async def test_gear_that_cannot_all_be_kept_is_refused(fight):
    weapons = tuple(Weapon(f"Knife {n}", "1D4") for n in range(limits.WEAPONS))
    await keep(fight.ash, Sheet("Rook", Profile(weapons=weapons)))
    assert "26 weapons" in (await paste(fight.ash, LEVELLED)).text
    assert "Replace it whole" in await fight.refused(fight.ash.press("Save"))


async def test_a_save_button_of_the_first_release_shows_its_preview_again_before_saving(fight):
    await keep(fight.ash, Sheet("Rook", ROOK))
    preview, read = await paste(fight.ash, LEVELLED), Sheet("Rook", Profile(hp=Pool(26)))
    with closing(sqlite3.connect(fight.world.database)) as conn, conn:
        conn.execute("UPDATE previews SET reading = ?", (msgspec.json.encode(Reading((read,))),))
    button = preview.buttons["Discard"]
    custom_id = f"mb1:save:{read_control(button['custom_id']).scope}:1:"
    await fight.ash._use(preview, button | {"custom_id": custom_id}, {})
    assert await exported(fight.ash) == [Sheet("Rook", ROOK)]
    await fight.ash.press("Save")
    assert await exported(fight.ash) == [read]


async def test_the_preview_says_that_a_sheet_in_a_fight_cannot_be_saved_over(fight):
    await keep(fight.ash, Sheet("Rook", ROOK))
    await fight.start()
    await fight.ash.run("init join")
    for text in ("Name,HP\nRook,26\nWren,5", LEVELLED):
        assert "Rook is in a fight" in (await paste(fight.ash, text)).text
        assert "in a fight" in await fight.refused(fight.ash.press("Save"))
    await fight.gm.run("init end")
    await fight.ash.press("Save")
    assert (await exported(fight.ash))[0].profile.hp.maximum == 26


async def test_a_suit_that_is_imported_over_keeps_its_pilot(fight):
    await keep(fight.ash, Sheet("Crab", Profile(mdc=Pool(50))), Sheet("Rook", ROOK))
    await fight.ash.run("suit enter", name="Crab", sheet="Rook")
    preview = await paste(fight.ash, "crab\nM.D.C.: 90")
    assert list(preview.options) == ["Rook"]  # it can't pilot or wear itself
    await fight.ash.press("Save as character")
    await fight.start()
    await fight.ash.run("init join", sheet="Rook")
    assert (await fight.combatant("Rook"))["suit"] == "crab"
