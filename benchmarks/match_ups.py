"""Plays a grid of match-ups, to see whether tactics defend well and whether forecasts go the right way.

    python -m benchmarks.match_ups [FILE ...]

The opponents are the built-in ones, and a sample of the monsters in any files that /sheet import can read.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from bot.combat import moves
from bot.combat.caller import Caller
from bot.combat.deciding import decide
from bot.combat.forecast.results import Odds
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.profile import Profile
from bot.combat.record import replace
from bot.combat.rulebook import RULE_SETS, RuleSetName
from bot.combat.tactics.playout import Winner, on_tactics, play_out
from bot.sheets.importing.notes import Notes
from bot.sheets.importing.reading import read_source
from bot.sheets.opponents import opponents_for

_PALLADIUM = {"hp": "22", "strike": 3, "parry": 4, "dodge": 4}
HEROES = {
    "sdc": _PALLADIUM | {"sdc": "25", "damage": "2D6+2", "armor": "Mail 40 AR 12"},
    "mdc": _PALLADIUM | {"damage": "4D6 MD", "ranged": True, "armor": "Shell 70 MDC"},
    "d20": {"hp": "26", "strike": 5, "dodge": 2, "damage": "1D8+3", "armor": "leather"},
}
_SETTINGS = ("never", "free", "always")
_ALLOWED = 0.05  # how much worse than a fixed setting tactics may do
_BATCHES = (20, 40, 100, 240)  # a comparison that is still in doubt after one batch gets the next
_MOST_HEROES, _MOST_ENEMIES = 8, 14
_MOST_IMPORTED = 14


class MatchUp(NamedTuple):
    """A party of like heroes against a group of one opponent."""

    rules: RuleSetName
    name: str
    profile: Profile
    party_first: bool
    heroes: int = 4
    enemies: int = 1
    party_reacts: str = "ask"
    enemies_react: str = "ask"

    def __str__(self) -> str:
        first = "party" if self.party_first else "enemies"
        return f"{self.rules}: {self.heroes} heroes against {self.enemies} {self.name}, {first} first"


def play(match: MatchUp, fights: int, seed: int = 0) -> Counter[Winner]:
    die = partial(random.Random(seed).randint, 1)
    hero = HEROES["d20" if match.rules == "d20" else "mdc" if match.profile.mdc else "sdc"]
    ours, theirs = (20, 10) if match.party_first else (10, 20)
    adding = (
        moves.Add(
            moves.Recruit("Hero"),
            hero | {"initiative": ours, "react": match.party_reacts},
            match.heroes,
            "ally",
        ),
        moves.Add(
            moves.Recruit("Foe", match.profile),
            {"initiative": theirs, "react": match.enemies_react},
            match.enemies,
        ),
    )
    winners: Counter[Winner] = Counter()
    for _ in range(fights):
        state, next_id = Encounter(match.rules, RULE_SETS[match.rules].house, {}), 1
        for move in adding:  # anew each time, since hit points may be dice
            outcome = decide(state, move, Caller(1, gm=True), die, next_id)
            state, next_id = outcome.encounter, outcome.next_id
        winners[play_out(on_tactics(state), die, next_id).winner] += 1
    return winners


def _balanced(match: MatchUp) -> MatchUp:
    """Return the match-up with the numbers that come nearest to even, where a poor choice shows most."""
    sizes = [(heroes, 1) for heroes in range(_MOST_HEROES, 4, -1)] + [
        (4, x) for x in range(1, _MOST_ENEMIES + 1)
    ]
    sizes += [(3, _MOST_ENEMIES), (2, _MOST_ENEMIES), (1, _MOST_ENEMIES)]
    chances: dict[MatchUp, float] = {}
    while sizes:
        middle = len(sizes) // 2
        tried = match._replace(heroes=sizes[middle][0], enemies=sizes[middle][1])
        chances[tried] = play(tried, 8)["party"] / 8
        sizes = sizes[middle + 1 :] if chances[tried] > 0.5 else sizes[:middle]
    return min(reversed(chances), key=lambda x: abs(chances[x] - 0.5))


class Comparison(NamedTuple):
    """How much better a side did after a change that shouldn't help it."""

    check: str
    match: str
    gain: float
    beyond_error: float  # what is left of the gain once both margins of error are taken off
    allowed: float


def _check(match: MatchUp) -> list[Comparison]:
    match = _balanced(match)
    tougher = replace(match.profile, strike=match.profile.strike + 3, dodge=match.profile.dodge + 3)
    changes: list[tuple[str, MatchUp, Winner, float]] = [
        ("one enemy more", match._replace(enemies=match.enemies + 1), "party", 0),
        ("a stronger enemy", match._replace(profile=tougher), "party", 0),
    ]
    for setting in _SETTINGS if match.rules != "d20" else ("never", "always"):  # in d20 nothing is free
        changes.append((f"party on {setting}", match._replace(party_reacts=setting), "party", _ALLOWED))
        changes.append((f"enemies on {setting}", match._replace(enemies_react=setting), "enemies", _ALLOWED))
    usual, comparisons = [], []
    for check, changed, side, allowed in changes:
        winners: Counter[Winner] = Counter()
        for batch, fights in enumerate(_BATCHES):
            if batch == len(usual):
                usual.append(play(match, fights, batch))
            winners += play(changed, fights, batch)
            before, after = (Odds(x.total(), x[side], 0) for x in (sum(usual, Counter()), winners))
            if after.chance - before.chance <= allowed:
                break
        beyond = after.interval[0] - before.interval[1]
        comparisons.append(Comparison(check, str(match), after.chance - before.chance, beyond, allowed))
    return comparisons


def _grid(files: list[Path]) -> Iterator[MatchUp]:
    sheets = [x for file in files for x in read_source(file.read_bytes(), Notes(), npc=True).sheets]
    armed = [x for x in sheets if x.profile.life and x.profile.weapons]
    imported = random.Random(0).sample(armed, min(_MOST_IMPORTED, len(armed)))
    for rules in get_args(RuleSetName):
        opponents = [(x.name, x.profile) for x in opponents_for(RULE_SETS[rules].procedure)]
        opponents += [(x.name, x.profile) for x in imported if not (rules == "d20" and x.profile.mdc)]
        yield from (MatchUp(rules, *x, party_first=first) for x in opponents for first in (True, False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="play only every Nth match-up")
    options = parser.parse_args()
    grid = list(_grid(options.files))[:: options.every]
    with ProcessPoolExecutor() as workers:
        comparisons = [comparison for found in workers.map(_check, grid) for comparison in found]
    for x in sorted(comparisons, key=lambda x: x.allowed - x.gain)[:15]:
        print(f"{x.gain:+4.0%} ({x.beyond_error:+4.0%} beyond error) with {x.check}. {x.match}")
    failed = sum(x.beyond_error > x.allowed for x in comparisons)
    print(json.dumps({"match_ups": len(grid), "comparisons": len(comparisons), "failed": failed}))


if __name__ == "__main__":
    main()
