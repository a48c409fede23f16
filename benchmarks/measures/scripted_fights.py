"""Plays fights of four against four through the rules, and prints the steps per second as JSON.

`run.py --against` also runs this file on other commits, so it should use only moves that rarely change.
"""

import json
import random
import time
from functools import partial

from bot.combat import moves
from bot.combat.caller import Caller
from bot.combat.deciding import decide
from bot.combat.model.encounter import Encounter
from bot.combat.rulebook import RULE_SETS

_FIGHTS = 30
_GM = Caller(1, gm=True)
_SET_UP = (
    moves.Start(),
    moves.Add(
        moves.Recruit("Hero"), {"hp": "30", "damage": "2D6", "strike": 3, "armor": "leather"}, 4, "player"
    ),
    moves.Add(moves.Recruit("Raider"), {"hp": "35", "damage": "1D8", "strike": 2}, 4),
)


def _next_move(state: Encounter) -> moves.Move | None:
    """Everyone parries, and attacks the first opponent who is standing. None once a camp is down."""
    if state.attack:
        return moves.React("parry")
    if state.up is None:
        return moves.Begin()
    standing = [one for one in state.combatants.values() if one.side != state.up.side and not one.down]
    return moves.Attack(standing[0].id) if standing else None


def _steps_per_second(rules: str) -> float:
    die = partial(random.Random(1).randint, 1)
    ready, first_id = Encounter(rules, RULE_SETS[rules].house, {}), 1
    for move in _SET_UP:
        outcome = decide(ready, move, _GM, die, first_id)
        ready, first_id = outcome.encounter, outcome.next_id
    steps, began = 0, time.process_time()
    for _ in range(_FIGHTS):
        state, next_id = ready, first_id
        while move := _next_move(state):
            outcome = decide(state, move, _GM, die, next_id)
            state, next_id, steps = outcome.encounter, outcome.next_id, steps + 1
    return steps / (time.process_time() - began)


if __name__ == "__main__":
    print(json.dumps({rules: _steps_per_second(rules) for rules in ("chart", "d20")}))
