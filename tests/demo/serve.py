"""Serves the page for the browser tests, and prints its address: `python -m tests.demo.serve fight`."""

import asyncio
import sys

from simcord import Env

from bot.demo.run import demo_fight
from bot.demo.simcord_adapter.page import DemoPage
from tests.demo.relay_bot import RelayBot


async def show(channel, members):
    """Serve the page until the test closes our standard input, as it also does by dying."""
    async with DemoPage(channel, members, port=0) as page:
        print(page.url, flush=True)
        await asyncio.to_thread(sys.stdin.read)


async def fight():
    """The demo itself, with a map and with the same dice every time."""
    async with demo_fight("chart", with_map=True, seed=1) as accounts:
        await show(accounts[0].channel, [account.member for account in accounts])


async def scene():
    """The demo's scene, with the same dice every time."""
    async with demo_fight("chart", with_map=False, seed=1, scene=True) as accounts:
        await show(accounts[0].channel, [account.member for account in accounts])


async def crowd():
    """Four heroes, one of them holding, with a group of ten goblins up."""
    async with demo_fight("chart", with_map=False, seed=1) as accounts:
        gm, alex, sam, *_ = accounts
        await gm.run("init end")
        await gm.run("init start")
        hero = {"initiative": 12, "hp": "22", "sdc": "25", "armor": "Brigandine 38 AR 13"}
        for player, name in ((alex, "Ash"), (alex, "Cedric the Bold"), (sam, "Bryn"), (sam, "Dagny")):
            await player.run("init join", name=name, **hero)
        await gm.run("init add", name="Goblin", count=10, initiative=18, actions=2, hp="7", damage="1D4")
        await gm.press("Begin")
        await sam.run("init hold", who="Bryn")
        await show(gm.channel, [account.member for account in accounts])


async def caster():
    """The demo with its caster up and warded, and a condition marked on every row."""
    async with demo_fight("chart", with_map=False, seed=1) as accounts:
        gm = accounts[0]
        await gm.run("effect add", who="Ash, Bryn, Bridge Troll, Cutthroat", condition="blinded")
        await gm.run("init edit", who="Bryn", actions=8)
        await gm.run("cast", who="Bryn", power="Bramble Coat")
        while "**Bryn** is up" not in next(x for x in gm.newest_first() if x.is_live).content:
            await gm.run("init next")
        await show(gm.channel, [account.member for account in accounts])


async def mecha():
    """The demo's mecha fight, with the same dice every time."""
    async with demo_fight("chart", with_map=False, seed=1, mecha=True) as accounts:
        await show(accounts[0].channel, [account.member for account in accounts])


async def on_foot():
    """A rifle with a burst and a range to choose, and paired knives, against a wrestler."""
    async with demo_fight("chart", with_map=False, seed=1) as accounts:
        gm, alex, sam, *_ = accounts
        await gm.run("init end")
        await gm.run("init start")
        await gm.run("rules set", gunfire="by_range")
        hero = {"actions": 5, "hp": "22", "sdc": "25", "armor": "Flak vest 38 AR 13", "parry": 3, "dodge": 3}
        await alex.run("init join", name="Vesper", initiative=20, ranged_strike=5, **hero)
        await alex.run("weapon add", name="Rifle", damage="3D6", ammo=8, spares=1)
        await alex.run("weapon add", name="Burst", damage="6D6", feeds_from="Rifle", uses=6)
        await sam.run("init join", name="Okoro", initiative=19, strike=5, **hero)
        await sam.run("weapon add", name="Knives", damage="1D6+2", paired=True)
        await sam.run("traits", entangle=4, auto_dodge=1)
        await gm.run("init add", name="Bruiser", initiative=18, actions=6, strike=4, hp="90")
        await gm.run("weapon add", who="Bruiser", name="Club", damage="2D6", blunt=True)
        await gm.run("weapon add", who="Bruiser", name="Pistol", damage="2D6", ammo=1)
        await gm.run("traits", who="Bruiser", entangle=3)
        await gm.press("Begin")
        await show(gm.channel, [account.member for account in accounts])


async def squad():
    """Four heroes against a boss, and eight mooks who are still to be put on auto, on a map."""
    async with demo_fight("chart", with_map=False, seed=1) as accounts:
        gm, alex, sam, *_ = accounts
        await gm.run("init end")
        await gm.run("init start")
        await gm.run("map new", width=12, height=8)
        hero = {"actions": 4, "strike": 4, "parry": 3, "hp": "22", "damage": "2D6", "armor": "Mail 38 AR 13"}
        for row, (player, name) in enumerate(
            [(alex, "Ash"), (alex, "Cedric"), (sam, "Bryn"), (sam, "Dagny")]
        ):
            await player.run("init join", name=name, initiative=16 - row, **hero)
            await gm.run("map place", who=name, square=f"C{row + 3}")
        mook = {"initiative": 18, "actions": 3, "hp": "12", "damage": "1D6"}
        await gm.run("init add", name="Goblin", count=6, **mook)
        await gm.run("init add", name="Archer", count=2, **mook)
        await gm.run("weapon add", who="Archer", name="Crossbow", damage="2D4", ammo=1, default=True)
        await gm.run("init add", name="Chief", initiative=6, actions=3, strike=4, hp="50", damage="3D6")
        for row in range(1, 7):
            await gm.run("map place", who=f"Goblin {row}", square=f"G{row + 1}")
        await show(gm.channel, [account.member for account in accounts])


async def mob():
    """Four heroes against ten goblins on a map with a wall and cover, with a hero up."""
    async with demo_fight("chart", with_map=False, seed=1) as accounts:
        gm, alex, sam, *_ = accounts
        await gm.run("init end")
        await gm.run("init start", rules="d20")
        hero = {"strike": 4, "dodge": 2, "hp": "22", "damage": "1D8+2", "armor": "chain"}
        heroes = [(sam, "Bryn"), (alex, "Ash"), (alex, "Cedric"), (sam, "Dagny")]
        for place, (player, name) in enumerate(heroes):
            await player.run("init join", name=name, initiative=16 - 3 * place, **hero)
        burst = {"damage": "2D6 fire", "save": "dex", "against": 19, "half": True, "targets": "10 ft radius"}
        await sam.run("power add", who="Bryn", name="Ember Burst", range="60 ft", **burst)
        await gm.run("init add", name="Goblin", count=10, initiative=14, strike=4, hp="12", damage="1D6")
        await gm.run("map new", width=30, height=20)
        await gm.run("map terrain", area="O6:O8", kind="blocked")
        await gm.run("map terrain", area="N11:N12", cover=True)
        await gm.press("More…")
        await gm.press("Place both sides")
        await gm.run("init begin")
        await show(gm.channel, [account.member for account in accounts])


async def relay():
    env = Env(RelayBot())
    await env.start()
    try:
        server = env.create_guild("Relay")
        channel = server.create_text_channel("track")
        members = [server.add_member(env.create_user(name)) for name in ("Ada", "Bo")]
        for _ in range(3):
            await members[0].slash(channel, "leg run")
        await show(channel, members)
    finally:
        await env.shutdown()


if __name__ == "__main__":
    servers = {
        server.__name__: server for server in (fight, scene, crowd, caster, mecha, on_foot, squad, mob, relay)
    }
    asyncio.run(servers[sys.argv[1]]())
