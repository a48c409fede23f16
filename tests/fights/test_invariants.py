"""What must hold after any commands at all, shown on seeded random ones through the real bot."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import asdict

from bot.combat.model.options import option_values, shorthand_of
from bot.combat.model.profiles import wear
from bot.combat.model.profiles.powers import Power
from bot.demo.account import RefusedError
from tests.fights.sheets.saved_sheets import saved

seeds = pytest.mark.parametrize("seed", range(4))

WEAPON_OPTIONS = {
    "damage": ["1D6", "2D8+1 fire"],
    "ranged": [True, False],
    "blunt": [True, False],
    "bonus": [-1, 0, 3],
    "ammo": [6, 9],
    "uses": [1, 2],
    "spares": [1, 3],
    "actions": [1, 2],
    "paired": [True, False],
}
POWER_OPTIONS = {
    "actions": [1, 2],
    "damage": ["1D6", "3D6 cold"],
    "save": ["magic", "dex"],
    "against": [12, 15],
    "half": [True, False],
    "heal": ["1D4", "2"],
    "armor": ["Ward 10", "Husk 5 MDC"],
    "condition": ["stunned", "blinded"],
    "duration": ["2 rounds", "1 minute"],
    "strike": [0, -2],
    "parry": [0, -1],
    "dodge": [0, 4],
}
STAT_OPTIONS = {"actions": [2, 5], "strike": [0, 3], "parry": [1, 2], "dodge": [0, -2], "pe": [5, 12]}


def some(random, options, most=2):
    return {
        name: random.choice(options[name]) for name in random.sample(sorted(options), random.randint(1, most))
    }


async def attempt(player, command, **options):
    """Type a command that may well be refused. Returns whether it worked."""
    with suppress(RefusedError):
        return bool(await player.run(command, **options))
    return False


@seeds
async def test_rounds_of_ammunition_are_never_lost_or_made(fight, seed):
    random, ash, gm = Random(seed), fight.ash, fight.gm
    await ash.run("sheet create", name="Rook", hp=30, actions=6)
    await ash.run("sheet create", name="Shrike", mdc=200)
    await ash.run("weapon add", sheet="Shrike", name="Rifle", damage="1 MD", ammo=7, spares=3)
    await ash.run("weapon add", sheet="Shrike", name="Burst", damage="2 MD", feeds_from="Rifle", uses=3)
    await ash.run("suit enter", name="Shrike")
    await fight.start("pool", pause=False)
    await ash.run("init join", initiative=20)
    await fight.add("Post", count=3, actions=0, react="never")
    await fight.begin()
    expected = 7 * 4
    for _ in range(40):
        weapon, uses = random.choice([("Rifle", 1), ("Burst", 3)])
        targets = random.sample(["Post 1", "Post 2", "Post 3"], random.randint(1, 2))
        if random.random() < 0.4:
            expected -= (
                uses * len(targets) * await attempt(ash, "attack", target=", ".join(targets), weapon=weapon)
            )
        else:
            player, command, options = random.choice(
                [
                    (ash, "weapon reload", {"name": weapon}),
                    (ash, "weapon reload", {}),
                    (random.choice([ash, gm]), "weapon add", {"name": weapon, "bonus": random.randint(0, 3)}),
                    (gm, "damage", {"amount": "1 MD"}),
                    (ash, "armor repair", {}),
                ]
            )
            await attempt(player, command, who="Rook", **options)
        rook = await fight.combatant("Rook")
        assert rook["ammo"]["Rifle"] + rook["reserve"]["Rifle"] == expected
    assert expected < 14, "the run must go through several reloads"
    await gm.run("init end")
    rifle = (await saved(ash, "Shrike")).weapons[0]
    assert (
        rifle.ammo - rifle.fired + (rifle.spares - rifle.spares_used) * rifle.ammo + rifle.loose == expected
    )


@seeds
async def test_an_edit_leaves_every_field_that_it_does_not_name(fight, seed):
    random, ash = Random(seed), fight.ash
    await ash.run("sheet create", name="Rook", hp=30, armor="Vest 30 AR 12")
    edits = {
        "weapon add": ("Thing", WEAPON_OPTIONS, lambda profile: profile.weapons[0]),
        "power add": ("Thing", POWER_OPTIONS, lambda profile: profile.powers[0]),
        "armor wear": ("Vest", {"ar": [8, 10, 14]}, lambda profile: profile.armor[0]),
        "sheet edit": ("Rook", STAT_OPTIONS, lambda profile: profile),
    }
    for command, (name, options, _) in edits.items():
        await ash.run(command, name=name, **{option: values[-1] for option, values in options.items()})
    for _ in range(25):
        command = random.choice(sorted(edits))
        name, options, edited = edits[command]
        given, before = some(random, options, min(2, len(options))), await saved(ash, "Rook")
        await ash.run(command, name=name, **given)
        after = await saved(ash, "Rook")
        assert fields(edited(after)) == fields(edited(before)) | given
        assert sum(
            old != new for old, new in zip(asdict(before).values(), asdict(after).values(), strict=True)
        ) <= len(given)


def fields(record):
    """A record's fields, with a power's modifiers under the options that set them."""
    if not isinstance(record, Power):
        return asdict(record)
    bonuses = {name: option_values(record).get(name, 0) for name in shorthand_of(Power)}
    return asdict(record) | {"grants": None} | bonuses


@seeds
@pytest.mark.parametrize("rules", ["chart", "classic", "d20"])
async def test_the_same_damage_gives_the_same_result_in_a_fight_and_on_a_sheet(fight, rules, seed):
    random, palladium = Random(seed), rules != "d20"
    bodies = [{"hp": 400, "sdc": 50, "pe": 10}, {"mdc": 40}] if palladium else [{"hp": 400}]
    stats = random.choice(bodies) | {
        "armor": random.choice(["Vest 30 AR 12", "Plate 3 MDC" if palladium else "chain"])
    }
    names = ["Rook", "Shrike"] if palladium and seed % 2 else ["Rook"]
    for player in (fight.ash, fight.bryn):
        await player.run("sheet create", name="Rook", **stats)
        await player.run("traits", resist="fire half, poison double")
        if "Shrike" in names:
            await player.run("sheet create", name="Shrike", mdc=12)
            await player.run("traits", sheet="Shrike", resist="fire immune")
            await player.run("suit enter", name="Shrike", sheet="Rook")
    await fight.start(rules)
    await fight.ash.run("init join", sheet="Rook")
    amounts = ["7", "45 fire", "9 poison", "20 slashing + 5 psychic", "6 direct", "130"]
    for _ in range(10):
        amount = random.choice(amounts + (["4 MD", "2 MD fire"] if palladium else []))
        options = {"amount": amount, "half": random.random() < 0.3, "direct": random.random() < 0.15}
        await fight.gm.run("damage", who="Rook", **options)
        await fight.bryn.run("damage", sheet="Rook", **options)
    await fight.gm.run("init end")
    for name in names:
        assert await saved(fight.ash, name) == await saved(fight.bryn, name)


def meddling(random):
    """A command that changes Rook, with its options."""
    return random.choice(
        [
            ("init edit", some(random, STAT_OPTIONS | {"hp": ["1", "+20", "0"], "sdc": ["0", "9"]})),
            (
                "init edit",
                some(random, {"damage": ["9D6"], "armor": ["plate", "Vest 5"], "react": ["never"]}),
            ),
            ("traits", some(random, {"saves": ["none", "magic -5"], "critical": [2], "speed": ["slow"]})),
            ("weapon add", {"name": random.choice(["Rifle", "Club"]), **some(random, WEAPON_OPTIONS)}),
            ("weapon remove", {"name": "Rifle"}),
            ("power add", {"name": random.choice(["Spark", "Hex"]), **some(random, POWER_OPTIONS)}),
            ("power remove", {"name": "Spark"}),
            ("resource set", {"name": random.choice(["Luck", "Chi"]), "maximum": random.choice(["1", "+9"])}),
            ("resource remove", {"name": "Luck"}),
            ("resource spend", {"name": "Luck", "amount": "1"}),
            ("armor wear", {"name": random.choice(["Vest", "chain"]), "ar": 5}),
            ("armor remove", {"name": "Vest"}),
            ("armor repair", {}),
            ("damage", {"amount": "1D10"}),
            ("heal", {"amount": "1D4"}),
        ]
    )


@seeds
@pytest.mark.parametrize("rules", ["chart", "d20"])
async def test_nobody_else_changes_a_sheets_maximums_bonuses_or_gear_for_good(fight, rules, seed):
    random, ash = Random(seed), fight.ash
    await ash.run("sheet create", name="Rook", hp=30, strike=2, armor="Vest 30 AR 12")
    await ash.run("weapon add", name="Rifle", damage="3D6", ammo=20, spares=1)
    await ash.run("power add", name="Spark", damage="1D6", save="magic")
    await ash.run("resource set", name="Luck", maximum="3")
    await ash.run("traits", saves="magic +3")
    original = await saved(ash, "Rook")
    await fight.start(rules)
    await ash.run("init join")
    await fight.gm.run("init gm", member=fight.bryn, share=True)
    changes = 0
    for _ in range(30):
        command, options = meddling(random)
        changes += await attempt(
            random.choice([fight.gm, fight.bryn, fight.manager]), command, who="Rook", **options
        )
        if random.random() < 0.1:
            await fight.gm.run("undo")
            await attempt(fight.gm, "redo")
        if random.random() < 0.1:
            await fight.gm.run("init remove", who="Rook")
            assert wear.fully_restored(await saved(ash, "Rook")) == original
            await ash.run("init join", strike=9)
    await fight.gm.run("init end", rest=random.random() < 0.5)
    assert changes > 10
    assert wear.fully_restored(await saved(ash, "Rook")) == original
