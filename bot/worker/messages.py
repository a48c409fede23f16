"""The messages between the bot and its worker. The worker reads one job and writes lines of JSON."""

from msgspec import Struct

from bot.combat.forecast.results import Forecast
from bot.combat.model.encounter import Encounter


class ForecastJob(Struct, frozen=True):
    """Everything that the worker needs to play one forecast."""

    encounter: Encounter
    next_id: int
    fights: int
    seconds: float
    seed: int | None


class Progress(Struct, frozen=True, tag=True):
    """The worker's report of how many fights it has played so far."""

    fights: int


class Finished(Struct, frozen=True, tag=True):
    """The worker's last message. `forecast` is None if time ran out during the first fight."""

    forecast: Forecast | None
