"""The private replies to /forecast: the progress messages, and the result with its JSON file."""

from collections.abc import Sequence

from bot.combat.forecast.assumptions import Assumption
from bot.combat.forecast.results import Forecast
from bot.combat.refusal import plural
from bot.views.forecast.figures import percent
from bot.views.forecast.picture import draw_forecast
from bot.views.forecast.report import forecast_json
from bot.views.forecast.sentences import sentences
from bot.views.ui.post import Post, Upload

UNDER_WAY = "Forecasting:"
WAITING = Post(f"{UNDER_WAY} waiting for other servers' forecasts to finish…")


def progress_post(played: int, asked: int) -> Post:
    so_far = f"{played:,} of {asked:,} fights played" if played else f"playing {plural(asked, 'fight')}"
    return Post(f"{UNDER_WAY} {so_far}…")


def forecast_post(forecast: Forecast, asked: int, assumed: Sequence[Assumption]) -> Post:
    alt = (
        f"The party wins {percent(forecast.odds.chance)} of the time. Bars show that, the same with other "
        "numbers of enemies, and each hero's chance of going down. The message has the figures."
    )
    uploads = (
        Upload("forecast.png", draw_forecast(forecast), alt),
        Upload("forecast.json", forecast_json(forecast, asked, assumed)),
    )
    return Post("\n".join(sentences(forecast, asked, assumed)), uploads=uploads)
