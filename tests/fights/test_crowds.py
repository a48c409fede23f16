"""Many combatants at once: groups, blasts, and Active d20's knight against a mob."""


async def mob(fight, rules, count, **hero):
    await fight.start(rules)
    await fight.ash.join(initiative=5, hp=200, **hero)
    await fight.add("Goblin", count=count, initiative=15, hp=7, damage=2)
    await fight.begin()
    fight.dice.always(12)


async def test_eight_mooks_attack_a_hero_in_two_clicks(fight):
    await mob(fight, "chart", 8)
    await fight.gm.press("All attack")
    await fight.gm.choose("Ash")
    for number in range(1, 9):
        assert f"Goblin {number}" in fight.live.text
        await fight.ash.press("Take it")
    assert (await fight.combatant("Ash"))["hp"] == 184
    assert await fight.waiting_for() == []
    await fight.gm.press("All pass")
    assert [await fight.slots(f"Goblin {number}") for number in (1, 8)] == [[7, 3], [7, 3]]


async def test_an_order_lapses_when_its_target_falls(fight):
    await mob(fight, "classic", 4, react="never")
    await fight.ash.run("init edit", hp=3)
    assert "need new orders" in (await fight.gm.attack("Ash", who="Goblin")).text
    assert await fight.up() == "Goblin 3"


async def test_each_target_of_a_blast_answers_for_itself(fight):
    await fight.spar()
    await fight.add("Rat", count=3, initiative=1, hp=9)
    await fight.bryn.attack("Ash, Rat", roll=12, damage=5)
    assert sorted(fight.pings) == ["Ash", "GM"]
    prompt = fight.live
    await fight.gm.press("Take it", prompt)
    await fight.gm.choose("All")
    assert fight.pings == []
    assert "Ash" in (await fight.gm.press("Take it", prompt)).messages[0].options
    await fight.ash.press("Take it", prompt)
    assert [each["hp"] for each in (await fight.report())["combatants"]] == [25, 30, 4, 4, 4]


async def test_mooks_defend_themselves(fight):
    await fight.spar()
    await fight.add("Rat", initiative=1, react="free", parry=20)
    assert "parries" in (await fight.bryn.attack("Rat", roll=12)).text
    assert await fight.up() == "Ash"


async def test_a_knight_against_ten_goblins(fight):
    await mob(fight, "d20", 10, armor="chain", strike=5, damage=9)
    await fight.gm.attack("Ash", who="Goblin")
    assert list(fight.live.buttons) == ["Defend", "Take it", "Take all this round", "More…"]
    assert "The defender wins ties" in (await fight.ash.press("Defend")).text
    await fight.ash.run("take", round=True)
    assert (await fight.combatant("Ash"))["armor"] == [{"name": "chain", "points": 42}]
    await fight.ash.choose("Goblin 1")
    await fight.gm.press("Take it")
    assert (await fight.combatant("Goblin 1"))["hp"] == 0
    await fight.gm.press("All attack")
    await fight.gm.choose("Ash")
    assert (await fight.report())["round"] == 2
    assert (await fight.combatant("Ash"))["armor"] == [{"name": "chain", "points": 24}]
    assert "armor −36" in (await fight.gm.run("init end")).text
    said = "\n".join(message.text for message in fight.messages)
    assert "S.D.C" not in said
    assert "melee" not in said.lower()


async def test_advantage_and_destroyed_armor_in_d20(fight):
    await fight.spar("d20")
    await fight.ash.run("armor wear", name="leather", points=3)
    await fight.bryn.attack("Ash", advantage="advantage", damage=8)
    assert fight.dice.thrown == []
    fight.dice.load(2, 10, 19, 4)
    await fight.ash.run("parry", advantage="disadvantage")
    assert [(await fight.combatant("Ash"))[x] for x in ("hp", "armor")] == [
        30,
        [{"name": "leather", "points": 0}],
    ]
    assert "can't be repaired" in await fight.ash.refused("armor repair")
    assert "normal, sneak" in await fight.ash.refused("attack", target="Bryn", style="power")


async def test_four_friends_and_ten_goblins_fit_the_picture_whole(fight):
    await fight.start()
    await fight.add("Friend", count=4, side="player")
    await fight.add("Goblin", count=10)
    await fight.begin()
    described = fight.live.stored.attachments[0]["description"]
    assert [x for x in ("Friend 1,", "Friend 4,", "Goblin ×10,") if x not in described] == []
    await fight.gm.run("init down", who="Goblin 2, Goblin 3")
    assert "**Goblin ×10** · 2 down" in fight.board.text
    assert "Goblin 7" not in fight.board.text
