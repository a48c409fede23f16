"""The longest that one table's heaviest work, or the sweep's, keeps another table's step waiting."""

import asyncio
import sqlite3
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import heavy_data, payloads
from benchmarks.party import Party, places
from benchmarks.payloads import ChannelIds, Payload
from benchmarks.running_bot import running
from benchmarks.server import Server
from benchmarks.storage import Original, copy_fight
from bot.combat import limits

_PAUSE = 0.01  # between the witness's steps
_SETTLING = 0.2  # before a kill, or the restart would replace the live message that the witness holds
_DRAWING = 3.0  # after a record, for the pictures that follow it
_PATIENCE = 900.0  # for as long as Discord takes an answer
_CROWDED_GUILD = 3 * 10**17
_OPEN_FIGHTS = 500


class Burden(NamedTuple):
    """How much there is to go through."""

    legal_steps: int
    oversized_steps: int
    expired_fights: int
    catch_up_seconds: float


class _Witness:
    """An ordinary fight, which plays on while something heavy happens."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self.worst_ms: dict[str, float] = {}
        self.worst_ping_ms = 0.0

    async def watch(self, cause: str, work: Awaitable[Any]) -> None:
        task, steps = asyncio.ensure_future(work), []
        while not task.done():
            steps.append(await self._party.play())
            await asyncio.sleep(_PAUSE)
        await task
        self.worst_ms[f"stall_{cause}_ms"] = 1_000 * max(step.seconds for step in steps)
        self.worst_ping_ms = max(self.worst_ping_ms, 1_000 * max(step.live_seconds for step in steps))


async def worst(original: Original, burden: Burden) -> dict[str, float]:
    database = original.database.with_name("stalls.db")
    quiet, *_, heavy = places(6)
    crowded = [ChannelIds(_CROWDED_GUILD, 4 * 10**17 + 10 * x) for x in range(_OPEN_FIGHTS)]
    server = Server([quiet, heavy, *crowded])
    bystanders, horde, parties = (
        Party(server, quiet),
        Party(server, heavy),
        [Party(server, x) for x in crowded],
    )
    witness = _Witness(bystanders)
    crowds = await _beside_crowds(original.database.with_name("crowds.db"))

    async with running(database, server):
        await bystanders.gather()
        await _muster(horde)
        await witness.watch("heavy_step", _volleys(horde))
        await server.quiet(_SETTLING)

    heavy_data.repeat_last_step(database, horde, burden.legal_steps, burden.oversized_steps)
    expired = [ChannelIds(_CROWDED_GUILD, 5 * 10**17 + x) for x in range(burden.expired_fights)]
    heavy_data.add_expired_fights(original, database, expired)
    heavy_data.add_sheets(database, _CROWDED_GUILD, parties[0].gm)
    copy_fight(original, database, parties)
    server.identified.clear()
    async with running(database, server) as running_bot:
        await witness.watch("purge", _purged(database))
        await witness.watch("log", _ask(horde, "init log", private=True))
        await witness.watch("summary", _ask(horde, "init end"))
        await witness.watch(
            "undo", _ask(horde, "undo", steps=1 + burden.legal_steps + burden.oversized_steps)
        )
        await witness.watch("new_fight", _start_afresh(horde))
        await witness.watch("sheets", _use_sheets(parties[0]))
        await witness.watch("privacy", _use_privacy(parties[0]))
        memory = running_bot.megabytes(peak=True)
        await server.quiet(_SETTLING)

    with closing(sqlite3.connect(database)) as conn, conn:
        conn.execute(
            "UPDATE encounters SET board_drawn = 0, live_drawn = 0, cue_sent = 0 WHERE guild_id = ?",
            (_CROWDED_GUILD,),
        )
    server.identified.clear()
    async with running(database, server):
        await witness.watch("catch_up", asyncio.sleep(burden.catch_up_seconds))
    stalls = {key: ms for each in (witness, *crowds) for key, ms in each.worst_ms.items()}
    return {
        "worst_stall_ms": max(stalls.values()),
        **stalls,
        "worst_ping_stall_ms": max(each.worst_ping_ms for each in (witness, *crowds)),
        "stall_memory_mb": memory,
    }


async def _beside_crowds(database: Path) -> list[_Witness]:
    """Watch the longest steps that follow by themselves: a crowd on auto, and effects that run down."""
    neighbours, armies, sufferers, camp, *_, bystanders = places(6)  # only the last is in another server
    server = Server([neighbours, armies, sufferers, camp, bystanders])
    small, big, afflicted, far = (Party(server, x) for x in (neighbours, armies, sufferers, bystanders))
    campers = Party(server, camp)
    same_server, other_server = _Witness(small), _Witness(far)
    async with running(database, server):
        await far.gather()
        await _set_up_skirmish(small)
        await _set_up_armies(big)
        await same_server.watch("auto_fight", _play_out(big, "init begin", "Round 1"))
        await _afflict(afflicted)
        await other_server.watch("effects", _play_out(afflicted, "init next", "Affliction"))
        await _make_camp(campers)
        await other_server.watch(
            "wait", _play_out(campers, "party wait", "365 days", time="365 days", care=True)
        )
    return [same_server, other_server]


async def _ask(party: Party, words: str, *, private: bool = False, **options: str | int | bool) -> Payload:
    command = payloads.command(party.place, party.gm, words, **options)
    return (await party.server.ask(command, _PATIENCE, private=private)).message


def _expect(words: str, message: Payload) -> None:
    """A refusal must not pass for quick work."""
    if words not in str(message):
        raise RuntimeError(f"Expected {words!r} in: {message['content']}")


async def _muster(horde: Party) -> None:
    await _ask(horde, "init start", rules="classic")
    await _ask(horde, "init add", name="Mook", count=75, initiative=20, hp="9", damage="60D6")
    await _ask(
        horde, "init add", name="Wall", count=25, initiative=1, hp="900000", side="ally", react="never"
    )
    await _ask(horde, "init begin")


async def _volleys(horde: Party) -> None:
    """75 attackers roll 60 dice each on 25 targets, three times over."""
    for again in (True, True, False):
        _expect("in /init log", await _ask(horde, "attack", who="Mook", target="Wall", bonus=20))
        if again:
            _expect("Undid", await _ask(horde, "undo"))


async def _set_up_skirmish(party: Party) -> None:
    """The usual fight of 12, on a map of 20 by 15 and with its mooks on auto."""
    await party.gather()
    await party.run(party.gm, "map new", width=20, height=15)
    await party.run(party.gm, "map place", who="Ash, Bryn, Cato, Dara", square="C3")
    await party.run(party.gm, "map place", who="Mook", square="H8")
    for player in party.players:  # so that every attack reaches
        await party.run(player, "init edit", ranged=True)
    await party.run(party.gm, "init auto", who="Mook")


async def _set_up_armies(party: Party) -> None:
    """As many combatants as a fight holds, all on auto, in opposite corners of the largest map."""
    await _ask(party, "init start")
    await _ask(party, "map new", width=limits.MAP_SIDE, height=limits.MAP_SIDE)
    for name, side, square in (("Red", "enemy", "A1"), ("Blue", "ally", "AZ52")):
        count = limits.COMBATANTS // 2
        await _ask(party, "init add", name=name, side=side, count=count, actions=4, hp="900", damage="1D6")
        await _ask(party, "map place", who=name, square=square)
        await _ask(party, "init auto", who=name)


async def _afflict(party: Party) -> None:
    """As many combatants as a fight holds, each with as many effects, which roll as many dice as they may.

    Only the last of them has an action, so passing its turn ends the round.
    """
    await _ask(party, "init start")
    await _ask(party, "init add", name="Mook", count=limits.COMBATANTS - 1, actions=0, hp="900000")
    await _ask(party, "init add", name="Boss", actions=1, hp="900000")
    for number in range(limits.EFFECTS):
        harm = f"{limits.EFFECT_DICE}D6"
        await _ask(party, "effect add", who="Mook, Boss", name=f"Affliction {number}", each_round=harm)
    await _ask(party, "init begin")


async def _make_camp(party: Party) -> None:
    """As many combatants as a scene holds, wounded, regenerating, and under effects that harm and heal."""
    await _ask(party, "party start")
    await _ask(party, "init add", name="Mook", count=limits.COMBATANTS, side="ally", hp="900000")
    await _ask(party, "traits", who="Mook", regenerate="1D6 an hour")
    await _ask(party, "damage", who="Mook", amount="400000")
    for name, each_round, duration in (
        ("Fever", "1D6", "2 hours"),
        ("Tonic", "heal 1D4", "3 days"),
        ("Sore", "1", "9 days"),
    ):
        await _ask(party, "effect add", who="Mook", name=name, each_round=each_round, duration=duration)


async def _play_out(party: Party, command: str, expected: str, **options: str | bool) -> None:
    """Give a command, and wait until its record, its live message and its board have all been sent."""
    _expect(expected, await _ask(party, command, **options))
    await asyncio.sleep(_DRAWING)


async def _purged(database: Path) -> None:
    """Wait for the first sweep, which begins about two seconds after the start."""
    left = (
        "SELECT (SELECT count(*) FROM encounters WHERE ended_at) + (SELECT count(*) FROM deleted_encounters)"
        " + (SELECT freelist_count / 100 FROM pragma_freelist_count)"
    )
    with closing(sqlite3.connect(database)) as conn:
        async with asyncio.timeout(_PATIENCE):
            while conn.execute(left).fetchall() != [(0,)]:  # noqa: ASYNC110
                await asyncio.sleep(0.2)


async def _start_afresh(horde: Party) -> None:
    """The step after a long undo drops the states ahead, and a new fight drops all the last one's."""
    _expect("ends", await _ask(horde, "init end"))
    _expect("is open", await _ask(horde, "init start"))


async def _use_sheets(party: Party) -> None:
    _expect("Hero", await _ask(party, "sheet list", private=True))
    _expect("500 sheets", await _ask(party, "sheet export", private=True))


async def _use_privacy(party: Party) -> None:
    _expect("500 sheets", await _ask(party, "privacy show", private=True))
    question = await _ask(party, "privacy delete", private=True)
    press = payloads.click(
        party.place, party.gm, question, question["components"][0]["components"][0]["custom_id"]
    )
    _expect("Deleted", (await party.server.ask(press, _PATIENCE, private=True)).message)
