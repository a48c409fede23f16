"""How fast a forecast plays four against four, and how much it slows another server's replies."""

import asyncio
import re
import time
from contextlib import suppress
from pathlib import Path
from statistics import quantiles

from benchmarks import payloads
from benchmarks.party import Party, places
from benchmarks.running_bot import RunningBot, megabytes, running
from benchmarks.server import Server

_PAUSE = 0.01  # between the other server's steps
_WARM_UP = 0.5  # seconds
_PATIENCE = 60.0
_PLAYED = re.compile(r"from ([\d,]+) fight")  # once for the fight as it is, and once for each variant
_MAP = (
    ("map new", {"width": 20, "height": 15}),
    ("map terrain", {"area": "H4:J8", "kind": "modest"}),
    ("map place", {"who": "Hero", "square": "C3"}),
    ("map place", {"who": "Raider", "square": "R13"}),
)
_FIGHTER = {
    "actions": 4, "hp": "20", "sdc": "20", "armor": "Vest 30 AR 12", "damage": "2D6+3", "strike": 3,
    "parry": 2, "dodge": 2,
}  # fmt: skip


async def beside_other_tables(folder: Path, forecasts: int) -> dict[str, float]:
    quiet, *_, asking = places(6)
    server = Server([quiet, asking])
    bystanders, planners = Party(server, quiet), Party(server, asking)
    during: list[float] = []
    without: list[float] = []
    async with running(folder / "forecast.db", server) as running_bot:
        await _four_against_four(planners)
        memory = asyncio.create_task(_worker_megabytes(running_bot))
        fights, seconds = await _forecast(planners)
        await bystanders.gather()
        await _replies_until(bystanders, asyncio.create_task(asyncio.sleep(_WARM_UP)))
        for _ in range(forecasts):  # in turns, so that noise hits both alike
            forecast = asyncio.create_task(_forecast(planners))
            during += await _replies_until(bystanders, forecast)
            _, as_long = forecast.result()
            without += await _replies_until(bystanders, asyncio.create_task(asyncio.sleep(as_long)))
    p99_during, p99_without = (1_000 * quantiles(replies, n=100)[-1] for replies in (during, without))
    return {
        "forecast_ratio": p99_during / p99_without,
        "forecast_p99_ms": p99_during,
        "forecast_p99_without_ms": p99_without,
        "forecast_fights_per_s": fights / seconds,
        "forecast_s": seconds,
        "forecast_worker_mb": await memory,
    }


async def waits(database: Path, **environment: str) -> dict[str, float]:
    """Time a forecast until its first figure and until its last, and then one on a map of 20 by 15."""
    (place,) = places(1)
    party = Party(server := Server([place]), place)
    async with running(database, server, **environment):
        await _four_against_four(party)
        asked_at = time.perf_counter()
        _, seconds = await _forecast(party)
        first = server.early_figures[0] - asked_at if server.early_figures else seconds
        for words, options in _MAP:
            await server.ask(payloads.command(place, party.gm, words, **options))
        fights, on_the_map = await _forecast(party)
    return {
        "forecast_first_s": first,
        "forecast_wait_s": seconds,
        "mapped_forecast_fight_ms": 1_000 * on_the_map / fights,
    }


async def _four_against_four(party: Party) -> None:
    await party.server.step(payloads.command(party.place, party.gm, "init start"))
    for name, side in (("Hero", "ally"), ("Raider", "enemy")):
        options = {"name": name, "side": side, "count": 4, "together": False, **_FIGHTER}
        await party.server.step(payloads.command(party.place, party.gm, "init add", **options))


async def _forecast(party: Party) -> tuple[int, float]:
    """All the fights that /forecast played, and the seconds from the command to its picture."""
    reply = await party.server.ask(
        payloads.command(party.place, party.gm, "forecast"), _PATIENCE, private=True
    )
    descriptions = [file.get("description") or "" for file in reply.message["attachments"]]
    counts = _PLAYED.findall(" ".join([reply.message["content"], *descriptions]))
    if not counts:
        raise RuntimeError(f"The bot gave no forecast: {reply.message['content']}")
    return sum(int(count.replace(",", "")) for count in counts), reply.seconds


async def _replies_until(party: Party, task: asyncio.Task[object]) -> list[float]:
    replies = []
    while not task.done():
        replies.append((await party.play()).seconds)
        await asyncio.sleep(_PAUSE)
    return replies


async def _worker_megabytes(running_bot: RunningBot) -> float:
    """The peak of the bot's next child process, as last seen before it ended."""
    pid, peak = running_bot.process.pid, 0.0
    children = Path(f"/proc/{pid}/task/{pid}/children")
    while (workers := children.read_text().split()) or not peak:  # noqa: ASYNC240
        with suppress(OSError, KeyError):  # it has just ended
            peak = megabytes(int(workers[0]), peak=True) if workers else peak
        await asyncio.sleep(0.1)
    return peak
