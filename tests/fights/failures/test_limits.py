"""A fight can be played at every limit, under the longest names, and past one the refusal names it.

The harness fails a test on any message, menu, form or suggestion that Discord would reject as too large.
"""

from typing import Any

import pytest

from bot.views.wording.text import escape
from tests.harness import Fight, Player, Reply

BILLION = 1_000_000_000
LONGEST_DICE = "+".join(["19D1000"] * 25)


def long_name(tag: object, length: int = 40) -> str:
    """Every character but the tag's doubles when it is escaped."""
    return f"{tag}_".ljust(length, "*")


def locations(count: int) -> str:
    return ", ".join(f"{long_name(f'part{n}')} {BILLION}" for n in range(count))


async def load_up(player: Player, **whose: Any) -> None:
    """As much armor and as many weapons as can be carried."""
    for n in range(8):
        await player.run(
            "armor wear", name=long_name(f"layer{n}"), points=BILLION, ar=5, locations=locations(20), **whose
        )
    for n in range(25):
        await player.run(
            "weapon add", name=long_name(f"arm{n}"), damage=LONGEST_DICE, bonus=1, blunt=True, **whose
        )


async def all_pages(player: Player, first: Reply, turner: str) -> str:
    text = first.text
    while any(label.startswith(turner) for label in player.last.buttons):
        text += (await player.press(turner, player.last)).text
    return text


@pytest.mark.parametrize(
    ("rules", "denied"),
    [("chart", ()), ("classic", ("attach_files", "embed_links")), ("d20", ("attach_files",))],
)
async def test_the_largest_fight_can_be_played(fight: Fight, rules: str, denied: tuple[str, ...]) -> None:
    gm, ash, hero, horde = fight.gm, fight.ash, long_name("hero"), long_name("horde", 37)
    fight.deny(*denied)
    fight.dice.always(19)
    await gm.run("init start", rules=rules, name=long_name("title"))
    await ash.join(hero, actions=30, initiative=99, hp=BILLION, damage=LONGEST_DICE)
    await fight.add(horde, count=99, actions=30, initiative=98, hp=f"{BILLION - 1_000}+1D1000")
    assert "100" in await gm.refused("init add", name="One more")
    await fight.begin()

    targets = [f"{horde} {n}" for n in range(1, 27)]
    assert "25" in await ash.refused("attack", target=", ".join(targets))
    await ash.choose("Special attack…")
    await ash.submit(target=", ".join(targets[:25]))
    assert len(await fight.waiting_for()) == 25
    await gm.press("Take it")
    await gm.choose(targets[0])
    await gm.press("Take it")
    await gm.choose("All 24")

    await gm.press("All attack")
    await gm.choose(hero)
    await ash.press("Take it")
    await ash.run("init edit", react="never")
    assert await fight.waiting_for() == []
    assert BILLION - (await fight.combatant(hero))["hp"] == 99 * 4

    await ash.press("Pass")
    await gm.press("All pass")
    await gm.run("damage", who=horde, amount=LONGEST_DICE)
    await gm.run("undo", steps=5)
    assert len(await ash.suggestions("attack", "target")) == 25
    shown = await all_pages(gm, await gm.run("init show"), "More")
    assert all(f"{escape(horde)} {n}**" in shown for n in range(1, 100))
    assert "The fight ends" in (await gm.run("init end")).text
    assert (await ash.run("init log")).messages[0].files


async def test_a_hundred_separate_combatants_fit_the_largest_map(fight: Fight) -> None:
    roster = "\n".join(["name,actions,hp", *(f"{long_name(n)},30,{BILLION}" for n in range(100))])
    fight.deny("send_messages")  # no board until they are all in
    await fight.gm.run("sheet import", file=("roster.csv", roster.encode()))
    await fight.gm.press("Save")
    await fight.start("pool", secret_enemies=False)
    await fight.gm.run("map new", width=52, height=52)
    for n in range(100):
        await fight.gm.run("init add", sheet=long_name(n))
    everyone = ", ".join(map(long_name, range(100)))
    await fight.gm.run("map place", who=everyone, square="AZ52")
    fight.deny()
    await fight.begin()

    assert "more" in fight.board.text
    assert "map.png" in (await fight.gm.run("map show")).messages[0].files
    assert "moves" in (await fight.gm.run("move", to="AA30")).text
    await fight.gm.run("init down", who=everyone)
    assert "0 of 100" in (await fight.gm.run("init end")).text


@pytest.mark.parametrize("denied", [("attach_files",), ("attach_files", "embed_links")])
async def test_a_fully_laden_combatant_can_fight_and_be_read_in_full(
    fight: Fight, denied: tuple[str, ...]
) -> None:
    ash, hero = fight.ash, long_name("hero")
    fight.deny(*denied)
    fight.dice.always(19)
    await ash.run("sheet create", name=hero, actions=30, initiative=99, hp=BILLION, sdc=BILLION)
    await load_up(ash)
    await fight.start()
    await ash.run("init join")
    await fight.bryn.join(long_name("foe"), initiative=-20, hp=BILLION)
    bonuses = {"actions": 30, "init_bonus": -100, "strike": 100, "parry": -100, "dodge": -100}
    for n in range(25):
        await fight.gm.run("effect add", who="hero, foe", name=long_name(f"spell{n}"), rounds=1, **bonuses)
    await fight.begin()

    assert "limit is 8" in await ash.refused("armor wear", name="Cape", points=1)
    assert "limit is 25" in await ash.refused("weapon add", name="Stick", damage="1")
    assert "limit is 25" in await ash.refused("effect add", who="hero", name="Tired")
    shown = await all_pages(ash, await ash.run("init show"), "More")
    for kind, count in (("layer", 8), ("part", 20), ("arm", 25), ("spell", 25)):
        assert all(escape(long_name(f"{kind}{n}")) in shown for n in range(count))
    assert shown.count(escape(long_name("part19"))) == 8
    assert (await ash.run("armor show")).messages[0].files["armor.txt"].decode().count("part19") == 8

    await ash.choose("Special attack…")
    await ash.submit(targets="foe")
    await fight.bryn.press("Counter")
    assert (await fight.combatant(hero))["sdc"] < BILLION
    await ash.attack("foe", weapon="arm24", style="aimed_called", location=long_name("part0"))
    assert "wears off" in (await fight.gm.run("init hold", who="hero, foe")).text
    await fight.gm.run("init end")
    assert (await ash.run("sheet show")).messages[0].files


async def test_an_attack_on_25_members_pings_every_one(fight: Fight) -> None:
    fight.deny("attach_files")
    fight.dice.always(19)
    await fight.start()
    await fight.add(long_name("dragon"), initiative=99, damage=LONGEST_DICE)
    members = [fight.newcomer(f"Member {n}") for n in range(25)]
    for n, member in enumerate(members):
        await member.join(long_name(n), initiative=n + 1, dodge=n)
    await fight.begin()
    await fight.gm.attack(", ".join(map(long_name, range(25))))

    assert sorted(fight.pings) == sorted(member.member.name for member in members)
    await members[-1].press("Dodge")
    assert len(await fight.waiting_for()) == 24


async def test_undo_reaches_200_steps_back_and_the_log_further(fight: Fight) -> None:
    fight.deny("send_messages")  # no board to draw
    await fight.start()
    await fight.ash.join(long_name("hero"), hp=1_000)
    for _ in range(201):
        await fight.ash.run("damage", amount=1)

    assert "200" in await fight.gm.refused("undo", steps=201)
    await fight.gm.run("undo", steps=200)
    assert (await fight.combatant(long_name("hero")))["hp"] == 999
    assert "nothing to undo" in await fight.gm.refused("undo")
    (log,) = (await fight.ash.run("init log")).messages[0].files.values()
    assert log.decode().count("💥") == 201


async def test_500_sheets_can_be_listed_and_exported_but_not_one_more(fight: Fight) -> None:
    ash = fight.ash
    roster = "\n".join(["name,hp,sdc", *(f"{long_name(n)},{BILLION},{BILLION}" for n in range(500))])
    await ash.run("sheet import", file=("roster.csv", roster.encode()))
    await ash.press("Save")

    listed = await all_pages(ash, await ash.run("sheet list"), "Next")
    assert all(escape(long_name(n)) in listed for n in range(500))
    assert len(await ash.suggestions("sheet show", "name")) == 25
    assert (await ash.run("sheet export")).messages[0].files
    assert "500" in await ash.refused("sheet create", name="One more")


async def test_the_largest_dice_can_be_rolled(fight: Fight) -> None:
    fight.dice.always(1_000)

    assert "**1,000,000,000**" in (await fight.ash.run("roll", dice="1000D1000x1000")).text
    assert "**100**" in (await fight.ash.run("roll", dice="+".join(["1"] * 100).rjust(200, "0"))).text


async def test_past_a_limit_the_refusal_names_it(fight: Fight) -> None:
    fight.deny("attach_files")
    await fight.spar()
    too_much: list[tuple[str, dict[str, Any], str]] = [
        ("init add", {"name": "Ogre", "count": 101}, "100"),
        ("init add", {"name": "Ogre", "count": 2**53 - 1}, "100"),
        ("init add", {"name": "Ogre", "actions": 31}, "30"),
        ("init actions", {"who": "Ash", "change": 27}, "30"),
        ("init add", {"name": "Ogre", "initiative": 100}, "99"),
        ("init roll", {"who": "Ash", "initiative": -21}, "-20"),
        ("init add", {"name": long_name("ogre", 41)}, "40"),
        ("init add", {"name": long_name("ogre", 6_000)}, "40"),
        ("init add", {"name": long_name("ogre", 38), "count": 10}, "40"),
        ("init add", {"name": ","}, "empty"),
        ("init add", {"name": "aSH"}, "already"),
        ("roll", {"dice": "+".join(["1"] * 101)}, "200"),
        ("roll", {"dice": "500D6+501D6"}, "1,000"),
        ("roll", {"dice": "1D1001"}, "1,000"),
        ("roll", {"dice": "1000D1000x1000+1"}, "1,000,000,000"),
        ("damage", {"who": "Ash", "amount": BILLION + 1}, "1,000,000,000"),
        ("armor wear", {"name": "Suit", "points": 1, "locations": locations(21)}, "limit is 20"),
        ("map new", {"width": 53, "height": 1}, "52"),
        ("map new", {"width": 1, "height": 53}, "52"),
        ("sheet import", {"file": ("large.txt", bytes(5 * 2**20 + 1))}, "5 MB"),
    ]
    refusals = [(await fight.gm.refused(command, **options), limit) for command, options, limit in too_much]

    assert [(refusal, limit) for refusal, limit in refusals if limit not in refusal] == []
