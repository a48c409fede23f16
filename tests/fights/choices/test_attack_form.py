"""The Attack… form explains its choices, and keeps them when it is refused."""

import pytest

from bot.demo.account import RefusedError


def described(player, field):
    return {option["label"]: option["description"] for option in player.form[field]["options"]}


def ticked(player, field):
    return [option["label"] for option in player.form[field]["options"] if option.get("default")]


@pytest.mark.parametrize(
    ("rules", "house", "style", "description"),
    [
        ("chart", {}, "Power attack", "2 actions · doubles the damage dice"),
        ("classic", {}, "Power attack", "2 actions, rolled next turn · doubles the damage dice"),
        ("chart", {}, "Aimed shot", "2 actions, rolled next turn · +2 to strike"),
        ("pool", {}, "Aimed shot", "2 actions · +2 to strike"),
        ("pool", {}, "Normal", "1 action · hits on 5+, or 8+ at range unless defended"),
        ("chart", {}, "Knockdown attack", "an action and drops them to last"),
        ("chart", {"lose_initiative": "behind"}, "Knockdown attack", "drops them behind you"),
        ("chart", {"lose_initiative": "skip"}, "Knockdown attack", "costs them an action"),
        ("d20", {}, "Normal", "1 action · the target may defend"),
    ],
)
async def test_a_style_says_what_it_costs_and_does(fight, rules, house, style, description):
    await fight.spar(rules, **house)
    await fight.bryn.choose("Special attack…")
    assert described(fight.bryn, "style")[style].endswith(description)


async def test_a_style_that_is_too_dear_says_so(fight):
    await fight.spar()
    await fight.gm.run("init actions", who="Bryn", change=-2)
    await fight.bryn.choose("Special attack…")
    assert described(fight.bryn, "style")["Power attack"].startswith("2 actions, and you have 1")


async def test_known_locations_are_a_menu(fight):
    await fight.spar("pool")
    await fight.ash.run("armor wear", name="Suit", points=80, mega=True, locations="head 50, left arm 35")
    await fight.bryn.choose("Special attack…")
    assert described(fight.bryn, "location") == {"head": "Ash: 50 left", "left arm": "Ash: 35 left"}
    fight.dice.load(15)
    await fight.bryn.submit(style="called", location="left arm", damage="5 MD")
    assert "left arm 35 → **30**" in (await fight.ash.press("Take it")).text


async def test_a_secret_enemys_locations_are_offered_only_to_the_gm(fight):
    await fight.spar()
    await fight.add("Robot", initiative=1)
    await fight.add("Rat", initiative=1)
    await fight.gm.run("armor wear", who="Robot", name="Hull", points=80, locations="reactor 50")
    await fight.bryn.choose("Special attack…")
    assert "options" not in fight.bryn.form["location"]
    await fight.gm.choose("Special attack…")
    assert list(described(fight.gm, "location")) == ["reactor", "head", "arms", "hands", "legs"]


@pytest.mark.parametrize("damage", ["2D6+", r"**1\_ <@1> @everyone https://x `:a:` ||"])
async def test_try_again_reopens_a_refused_form_filled_in_even_after_a_restart(fight, damage):
    await fight.spar()
    await fight.add("*Rat_", count=3, initiative=1)
    first = (await fight.bryn.choose("Special attack…")).result.modal["custom_id"]
    answers = {"weapon": "Something else, at range", "style": "Aimed called", "location": "left eye"}
    await fight.refused(fight.bryn.submit(targets=["*Rat_ 1", "*Rat_ 3"], damage=damage, **answers))
    await fight.restart()
    again = (await fight.bryn.press("Try again")).result.modal["custom_id"]
    assert again != first, "a phone would show the values that it has cached"
    assert ticked(fight.bryn, "targets") == ["*Rat_ 1", "*Rat_ 3"]
    assert ticked(fight.bryn, "weapon") == ["Something else, at range"]
    assert ticked(fight.bryn, "style") == ["Aimed called shot"]
    assert [fight.bryn.form[x]["value"] for x in ("damage", "location")] == [damage, "left eye"]
    assert "lines up an aimed called shot" in (await fight.bryn.submit(damage="2D6")).text
    assert "moved on" in await fight.refused(fight.bryn.press("Try again"))


async def test_a_second_refusal_keeps_the_newer_answers(fight):
    await fight.spar("d20")
    await fight.bryn.choose("Special attack…")
    await fight.refused(fight.bryn.submit(damage="x", advantage="Advantage"))
    await fight.bryn.press("Try again")
    await fight.refused(fight.bryn.submit(damage="y"))
    await fight.bryn.press("Try again")
    assert (fight.bryn.form["damage"]["value"], ticked(fight.bryn, "advantage")) == ("y", ["Advantage"])


async def test_a_form_for_a_turn_that_is_over_offers_no_second_try(fight):
    await fight.spar()
    await fight.bryn.choose("Special attack…")
    await fight.gm.press("Pass")
    with pytest.raises(RefusedError) as refused:
        await fight.bryn.submit()
    assert not refused.value.reply.messages[0].buttons
