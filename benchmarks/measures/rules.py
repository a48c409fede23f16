"""The speed of the rules alone, with no Discord and no disk."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

_SCRIPT = Path(__file__).with_name("scripted_fights.py")


def steps_per_second(trees: Sequence[Path], repeats: int) -> list[dict[str, float]]:
    """Return each source tree's best speed under each rule set. The trees take turns."""
    rounds = [[_play(tree) for tree in trees] for _ in range(repeats)]
    return [
        {rules: max(run[rules] for run in runs) for rules in runs[0]} for runs in zip(*rounds, strict=True)
    ]


def _play(tree: Path) -> dict[str, float]:
    # With `-c`, `bot` is imported from the working directory and not from where it is installed.
    played = subprocess.run(
        [sys.executable, "-c", _SCRIPT.read_text()], cwd=tree, stdout=subprocess.PIPE, check=True
    )
    return dict(json.loads(played.stdout))
