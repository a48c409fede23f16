"""The messages between the bot and its worker. The worker reads one job and writes lines of JSON."""

from msgspec import Struct

from bot.combat.forecast.results import Forecast, Odds
from bot.combat.model.encounter import Encounter


class ForecastJob(Struct, frozen=True):
    """Everything that the worker needs to play one forecast."""

    encounter: Encounter
    next_id: int
    fights: int | None  # None to stop once the odds are sharp
    seconds: float
    seed: int | None
    aim: float | None = None  # the party's chance that the GM wants


class Progress(Struct, frozen=True, tag=True):
    """The worker's report of the odds so far."""

    odds: Odds | None


class Finished(Struct, frozen=True, tag=True):
    """The worker's last message. `forecast` is None if time ran out during the first fight."""

    forecast: Forecast | None
