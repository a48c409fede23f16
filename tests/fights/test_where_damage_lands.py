"""Damage lands where a GM would put it, and ammunition adds up."""

import pytest

from tests.fights.sheets.saved_sheets import saved


async def points(fight, name="Rook"):
    """What is left of each layer of armor, outermost first, and then of the hit points."""
    one = await fight.combatant(name)
    return [*(layer["points"] for layer in one["armor"]), one["hp"]]


async def facing(fight, rules="pool", **rook):
    """The GM's Witch is up against Ash's Rook, who has 30 hit points and never defends."""
    await fight.start(rules)
    await fight.ash.join("Rook", initiative=1, actions=1, hp=30, react="never", **rook)
    await fight.add("Witch", initiative=20, actions=4, hp=30)
    await fight.begin()


async def in_suit(fight):
    await fight.ash.run("sheet create", name="Rook", hp=30, react="never")
    await fight.ash.run("sheet create", name="Shrike", mdc=200)
    await fight.ash.run("suit enter", name="Shrike")


async def facing_a_pilot(fight):
    await in_suit(fight)
    await fight.start("pool")
    await fight.ash.run("init join", initiative=1)
    await fight.add("Witch", initiative=20)
    await fight.begin()


@pytest.mark.parametrize("kind", ["poison", "lethal poison", "toxins", "disease", "psionics", "psychic"])
@pytest.mark.parametrize(("armor", "left"), [("Vest 30 AR 12", 30), ("Plate 80 MDC", 80)])
async def test_a_failed_save_against_poison_and_the_like_hurts_the_body(fight, kind, armor, left):
    await facing(fight, armor=armor)
    await fight.gm.run("save call", who="Rook", kind=kind, against=99, damage=12)
    assert await points(fight) == [left, 18]


async def test_a_gms_poison_save_reaches_a_pilot_and_a_powers_does_not(fight):
    await facing_a_pilot(fight)
    await fight.gm.run("save call", who="Rook", kind="poison", against=99, damage=12)
    assert await points(fight) == [200, 18]
    await fight.gm.run("power add", name="Cloud", save="poison", against=99, damage=5, condition="stunned")
    await fight.gm.run("power add", name="Hex", save="magic", against=99, damage="5 disease + 3 psychic")
    assert "Shrike keeps out the poison" in (await fight.gm.run("cast", power="Cloud", target="Rook")).text
    assert (await fight.combatant("Rook"))["conditions"] == []
    await fight.gm.run("cast", power="Hex", target="Rook", who="Witch")
    assert "Shrike keeps the disease damage out" in fight.records[-1].text
    assert await points(fight) == [200, 15]


@pytest.mark.parametrize("rules", ["pool", "d20"])
async def test_poison_does_nothing_to_the_immune(fight, rules):
    await facing(fight, rules)
    await fight.ash.run("traits", resist="poison immune")
    await fight.gm.run("save call", who="Rook", kind="poison", against=99, damage=12, condition="stunned")
    rook = await fight.combatant("Rook")
    assert (rook["hp"], rook["conditions"]) == (30, [])


@pytest.mark.parametrize("damage", ["6 direct", "6 fire direct", "6 SDC direct", "6 fire SDC direct"])
async def test_direct_damage_skips_armor_and_suits_wherever_it_is_written(fight, damage):
    await facing_a_pilot(fight)
    await fight.gm.run("damage", who="Rook", amount=damage)
    await fight.gm.run("save call", who="Rook", kind="steam", against=99, damage=damage)
    await fight.gm.run("power add", name="Ray", damage=damage)
    await fight.gm.run("cast", power="Ray", target="Rook", roll=15, who="Witch")
    await fight.gm.attack("Rook", damage=damage, roll=15, who="Witch")
    assert await points(fight) == [200, 6]


@pytest.mark.parametrize("rules", ["pool", "d20"])
@pytest.mark.parametrize(
    ("damage", "strike", "left"),
    [
        ("4 piercing + 6 poison", 12, [26, 30]),
        ("4 + 6 poison", 12, [26, 30]),
        ("4D1 + 6D1 poison", 12, [26, 30]),
        ("4D1 + 6 poison", 12, [30, 30]),
        ("4 piercing + 6 poison", 13, [30, 20]),
        ("6 poison", 12, [30, 30]),
        ("6 poison", 13, [30, 24]),
        ("4 piercing + 6 direct", 12, [26, 24]),
    ],
)
async def test_poison_on_a_blade_counts_only_if_the_blade_gets_through(fight, rules, damage, strike, left):
    await facing(fight, rules, armor="Vest 30 AR 12")
    await fight.gm.attack("Rook", damage=damage, roll=strike)
    assert await points(fight) == left


async def test_poison_follows_a_blade_through_the_armor_that_it_destroys(fight):
    await facing(fight, armor="Vest 3")
    await fight.gm.attack("Rook", damage="4 piercing + 6 poison", roll=10)
    assert await points(fight) == [0, 23]


@pytest.mark.parametrize(
    ("each_round", "left", "explained"),
    [
        ("2", [80, 28], True),
        ("2 bleeding", [80, 28], False),
        ("2 MD", [78, 30], False),
        ("200 fire", [78, 30], False),
    ],
)
async def test_damage_each_round_goes_to_the_body_unless_it_has_a_type_or_is_mega(
    fight, each_round, left, explained
):
    await facing(fight, armor="Plate 80 MDC")
    reply = await fight.gm.run("effect add", who="Rook", name="Bleeding", each_round=each_round)
    assert ("goes straight to the body" in reply.text) == explained
    await fight.gm.run("init hold", who="Rook, Witch")
    assert await points(fight) == left


async def test_a_blank_seats_damage_meets_the_suit_that_arrives(fight):
    await in_suit(fight)
    await fight.start()
    await fight.gm.run("init add", player=fight.ash)
    await fight.gm.run("damage", who="Ash", amount="10 MD")
    await fight.gm.run("damage", who="Ash", amount="3 poison")
    await fight.ash.press("Bring my sheet")
    assert await points(fight) == [190, 27]


async def test_between_fights_the_suit_takes_the_damage_until_it_is_wrecked(fight):
    await in_suit(fight)
    await fight.ash.run("damage", sheet="Rook", amount="30 MD")
    assert ((await saved(fight.ash, "Shrike")).mdc.left, (await saved(fight.ash, "Rook")).hp.left) == (
        170,
        30,
    )
    await fight.ash.run("sheet share", name="Rook", **{"with": fight.bryn})
    assert "isn't shared with you" in await fight.bryn.refused("damage", sheet="Rook", amount="1 MD")
    await fight.ash.run("armor repair")
    assert (await saved(fight.ash, "Shrike")).mdc.left == 200
    assert "wrecked" in (await fight.ash.run("damage", amount="500 MD")).text
    rook = await saved(fight.ash, "Rook")
    assert (rook.hp.left, rook.in_suit) == (30, None)


@pytest.mark.parametrize(
    ("location", "strike", "disarmed"),
    [
        ("railgun", 12, True),
        ("gun", 12, True),
        ("weapon", 12, True),
        ("railgun", 11, False),
        ("head", 12, False),
    ],
)
async def test_a_called_shot_at_a_weapon_disarms(fight, location, strike, disarmed):
    await facing(fight)
    await fight.ash.run("weapon add", name="Rail Gun", damage="1D6")
    reply = await fight.gm.attack("Rook", style="called", location=location, damage=5, roll=strike)
    assert ("drops Rail Gun" in reply.text, await points(fight)) == (disarmed, [30 if disarmed else 25])


async def gunner(fight, **gun):
    await fight.start("pool")
    await fight.ash.join(initiative=20, actions=9, damage="1D8")
    await fight.add("Goblin", count=2, initiative=1, actions=0, hp=99)
    await fight.begin()
    return await fight.ash.run("weapon add", name="Carbine", damage=1, **gun)


async def rounds(fight):
    ash = await fight.combatant("Ash")
    return ash["ammo"]["Carbine"], ash["reserve"]["Carbine"]


async def test_a_reload_keeps_the_rounds_that_were_left(fight):
    await gunner(fight, ammo=20, spares=1, uses=3)
    await fight.ash.attack("Goblin 1", weapon="Carbine", roll=1)
    assert "**20**, with 17 in reserve" in (await fight.ash.run("weapon reload")).text
    assert await rounds(fight) == (20, 17)


async def test_each_target_takes_its_own_shot(fight):
    await gunner(fight, ammo=3, spares=0)
    await fight.ash.attack("Goblin", weapon="Carbine", roll=1)
    assert await rounds(fight) == (1, 0)
    assert "2 times takes 2, and Carbine has 1 left" in await fight.ash.refused("attack", target="Goblin")


async def test_the_turn_names_only_the_weapon_that_attacks(fight):
    reply = await gunner(fight, ammo=20)
    assert "takes up" not in reply.text
    assert "Carbine" not in fight.live.content
    await fight.ash.choose("Carbine", fight.live)
    assert "Carbine 20/20" in fight.live.content
    fight.dice.always(10)
    assert "with Carbine" in (await fight.ash.choose("Goblin 1", fight.live)).text


async def test_the_condition_of_a_poison_stays_out_with_its_damage(fight):
    await facing_a_pilot(fight)
    await fight.gm.run("power add", name="Venom", damage="4 poison", condition="stunned")
    await fight.gm.run("cast", power="Venom", target="Rook", roll=15)
    await fight.ash.run("traits", resist="poison immune")
    await fight.gm.run(
        "save call", who="Rook", kind="con", against=99, damage="4 poison", condition="stunned"
    )
    assert (await fight.combatant("Rook"))["conditions"] == []


@pytest.mark.parametrize("rules", ["pool", "d20"])
async def test_each_hit_on_a_blank_seat_is_dealt_again_as_it_was_struck(fight, rules):
    await fight.ash.run("sheet create", name="Rook", hp=10, armor="Plate 80 AR 18")
    await fight.ash.run("traits", resist="fire immune")
    await fight.start(rules)
    await fight.gm.run("init add", player=fight.ash, initiative=1, actions=0, react="never")
    await fight.add("Witch", initiative=20, actions=9)
    await fight.begin()
    for roll, damage in ((10, "7"), (10, "7"), (10, "7"), (19, "9 fire"), (19, "4")):
        await fight.gm.attack("Ash", roll=roll, damage=damage)
    await fight.gm.run("heal", who="Ash", amount=1)
    await fight.ash.press("Bring my sheet")
    assert await points(fight) == [59, 7]


async def test_a_wind_up_fires_the_weapon_as_it_is_now(fight):
    await fight.spar()
    await fight.bryn.run("weapon add", name="Gun", damage=1, ranged=True)
    await fight.ash.run("weapon add", name="Bow", damage=1, ranged=True)
    await fight.bryn.attack("Ash", style="aimed", roll=10)
    await fight.ash.attack("Bryn", style="aimed")
    await fight.bryn.run("weapon add", name="Gun", damage=9)
    assert "abandons" in (await fight.ash.run("weapon remove", name="Bow")).text
    await fight.ash.press("Pass")
    await fight.bryn.press("Fire")
    await fight.ash.press("Take it")
    assert await points(fight, "Ash") == [21]
