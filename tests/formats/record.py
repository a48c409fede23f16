"""Write the current format's fixture: `python -m tests.formats.record`. Never rewrite a released one."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.harness import Fight, World

HERE = Path(__file__).parent


async def prepare(fight):
    """Sheets, a server default and an ended fight."""
    await fight.ash.run(
        "sheet create", name="Vera", hp=40, sdc=10, pe=12, damage="2d6", armor="Vest 30 AR 12"
    )
    await fight.gm.run("sheet create", name="Goblin", npc=True, hp="2d6+20", react="free")
    await fight.spar("d20")
    await fight.manager.run("rules set", criticals=True, save=True)
    await fight.bryn.attack("Ash", advantage="advantage")
    await fight.ash.press("Defend")
    await fight.gm.run("init end", rest=True)


async def play(fight):
    """An open fight with as many kinds of state and event as one can hold, stopped at a prompt."""
    gm, vera, bryn = fight.gm, fight.ash, fight.bryn
    await fight.start("chart", dodge_lasts="standing", borrow=True)
    await vera.run("init join", initiative=20)
    await bryn.join(initiative=19, mdc=60, actions=5)
    await gm.run("init add", sheet="Goblin", count=2, initiative=8)
    await fight.add("Lurker", hidden=True, initiative=2)
    await fight.add("Rat")
    await gm.run("init remove", who="Rat")
    await gm.run("map new", width=8, height=6)
    await gm.run("map terrain", area="C1:C3", kind="extreme", actions=3)
    await gm.run("map place", who="Vera, Bryn, Goblin", square="A1")
    await bryn.run("armor wear", name="Frame", points=90, mega=True, locations="head 20")
    await bryn.run("weapon add", name="Rifle", damage="1d6 MD", ranged=True)
    await bryn.run("traits", auto_dodge=2, speed="fast")
    await gm.run("effect add", who="Vera", name="Blessed", rounds=3, strike=1)
    await gm.run("init edit", who="Vera", dodge=1)
    await fight.begin()
    await vera.run("move", to="B3")
    await bryn.attack("Goblin 1", style="aimed")
    await gm.run("damage", who="Vera", amount=14)
    await gm.run("heal", who="Goblin 1", amount=1)
    await gm.run("init lose", who="Goblin 2")
    await gm.run("init actions", who="Goblin 1", change=1)
    await gm.run("init hold", who="Goblin 1")
    await gm.run("undo")
    await gm.attack("Vera", who="Goblin 1", roll=9, damage=5)
    await vera.run("dodge", roll=11)
    await gm.attack("Vera", who="Goblin 2", roll=12, damage=6)


async def play_whole(fight):
    await prepare(fight)
    await play(fight)
    return {}


async def record(name, play) -> None:
    """Write a fixture's database and its expected values. `play` returns any further expected values."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "meleebot.db"
        async with World.running(scratch) as world:
            fight = Fight.in_new_server(world)
            further = await play(fight)
            expected = {
                "members": {who: getattr(fight, who).id for who in ("gm", "ash", "bryn", "manager")},
                "buttons": {label: button["custom_id"] for label, button in fight.live.buttons.items()},
                "report": await fight.report(),
                **further,
            }
        with closing(sqlite3.connect(scratch)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            database.execute("VACUUM INTO ?", (str(HERE / f"{name}-{version}.db"),))  # refuses to overwrite
    (HERE / f"{name}-{version}.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(record("format", play_whole))
