"""Forecasts of duels agree with the exact answer."""

from statistics import mean

import pytest

from bot.combat.forecast.results import Odds
from tests.combat.forecast.exact_duels import Duellist, d20_duel, palladium_duel
from tests.combat.forecast.forecasting import forecast_of
from tests.combat.table import RulesTable

FIGHTS, SEEDS = 250, 4
FENCER = Duellist(hp=5, sides=6, strike=2, defence=5, init_bonus=3, armor=4, rating=15)
BRUTE = Duellist(hp=7, sides=8, strike=4, defence=0)
KNIGHT = Duellist(hp=6, sides=8, strike=5, defence=6, armor=5, rating=14)  # defends; the brute doesn't


def duel(rules, hero, foe, actions):
    table = RulesTable(rules)
    for name, side, one in (("Hero", "player", hero), ("Foe", "enemy", foe)):
        stats = {
            "hp": str(one.hp),
            "damage": f"1D{one.sides}",
            "strike": one.strike,
            "init_bonus": one.init_bonus,
        }
        stats["dodge" if rules == "d20" else "parry"] = one.defence
        stats["react"] = "free" if rules != "d20" else "always" if side == "player" else "never"
        if one.armor:
            stats["armor"] = f"Vest {one.armor} AR {one.rating}"
        table.add(name, actions=actions, side=side, **stats)
    return table


@pytest.mark.parametrize(
    ("rules", "hero", "actions"),
    [("chart", FENCER, 1), ("classic", FENCER, 2), ("pool", FENCER, 3), ("d20", KNIGHT, 2)],
)
def test_a_duel_is_forecast_within_its_margin_of_the_exact_answer(rules, hero, actions):
    exact = d20_duel(hero, BRUTE) if rules == "d20" else palladium_duel(hero, BRUTE, actions)
    assert 0.2 < exact.wins < 0.8
    forecasts = [forecast_of(duel(rules, hero, BRUTE, actions), FIGHTS, seed) for seed in range(SEEDS)]

    # A true margin misses one time in twenty, so one miss is allowed, and the total gets 1.5 margins.
    intervals = [forecast.odds.interval for forecast in forecasts]
    assert sum(low <= exact.wins <= high for low, high in intervals) >= SEEDS - 1
    together = Odds(FIGHTS * SEEDS, sum(forecast.odds.wins for forecast in forecasts), 0)
    assert together.chance == pytest.approx(exact.wins, abs=1.5 * together.margin)

    heroes = [forecast.heroes[0] for forecast in forecasts]
    assert mean(x.down for x in heroes) == pytest.approx(exact.losses, abs=1.5 * together.margin)
    assert mean(x.armor[0].lost for x in heroes) == pytest.approx(exact.armor_lost, abs=0.2)
    assert exact.rounds_median in {forecast.rounds.median for forecast in forecasts}
