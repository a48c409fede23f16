"""Sheets entering fights and leaving them, with nothing lost on the way."""

import pytest

from tests.fights.sheets.saved_sheets import saved, sheet_names


@pytest.fixture
async def joined(fight):
    """Ash's sheet Rook is in the fight and has lost 5 of its 20 hit points there."""
    await fight.ash.run("sheet create", name="Rook", hp=20, armor="Vest 30")
    await fight.start()
    await fight.ash.press("Join")
    await fight.gm.run("damage", who="Rook", amount=5, direct=True)
    return fight


async def hp_on_sheet(fight):
    return (await saved(fight.ash, "Rook")).hp.left


async def names_in(fight):
    return [one["name"] for one in (await fight.report())["combatants"]]


async def test_armor_stays_worn_through_two_fights_and_a_restart_until_it_is_repaired(fight):
    await fight.ash.run("sheet create", name="Knight", hp=20, armor="chain", initiative=1)
    for armor_before in (60, 52):
        await fight.start("d20")
        await fight.ash.press("Join")
        assert (await fight.combatant("Knight"))["armor"] == [{"name": "chain", "points": armor_before}]
        await fight.add("Goblin", initiative=20, damage=8)
        await fight.begin()
        await fight.gm.attack("Knight", roll=10)
        await fight.ash.press("Take it")
        await fight.gm.run("init end")
        await fight.restart()
    assert (await saved(fight.ash, "Knight")).armor[0].points == 44
    await fight.ash.run("armor repair")
    await fight.start()
    await fight.ash.press("Join")
    assert (await fight.combatant("Knight"))["armor"] == [{"name": "chain", "points": 60}]


async def test_one_click_joins_with_the_active_sheet_and_a_second_is_refused(joined):
    assert await names_in(joined) == ["Rook"]
    assert "already" in await joined.refused(joined.ash.press("Join"))


@pytest.mark.parametrize(("shown", "name"), [("Pike, the Bold", "Pike the Bold"), ("Wren", "Wren")])
async def test_without_a_sheet_the_display_name_is_made_legal(fight, shown, name):
    await fight.start()
    newcomer = fight.newcomer(shown)
    await newcomer.press("Join")
    await newcomer.submit()
    assert await names_in(fight) == [name]


async def test_a_sheet_can_join_under_another_name_with_other_stats(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20)
    await fight.start()
    await fight.ash.run("init join", sheet="Rook", name="Masked man", hp=25)
    assert await names_in(fight) == ["Masked man"]
    assert (await fight.combatant("Masked man"))["hp"] == 25
    await fight.gm.run("init end")
    assert await hp_on_sheet(fight) == 20


async def test_a_bare_name_means_the_callers_sheet_of_that_name(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20)
    await fight.gm.run("sheet create", name="Goblin", npc=True, hp=7)
    await fight.start()
    await fight.ash.run("init join", name=" rook", initiative=12)
    await fight.gm.run("init add", name="Goblin", count=2)
    assert (await fight.combatant("Rook"))["initiative"] == 12
    assert (await fight.combatant("Goblin 2"))["hp"] == 7
    await fight.gm.run("damage", who="Rook", amount=5)
    await fight.gm.run("init end")
    assert await hp_on_sheet(fight) == 15


async def test_a_part_of_a_sheets_name_is_someone_new(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20)
    await fight.start()
    await fight.ash.run("init join", name="Roo")
    assert (await fight.combatant("Roo"))["hp"] is None


async def test_a_name_added_for_a_player_never_means_the_gms_sheet(fight):
    await fight.gm.run("sheet create", name="Rook", hp=20)
    await fight.start()
    await fight.gm.run("init add", name="Rook", player=fight.ash.member)
    assert (await fight.combatant("Rook"))["hp"] is None


async def test_a_characters_dice_are_rolled_once_and_kept(fight):
    await fight.ash.run("sheet create", name="Rook", hp="2D6")
    await fight.start()
    fight.dice.load(3, 4)
    await fight.ash.press("Join")
    await fight.gm.run("init end")
    assert await hp_on_sheet(fight) == 7


async def test_the_gm_adds_a_player_with_that_players_sheet(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20)
    await fight.start()
    assert "name" in await fight.gm.refused("init add")
    await fight.gm.run("init add", player=fight.ash)
    await fight.ash.press("Bring my sheet")
    await fight.ash.run("damage", who="Rook", amount=2)
    await fight.ash.run("init remove", who="Rook")
    assert await hp_on_sheet(fight) == 18


async def test_eight_copies_of_a_template_roll_their_own_pools_and_leave_it_unchanged(fight):
    await fight.gm.run("sheet create", name="Goblin", npc=True, hp="1D8")
    template = await saved(fight.gm, "Goblin")
    await fight.start()
    fight.dice.load(*range(1, 9))
    await fight.gm.run("init add", sheet="Goblin", count=8)
    assert [one["hp"] for one in (await fight.report())["combatants"]] == list(range(1, 9))
    tavern = fight.other_channel()
    await tavern.start()
    await tavern.gm.run("init add", sheet="Goblin")
    await fight.gm.run("damage", who="Goblin", amount=1)
    await fight.gm.run("init end")
    assert await saved(fight.gm, "Goblin") == template


async def test_gear_gained_in_a_fight_is_written_back(joined):
    await joined.ash.run("weapon add", name="Axe", damage="2D6")
    await joined.gm.run("init end", rest=True)
    rook = await saved(joined.ash, "Rook")
    assert (rook.weapons[0].name, rook.hp.left) == ("Axe", 20)


async def test_a_sheet_wanted_in_two_channels_is_recalled_from_the_first(joined):
    tavern = joined.other_channel()
    await tavern.start()
    assert f"<#{joined.channel.id}>" in await tavern.refused(tavern.ash.press("Join"))
    assert f"<#{joined.channel.id}>" in (await tavern.ash.run("sheet show")).text
    await tavern.ash.run("sheet recall")
    assert await names_in(joined) == []
    assert "isn't in a fight" in await tavern.ash.refused("sheet recall")
    await tavern.ash.press("Join")
    assert (await tavern.combatant("Rook"))["hp"] == 15
    assert "another fight" in await joined.gm.refused("undo")


async def test_joining_two_fights_at_once_succeeds_in_one(fight):
    tavern = fight.other_channel()
    await fight.ash.run("sheet create", name="Rook")
    await fight.start()
    await tavern.start()
    await fight.at_once(fight.ash.press("Join"), tavern.ash.press("Join"))
    assert await names_in(fight) + await names_in(tavern) == ["Rook"]


async def test_its_owner_can_recall_a_sheet_that_the_gm_took_over_and_hid(joined):
    await joined.gm.run("init edit", who="Rook", player=joined.bryn, hidden=True)
    await joined.ash.run("sheet recall", name="Rook")
    assert await hp_on_sheet(joined) == 15


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sheet delete", {"name": "Rook"}),
        ("sheet edit", {"name": "Rook", "hp": 99}),
        ("sheet rest", {}),
        ("armor repair", {"sheet": "Rook"}),
    ],
)
async def test_a_sheet_in_a_fight_is_not_changed_directly(joined, command, options):
    assert f"<#{joined.channel.id}>" in await joined.other_channel().ash.refused(command, **options)
    await joined.gm.run("init end")
    assert await hp_on_sheet(joined) == 15


async def test_undoing_the_end_takes_the_sheet_back_into_the_fight(joined):
    await joined.gm.run("init end")
    await joined.gm.run("undo")
    assert "in a fight" in await joined.ash.refused("sheet rest")
    await joined.gm.run("damage", who="Rook", amount=1, direct=True)
    await joined.gm.run("init end")
    assert await hp_on_sheet(joined) == 14


async def test_the_end_is_not_undone_over_an_edited_sheet(joined):
    await joined.gm.run("init end")
    await joined.ash.run("sheet edit", name="Rook", hp=30)
    assert "changed since" in await joined.gm.refused("undo")
    assert await hp_on_sheet(joined) == 25


async def test_undoing_the_end_does_not_bring_back_a_deleted_sheet(joined):
    await joined.gm.run("init end")
    await joined.ash.run("sheet delete", name="Rook")
    await joined.ash.run("sheet create", name="Rook", hp=7)
    await joined.gm.run("undo")
    await joined.gm.run("init end")
    assert await hp_on_sheet(joined) == 7


async def test_undoing_a_join_frees_the_sheet_as_it_was(joined):
    await joined.gm.run("undo", steps=2)
    assert await hp_on_sheet(joined) == 20
    await joined.gm.run("redo")
    assert "in a fight" in await joined.ash.refused("sheet rest")
    await joined.gm.run("undo")
    await joined.ash.run("sheet delete", name="Rook")
    assert await sheet_names(joined.ash) == []


async def test_undoing_a_leave_takes_back_what_was_written(joined):
    await joined.ash.run("init remove", who="Rook")
    assert await hp_on_sheet(joined) == 15
    await joined.gm.run("undo", steps=2)
    assert "in a fight" in await joined.ash.refused("sheet rest")
    await joined.gm.run("init end")
    assert await hp_on_sheet(joined) == 20


async def test_a_kept_party_brings_its_sheets_as_they_are_now(joined):
    await joined.gm.run("init end")
    await joined.ash.run("heal", who="Rook", amount=2)
    await joined.gm.run("init start", keep_party=True)
    assert (await joined.combatant("Rook"))["hp"] == 17
    await joined.gm.run("damage", who="Rook", amount=7, direct=True)
    await joined.gm.run("init end")
    assert await hp_on_sheet(joined) == 10


async def test_a_kept_party_leaves_out_a_sheet_that_is_fighting_elsewhere(joined):
    await joined.gm.run("init end")
    tavern = joined.other_channel()
    await tavern.start()
    await tavern.ash.press("Join")
    await joined.gm.run("init start", keep_party=True)
    assert await names_in(joined) == []
    assert any("Rook" in message.text for message in joined.records[-2:])


async def test_a_kept_party_rolls_dice_that_a_sheet_was_given_since(joined):
    await joined.gm.run("init end")
    await joined.ash.run("sheet edit", name="Rook", hp="1D6+20")
    joined.dice.load(4)
    await joined.gm.run("init start", keep_party=True)
    assert (await joined.combatant("Rook"))["hp"] == 19
