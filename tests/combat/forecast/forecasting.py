"""A forecast straight through the rules, with no worker."""

import random
from functools import partial

from bot.combat.forecast.series import play_series
from bot.combat.forecast.tally import ForecastTally


def forecast_of(table, fights, seed=0, aim=None):
    tally, die = ForecastTally(table.state, aim), partial(random.Random(seed).randint, 1)
    for variant, playout in play_series(table.state, table.next_id, die, fights, aim):
        tally.add(variant, playout)
    return tally.result()
