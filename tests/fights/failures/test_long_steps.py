"""A step that turns out to be long lets other tables play, and comes out as it would have anyway."""

import asyncio
import threading
from unittest.mock import patch

from tests.harness import Fight, World

PATIENCE = 30  # seconds; only a failing test waits them out


async def armies(fight):
    """Two sides on auto, with a long round to play on a map."""
    await fight.start()
    await fight.gm.run("map new", width=20, height=20)
    for name, side, square in (("Red", "enemy", "A1"), ("Blue", "ally", "T20")):
        await fight.add(name, side=side, count=10, actions=10, hp=900, damage="1D6")
        await fight.gm.run("map place", who=name, square=square)
        await fight.gm.run("init auto", who=name)


async def afflicted(fight, harm):
    """A crowd under effects, with one turn left in the round."""
    await fight.start()
    await fight.add("Mook", count=60, actions=0, hp=900)
    await fight.add("Boss", actions=1)
    for name in ("Burning", "Bleeding", "Freezing", "Rotting", "Choking"):
        await fight.gm.run("effect add", who="Mook", name=name, each_round=harm)
    await fight.begin()


async def during_a_rest(fight, long_action, other_action, *, until, when=lambda: True):
    """Keep the long action in the first rest at which `when` holds, play the other, and wait for `until`."""
    resting, released = threading.Event(), threading.Event()

    def rest():
        if not resting.is_set() and when():
            resting.set()
            assert released.wait(PATIENCE), "The other action waited for the long one"

    async def meanwhile():
        assert await asyncio.to_thread(resting.wait, PATIENCE), "The long action never rested"
        playing = asyncio.ensure_future(other_action)
        async with asyncio.timeout(PATIENCE):
            while not until():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        released.set()
        return await playing

    fight.world.processor.on_rest = rest
    await fight.at_once(long_action, meanwhile(), latency=0)


def told(fight, words):
    return [record for record in fight.records if words in record.text]


async def test_a_small_mapped_fight_moves_in_the_middle_of_a_big_ones_step(fight):
    small = fight.other_channel()
    await small.spar()
    await small.gm.run("map new", width=20, height=15)
    await small.gm.run("map place", who="Bryn", square="A1")
    await armies(fight)
    await during_a_rest(
        fight, fight.begin(), small.bryn.run("move", to="D4"), until=lambda: told(small, "D4")
    )
    assert told(small, "D4")[0].id < told(fight, "Round 1")[0].id


async def test_effects_that_roll_no_dice_still_let_another_server_play(fight):
    other = fight.other_server()
    await other.spar()
    await afflicted(fight, "2")
    await during_a_rest(
        fight, fight.gm.run("init next"), other.bryn.run("init next"), until=lambda: told(other, "spends")
    )
    assert told(other, "spends")[0].id < told(fight, "Round 1 is over")[0].id


async def test_a_long_wording_lets_another_server_play(fight):
    other = fight.other_server()
    await other.spar()
    await afflicted(fight, "2")
    row = (await fight.world.bot.table.fights.latest(fight.channel.id)).row
    before = row.revision
    await during_a_rest(
        fight,
        fight.gm.run("init next"),
        other.bryn.run("init next"),
        when=lambda: row.revision > before,
        until=lambda: told(other, "spends"),
    )
    assert told(other, "spends")[0].id < told(fight, "Round 1 is over")[0].id


async def test_a_fights_next_record_waits_for_a_long_wording(fight):
    await afflicted(fight, "2")
    row = (await fight.world.bot.table.fights.latest(fight.channel.id)).row
    before = row.revision
    await during_a_rest(
        fight,
        fight.gm.run("init next"),
        fight.ash.join(),
        when=lambda: row.revision > before,
        until=lambda: row.revision == before + 2,
    )
    assert told(fight, "Round 1 is over")[0].id < told(fight, "**Ash** joins")[0].id
    fight.check_live_message()


async def test_a_step_that_is_started_again_rolls_the_same_dice(tmp_path):
    outcomes = []
    for number, moment in enumerate((float("inf"), 0.01, 0)):
        with patch("bot.table.long_work._MOMENT", moment):
            async with World.running(tmp_path / f"{number}.db") as world:
                fight = Fight.in_new_server(world)
                await afflicted(fight, "2D6")
                await fight.gm.run("init next")
                outcomes.append((fight.dice.thrown, (await fight.report())["combatants"]))
    assert len(outcomes[0][0]) > 600
    assert outcomes[0] == outcomes[1] == outcomes[2]
