"""Invented spells are built at the first try from the words of their texts, and do what those say."""

import pytest

from bot.combat.model.options import validate_power, with_options
from bot.combat.model.profiles.powers import Power
from tests.fights.editor.steps import card, fill, profile, save
from tests.fights.panel.panels import open_gear
from tests.harness import Fight


@pytest.fixture
async def mage(fight: Fight) -> Fight:
    """Bryn is up, at level 3, against Ash."""
    fight.deny("attach_files")
    await fight.start()
    await fight.ash.join(initiative=16, hp=30, sdc=20, actions=4)
    await fight.bryn.join(initiative=17, hp=30, actions=4)
    await fight.bryn.run("traits", level=3)
    for name in ("P.P.E.", "I.S.P."):
        await fight.bryn.run("resource set", name=name, maximum="40")
    await fight.begin()
    return fight


@pytest.fixture
async def wizard(fight: Fight) -> Fight:
    fight.deny("attach_files")
    await fight.spar("d20")
    return fight


async def define(fight, name, first, parts, reads_as, says):
    """Build a spell for Bryn, and check it against the options of /power add that mean the same."""
    bryn = fight.bryn
    await bryn.press("Power", await open_gear(bryn))
    public = len(fight.messages)
    await bryn.submit(name=name, **first)
    for part, answers in parts:
        await fill(bryn, part, **answers)
    assert says in card(bryn).text
    assert not {"✏️", "⚠️"} & set(card(bryn).text.split())
    assert len(fight.messages) == public + sum(part.startswith("Set") for part, _ in parts)
    await save(bryn)
    expected = validate_power(with_options(Power(name), {"targets": "1", **reads_as}))
    assert (await profile(fight, "Bryn")).powers == (expected,)


async def test_reed_dart(mage: Fight) -> None:
    await define(
        mage,
        "Reed Dart",
        {"cost": "Four", "resource": "P.P.E.", "damage": "3D6"},
        [
            ("Roll", {"by": "The target may dodge", "against": "17 or higher"}),
            ("Targets", {"range": "120 feet (36.6 m)."}),
        ],
        {"cost": "4 P.P.E.", "by": "dodge", "against": 17, "damage": "3D6", "range": "120 ft"},
        "one target within 120 ft must dodge with 17 or more or take 3D6 damage.",
    )
    await mage.bryn.run("cast", power="Reed Dart", target="Ash")
    mage.dice.load(16, 1, 2, 3)
    await mage.ash.press("Dodge")
    assert (await mage.combatant("Ash"))["sdc"] == 14
    assert (await mage.combatant("Bryn"))["resources"]["P.P.E."] == 36


async def test_silt_coat(mage: Fight) -> None:
    await define(
        mage,
        "Silt Coat",
        {"cost": "Twelve", "resource": "P.P.E."},
        [
            ("Armor", {"points": "8", "how": ["M.D.C.", "Per level"]}),
            ("Resistances", {"types": "Fire"}),
            ("Duration", {"time": "Two minutes (8 melees)", "how": "Per level"}),
            ("Targets", {"range": "Self or other by touch."}),
        ],
        {
            "cost": "12 P.P.E.", "by": "automatic", "armor": "8 MDC per level", "grants": "fire half",
            "duration": "2 minutes per level", "range": "touch",
        },
        "and have half damage from fire, for 2 minutes per level.",
    )  # fmt: skip
    assert "24 rounds" in (await mage.bryn.run("cast", power="Silt Coat", target="Ash")).text
    await mage.gm.run("damage", who="Ash", amount="10 fire MD")
    assert [x["points"] for x in (await mage.combatant("Ash"))["armor"]] == [19]


async def test_ferrymans_toll(mage: Fight) -> None:
    await define(
        mage,
        "Ferryman's Toll",
        {"cost": "8", "resource": "I.S.P."},
        [
            ("Saving throw", {"save": "Psionics"}),
            ("Modifiers", {"rolls": ["Strike", "Parry", "Dodge"], "amount": "-3"}),
            ("Modifiers", {"rolls": "Actions", "amount": "-1"}),
            ("Duration", {"time": "1D4"}),
            ("Targets", {"range": "60"}),
        ],
        {
            "cost": "8 I.S.P.", "by": "save", "save": "psionics", "duration": "1D4 rounds", "range": "60 ft",
            "grants": "strike -3, parry -3, dodge -3, actions -1",
        },
        "For 8 I.S.P. and one action, one target within 60 ft must save against psionics or have −3 to "
        "strike, parry and dodge and one action fewer, for 1D4 rounds.",
    )  # fmt: skip
    await mage.bryn.run("cast", power="Ferryman", target="Ash")
    mage.dice.load(14, 3)
    assert "3 rounds" in (await mage.ash.press("Save")).text
    assert len(await mage.slots("Ash")) == 3
    assert "rolls **9**" in (await mage.ash.attack("Bryn", roll=12)).text


async def test_marsh_light(mage: Fight) -> None:
    await define(
        mage,
        "Marsh Light",
        {"cost": "Twenty-Five", "resource": "P.P.E.", "damage": "1D4 MD per level of the spell caster."},
        [("Roll", {"bonus": "+3"}), ("Targets", {"range": "200 feet"})],
        {"cost": "25 P.P.E.", "by": "strike", "bonus": 3, "damage": "1D4 MD per level", "range": "200 ft"},
        "rolls at +3 to strike one target within 200 ft. Whoever is hit will take 1D4 MD per level.",
    )
    await mage.ash.run("armor wear", name="Plate", points=50, mega=True)
    await mage.bryn.run("cast", power="Marsh Light", target="Ash", roll=4)
    mage.dice.load(1, 2, 4)
    await mage.ash.press("Take it")
    assert (await mage.combatant("Ash"))["armor"] == [{"name": "Plate", "points": 43}]


async def test_knit(mage: Fight) -> None:
    await define(
        mage,
        "Knit",
        {"cost": "Nine", "resource": "P.P.E."},
        [("Healing", {"heal": "2D6 S.D.C. and 1D4 Hit Points."}), ("Targets", {"range": "Touch."})],
        {"cost": "9 P.P.E.", "by": "automatic", "heal": "2D6 SDC + 1D4 HP", "range": "touch"},
        "one target within reach will heal 2D6 S.D.C. + 1D4 H.P.",
    )
    await mage.gm.run("damage", who="Ash", amount=30)
    mage.dice.load(3, 4, 2)
    await mage.bryn.run("cast", power="Knit", target="Ash")
    ash = await mage.combatant("Ash")
    assert (ash["sdc"], ash["hp"]) == (7, 22)


async def test_count_the_fish(mage: Fight) -> None:
    await define(
        mage,
        "Count the Fish",
        {"cost": "Two", "resource": "P.P.E."},
        [("Duration", {"time": "One hour."}), ("Targets", {"range": "90 feet"})],
        {"cost": "2 P.P.E.", "by": "automatic", "duration": "1 hour", "range": "90 ft"},
        "for 1 hour, and changes no numbers.",
    )
    assert "Count the Fish (1 hour)" in (await mage.bryn.run("cast", power="Count")).text
    assert (await mage.combatant("Bryn"))["resources"]["P.P.E."] == 38


async def test_cinder_bloom(wizard: Fight) -> None:
    await define(
        wizard,
        "Cinder Bloom",
        {"resource": "A level 2 slot", "damage": "4d6 fire", "targets": "Several"},
        [
            ("Targets", {"targets": "A radius", "size": "15-foot-radius sphere", "range": "90 feet"}),
            ("Saving throw", {"save": "Dexterity", "how": "Half"}),
            ("Damage", {"extra": "1d6"}),
            ("Set Level 2 slots", {"maximum": "2"}),
            ("Set save DC", {"dc": "13"}),
        ],
        {
            "cost": "slot 2", "by": "save", "save": "dex", "half": True, "targets": "15 ft radius",
            "damage": "4D6 fire + 1D6 fire per extra level", "range": "90 ft",
        },
        "everyone in a 15 ft radius within 90 ft must make a Dexterity save or take 4D6 fire damage + 1D6",
    )  # fmt: skip
    await wizard.bryn.run("resource set", name="Level 3 slots", maximum="1")
    wizard.dice.load(*[2] * 5)
    await wizard.bryn.run("cast", power="Cinder", target="Ash", level=3)
    await wizard.ash.run("save roll", roll=13)
    assert (await wizard.combatant("Ash"))["hp"] == 25


async def test_still_water(wizard: Fight) -> None:
    await define(
        wizard,
        "Still Water",
        {"resource": "A level 2 slot"},
        [
            ("Saving throw", {"save": "Wisdom"}),
            ("Condition", {"condition": "Paralyzed"}),
            ("Duration", {"time": "1", "unit": "Minutes", "how": ["Until saved", "Concentration"]}),
            ("Targets", {"range": "30 feet"}),
            ("Set Level 2 slots", {"maximum": "2"}),
            ("Set save DC", {"dc": "13"}),
        ],
        {
            "cost": "slot 2", "by": "save", "save": "wis", "range": "30 ft", "condition": "paralyzed",
            "duration": "1 minute, concentration, until saved",
        },
        "must make a Wisdom save or be paralyzed, while the caster concentrates, for up to 1 minute.",
    )  # fmt: skip
    await wizard.bryn.run("cast", power="Still", target="Ash")
    await wizard.ash.run("save roll", roll=12)
    assert (await wizard.combatant("Ash"))["conditions"] == ["paralyzed"]
    for _ in range(2):
        await wizard.bryn.press("Pass")
    await wizard.ash.run("save roll", roll=13)
    assert (await wizard.combatant("Ash"))["conditions"] == []
