"""An edit destroys nothing in silence, in a fight or on a sheet."""

import pytest

from tests.fights.sheets.saved_sheets import saved


@pytest.fixture(params=["in a fight", "on a sheet"])
def rook(request, fight):
    """Makes Rook, deals it any damage, and returns how to edit it and how to read its profile."""
    in_fight = request.param == "in a fight"

    async def edit(refused=False, **stats):
        command, options = ("init edit", stats) if in_fight else ("sheet edit", {"name": "Rook", **stats})
        if refused:
            return await fight.ash.refused(command, **options)
        return (await fight.ash.run(command, **options)).messages[0].content

    async def profile():
        if in_fight:
            await fight.gm.run("init end")
        return await saved(fight.ash, "Rook")

    async def make(wounds=None, **stats):
        await fight.ash.run("sheet create", name="Rook", **stats)
        if wounds:
            await fight.ash.run("damage", amount=wounds)
        if in_fight:
            await fight.start()
            await fight.ash.press("Join")
        return edit, profile

    return make


@pytest.mark.parametrize(("pool", "unit"), [("hp", ""), ("sdc", ""), ("mdc", " MD")])
@pytest.mark.parametrize(
    ("typed", "left", "maximum"),
    [
        ("+5", 25, 35),
        ("-5", 20, 25),
        ("−15", 15, 15),
        ("+1D6", 24, 34),
        (" -1D6", 20, 26),
        ("10", 10, 10),
        ("40", 30, 40),
    ],
)
async def test_a_signed_maximum_is_relative_and_a_lower_one_keeps_what_is_left(
    fight, rook, pool, unit, typed, left, maximum
):
    edit, profile = await rook(f"10{unit}", **{pool: 30})
    fight.dice.always(4)
    assert f"20/30 → {left}/{maximum}" in await edit(**{pool: typed})
    after = (await profile()).pools[pool]
    assert (after.left, after.maximum) == (left, maximum)


@pytest.mark.parametrize("typed", ["15", "1", "-29", "1D4"])
async def test_lowering_a_maximum_never_fells(fight, rook, typed):
    edit, profile = await rook("15", hp=30)
    await edit(hp=typed)
    assert not (await profile()).spent
    await fight.start()
    await fight.ash.press("Join")
    assert not (await fight.combatant("Rook"))["down"]


async def test_a_change_that_leaves_nothing_is_refused(rook):
    edit, _ = await rook(hp=30)
    assert "hp:0" in await edit(refused=True, hp="-30")


async def test_points_left_over_a_maximum_are_not_taken_for_a_division(rook):
    edit, _ = await rook(hp=30)
    assert "two values" in await edit(refused=True, hp="20/30")


async def test_a_stat_block_keeps_the_modifier_of_its_dice(fight):
    await fight.ash.run("sheet import", file=("a.txt", b"Imp\nHit Points: 9\nDamage: Claws 4d6kh3"))
    await fight.ash.press("Save")
    assert (await saved(fight.ash, "Imp")).weapons[0].damage == "4D6kh3"


async def test_a_template_stays_dice_when_it_grows(fight):
    await fight.gm.run("sheet create", name="Rat", npc=True, hp="2D6")
    assert r"2D6 → 2D6+5" in (await fight.gm.run("sheet edit", name="Rat", hp="+5")).text


@pytest.mark.parametrize(
    ("body", "other", "needed"),
    [
        ({"mdc": 50}, {"sdc": 20}, "mdc"),
        ({"mdc": 50}, {"hp": 20}, "mdc"),
        ({"hp": 9, "sdc": 5}, {"mdc": 20}, "hp sdc"),
    ],
)
async def test_another_kind_of_body_must_be_asked_for(rook, body, other, needed):
    edit, profile = await rook(**body)
    assert " ".join(f"{pool}:0" for pool in needed.split()) in await edit(refused=True, **other)
    assert "→ none" in await edit(**other, **dict.fromkeys(needed.split(), 0))
    assert {name: pool.left for name, pool in (await profile()).pools.items()} == other


async def test_lost_locations_are_named(fight):
    block = b"Borg\nM.D.C. by Location: Head - 70; Main Body - 310"
    await fight.ash.run("sheet import", file=("a.txt", block))
    await fight.ash.press("Save")
    assert "and locations" in await fight.ash.refused("sheet edit", name="Borg", hp=5)
    assert "locations head → none" in (await fight.ash.run("sheet edit", name="Borg", hp=5, mdc=0)).text


@pytest.mark.parametrize(("typed", "kept"), [("5D6", "5D6 M.D."), ("5D6 SDC", "5D6 S.D.C.")])
async def test_new_damage_keeps_the_unit_unless_it_names_one(rook, typed, kept):
    edit, profile = await rook(damage="4D6 MD")
    assert f"4D6 M.D. → {kept}" in await edit(damage=typed)
    assert (await profile()).weapons[0].damage == kept


async def test_the_reply_has_old_and_new_values_and_what_followed(rook):
    edit, _ = await rook("12", strike=2, armor="Vest 30 AR 12")
    told = await edit(strike=3, armor="Vest 10", hp=10)
    assert "strike +2 → +3" in told
    assert "Vest 18 AR 12 → Vest 10" in told


async def test_a_first_maximum_below_the_tally_says_that_it_fells(rook):
    edit, _ = await rook("12")
    assert "is **down**" in await edit(hp=10)


async def test_a_change_of_actions_says_what_is_left(fight):
    await fight.spar()
    assert "loses 2 actions and has 2 left" in (await fight.ash.run("init edit", actions=2)).text


async def test_stats_typed_over_a_sheet_and_a_changed_weapon_are_told(fight):
    await fight.ash.run("sheet create", name="Rook", hp=30, damage="1D6")
    await fight.start()
    assert "30/30 → 35/35" in (await fight.ash.run("init join", hp="+5")).text
    assert "weapon is now Attack 2D6" in (await fight.ash.run("weapon add", name="attack", damage="2D6")).text


async def test_an_enemys_old_values_are_as_secret_as_its_new(fight):
    await fight.start()
    await fight.add("Ogre", hp=7654, actions=3)
    await fight.gm.run("init edit", who="Ogre", hp=20, actions=2)
    public = "\n".join(message.text for message in fight.messages)
    assert "actions 3 → 2" in public
    assert "7,654" not in public
