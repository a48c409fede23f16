"""Write the fixture of a fight in the middle of casts: `python -m tests.formats.record_casts`."""

import asyncio

from tests.formats.record import record


async def play(fight):
    """The last steps are a power that strikes, a wind-up, a called save, and a save that is still open."""
    gm, mage = fight.gm, fight.ash
    await mage.run("sheet create", name="Mage", hp=30, actions=8)
    await mage.run("resource set", name="P.P.E.", maximum="40")
    await mage.run("power add", name="Boon", strike=1, parry=2, dodge=3, duration="9")
    await mage.run("power add", name="Dart", cost="2 ppe", damage="4", dodge=-2, duration="9")
    await mage.run("power add", name="Mire", cost="5 ppe", actions=2, save="magic", damage="6", parry=-4)
    await mage.run("sheet create", name="Shrike", mdc=200)
    await mage.run("suit define", name="Shrike", mode="Jet", strike=1, ranged_strike=2, dodge=4)
    await mage.run("suit define", name="Shrike", mode="Walker", parry=3)
    await mage.run("sheet use", name="Mage")
    await mage.run("suit enter", name="Shrike")
    (export,) = (await mage.run("sheet export")).messages[0].files.items()
    await fight.bryn.run("sheet import", file=export)

    await fight.start("chart")
    await mage.run("init join", initiative=20)
    await fight.bryn.run("init join", name="Bryn", initiative=1, actions=1, hp="30")
    await gm.run("effect add", who="Bryn", name="Hasted", actions=1, init_bonus=2, strike=3, rounds=5)
    await fight.begin()
    await mage.run("suit mode", name="Walker")
    await mage.run("cast", power="Boon")
    await mage.run("cast", power="Dart", target="Bryn", roll=12)
    await fight.bryn.run("take")
    await mage.run("cast", power="Mire", target="Bryn")
    await gm.run("save call", who="Bryn", kind="steam", against=15, damage=2, condition="blinded")
    await fight.bryn.run("save roll", roll=20)
    await mage.press("Fire")
    return export[1]


async def play_with_export_and_log(fight):
    export = await play(fight)
    (log,) = (await fight.gm.run("init log")).messages[0].files.values()
    return {"export": export.decode(), "log": log.decode()}


if __name__ == "__main__":
    asyncio.run(record("casts", play_with_export_and_log))
