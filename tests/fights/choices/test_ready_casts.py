"""Casting from the turn's menu, and how it reads."""

import pytest

from bot.demo.account import RefusedError
from tests.harness import Fight


async def begin(fight: Fight, *powers: dict, imps: int = 3) -> None:
    await fight.gm.run("init start", rules="pool")
    await fight.ash.run("init join", name="Ash", initiative=20, hp="20")
    await fight.bryn.run("init join", name="Bryn", initiative=15, hp="20")
    await fight.gm.run("init add", name="Imp", count=imps, initiative=5, hp="90")
    await fight.ash.run("resource set", name="P.P.E.", maximum="10")
    for power in powers:
        await fight.ash.run("power add", **power)
    await fight.gm.run("init begin")


def casts(fight: Fight) -> list[str]:
    return [label for label in fight.live.options if " on " in label]


async def test_each_power_is_offered_on_whom_it_suits(fight: Fight) -> None:
    await begin(
        fight,
        {"name": "Hex", "strike": -2, "targets": "2"},
        {"name": "Ward", "armor": "Ward 9", "cost": "10 ppe"},
        {"name": "Mend", "heal": "3"},
        {"name": "Too dear", "damage": "9", "cost": "11 ppe"},
        {"name": "Too slow", "damage": "9", "actions": 5},
        imps=2,
    )
    await fight.gm.run("damage", who="Bryn, Imp 1", amount="20")
    assert casts(fight) == [
        "Hex on Imp (all 2)", "Hex on Imp 1", "Hex on Imp 2", "Ward on yourself", "Mend on Bryn",
    ]  # fmt: skip
    with pytest.raises(RefusedError):
        await fight.bryn.choose("Ward on")
    assert "P.P.E. 10 → **0**" in (await fight.ash.choose("Ward on")).text


async def test_a_full_menu_keeps_every_power_and_the_longest_names(fight: Fight) -> None:
    names = [f"{letter}: {'x' * 37}" for letter in "ABCDE"]
    await begin(fight, *({"name": name, "strike": -1, "targets": "10"} for name in names), imps=10)
    assert len(fight.live.options) == 25
    assert {f"{name} on Imp (all 10)" for name in names} <= set(casts(fight))
    assert "on **Imp 1–10**" in (await fight.ash.choose("E:")).text


async def test_an_area_power_shows_its_dice_once_and_the_held_are_not_asked(fight: Fight) -> None:
    power = {"name": "Frost", "damage": "2D6", "save": "magic", "against": 99, "condition": "helpless"}
    await begin(fight, power | {"duration": "2"})
    told = (await fight.ash.choose("Frost on Imp (all 3)")).messages[0].text
    assert (told.count("💥"), told.count("2D6")) == (1, 1)
    assert "Each of **Imp 1–3** is **helpless** from Frost for 2 rounds." in told
    assert "**Imp 1** is helpless and can't defend." in (await fight.bryn.attack("Imp 1", roll=15)).text
