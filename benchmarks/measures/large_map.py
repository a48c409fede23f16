"""Times sight and the route search on the largest map, and prints the milliseconds as JSON.

`run.py --against` also runs this file on other commits, which may have no sight to time.
"""

import json
import random
import time
from importlib import import_module
from importlib.util import find_spec
from statistics import median

from bot.combat.model.battlemap import OPEN, BattleMap
from bot.combat.model.profiles.profile import Profile

_SIDE, _COMBATANTS, _STARTS = 52, 100, 40
_TERRAIN = ("blocked", "minor", "modest", "severe")


def _median_ms(work, starts) -> float:
    seconds = []
    for start in starts:  # each is new, so that no remembered search can answer
        began = time.process_time()
        work(start)
        seconds.append(time.process_time() - began)
    return 1_000 * median(seconds)


def _measure() -> dict[str, float]:
    chance, grid = random.Random(1), BattleMap(_SIDE, _SIDE, "human", bytes([OPEN]) * _SIDE**2)
    for square in chance.sample(grid.squares, _SIDE * _SIDE // 5):
        grid = grid.painted(square, square, chance.choice(_TERRAIN), None)
    squares = chance.sample([x for x in grid.squares if grid.terrain(x) == "open"], _COMBATANTS)
    starts, mover = squares[:_STARTS], Profile()
    if not find_spec("bot.combat.maps"):
        search = import_module("bot.combat.engine.movement").search
        return {"route_search_ms": _median_ms(lambda start: search(grid, mover, start), starts)}
    search = import_module("bot.combat.maps.movement").routes_from
    can_see = import_module("bot.combat.maps.sightlines").can_see
    return {
        "route_search_ms": _median_ms(lambda start: search(grid, mover, start), starts),
        "sight_to_all_ms": _median_ms(lambda start: [can_see(grid, start, x) for x in squares], starts),
    }


if __name__ == "__main__":
    print(json.dumps(_measure()))
