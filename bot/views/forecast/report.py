"""A forecast as JSON, for people and scripts to read."""

import json
from collections.abc import Sequence

from bot.combat.forecast.assumptions import Assumption
from bot.combat.forecast.results import ArmorLoss, Forecast, Odds
from bot.views.forecast.sentences import ASSUMED

_PLACES = 4  # decimal places, enough to show one fight in 10,000


def forecast_json(forecast: Forecast, asked: int, assumed: Sequence[Assumption]) -> bytes:
    """Return the contents of forecast.json, which both people and scripts may read."""
    report = {
        **_odds(forecast.odds),
        "fights_asked": asked,
        "rounds_median": forecast.rounds.median,
        "rounds_range": [forecast.rounds.low, forecast.rounds.high],
        "down": {hero.name: round(hero.down, _PLACES) for hero in forecast.heroes},
        "armor": {hero.name: [*map(_armor, hero.armor)] for hero in forecast.heroes},
        "variants": [
            {"enemy": x.enemy, "change": x.change, "standing": x.standing, **_odds(x.odds)}
            for x in forecast.variants
        ],
        "assumed": [ASSUMED[each] for each in assumed],
    }
    return json.dumps(report, indent=2, ensure_ascii=False).encode()


def _odds(odds: Odds) -> dict[str, object]:
    return {
        "fights": odds.fights,
        "party_wins": round(odds.chance, _PLACES),
        "margin": round(odds.margin, _PLACES),
        "party_wins_range": [round(end, _PLACES) for end in odds.interval],
        "draws": round(odds.draws / odds.fights, _PLACES),
    }


def _armor(piece: ArmorLoss) -> dict[str, object]:
    return {
        "name": piece.name,
        "mega": piece.mega,
        "points": piece.points,
        "lost": round(piece.lost, 1),
        "destroyed": round(piece.destroyed, _PLACES),
    }
