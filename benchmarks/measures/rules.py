"""The speed of the rules alone, with no Discord and no disk."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path


def steps_per_second(trees: Sequence[Path], repeats: int) -> list[dict[str, float]]:
    """Return each source tree's best speed under each rule set."""
    return _best("scripted_fights.py", trees, repeats, max)


def on_a_large_map(trees: Sequence[Path], repeats: int) -> list[dict[str, float]]:
    """Return each source tree's best times for sight and for the route search."""
    return _best("large_map.py", trees, repeats, min)


def _best(
    script: str, trees: Sequence[Path], repeats: int, best: Callable[[Iterable[float]], float]
) -> list[dict[str, float]]:
    """Run a script in each tree several times, with the trees taking turns."""
    rounds = [[_run(script, tree) for tree in trees] for _ in range(repeats)]
    return [{key: best(run[key] for run in runs) for key in runs[0]} for runs in zip(*rounds, strict=True)]


def _run(script: str, tree: Path) -> dict[str, float]:
    # With `-c`, `bot` is imported from the working directory and not from where it is installed.
    source = Path(__file__).with_name(script).read_text()
    played = subprocess.run([sys.executable, "-c", source], cwd=tree, stdout=subprocess.PIPE, check=True)
    return dict(json.loads(played.stdout))
