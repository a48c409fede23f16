"""Measure Meleebot, or compare it with another commit. docs/performance.md explains the figures."""

import argparse
import asyncio
import json
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # a script sees only its own folder

from benchmarks.comparison import PROJECT, ComparisonError, compare
from benchmarks.measures import calls, churn, forecast, load, picture, replies, rules, stalls
from benchmarks.party import Party, places
from benchmarks.running_bot import running
from benchmarks.server import Server
from benchmarks.storage import Original

_TARGETS = {
    "reply_ratio": 2,
    "crowd_ratio": 4,
    "history_ratio": 1.2,
    "ping_ratio": 4,
    "upload_kb_per_step": 20,
    "calls_before_result": 1,
    "calls_per_exchange": 6,
    "chart_lag_p99_s": 1,
    "picture_ratio": 0.5,
    "late_replies": 0,
    "load_boards_never_redrawn": 0,
    "memory_mb": 250,
    "peak_calls_per_s": 50,
    "worst_stall_ms": 250,
    "forecast_ratio": 2,
}

_NAMED_RATIOS = {
    "step_cpu_ratio": "step_cpu_ms",
    "forecast_first_ratio": "forecast_first_s",
    "forecast_wait_ratio": "forecast_wait_s",
}


class Effort(NamedTuple):
    turns: int
    young_fights: int
    wired_steps: int  # how many of the long fight's last steps go through the bot's process
    pictures: int
    load_seconds: float
    ended_fights: int
    forecasts: int
    burden: stalls.Burden
    compared_rounds: int
    compared_steps: int  # in each round


_QUICK = Effort(
    turns=120, young_fights=8, wired_steps=250, pictures=20, load_seconds=4, ended_fights=80, forecasts=2,
    burden=stalls.Burden(legal_steps=3, oversized_steps=1, expired_fights=60, catch_up_seconds=3.5),
    compared_rounds=1, compared_steps=60,
)  # fmt: skip
_FULL = Effort(
    turns=2_000, young_fights=30, wired_steps=4_000, pictures=200, load_seconds=120, ended_fights=2_000,
    forecasts=10,
    burden=stalls.Burden(legal_steps=60, oversized_steps=60, expired_fights=1_000, catch_up_seconds=30),
    compared_rounds=4, compared_steps=150,
)  # fmt: skip


async def _measure(folder: Path, effort: Effort) -> dict[str, Any]:
    figures: dict[str, Any] = await replies.against_baseline(folder, effort.turns)
    # Neither of these is timed, so they can share the machine.
    (original, counted), remaining = await asyncio.gather(
        _first_fight(folder), churn.after_ended_fights(folder, effort.ended_fights)
    )
    figures |= await replies.against_history(original, effort.young_fights, effort.wired_steps)
    figures |= picture.against_plain_png(original.stored()[1], effort.pictures)
    (speeds,) = rules.steps_per_second([PROJECT], repeats=3)
    figures |= {f"rules_{name}_steps_per_s": speed for name, speed in speeds.items()}
    figures |= rules.on_a_large_map([PROJECT], repeats=3)[0]
    figures |= await load.under_load(original, effort.load_seconds)
    figures |= await stalls.worst(original, effort.burden)
    figures |= await forecast.beside_other_tables(folder, effort.forecasts)
    return figures | counted | remaining


async def _measure_stalls(folder: Path, effort: Effort) -> dict[str, Any]:
    original, _ = await _first_fight(folder)
    return await stalls.worst(original, effort.burden)


async def _first_fight(folder: Path) -> tuple[Original, dict[str, float]]:
    (place,) = places(1)
    original = Original(folder / "original.db", Party(Server([place]), place))
    async with running(original.database, original.party.server):
        await original.party.gather()
        return original, await calls.per_exchange(original.party)


def _rounded(figure: float | list[float]) -> float | list[float]:
    return [round(each, 1) for each in figure] if isinstance(figure, list) else round(figure, 2)


def _print_figures(figures: dict[str, Any]) -> None:
    targets = {key: most for key, most in _TARGETS.items() if key in figures}
    for key, most in targets.items():
        print(
            f"{key:<20} {_rounded(figures[key]):>7}  {'within' if figures[key] <= most else 'MISSES'} {most}"
        )
    print(json.dumps({key: _rounded(figures[key]) for key in (*targets, *figures)}))


def _print_comparison(commit: str, pairs: dict[str, tuple[float, float]]) -> None:
    print(f"{'lower is better':<26} {'this code':>10} {commit:>10} {'ratio':>6}")
    for key, (ours, theirs) in pairs.items():
        print(f"{key:<26} {ours:>10.2f} {theirs:>10.2f} {ours / theirs:>6.2f}")
    ratios = {key: round(ours / theirs, 3) for key, (ours, theirs) in pairs.items()}
    named = {name: ratios[key] for name, key in _NAMED_RATIOS.items()}
    print(json.dumps({"against": commit, **named, "ratios": ratios}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="take fewer samples")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--stalls", action="store_true", help="measure only the stalls")
    only.add_argument("--against", metavar="COMMIT", help="only compare this code with that commit")
    parser.add_argument("--folder", type=Path, help="the disk for the databases (default: the temporary one)")
    options = parser.parse_args()
    effort = _QUICK if options.quick else _FULL
    with tempfile.TemporaryDirectory(dir=options.folder) as name:
        folder = Path(name).resolve()
        if options.against is None:
            _print_figures(asyncio.run((_measure_stalls if options.stalls else _measure)(folder, effort)))
            return
        try:
            pairs = compare(options.against, folder, effort.compared_rounds, effort.compared_steps)
        except ComparisonError as error:
            sys.exit(str(error))
        _print_comparison(options.against, pairs)


if __name__ == "__main__":
    main()
