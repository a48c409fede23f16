"""An edit changes only what it names, and a command goes to the character that its player means."""

import pytest

from tests.fights.sheets.saved_sheets import saved

RIFLE = {"name": "Rifle", "damage": "3D6 MD", "ammo": 20, "spares": 1, "bonus": 2}


@pytest.fixture
async def rook(fight):
    """Ash has a sheet, and there is no fight."""
    await fight.ash.run("sheet create", name="Rook", hp=30)
    return fight


async def in_a_round(fight):
    """Rook is up, against an ogre who never acts."""
    await fight.start("pool")
    await fight.ash.run("init join", initiative=20)
    await fight.add("Ogre", initiative=1, actions=0, hp=9_000)
    await fight.begin()


async def rounds(fight):
    one = await fight.combatant("Rook")
    return one["ammo"]["Rifle"], one["reserve"]["Rifle"]


async def test_one_option_of_a_weapon(rook):
    assert "needs its damage" in await rook.ash.refused("weapon add", name="Rifle", ammo=20)
    await rook.ash.run("weapon add", **RIFLE)
    await rook.ash.run("weapon add", name="rifle", bonus=3)
    await rook.ash.run("weapon add", name="Rifle", damage="4D6")
    (rifle,) = (await saved(rook.ash, "Rook")).weapons
    assert (rifle.name, rifle.damage, rifle.bonus, rifle.ammo, rifle.spares) == (
        "Rifle",
        "4D6 M.D.",
        3,
        20,
        1,
    )


async def test_one_option_of_a_power_a_mode_and_armor(rook):
    ash = rook.ash
    await ash.run("power add", name="Fan", cost="8 ppe", damage="3D6 fire", save="magic", half=True)
    await ash.run("power add", name="Fan", against=15)
    await ash.run("armor wear", name="Vest", points=30, ar=12, locations="head 10")
    await ash.run("damage", amount=4)
    await ash.run("armor wear", name="Vest", ar=14)
    profile = await saved(ash, "Rook")
    (fan,), (vest,) = profile.powers, profile.armor
    assert (fan.cost, fan.damage, fan.save, fan.half, fan.against) == (8, "3D6 fire", "magic", True, 15)
    assert (vest.points, vest.maximum, vest.ar, len(vest.locations)) == (26, 30, 14, 1)
    await ash.run("sheet create", name="Shrike", mdc=200)
    await ash.run("suit define", name="Shrike", mode="Jet", dodge=4, speed="fast")
    await ash.run("suit define", name="Shrike", mode="Jet", strike=1)
    (jet,) = (await saved(ash, "Shrike")).modes
    assert (jet.grants, jet.speed) == ("melee strike +1, dodge +4", "fast")


async def test_one_option_of_an_effect(rook):
    await in_a_round(rook)
    await rook.gm.run("effect add", who="Rook", name="Blessed", strike=2, rounds=2)
    reply = await rook.gm.run("effect add", who="Rook", name="Blessed", rounds=5)
    assert "Blessed (strike +2, 5 rounds)" in reply.text


@pytest.mark.parametrize(("change", "left"), [({"damage": "4D6"}, (19, 19)), ({"ammo": 10}, (9, 9))])
async def test_correcting_a_gun_refills_nothing(rook, change, left):
    await rook.ash.run("weapon add", **RIFLE)
    await in_a_round(rook)
    await rook.ash.attack("Ogre", roll=1)
    await rook.ash.run("weapon reload")
    await rook.ash.attack("Ogre", roll=1)
    await rook.ash.run("weapon add", name="Rifle", **change)
    assert await rounds(rook) == left


async def test_repairing_a_suit_restocks_it_only_outside_a_round(rook):
    await rook.ash.run("sheet create", name="Shrike", mdc=200)
    await rook.ash.run("weapon add", sheet="Shrike", **RIFLE)
    await rook.ash.run("suit enter", name="Shrike")
    await in_a_round(rook)
    await rook.ash.attack("Ogre", roll=1)
    await rook.gm.run("damage", who="Rook", amount="5 MD")
    await rook.ash.run("armor repair")
    assert await rounds(rook) == (19, 20)
    await rook.ash.run("init hold")
    await rook.ash.run("armor repair")
    assert await rounds(rook) == (20, 20)


@pytest.mark.parametrize(
    ("trait", "edits"),
    [
        (
            "saves",
            {
                "magic +3 needs 12": "magic +3 needs 12",
                "poison +2": "magic +3 needs 12, poison +2",
                "magic +4": "magic +4 needs 12, poison +2",
                "Poisons none, dex +1": "magic +4 needs 12, dex +1",
                "none": "",
            },
        ),
        (
            "resist",
            {
                "fire half": "fire half",
                "cold immune": "fire half, cold immune",
                "fire none": "cold immune",
                "none": "",
            },
        ),
    ],
)
async def test_a_list_keeps_the_entries_that_an_edit_does_not_name(rook, trait, edits):
    for typed, expected in edits.items():
        await rook.ash.run("traits", **{trait: typed})
        assert getattr(await saved(rook.ash, "Rook"), trait) == expected


@pytest.mark.parametrize(
    "command", [("armor wear", {"name": "leather"}), ("init edit", {"armor": "leather"})]
)
@pytest.mark.parametrize("armor", ["Frame 80 MDC", "Vest 30 AR 12"])
async def test_armor_that_is_changed_in_a_d20_fight_is_put_aside(rook, command, armor):
    await rook.ash.run("sheet edit", name="Rook", armor=armor)
    await rook.start("d20")
    await rook.ash.run("init join")
    assert "aside" in (await rook.ash.run(command[0], **command[1])).text
    assert (await rook.combatant("Rook"))["armor"] == [{"name": "leather", "points": 30}]
    await rook.gm.run("init end")
    assert [layer.name for layer in (await saved(rook.ash, "Rook")).armor] == ["leather", armor.split()[0]]


async def test_a_new_sheet_never_displaces_the_active_character(rook):
    assert "Rook stays your active sheet" in (await rook.ash.run("sheet create", name="Shrike", mdc=200)).text
    await rook.ash.run("sheet copy", name="Rook", to="Double")
    await rook.ash.run("power add", name="Spark", damage="1D6")
    assert len((await saved(rook.ash, "Rook")).powers) == 1
    await rook.start()
    assert "**Rook** joins" in (await rook.ash.run("init join")).text


async def test_join_asks_if_the_first_sheet_may_be_a_suit(fight):
    await fight.ash.run("sheet create", name="Shrike", mdc=200)
    await fight.ash.run("sheet create", name="Rook", hp=30)
    await fight.start()
    assert "can't tell which" in await fight.ash.refused("init join", initiative=12)
    assert "Who joins" in (await fight.ash.run("init join")).text
    await fight.ash.choose("Rook")
    assert (await fight.combatant("Rook"))["hp"] == 30


@pytest.mark.parametrize("ending", ["init end", "suit leave"])
async def test_a_weapon_added_in_a_template_suit_stays_with_the_character(rook, ending):
    await rook.ash.run("sheet create", name="Drone", mdc=50, npc=True)
    await rook.ash.run("suit enter", name="Drone")
    await in_a_round(rook)
    await rook.ash.run("weapon add", **RIFLE)
    await rook.ash.attack("Ogre", roll=1)
    if ending == "suit leave":
        await rook.ash.run(ending)
        assert await rounds(rook) == (19, 20)
    await rook.gm.run("init end")
    assert [(x.name, x.fired) for x in (await saved(rook.ash, "Rook")).weapons] == [("Rifle", 1)]
    assert (await saved(rook.ash, "Drone")).weapons == ()


async def test_gear_given_to_a_blank_seat_stays_and_only_the_players_reaches_the_sheet(rook):
    await rook.start()
    await rook.gm.run("init add", player=rook.ash, hp="12")
    await rook.ash.run("weapon add", **RIFLE)
    await rook.ash.run("resource set", name="Luck", maximum="3")
    await rook.gm.run("armor wear", who="Ash", name="chain")
    await rook.ash.press("Bring my sheet")
    one = await rook.combatant("Rook")
    assert (one["hp"], one["ammo"], one["resources"], len(one["armor"])) == (
        30,
        {"Rifle": 20},
        {"Luck": 3},
        1,
    )
    await rook.gm.run("init end")
    profile = await saved(rook.ash, "Rook")
    assert (len(profile.weapons), len(profile.resources), profile.armor) == (1, 1, ())


@pytest.mark.parametrize("meanwhile", ["undo", "fight", "fight and undo"])
async def test_a_pilot_stays_in_a_renamed_suit(rook, meanwhile):
    await rook.ash.run("sheet create", name="Shrike", mdc=200)
    await rook.ash.run("suit enter", name="Shrike")
    await rook.ash.run("sheet edit", name="Rook", strike=1)
    if "fight" in meanwhile:
        await rook.start("d20")  # which the suit can't come to
        await rook.ash.run("init join")
        await rook.ash.run("damage", amount=1)
    await rook.ash.run("sheet edit", name="Shrike", rename="Hawk")
    await rook.ash.run("sheet create", name="Shrike", mdc=5)
    if "fight" in meanwhile:
        await rook.gm.run("init end")
    if "undo" in meanwhile:
        await rook.ash.run("sheet undo", name="Rook")
    await rook.start("chart")
    await rook.ash.run("init join")
    assert (await rook.combatant("Rook"))["suit"] == "Hawk"


async def test_a_sheet_with_an_initiative_says_that_it_will_not_roll(fight):
    for reply in (
        await fight.ash.run("sheet create", name="Rook", initiative=3),
        await fight.ash.run("sheet show"),
    ):
        assert "won't roll" in reply.text
        assert "init_bonus" in reply.text


@pytest.mark.parametrize("account", ["ash", "manager"])
async def test_someone_who_has_not_joined_works_on_their_own_sheet(fight, account):
    player = getattr(fight, account)
    await player.run("sheet create", name="Rook", hp=30, armor="Vest 10")
    await player.run("damage", amount=15)
    await fight.start()
    await fight.add("Ogre", hp=20)
    await fight.begin()
    before = await fight.report()
    await player.run("armor repair")
    await player.run("heal", amount=2, who="Rook")
    await player.run("weapon add", **RIFLE)
    assert await player.suggestions("weapon remove", "name") == ["Rifle"]
    profile = await saved(player, "Rook")
    assert (profile.armor[0].points, profile.hp.left, len(profile.weapons)) == (10, 27, 1)
    assert await fight.report() == before


async def test_a_load_too_small_for_what_was_fired_is_no_way_to_refill(rook):
    await rook.ash.run("weapon add", **RIFLE, uses=15)
    await in_a_round(rook)
    await rook.ash.attack("Ogre", roll=1)
    assert "already spent more" in await rook.ash.refused("weapon add", name="Rifle", ammo=2, uses=1)


async def test_correcting_armor_mends_nothing_and_keeps_its_other_locations(rook):
    await rook.ash.run("armor wear", name="Vest", points=5, ar=12, locations="head 10 -3, arms 8")
    await rook.ash.run("damage", amount=5)
    for correction in ({"ar": 12}, {"ar": 14}, {"locations": "head 60"}):
        await rook.ash.run("armor wear", name="Vest", **correction)
    (vest,) = (await saved(rook.ash, "Rook")).armor
    assert (vest.points, [(x.maximum, x.penalty) for x in vest.locations]) == (0, [(60, 3), (8, 0)])


async def test_a_power_keeps_its_unit_and_none_removes_a_part(rook):
    await rook.ash.run("power add", name="Beam", damage="2D6 MD", save="magic")
    await rook.ash.run("power add", name="Beam", damage="3D6", save="none")
    (beam,) = (await saved(rook.ash, "Rook")).powers
    assert (beam.damage, beam.save) == ("3D6 M.D.", "")


async def test_what_a_blank_seat_spent_stays_spent_and_its_players_stats_hold_for_the_fight(rook):
    await rook.ash.run("resource set", name="PPE", maximum="40")
    await rook.start()
    await rook.gm.run("init add", player=rook.ash)
    await rook.ash.run("resource set", name="PPE", maximum="40", left=25)
    await rook.ash.run("init edit", strike=4)
    await rook.ash.press("Bring my sheet")
    assert "strike +4" in (await rook.ash.run("init show")).text
    await rook.gm.run("init end")
    profile = await saved(rook.ash, "Rook")
    assert (profile.resources[0].left, profile.strike) == (25, 0)


async def test_bring_my_sheet_asks_if_the_first_sheet_may_be_a_suit(fight):
    await fight.ash.run("sheet create", name="Shrike", mdc=200)
    await fight.ash.run("sheet create", name="Rook", hp=30)
    await fight.start()
    await fight.gm.run("init add", player=fight.ash)
    await fight.ash.press("Bring my sheet")
    await fight.ash.choose("Rook")
    assert [one["name"] for one in (await fight.report())["combatants"]] == ["Rook"]
