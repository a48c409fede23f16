"""Running another commit beside this code. The two take turns, so that noise affects both alike."""

import asyncio
import io
import os
import subprocess
import tarfile
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.measures import forecast, replies, rules
from benchmarks.party import Party, TimedStep, places
from benchmarks.running_bot import RunningBot, running
from benchmarks.server import Server
from tests.wire.waiting import until

PROJECT = Path(__file__).resolve().parents[1]

_WARM_UP = 10  # steps
_PAUSE = 0.005  # lets one bot finish its step before the other is timed
_SETTLED = 0.3  # seconds without a call, after which a new fight's board is taken to be posted and pinned


class ComparisonError(Exception):
    """The commit can't be compared with this code. The message says why."""


@dataclass
class _Samples:
    """What one source tree's bot did in fights of one size."""

    steps: list[TimedStep] = field(default_factory=list)
    processor_seconds: list[float] = field(default_factory=list)  # for a step, in each round
    uploaded_bytes: int = 0

    def figures(self) -> dict[str, float]:
        return {
            "reply_ms": replies.median_reply_ms(self.steps),
            "ping_ms": replies.median_ping_ms(self.steps, "dodge"),
            "step_cpu_ms": 1_000 * median(self.processor_seconds),
            "step_upload_kb": self.uploaded_bytes / len(self.steps) / 1_000,
        }


def compare(commit: str, folder: Path, rounds: int, steps: int) -> dict[str, tuple[float, float]]:
    """Return each measure for this code and for the commit. All are costs, so lower is better."""
    trees = [PROJECT, _unpack(commit, folder / "commit")]
    try:
        speeds = rules.steps_per_second(trees, repeats=2 * rounds)
    except subprocess.CalledProcessError:
        raise ComparisonError(
            f"The scripted fights failed with the error above. They must run both here and at {commit}."
        ) from None
    figures = rules.on_a_large_map(trees, repeats=rounds)
    for prefix, combatants in (("", 12), ("crowd_", 100)):
        samples = [_Samples() for _ in trees]
        for number in range(rounds):
            # Each round has new processes, since one process can be a little faster than its twin.
            sides = list(zip(trees, samples, strict=True))[:: -1 if number % 2 else 1]
            asyncio.run(_play_round(folder / f"{combatants}-{number}", sides, combatants, steps))
        for of_tree, sampled in zip(figures, samples, strict=True):
            of_tree |= {prefix + key: figure for key, figure in sampled.figures().items()}
    for of_tree, waits in zip(figures, _forecast_waits(trees, folder, rounds), strict=True):
        of_tree |= waits
    for of_tree, speed in zip(figures, speeds, strict=True):
        of_tree |= {f"rules_{name}_step_us": 1e6 / per_second for name, per_second in speed.items()}
    ours, theirs = figures
    return {key: (ours[key], theirs[key]) for key in ours if key in theirs}


def _forecast_waits(trees: Sequence[Path], folder: Path, rounds: int) -> list[dict[str, float]]:
    """Return the median of each forecast measure for each tree. The trees take turns."""
    runs: list[list[dict[str, float]]] = [[] for _ in trees]
    for number, (place, tree) in product(range(rounds), enumerate(trees)):
        database = folder / f"forecast-{number}-{place}.db"
        runs[place].append(asyncio.run(forecast.waits(database, PYTHONPATH=f"{tree}{os.pathsep}{PROJECT}")))
    return [{key: median(run[key] for run in own) for key in own[0]} for own in runs]


def _unpack(commit: str, tree: Path) -> Path:
    """Copy the commit's source into a new folder, and leave the checkout as it is."""
    try:
        found = _git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{commit}^{{commit}}")
    except FileNotFoundError:
        raise ComparisonError("--against needs git, which isn't installed.") from None
    if found.returncode:
        raise ComparisonError(f"There is no commit {commit!r} in {PROJECT}. `git log --oneline` lists them.")
    archive = _git("archive", found.stdout.decode().strip(), "bot", "cogs")
    if archive.returncode:
        raise ComparisonError(f"The source of {commit} can't be read: {archive.stderr.decode().strip()}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tree, filter="data")
    return tree


def _git(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["git", *arguments], cwd=PROJECT, capture_output=True, check=False)


async def _play_round(
    stem: Path, sides: Sequence[tuple[Path, _Samples]], combatants: int, steps: int
) -> None:
    """Start a bot from each source tree, and play the same fight on both, a step on each in turn."""
    (place,) = places(1)
    async with AsyncExitStack() as held:
        players: list[tuple[RunningBot, Party, _Samples]] = []
        for number, (tree, samples) in enumerate(sides):
            starting = running(
                stem.with_name(f"{stem.name}-{number}.db"),
                Server([place]),
                PYTHONPATH=f"{tree}{os.pathsep}{PROJECT}",  # the launcher always comes from this code
                MELEEBOT_SEED="1",
                MELEEBOT_BOARD_INTERVAL="0",  # so that every step has a board edit of its own
            )
            bot = await held.enter_async_context(starting)
            party = Party(bot.server, place)
            await party.gather(combatants)
            await bot.server.quiet(_SETTLED)
            for _ in range(_WARM_UP):
                await _play_with_board(party)
            players.append((bot, party, samples))
        at_start = [(bot.processor_seconds(), len(bot.server.calls)) for bot, _, _ in players]
        for _ in range(steps):
            for _, party, samples in players:
                samples.steps.append(await _play_with_board(party))
        for (bot, _, samples), (seconds, calls) in zip(players, at_start, strict=True):
            samples.processor_seconds.append((bot.processor_seconds() - seconds) / steps)
            samples.uploaded_bytes += sum(call.size for call in bot.server.calls[calls:])


async def _play_with_board(party: Party) -> TimedStep:
    """Play one step, and wait until its board has been redrawn."""
    calls, earlier = party.server.calls, len(party.server.calls)
    step = await party.play()
    await until(lambda: any(call.kind == "board" for call in calls[earlier:]))
    await asyncio.sleep(_PAUSE)
    return step
