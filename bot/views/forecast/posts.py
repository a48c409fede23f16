"""The private replies to /forecast: the progress messages, and the result with its JSON file."""

import json
from collections.abc import Sequence

from bot.combat.forecast.request import Assumption
from bot.combat.forecast.results import MOST_TO_BE_SHARP, ArmorLoss, Forecast, Odds, VariantOdds
from bot.views.forecast.picture import draw_forecast
from bot.views.forecast.wording import (
    ASSUMED,
    ForecastRequest,
    forecast_lines,
    margin_text,
    percent,
    picture_text,
)
from bot.views.ui.components import PRIMARY, ComponentMaker, in_rows
from bot.views.ui.post import Post, Upload

UNDER_WAY = "Forecasting:"
WAITING = Post(f"{UNDER_WAY} waiting for other servers' forecasts to finish…")

_PLACES = 4  # decimal places, enough to show one fight in 10,000


def progress_post(odds: Odds) -> Post:
    return Post(
        f"{UNDER_WAY} **the party wins about {percent(odds.chance)}**\n-# {margin_text(odds)} so far…"
    )


def forecast_post(forecast: Forecast, asked: ForecastRequest, assumed: Sequence[Assumption]) -> Post:
    uploads = (
        Upload("forecast.png", draw_forecast(forecast), picture_text(forecast)),
        Upload("forecast.json", _forecast_json(forecast, asked, assumed)),
    )
    buttons = []
    if (aim := forecast.aim) and aim.change and forecast.aim_is_met:
        label = f"Make it {aim.standing} × {aim.enemy}" if aim.standing else f"Remove {aim.enemy}"
        controls = ComponentMaker(asked.encounter_id)
        buttons.append(controls.button("resize", label, PRIMARY, f"{aim.who}_{aim.standing}"))
    return Post("\n".join(forecast_lines(forecast, asked, assumed)), rows=in_rows(buttons), uploads=uploads)


def _forecast_json(forecast: Forecast, asked: ForecastRequest, assumed: Sequence[Assumption]) -> bytes:
    """Return the contents of forecast.json, which both people and scripts may read."""
    report = {
        **_odds_json(forecast.odds),
        "fights_asked": asked.fights
        or (forecast.odds.fights if forecast.odds.is_sharp else MOST_TO_BE_SHARP),
        "rounds_median": forecast.rounds.median,
        "rounds_range": [forecast.rounds.low, forecast.rounds.high],
        "down": {hero.name: round(hero.down, _PLACES) for hero in forecast.heroes},
        "armor": {hero.name: [*map(_armor_json, hero.armor)] for hero in forecast.heroes},
        **({"aim": _aim_json(forecast.aim)} if forecast.aim else {}),
        "variants": [
            {"enemy": x.enemy, "change": x.change, "standing": x.standing, **_odds_json(x.odds)}
            for x in forecast.variants
        ],
        "assumed": [ASSUMED[each] for each in assumed],
    }
    return json.dumps(report, indent=2, ensure_ascii=False).encode()


def _aim_json(aim: VariantOdds) -> dict[str, object]:
    return {"enemy": aim.enemy, "count": aim.standing, **_odds_json(aim.odds)}


def _odds_json(odds: Odds) -> dict[str, object]:
    return {
        "fights": odds.fights,
        "party_wins": round(odds.chance, _PLACES),
        "margin": round(odds.margin, _PLACES),
        "party_wins_range": [round(end, _PLACES) for end in odds.interval],
        "draws": round(odds.draws / odds.fights, _PLACES),
    }


def _armor_json(piece: ArmorLoss) -> dict[str, object]:
    return {
        "name": piece.name,
        "mega": piece.mega,
        "points": piece.points,
        "lost": round(piece.lost, 1),
        "destroyed": round(piece.destroyed, _PLACES),
    }
