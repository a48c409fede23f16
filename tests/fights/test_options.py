"""The less travelled options each have their effect."""

from typing import get_args

import pytest

from bot.views.help import Topic

STATS = {
    "actions": 6, "init_bonus": 1, "strike": 2, "ranged_strike": 3, "parry": 4, "dodge": 5, "hp": 21,
    "sdc": 31, "damage": "2D6", "ranged": True, "armor": "Vest 40 AR 12", "natural_ar": 9, "pe": 13,
    "trained": False, "react": "never", "initiative": 17,
}  # fmt: skip
SHOWN = (
    "6 actions", "initiative +1", "strike +2", "ranged strike +3", "parry +4", "dodge +5", "21/21", "31/31",
    "2D6 (ranged)", "Vest 40/40", "natural A.R. 9", "P.E. 13", "untrained", "never", "17",
)  # fmt: skip


@pytest.mark.parametrize(("stats", "shown"), [(STATS, SHOWN), ({"mdc": 77}, ["M.D.C. 77/77"])])
@pytest.mark.parametrize("command", ["init join", "init add", "init edit", "sheet create", "sheet edit"])
async def test_every_stat_is_taken(fight, command, stats, shown):
    await fight.start()
    if command == "init edit":
        await fight.add("Kay")
    if command == "sheet edit":
        await fight.gm.run("sheet create", name="Kay")
    await fight.gm.run(command, **{"who" if command == "init edit" else "name": "Kay"}, **stats)
    view = await (fight.gm.run("sheet show", name="Kay") if "sheet" in command else fight.gm.run("init show"))
    assert [each for each in shown if each not in view.text] == []


async def test_every_house_rule_is_taken(fight):
    rules = {
        "steps": "down", "lose_initiative": "skip", "duel": True, "dodge_lasts": "standing", "borrow": True,
        "ranged_hit": 9, "last_point": False, "unit": "md", "criticals": False, "free_move": True,
        "reroll": False, "pause": False, "secret_enemies": False, "entered_rolls": "gm", "ties": "bonus",
        "chart_in_turn": False, "effect_rounds": "bearer", "gunfire": "flat", "aimed_called": 3,
        "remind_after": 60, "act_after": 120, "ranges": False,
    }  # fmt: skip
    await fight.start(**rules)
    assert (await fight.report())["house_rules"] == rules


async def test_copies_apart_roll_apart_and_only_the_fixed_keep_their_number(fight):
    await fight.start()
    await fight.add("Turret", count=2, together=False, actions=1)
    await fight.gm.run("init edit", who="Turret 2", fixed=True, side="ally")
    fight.dice.load(12, 7)
    await fight.begin()
    await fight.gm.press("Pass")
    await fight.gm.press("Pass")
    rows = [(one["name"], one["side"], one["initiative"]) for one in (await fight.report())["combatants"]]
    assert rows == [("Turret 2", "ally", 12), ("Turret 1", "enemy", None)]


async def test_an_attack_takes_a_bonus_and_a_cost(fight):
    await fight.spar()
    assert "rolled **13**" in (await fight.bryn.attack("Ash", roll=10, bonus=3, actions=2)).text
    assert await fight.slots("Bryn") == [5]


@pytest.mark.parametrize("command", ["dodge", "parry", "roll-with", "counter"])
async def test_a_reaction_takes_a_bonus_and_advantage(fight, command):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=15, blunt=True)
    if command == "roll-with":
        await fight.gm.run("take", who="Ash")
    fight.dice.load(2, 11)
    assert "**16**" in (await fight.gm.run(command, who="Ash", bonus=5, advantage="advantage")).text


async def test_the_default_weapon_attacks_and_a_named_one_counters(fight):
    await fight.spar()
    await fight.gm.run("weapon add", who="Ash, Bryn", name="Knife", damage=2)
    await fight.gm.run("weapon add", who="Ash, Bryn", name="Axe", damage=9, default=True)
    await fight.bryn.attack("Ash", roll=15)
    await fight.ash.run("counter", weapon="Knife", roll=15)
    assert [one["hp"] for one in (await fight.report())["combatants"]] == [21, 28]


async def test_an_effect_changes_defences_and_the_next_initiative(fight):
    await fight.spar()
    await fight.ash.run("effect add", who="Ash", name="Blessed", init_bonus=4, parry=2, dodge=6)
    await fight.bryn.attack("Ash", roll=15)
    assert "Parry: 40% chance · free" in fight.live.text
    assert "Dodge: 60% chance · costs your next action (on 16)" in fight.live.text
    fight.dice.load(10)
    assert "**Ash** on 14" in (await fight.ash.run("init roll")).text


async def test_an_auto_dodge_can_be_taken_away(fight):
    await fight.spar()
    await fight.ash.run("traits", auto_dodge=2)
    await fight.ash.run("traits", no_auto_dodge=True)
    await fight.bryn.attack("Ash", roll=15)
    assert list(fight.live.buttons) == ["Parry", "Dodge", "Counter", "Take it", "More…"]


async def test_borrowed_actions_are_not_owed_once_the_fight_is_over(fight):
    await fight.spar("pool")
    await fight.gm.run("init actions", who="Ash", change=-4)
    await fight.bryn.attack("Ash", roll=15)
    await fight.ash.press("Dodge")
    assert "owes 1 action" in fight.board.text
    await fight.gm.run("init end")
    assert "owes" not in fight.board.text


async def test_armor_is_shown_for_whoever_is_named(fight):
    await fight.spar()
    await fight.bryn.run("armor wear", name="chain")
    assert "chain 60/60" in (await fight.ash.run("armor show", who="Bryn")).text


async def test_the_gear_commands_reach_a_sheet_that_is_not_active(fight):
    run = fight.ash.run
    await run("sheet create", name="Kay", hp=20, armor="leather")
    await run("sheet create", name="Other")
    await run("damage", sheet="Kay", amount=40)
    await run("heal", sheet="Kay", amount=3)
    await run("armor repair", sheet="Kay", points=5)
    await run("weapon add", sheet="Kay", name="Bow", damage="1D6")
    await run("traits", sheet="Kay", critical=18)
    shown = (await run("armor show", sheet="Kay")).text
    assert [x for x in ("13/20", "leather 5/30", "Bow", "critical on 18") if x not in shown] == []
    await run("armor remove", sheet="Kay", name="leather")
    await run("weapon remove", sheet="Kay", name="Bow")
    await run("sheet rest", name="Kay")
    shown = (await run("sheet show", name="Kay")).text
    assert [x for x in ("20/20", "leather", "Bow") if x in shown] == ["20/20"]


async def test_the_gm_moves_anyone_through_extreme_terrain_at_its_own_price(fight):
    await fight.spar()
    await fight.gm.run("map new", width=2, height=1, scale="car")
    await fight.gm.run("traits", who="Ash", scale="car")
    await fight.gm.run("map terrain", area="B1", kind="extreme", actions=3)
    await fight.gm.run("map place", who="Ash", square="A1")
    assert "20 m" in (await fight.gm.run("move", who="Ash", to="B1")).text
    assert await fight.slots("Ash") == [4]
    assert await fight.up() == "Bryn"


async def test_each_help_topic_has_its_own_page(fight):
    pages = {(await fight.ash.run("help", topic=topic)).text for topic in get_args(Topic)}
    assert len(pages) == len(get_args(Topic))


@pytest.mark.parametrize(
    ("rules", "stats", "hint", "cure"),
    [
        ("chart", {"strike": 3, "ranged": True}, "shoots at +0", {"ranged_strike": 1}),
        ("d20", {"parry": 3}, "defends at +0", {"dodge": 1}),
        ("d20", {"ranged_strike": 3}, "attacks at +0", {"strike": 1}),
    ],
)
async def test_a_bonus_that_would_never_count_is_pointed_out_once(fight, rules, stats, hint, cure):
    await fight.start(rules)
    assert hint in (await fight.ash.join(**stats)).text
    assert hint not in (await fight.ash.run("init edit", hp=5)).text
    assert hint not in (await fight.bryn.join(**stats, **cure)).text
    assert hint in (await fight.bryn.run("init edit", **dict.fromkeys(cure, 0))).text


async def test_only_the_gm_hears_that_an_enemy_shoots_without_its_bonus(fight):
    await fight.start()
    await fight.add("Sniper", strike=4)
    armed = await fight.gm.run("weapon add", who="Sniper", name="Rifle", damage="3D6", ranged=True)
    assert "shoots at +0" in armed.text
    assert not any("shoots" in message.text for message in fight.ash.messages)
