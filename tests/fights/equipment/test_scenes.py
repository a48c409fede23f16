"""Whole fights by buttons and menus, in which the bot does all the counting."""

import json

from bot.combat import limits


def controls(message):
    return [*message.buttons, *message.options]


async def test_a_firefight_with_bursts_and_a_reload(fight):
    ash, gm = fight.ash, fight.gm
    await fight.start("pool", gunfire="by_range", secret_enemies=False, ranged_hit=5)
    await ash.join(initiative=20, actions=7, hp=40)
    await ash.run("weapon add", name="Rifle", damage="1D6", ammo=20, spares=1)
    await ash.run("weapon add", name="Burst", damage="3D6", feeds_from="Rifle", uses=6)
    await fight.add("Raider", initiative=1, actions=0, hp=100)
    await fight.begin()
    fight.dice.always(6)
    assert "Rifle 20/20 + 1 spare" in fight.live.content
    assert "Reload" not in fight.live.buttons

    await ash.choose("Burst", fight.live)
    for left in (14, 8, 2):
        await ash.choose("Raider", fight.live)
        assert f"Rifle {left}/20" in fight.live.content
    assert "Burst takes 6, and Rifle has 2 left" in await ash.refused("attack", target="Raider")
    await fight.restart()
    assert "reloads Rifle: **20**, with 2 in reserve" in (await ash.press("Reload")).text
    await gm.run("undo")
    assert (await fight.combatant("Ash"))["ammo"] == {"Rifle": 2}
    await ash.press("Reload", fight.live)

    await gm.run("init add", name="Bryn", player=fight.bryn, side="enemy", initiative=0, actions=1, hp=40)
    await ash.choose("Rifle", fight.live)
    await ash.choose("Shoot at point blank", fight.live)
    await ash.choose("Bryn", fight.live)
    assert "25% chance with −10 for gunfire" in fight.live.content
    await fight.bryn.press("Dodge")
    ash_now, raider, bryn = (await fight.report())["combatants"]
    assert (ash_now["ammo"], ash_now["actions_left"]) == ({"Rifle": 19}, 2)
    assert (bryn["hp"], raider["hp"]) == (34, 100 - 3 * 18)


async def test_the_gm_reloads_a_secret_squad_from_the_refusal(fight):
    await fight.start()
    await fight.add("Guard", count=2, initiative=20, actions=4)
    await fight.gm.run("weapon add", who="Guard", name="Pistol", damage="1", ammo=1)
    await fight.ash.join(initiative=1, actions=1, hp=40, react="never")
    await fight.begin()
    await fight.gm.attack("Ash", who="Guard")
    assert "Reload" not in fight.live.buttons
    assert "Pistol is empty" in await fight.gm.refused("attack", target="Ash", who="Guard")
    await fight.gm.press("Reload")
    guards = (await fight.report())["combatants"][1:]
    assert [(x["ammo"], x["actions_left"]) for x in guards] == [({"Pistol": 1}, 2)] * 2


async def test_a_dogfight_between_transforming_mecha(fight):
    ash, bryn, gm = fight.ash, fight.bryn, fight.gm
    for player, pilot, suit, initiative in ((ash, "Rook", "Heron", 20), (bryn, "Wren", "Shrike", 10)):
        await player.run("sheet create", name=pilot, hp=30, actions=6, initiative=initiative)
        await player.run("sheet paste")
        await player.submit(text=f"{suit}\nM.D.C. by Location: Left Arm - 15; Right Arm - 15; Main Body - 60")
        await player.press("Save")
        await player.run("weapon add", sheet=suit, name="Rack", damage="10 MD", missile=True, ammo=12)
        await player.run("weapon add", sheet=suit, name="Cannon", damage="5 MD", ammo=9)
        await player.run("suit define", name=suit, mode="Walker", parry=2)
        await player.run("suit define", name=suit, mode="Jet", dodge=4, speed="fast", scale="jet")
        await player.run("suit enter", name=suit, sheet=pilot)
    await fight.start("pool", secret_enemies=False)
    await gm.run("map new", width=8, height=8, scale="jet")
    for player, pilot, square in ((ash, "Rook", "A1"), (bryn, "Wren", "H8")):
        await player.run("init join")
        await player.run("map place", who=pilot, square=square)
    await gm.run("init edit", who="Wren", side="enemy")
    await fight.add("Tower", initiative=1, actions=0, mdc=100)
    await fight.begin()
    fight.dice.always(12)

    assert "too small" in await ash.refused("move", to="C3")
    await ash.press("Mode")
    await ash.press("Move")
    await ash.press("Any square…")
    await ash.submit(**{next(iter(ash.form)): "C3"})
    await bryn.press("Mode")
    await bryn.choose("2 × Rack", fight.live)
    await bryn.choose("Rook", fight.live)
    assert "volley of 2" in fight.live.content
    await ash.press("Dodge")
    assert "dodges" in fight.records[-1].text

    await ash.choose("4 × Rack", fight.live)
    await ash.choose("Wren", fight.live)
    assert [x for x in fight.live.buttons if x != "More…"] == [
        "Shoot down", "Fire a missile", "Block", "Roll with it", "Take it",
    ]  # fmt: skip
    await bryn.press("Block")
    assert (await fight.combatant("Wren"))["armor"] == [{"name": "Shrike", "points": 50}]

    await bryn.choose("Rook", fight.live)
    await ash.press("Fire a missile")
    assert "**All** are destroyed" in fight.records[-1].text

    await ash.choose("Special attack…")
    await ash.submit(target="Wren", weapon="7 × Rack", blast=["Tower"])
    assert "Block" not in fight.live.buttons
    fight.dice.load(12, 41)
    await bryn.press("Shoot down")
    await bryn.press("Take it")
    assert "Shrike** is **wrecked" in fight.records[-1].text
    rook, wren, tower = (await fight.report())["combatants"]
    assert (rook["ammo"], rook["mode"], rook["square"]) == ({"Rack": 0, "Cannon": 9}, "Jet", "C3")
    assert (wren["suit"], tower["mdc"]) == (None, 70)


async def test_a_brawl(fight):
    ash, bryn = fight.ash, fight.bryn
    await fight.start("pool")
    await ash.join(initiative=20, actions=9, hp=40)
    await bryn.join(initiative=10, actions=9, hp=40, sdc=20, damage="4")
    await ash.run("weapon add", name="Knives", damage="5", paired=True)
    await bryn.run("traits", entangle=3, knockout=12)
    await fight.begin()
    fight.dice.always(12)

    async def strike(player, target, style):
        await player.choose("Special attack…")
        await player.submit(target=target, style=style)

    await strike(ash, "Bryn", "twin")
    assert "to stop one blade" in fight.live.content
    await bryn.press("Parry")
    await strike(bryn, "Ash", "disarm")
    assert "Parry" not in fight.live.buttons
    await ash.press("Take it")
    await ash.press("Pick up")
    await bryn.choose("Ash", fight.live)
    await ash.press("Parry and strike")
    await ash.choose("Bryn", fight.live)
    await bryn.press("Entangle")
    assert "Let go" in fight.live.buttons
    await bryn.press("Pass")
    assert "Attack…" not in fight.live.buttons
    fight.dice.load(15)
    await ash.press("Break free")
    await strike(bryn, "Ash", "pull")
    await ash.press("Take it")
    await strike(ash, "Bryn", "death_blow")
    await bryn.press("Take it")
    await strike(bryn, "Ash", "knockout")
    await ash.press("Take it")
    ash_now, bryn_now = (await fight.report())["combatants"]
    assert (ash_now["hp"], ash_now["conditions"]) == (40 - 2 - 4, ["stunned"])
    assert (bryn_now["sdc"], bryn_now["hp"]) == (20 - 5 - 5, 40 - 10)


async def test_the_typed_reactions_and_a_volley_of_a_hundred(fight):
    ash, bryn = fight.ash, fight.bryn
    await fight.start("pool", ranged_hit=5)
    await ash.join(initiative=20, actions=9, hp=40)
    await bryn.join(initiative=10, actions=9, hp=9000)
    await ash.run("weapon add", name="Rack", damage="10D6", missile=True)
    await bryn.run("weapon add", name="Knives", damage="5", paired=True)
    await bryn.run("weapon add", name="Sling", damage="5", ranged=True)
    await bryn.run("armor wear", name="Shell", points=9, locations="arms 9")
    await bryn.run("traits", entangle=0)
    await fight.begin()
    fight.dice.always(6)
    for attack, command, options, told in (
        ({"volley": limits.VOLLEY}, "block", {}, "6,000"),
        ({"volley": 1}, "shoot-down", {"weapon": "Sling", "roll": 5, "bonus": 1}, "missile is destroyed"),
        ({"weapon": "Fist", "damage": "1"}, "counter", {"parry": True}, "parries"),
        ({"weapon": "Fist", "damage": "1"}, "entangle", {"roll": 7}, "entangled"),
    ):
        await fight.gm.attack("Bryn", who="Ash", **attack)
        assert told in (await bryn.run(command, **options)).text
    assert "fails to break free" in (await fight.gm.run("break-free", who="Ash", roll=6)).text
    assert "no longer held" in (await bryn.run("let-go")).text


async def test_what_cannot_be_done_is_refused_in_private_and_costs_nothing(fight):
    await fight.spar()
    await fight.bryn.run("weapon add", name="Rack", damage="5", missile=True, ammo=2)
    assert "holds only 2" in await fight.bryn.refused("attack", target="Ash", volley=3)
    assert "Reload" not in fight.bryn.last.buttons
    await fight.bryn.run("weapon add", name="Sword", damage="5")
    assert "paired weapon" in await fight.bryn.refused("attack", target="Ash", weapon="Sword", style="twin")
    d20 = fight.other_channel()
    await d20.spar("d20")
    assert "Active d20" in await d20.bryn.refused("attack", target="Ash", style="disarm")


async def test_a_swordsman_sees_none_of_it(fight):
    await fight.spar()
    await fight.bryn.run("weapon add", name="Sword", damage="1D8")
    await fight.bryn.run("weapon add", name="Bow", damage="1D6", ranged=True)
    assert controls(fight.live) == [
        "Pass",
        "Keep actions for defence",
        "More…",
        "Ash",
        "Special attack…",
    ]
    await fight.bryn.choose("Special attack…")
    seen = [json.dumps(fight.bryn.form)]
    await fight.bryn.attack("Ash", roll=12)
    assert controls(fight.live) == ["Parry", "Dodge", "Counter", "Take it", "More…"]
    await fight.ash.press("Take it")
    await fight.bryn.run("init show")
    seen += [message.text for message in fight.bryn.messages]
    words = ("ammo", "reload", "volley", "missile", "blast", "suit", " mode", "twin", "entangle", "gunfire")
    assert [word for word in words if word in "\n".join(seen).lower()] == []


async def test_the_most_buttons_at_once_fit_discords_five_rows(fight):
    """The harness refuses a message that Discord would."""
    gm, guard = fight.gm, "G" * 38
    await fight.start("pool", gunfire="by_range", secret_enemies=False)
    await fight.add(guard, count=3, initiative=10, actions=9, mdc=90)
    await fight.ash.join(initiative=20, actions=9, mdc=90)
    await gm.run("map new", width=4, height=4)
    await gm.run("sheet create", name="S" * 40, mdc=90, npc=True)
    for mode in range(limits.MODES):
        await gm.run("suit define", name="S", mode=f"{mode}" * 40, dodge=mode)
    for number in range(8):
        await gm.run("weapon add", sheet="S", name=f"{number}" * 40, damage="1", ammo=99, missile=number > 1)
    await gm.run("weapon add", sheet="S", name="Claws", damage="1", paired=True)
    await gm.run("suit enter", name="S", who=guard)
    await gm.run("traits", who=f"{guard}, Ash", entangle=20, auto_dodge=1)
    await gm.run("power add", who=guard, name="Spark", damage="1")
    await fight.begin()
    fight.dice.always(12)
    first = f"{guard} 1"
    for weapon in "01":
        await gm.attack("Ash", who=first, weapon=weapon * 40, roll=1)
    await gm.attack(first, who="Ash", style="disarm")
    assert len(fight.live.buttons) == 8
    await gm.press("Take it")
    await gm.attack(first, who="Ash", damage="1 MD")
    await gm.press("Entangle")
    while await fight.up() != first:
        await gm.press("Pass")
    assert {"Cast…", "Reload", "Pick up", "Let go", "Mode", "All pass", "Move"} <= fight.live.buttons.keys()
    assert (len(fight.live.buttons), len(fight.live.stored.components)) == (11, 5)
    await gm.press("Mode")
    await gm.choose("7")
    assert (await fight.combatant(first))["mode"] == "7" * 40
