"""What gunners and pilots read at the bottom of the channel, and that nothing spent is left there."""

import pytest

from tests.harness import Fight, Message


@pytest.fixture
async def dogfight(fight: Fight) -> Fight:
    """Ash is up in a suit with three modes, a burst and missiles, against a secret pilot."""
    fight.deny("attach_files")
    await fight.start(gunfire="by_range")
    for owner, suit in ((fight.ash, "Shrike"), (fight.gm, "Mantis")):
        await owner.run("sheet create", name=suit, mdc=200)
        await owner.run("weapon add", sheet=suit, name="Cannon", damage="10 MD", ammo=10)
        await owner.run("weapon add", sheet=suit, name="Burst", damage="50 MD", feeds_from="Cannon", uses=6)
        await owner.run("weapon add", sheet=suit, name="Darts", damage="5 MD", missile=True, ammo=8)
    for mode in ("Jet", "Hover", "Walker"):
        await fight.ash.run("suit define", name="Shrike", mode=mode)
    await fight.ash.join(initiative=20, actions=5, hp=30)
    await fight.add("Corsair", initiative=2, actions=2, hp=30)
    await fight.ash.run("suit enter", name="Shrike")
    await fight.gm.run("suit enter", name="Mantis", who="Corsair")
    await fight.begin()
    return fight


def target_menu(live: Message) -> dict:
    return live.options["Corsair"][0]


async def test_changing_weapon_or_range_leaves_no_message_and_pings_nobody(dogfight: Fight) -> None:
    before = len(dogfight.ash.messages)
    for option in ("Burst", "Shoot at close range"):
        await dogfight.ash.choose(option)
        assert (len(dogfight.ash.messages), dogfight.pings) == (before, [])
        dogfight.check_live_message()
    assert "Jet mode · Burst from Cannon 10/10 · at close range" in dogfight.live.content


async def test_a_short_gun_says_so_and_private_questions_are_cleared(dogfight: Fight) -> None:
    await dogfight.ash.attack("Corsair", weapon="Burst", roll=1)
    assert "Burst needs 6: reload" in dogfight.live.content
    assert (next(iter(dogfight.live.buttons)), "Corsair" in dogfight.live.options) == ("Reload", False)
    await dogfight.ash.refused("attack", target="Corsair")
    await dogfight.ash.press("Reload", dogfight.ash.last)
    await dogfight.ash.press("Mode")
    await dogfight.ash.choose("Walker")
    assert "Walker mode · Burst from Cannon 10/10" in dogfight.live.content
    asking = [x for x in dogfight.ash.messages if x.private and (x.buttons or x.options)]
    assert [x for x in asking if "Edit" not in x.buttons] == []  # a sheet that was shown keeps its buttons


async def test_a_secret_pilot_is_described_by_its_suit(dogfight: Fight) -> None:
    await dogfight.ash.attack("Corsair", roll=15, range="point_blank")
    assert "Mantis intact" in dogfight.live.content
    assert "−10 for gunfire" in dogfight.live.content
    await dogfight.gm.press("Take it")
    assert "Mantis looks worn" in dogfight.records[-1].content
    assert target_menu(dogfight.live)["options"][0]["description"].startswith("Mantis worn")


async def test_many_choices_share_their_cost_and_give_the_chance_of_stopping_all(dogfight: Fight) -> None:
    await dogfight.gm.attack("Ash", who="Corsair", weapon="Darts", volley=4, roll=11)
    assert dogfight.live.content.splitlines()[1:-1] == [
        "-# Each of these costs your next action (on 20):",
        "• Shoot down: 50% chance to hit, 20% for all",
        "• Fire a missile: 50% chance to hit, 38% for all",
        "• Roll with it: 50% chance to halve it",
        "-# 5 actions left · Shrike 200/200",
        "-# A volley of 4 or more can't be dodged, parried or countered.",
    ]


async def test_a_long_fire_mode_is_named_by_what_tells_it_from_its_gun(dogfight: Fight) -> None:
    mode = "Cannon 6 round burst"
    await dogfight.ash.run("weapon add", name=mode, damage="50 MD", feeds_from="Cannon", uses=6)
    await dogfight.ash.choose(mode)
    assert "Cannon 6 round burst" not in dogfight.live.options
    await dogfight.ash.attack("Corsair", roll=1)
    assert "· 6 round burst needs 6: reload" in dogfight.live.content
