"""Classic phases, the action pool, house rules and the rarer commands, through Discord."""


async def actions_left(fight):
    return [each["actions_left"] for each in (await fight.report())["combatants"]]


async def test_a_fight_in_classic_phases(fight):
    ivo, juno = fight.ash, fight.bryn
    await fight.start("classic")
    await ivo.join("Ivo", initiative=15, actions=3)
    await juno.join("Juno", initiative=10, actions=3)
    await fight.add("Kit", initiative=5, actions=2, hp=10)
    await fight.begin()
    await ivo.attack("Kit", roll=12)
    await fight.gm.run("dodge", roll=16)
    assert "still dodging" in (await juno.attack("Kit", roll=14)).text
    await ivo.attack("Kit", style="power", damage=5)
    await juno.attack("Kit", roll=14)
    assert await fight.waiting_for() == ["Kit"]
    await fight.gm.run("parry", roll=19)
    await fight.gm.press("Pass")
    fight.dice.load(13)
    await ivo.press("Strike")
    await fight.gm.press("Take it")
    assert (await fight.combatant("Kit"))["down"]
    assert "1 round" in (await fight.gm.press("End the fight")).text


async def test_a_fight_from_the_action_pool(fight):
    ivo, juno = fight.ash, fight.bryn
    await fight.start("pool")
    await ivo.join("Ivo", initiative=15, actions=5, ranged=True, damage="10 MD", armor="Suit 40 MDC")
    await juno.join("Juno", initiative=10, actions=6, ranged=True, damage="15 MD")
    await fight.begin()
    fight.dice.always(12)
    await ivo.choose("Juno")
    await juno.press("Dodge")
    assert await actions_left(fight) == [4, 5]
    await juno.attack("Ivo", style="aimed_called", location="head", roll=10)
    await ivo.press("Dodge")
    assert await actions_left(fight) == [3, 3]
    await fight.gm.run("init next", actions=2)
    await juno.choose("Ivo")
    await ivo.press("Dodge")
    assert await actions_left(fight) == [0, 2]
    await juno.choose("Ivo")
    assert "borrows" in fight.live.text
    await ivo.press("Take it")
    await juno.choose("Ivo")
    await ivo.press("Dodge")
    assert (await fight.combatant("Ivo"))["armor"] == [{"name": "Suit", "points": 25}]
    await fight.gm.press("Next round")
    assert await actions_left(fight) == [4, 6]


async def test_an_aimed_shot_can_be_broken_by_the_gm_or_abandoned(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", style="aimed")
    await fight.ash.attack("Bryn", roll=12)
    await fight.bryn.press("Take it")
    hit = fight.live
    assert "Only the GM" in await fight.refused(fight.ash.press("Break", hit))
    assert "broken" in (await fight.gm.press("Break", hit)).text
    await fight.ash.attack("Bryn", style="aimed")
    await fight.bryn.press("Pass")
    await fight.ash.press("Abandon")
    assert await fight.slots("Ash") == [8, 4]
    assert "Pass" in fight.live.buttons


async def test_a_counter_lands_both_blows(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=12, damage=40)
    await fight.ash.run("counter", damage=6, roll=10, bonus=1)
    assert [each["hp"] for each in (await fight.report())["combatants"]] == [-10, 24]


async def test_dodge_is_free_with_auto_dodge_unless_paid(fight):
    await fight.spar()
    await fight.ash.run("traits", auto_dodge=2, critical=19, roll_with=1)
    await fight.bryn.attack("Ash", roll=12)
    await fight.ash.run("dodge", roll=10)
    assert await fight.slots("Ash") == [16, 12, 8, 4]
    await fight.gm.attack("Ash", who="Bryn", roll=12, blunt=True, damage=9)
    await fight.ash.run("dodge", paid=True, roll=10)
    await fight.ash.run("roll-with", roll=11)
    assert (await fight.combatant("Ash"))["slots"] == [8, 4]
    assert (await fight.combatant("Ash"))["hp"] == 26


async def test_a_called_shot_destroys_a_location_and_the_smith_mends_it(fight):
    await fight.spar("pool")
    await fight.ash.run("armor wear", name="Frame", points=200, mega=True, locations="head 50, arms 35")
    await fight.bryn.attack("Ash", style="called", location="Head", roll=12, damage="60 MD")
    assert "head is destroyed" in (await fight.ash.press("Take it")).text
    await fight.ash.run("armor repair")
    assert "head 50" in (await fight.ash.run("armor show")).text
    await fight.ash.run("damage", who="Ash", amount=9, direct=True, half=True)
    await fight.ash.run("armor remove", name="fr")
    assert [(await fight.combatant("Ash"))[field] for field in ("hp", "armor")] == [26, []]


async def test_the_gm_docks_delays_and_marks(fight):
    await fight.spar()
    await fight.gm.run("init actions", who="Ash", change=-1)
    await fight.gm.run("init lose", who="Ash", to="Bryn", how="behind")
    assert await fight.slots("Ash") == [10, 7, 4]
    await fight.gm.run("init down", who="Bryn")
    assert fight.pings == ["Ash"]
    await fight.ash.run("init away")
    assert fight.pings == ["GM"]


async def test_an_effect_changes_rolls_and_wears_off(fight):
    await fight.spar()
    await fight.gm.run("effect add", who="Ash, Bryn", name="Stunned", rounds=1, actions=-2, strike=-3)
    assert await fight.bryn.suggestions("effect remove", "name", who="Bryn") == ["Stunned"]
    assert "Miss" in (await fight.bryn.attack("Ash", roll=7)).text
    await fight.ash.run("effect remove", who="Ash", name="stun")
    assert "Stunned wears off" in (await fight.ash.run("init next", actions=4)).text


async def test_a_player_rolls_initiative_once_a_round(fight):
    await fight.start(entered_rolls="gm")
    await fight.ash.join(init_bonus=2)
    assert "Only the GM" in await fight.ash.refused("init roll", initiative=20)
    fight.dice.load(9)
    await fight.ash.run("init roll")
    assert "already" in await fight.ash.refused("init roll")
    await fight.begin()
    assert (await fight.combatant("Ash"))["initiative"] == 11


async def test_an_unsafe_house_rule_waits_for_the_next_round(fight):
    await fight.spar()
    assert "wait for the next round" in (await fight.gm.run("rules set", steps="down", pause=False)).text
    assert "steps" in (await fight.ash.run("rules show")).text
    await fight.gm.run("init roll", who="Bryn", initiative=17)
    await fight.bryn.run("init hold")
    await fight.ash.run("init hold")
    assert await fight.slots("Bryn") == [17, 12, 7]


async def test_rules_carry_over_in_a_channel_and_a_manager_saves_them_for_the_server(fight):
    await fight.start("pool", ranged_hit=12)
    assert "has no duel rule" in await fight.gm.refused("rules set", duel=True)
    assert "Manage Server" in await fight.gm.refused("rules set", save=True)
    await fight.manager.run("rules set", save=True)
    await fight.gm.run("init end")
    await fight.gm.run("init start")
    assert (await fight.report())["rules"] == "pool"
    elsewhere = fight.other_channel()
    await elsewhere.spar("pool")
    assert "needed 12" in (await elsewhere.bryn.attack("Ash", roll=11, ranged=True)).text


async def test_the_party_is_kept_as_it_was_left(fight):
    await fight.spar()
    await fight.add("Rat")
    await fight.gm.run("damage", who="Ash", amount=4)
    await fight.gm.run("init end")
    await fight.gm.run("init start", keep_party=True, name="Later, at the inn")
    assert [(x["name"], x["hp"]) for x in (await fight.report())["combatants"]] == [("Ash", 26), ("Bryn", 30)]
    await fight.ash.run("heal", who="Ash", amount=1)
