"""A sheet belongs to its player: others can wound it, but can't change it for good."""

import discord
import pytest

from tests.fights.editor.steps import fill, save
from tests.fights.panel.panels import open_gear, send, send_gear
from tests.fights.sheets.saved_sheets import saved


@pytest.fixture
async def rook(fight):
    """Ash's Rook, with 30 hit points and a vest, is in the GM's fight."""
    await fight.ash.run("sheet create", name="Rook", hp=30, strike=2, damage="1D8", armor="Vest 30 AR 12")
    await fight.start()
    await fight.ash.run("init join")
    return fight


def health(profile):
    return profile.hp.left, profile.hp.maximum


async def test_bringing_a_sheet_pings_its_owner_even_if_it_is_hidden(rook):
    await rook.gm.run("init end")
    elsewhere = rook.other_channel()
    await elsewhere.start()
    await elsewhere.gm.run("init add", player=rook.ash, hidden=True)
    assert elsewhere.pings == ["Ash"]
    assert "has brought your sheet" in elsewhere.records[-1].text
    assert not any("Rook" in message.text for message in elsewhere.messages)


async def test_a_sheet_is_not_brought_where_its_owner_could_not_see_the_ping(rook, monkeypatch):
    await rook.gm.run("init remove", who="Rook")
    # The simulator doesn't send a named member's permissions in the channel, as Discord does.
    monkeypatch.setattr(discord.Member, "resolved_permissions", discord.Permissions.none())
    await rook.gm.run("init add", player=rook.ash)
    assert (await rook.combatant("Ash"))["hp"] is None


async def test_keeping_a_party_and_undoing_the_end_ping_too_but_joining_does_not(rook):
    assert rook.pings == []
    await rook.gm.run("init end")
    await rook.gm.run("undo")
    assert rook.pings == ["Ash"]
    await rook.gm.run("init end")
    await rook.gm.run("init start", keep_party=True)
    assert rook.pings == ["Ash"]


async def test_eleven_rounds_of_meddling_change_nothing(rook):
    await rook.gm.run("init remove", who="Rook")
    before = await saved(rook.ash, "Rook")
    for _ in range(11):
        await rook.gm.run("init add", player=rook.ash, hidden=True)
        await rook.gm.run("init edit", who="Rook", hp=1)
        await rook.gm.run("init remove", who="Rook")
    assert await saved(rook.ash, "Rook") == before


async def test_the_version_from_before_other_peoples_fights_outlasts_ten_more(rook):
    await rook.gm.run("init remove", who="Rook")
    for _ in range(14):
        await rook.gm.run("init add", player=rook.ash)
        await rook.gm.run("damage", who="Rook", amount=1, direct=True)
        await rook.gm.run("init remove", who="Rook")
    await rook.ash.run("sheet edit", name="Rook", strike=5)
    for _ in range(11):
        await rook.ash.run("sheet undo")
    assert health(await saved(rook.ash, "Rook")) == (30, 30)


async def test_a_co_gms_changes_last_for_the_fight_and_the_owner_can_keep_them(rook):
    await rook.gm.run("init gm", member=rook.bryn, share=True)
    await rook.bryn.run("damage", who="Rook", amount=4)
    assert "For this fight only" in (await rook.bryn.run("init edit", who="Rook", hp=10)).text
    await rook.bryn.run("armor remove", who="Rook", name="Vest")
    await rook.bryn.run("weapon add", who="Rook", name="Axe", damage="2D6")
    await rook.bryn.run("damage", who="Rook", amount=3)
    await rook.bryn.run("init end")
    assert rook.pings == ["Ash"]
    profile = await saved(rook.ash, "Rook")
    assert (health(profile), profile.armor[0].points, len(profile.weapons)) == ((27, 30), 26, 1)

    await rook.restart()
    assert "None of your sheets" in await rook.refused(rook.bryn.press("Review changes"))
    review = await rook.ash.press("Review changes")
    assert review.private
    assert all(change in review.text for change in ("27/30 → 10/10", "new: ", "Axe", "removed: ", "Vest"))
    await rook.ash.press("Keep these changes")
    profile = await saved(rook.ash, "Rook")
    assert (profile.hp.maximum, profile.armor, profile.weapons[1].name) == (10, (), "Axe")
    assert "Keep these changes" not in (await rook.ash.run("sheet show")).messages[0].buttons
    await rook.ash.run("sheet undo")
    assert health(await saved(rook.ash, "Rook")) == (27, 30)


async def test_an_offer_is_on_the_sheet_until_it_is_dropped_and_is_void_while_undone(rook):
    await rook.gm.run("init edit", who="Rook", strike=9)
    await rook.gm.run("init end")
    (shown,) = (await rook.ash.run("sheet show")).messages
    assert "strike +2 → +9" in shown.text
    await rook.gm.run("undo")
    assert "no longer on offer" in await rook.refused(rook.ash.press("Keep these changes", shown))
    await rook.gm.run("redo")
    await rook.ash.press("Drop them", shown)
    assert "→" not in (await rook.ash.run("sheet show")).text
    assert (await saved(rook.ash, "Rook")).strike == 2


async def test_keeping_changes_leaves_what_the_owner_has_edited_since(rook):
    await rook.gm.run("power add", who="Rook", name="Spark", damage="1D6")
    await rook.gm.run("init end")
    await rook.ash.run("sheet edit", name="Rook", hp=40)
    await rook.ash.run("power add", name="Mend", heal="1D6")
    await rook.ash.press("Review changes")
    await rook.ash.press("Keep these changes")
    profile = await saved(rook.ash, "Rook")
    assert (profile.hp.maximum, {power.name for power in profile.powers}) == (40, {"Spark", "Mend"})


async def test_the_owners_changes_last_and_count_from_their_own_numbers(rook):
    await rook.gm.run("init edit", who="Rook", hp=10, strike=9)
    rook.dice.load(5)
    await rook.ash.run("init edit", hp="+1D6", dodge=3)
    assert (await rook.combatant("Rook"))["hp"] == 15
    await rook.gm.run("init end")
    profile = await saved(rook.ash, "Rook")
    assert (health(profile), profile.strike, profile.dodge) == ((35, 35), 2, 3)


@pytest.mark.parametrize("by_role", [False, True])
async def test_a_gm_whom_the_sheet_is_shared_with_changes_it_for_good(rook, by_role):
    recipient = rook.channel.guild.default_role if by_role else rook.gm
    await rook.ash.run("sheet share", name="Rook", **{"with": recipient})
    assert "For this fight only" not in (await rook.gm.run("init edit", who="Rook", strike=9)).text
    await rook.gm.run("init end")
    assert rook.pings == []
    assert (await saved(rook.ash, "Rook")).strike == 9


@pytest.mark.parametrize(
    ("maximum", "damage", "left"), [(10, 4, 26), (100, 4, 26), (100, 60, 1), (1, 20, 10)]
)
async def test_under_a_temporary_maximum_the_points_lost_are_written_back(rook, maximum, damage, left):
    await rook.gm.run("init edit", who="Rook", hp=maximum)
    await rook.gm.run("damage", who="Rook", amount=damage, direct=True)
    await rook.gm.run("init end")
    assert health(await saved(rook.ash, "Rook")) == (left, 30)


async def test_a_rest_heals_the_wounds_that_a_temporary_maximum_hid(rook):
    await rook.gm.run("damage", who="Rook", amount=5, direct=True)
    await rook.gm.run("init edit", who="Rook", hp=10)
    await rook.gm.run("init end", rest=True)
    assert health(await saved(rook.ash, "Rook")) == (30, 30)


async def test_a_suit_keeps_its_own_weapons_and_gets_its_wear(fight):
    await fight.ash.run("sheet create", name="Rook", hp=30)
    await fight.ash.run("sheet create", name="Shrike", mdc=200, damage="3D6 MD")
    await fight.ash.run("suit enter", name="Shrike")
    await fight.start()
    await fight.ash.run("init join")
    await fight.gm.run("weapon remove", who="Rook", name="Attack")
    await fight.gm.run("damage", who="Rook", amount="30 MD")
    await fight.ash.run("suit leave")
    assert fight.pings == ["Ash"]
    shrike = await saved(fight.ash, "Shrike")
    assert (shrike.mdc.left, len(shrike.weapons)) == (170, 1)


@pytest.mark.parametrize("options", [{"sheet": "Rook"}, {"name": "Rook"}, {}])
async def test_stats_given_on_joining_last_for_that_fight(rook, options):
    await rook.gm.run("init remove", who="Rook")
    reply = await rook.ash.run("init join", hp="10", strike=7, **options)
    assert "For this fight only" in reply.text
    await rook.gm.run("damage", who="Rook", amount=4, direct=True)
    assert (await rook.combatant("Rook"))["hp"] == 6
    await rook.gm.run("init end")
    profile = await saved(rook.ash, "Rook")
    assert (health(profile), profile.strike) == ((26, 30), 2)


async def test_consent_is_listed_and_can_be_withdrawn_and_given_again(rook):
    await rook.gm.run("init remove", who="Rook")
    assert f"GM 1, {rook.gm.mention}: Rook" in (await rook.ash.run("privacy show")).text
    after = await rook.ash.choose("GM 1")
    assert "GMs who may" not in after.text
    assert "no longer lets this GM" in await rook.gm.refused("undo")
    await rook.gm.run("init add", player=rook.ash)
    assert (await rook.combatant("Ash"))["hp"] is None
    await rook.ash.press("Bring my sheet")
    assert "GM 1" in (await rook.ash.run("privacy show")).text


async def test_editing_or_removing_the_gms_gifts_leaves_the_owners_own_gear_alone(rook):
    ash, gm = rook.ash, rook.gm
    await ash.run("weapon add", name="Sword of Dawn", damage="2D8")
    await gm.run("weapon add", who="Rook", name="Sword", damage="1D4", default=True)
    await gm.run("power add", who="Rook", name="Bolt", damage="1D6")
    assert "For this fight only" in (await ash.run("init edit", damage="1D6")).text
    await ash.run("power add", name="Bolt", actions=2)
    await ash.run("weapon remove", name="Sword")
    await gm.run("init end")
    profile = await saved(ash, "Rook")
    assert ([x.damage for x in profile.weapons], profile.powers) == (["1D8", "2D8"], ())


async def test_a_form_that_was_filled_in_with_the_gms_numbers_does_not_make_them_last(rook):
    ash, gm = rook.ash, rook.gm
    await ash.run("traits", saves="magic +3")
    await ash.run("power add", name="Bolt", damage="4D6")
    await ash.run("resource set", name="PPE", maximum="40")
    await gm.run("traits", who="Rook", saves="magic -4")
    await gm.run("power add", who="Rook", name="Bolt", damage="1D6")
    await gm.run("init edit", who="Rook", armor="Vest 5 AR 12", sdc=20)
    await gm.run("resource set", who="Rook", name="PPE", maximum="10")
    await send_gear(ash, "Saves & traits", saves="magic -4, poison +2")
    await open_gear(ash, item="Bolt")
    await fill(ash, "Cost", cost="2 PPE")
    await save(ash)
    await send(ash, "Edit", armor="Vest 5 AR 14")
    await ash.run("resource set", name="PPE", maximum="10", left=5)
    await ash.run("init edit", sdc="-5", dodge=4)
    await gm.run("init end")
    profile = await saved(ash, "Rook")
    assert (profile.saves, profile.dodge, profile.sdc) == ("magic +3, poison +2", 4, None)
    assert (profile.powers[0].damage, profile.powers[0].cost) == ("4D6", 2)
    assert (profile.armor[0].maximum, profile.armor[0].ar) == (30, 14)
    assert (profile.resources[0].maximum, profile.resources[0].left) == (40, 35)


async def test_keeping_one_save_leaves_the_others_as_the_owner_has_them(rook):
    await rook.ash.run("traits", saves="magic +3", resist="fire half")
    await rook.gm.run("traits", who="Rook", saves="poison +2", resist="fire none, cold immune")
    await rook.gm.run("init end")
    await rook.ash.run("traits", saves="magic +5, horror factor +1 needs 9", resist="acid half")
    await rook.ash.press("Review changes")
    await rook.ash.press("Keep these changes")
    profile = await saved(rook.ash, "Rook")
    assert (profile.saves, profile.resist) == (
        "magic +5, horror +1 needs 9, poison +2",
        "acid half, cold immune",
    )


@pytest.mark.parametrize("owner_edits_in_the_fight", [True, False])
async def test_the_bonuses_of_a_power_are_kept_apart(fight, owner_edits_in_the_fight):
    ash = fight.ash
    await ash.run("sheet create", name="Rook", hp=30)
    await ash.run("power add", name="Boon", strike=1, parry=1, dodge=1)
    await fight.start()
    await ash.run("init join")
    await fight.gm.run("power add", who="Rook", name="Boon", strike=9, dodge=0)
    if owner_edits_in_the_fight:
        await ash.run("power add", name="Boon", parry=2)
    await fight.gm.run("init end")
    if not owner_edits_in_the_fight:
        await ash.run("power add", name="Boon", parry=2)
    assert (await saved(ash, "Rook")).powers[0].grants == "strike +1, parry +2, dodge +1"
    await ash.press("Review changes")
    await ash.press("Keep these")
    assert (await saved(ash, "Rook")).powers[0].grants == "strike +9, parry +2"
