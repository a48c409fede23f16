"""Reply times, one interaction at a time. What is compared takes turns, so that noise hits it alike."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from statistics import median

from benchmarks import payloads
from benchmarks.party import Party, TimedStep, places
from benchmarks.running_bot import running
from benchmarks.server import Server
from benchmarks.storage import Original, copy_fight, kilobytes, play_offline

_OLD = 5_000  # steps
_YOUNG = range(40, 60)
_BASELINE = Path(__file__).with_name("baseline.py")
_TIMED = ("attack", "dodge")
_WARM_UP = 20
_BURST = 20
_PAUSE = 0.002  # lets one bot finish what follows its last message before the other is timed

_Player = Callable[[], Awaitable[TimedStep]]


async def against_baseline(folder: Path, turns: int) -> dict[str, float]:
    here, there = places(2)
    async with (
        running(folder / "baseline.db", Server([here]), _BASELINE) as baseline,
        running(folder / "replies.db", Server([here, there])) as meleebot,
    ):

        async def baseline_step() -> TimedStep:
            attack = payloads.command(here, 1, "attack", target="Ash")
            seconds = (await baseline.server.ask(attack)).seconds
            return TimedStep("attack", seconds, seconds)

        party, crowd = Party(meleebot.server, here), Party(meleebot.server, there)
        await party.gather(12)
        await crowd.gather(100)
        players = [baseline_step, party.play, baseline_step, crowd.play]
        await _in_turns(players, _WARM_UP)
        first, of_party, second, of_crowd = await _in_turns(players, turns)
        baseline_burst, party_burst = await _in_bursts([baseline_step, party.play], turns)
    baseline_ms, reply_ms, crowd_ms = map(median_reply_ms, (first + second, of_party, of_crowd))
    baseline_burst_ms, burst_ms = map(median_reply_ms, (baseline_burst, party_burst))
    ping_ms, typed_ping_ms = median_ping_ms(of_party, "dodge"), median_ping_ms(of_party, "attack")
    return {
        "ping_ratio": ping_ms / baseline_ms,
        "ping_ms": ping_ms,
        "typed_ping_ms": typed_ping_ms,
        "crowd_ping_ms": median_ping_ms(of_crowd, "dodge"),
        "reply_ratio": reply_ms / baseline_ms,
        "crowd_ratio": crowd_ms / baseline_ms,
        "burst_ratio": burst_ms / baseline_burst_ms,
        "baseline_ms": baseline_ms,
        "reply_ms": reply_ms,
        "attack_ms": median_reply_ms([step for step in of_party if step.verb == "attack"]),
        "dodge_ms": median_reply_ms([step for step in of_party if step.verb == "dodge"]),
        "crowd_ms": crowd_ms,
        "baseline_burst_ms": baseline_burst_ms,
        "burst_ms": burst_ms,
        "startup_s": meleebot.startup_seconds,
        "baseline_startup_s": baseline.startup_seconds,
    }


async def against_history(original: Original, young_fights: int, wired_steps: int) -> dict[str, float]:
    """One long fight against several young ones, which have a process and a database of their own."""
    here, *elsewhere = places(1 + young_fights)
    old_database, young_database = (original.database.with_name(name) for name in ("old.db", "young.db"))
    old, young = Server([here]), Server(elsewhere)
    veterans, novices = Party(old, here), [Party(young, place) for place in elsewhere]
    copy_fight(original, young_database, novices)
    copy_fight(original, old_database, [veterans])
    play_offline(old_database, veterans, 1_000)
    at_first = kilobytes(old_database)
    play_offline(old_database, veterans, _OLD - wired_steps)
    async with running(old_database, old), running(young_database, young):
        await veterans.pass_turn()
        await asyncio.gather(_age([veterans], _OLD), _age(novices, _YOUNG.start))
        growth = (kilobytes(old_database) - at_first) * 1_000 / (_OLD - 1_000)
        late: list[TimedStep] = []
        early: list[TimedStep] = []
        for party in novices:
            of_veterans, of_novices = await _in_turns([veterans.play, party.play], len(_YOUNG))
            late += of_veterans
            early += of_novices
    return {
        "history_ratio": median_reply_ms(late) / median_reply_ms(early),
        "database_kb_first_1000_steps": at_first,
        "database_kb_per_1000_steps": growth,
    }


async def _age(parties: Sequence[Party], steps: int) -> None:
    for party in parties:
        while party.steps < steps:
            await party.play()


async def _in_bursts(players: Sequence[_Player], turns: int) -> list[list[TimedStep]]:
    """With no pause, caches stay warm and no core sleeps, which helps the smaller bot most."""
    played: list[list[TimedStep]] = [[] for _ in players]
    for _ in range(turns // _BURST):
        for play, steps in zip(players, played, strict=True):
            steps.extend([await play() for _ in range(_BURST)])
    return played


async def _in_turns(players: Sequence[_Player], turns: int) -> list[list[TimedStep]]:
    played: list[list[TimedStep]] = [[] for _ in players]
    for _ in range(turns):
        for play, steps in zip(players, played, strict=True):
            steps.append(await play())
            await asyncio.sleep(_PAUSE)
    return played


def median_reply_ms(steps: list[TimedStep]) -> float:
    return 1_000 * median(step.seconds for step in steps if step.verb in _TIMED)


def median_ping_ms(steps: list[TimedStep], verb: str) -> float:
    return 1_000 * median(step.live_seconds for step in steps if step.verb == verb)
