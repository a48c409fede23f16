"""A forecast in words. The picture formats its numbers with these functions too, so the two agree."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from bot.combat import limits
from bot.combat.forecast.request import Assumption
from bot.combat.forecast.results import Forecast, HeroOutlook, Length, Odds, VariantOdds
from bot.combat.refusal import plural
from bot.combat.tactics.playout import MOST_ROUNDS
from bot.views.wording.text import escape, fit_lines

ASSUMED: dict[Assumption, str] = {
    "tactics": "Everyone fights to the end, as on auto.",
    "spending": "The party spends points and missiles freely.",
    "orders": "Orders are followed until they lapse.",
    "hidden": "The hidden are in sight from the start.",
    "unarmed": "Anyone with no weapon fights unarmed, for 1D4.",
}
_MAX_LIST_LENGTH = (
    330  # characters for each list of heroes, so that everything fits in a picture's description
)


class ForecastRequest(NamedTuple):
    """What the GM asked of a forecast, and of which fight."""

    fights: int | None
    aim: int | None  # in percent
    encounter_id: int


def forecast_lines(forecast: Forecast, asked: ForecastRequest, assumed: Sequence[Assumption]) -> list[str]:
    """Return the lines of the forecast's message. They are few, so that a phone shows the first one."""
    odds = forecast.odds
    lines = [
        f"**The party wins {percent(odds.chance)}** · about {plural(forecast.rounds.median, 'round')}",
        f"-# {margin_text(odds)}",
    ]
    if asked.fights and odds.fights < asked.fights:
        stopped = f"It stopped at its limit of {limits.FORECAST_SECONDS} seconds"
        lines.append(f"{stopped}, after {odds.fights:,} of the {asked.fights:,} fights.")
    elif not (asked.fights or odds.is_sharp) or (forecast.aim and not forecast.aim.odds.is_sharp):
        lines[-1] += ". Time ran out, so this is rough."
    if forecast.aim:
        lines.append(f"🎯 {_aim_text(forecast, forecast.aim, asked)}")
    if odds.draws:
        lines.append(
            f"It is a draw {percent(odds.draws / odds.fights)} of the time: "
            f"both sides are down, or neither is after {MOST_ROUNDS} rounds."
        )
    return [*lines, f"-# {' '.join(ASSUMED[each] for each in assumed)}"]


def picture_text(forecast: Forecast) -> str:
    """Say what the picture shows, for screen readers."""
    most_at_risk = sorted(forecast.heroes, key=lambda hero: (hero.already_down, -hero.down))
    told = [f"It lasts {length_text(forecast.rounds)}.", *map(_variant_text, forecast.variants)]
    told.append(
        f"Chance of going down: {fit_lines([*map(_down_text, most_at_risk)], _MAX_LIST_LENGTH, ', ')}."
    )
    if armored := [_armor_text(hero) for hero in most_at_risk if hero.armor]:
        told.append(f"Armor lost on average: {fit_lines(armored, _MAX_LIST_LENGTH, ', ')}.")
    return " ".join(told)


def _down_text(hero: HeroOutlook) -> str:
    return f"{hero.name} ({'down already' if hero.already_down else percent(hero.down)})"


def _armor_text(hero: HeroOutlook) -> str:
    lost, points = armor_lost(hero)
    return f"{hero.name} ({lost:,.0f} of {points:,}{' M.D.C.' if hero.main_armor[0].mega else ''})"


def _variant_text(variant: VariantOdds) -> str:
    enemy, odds = variant.enemy, variant.odds
    change = (
        f"With one {enemy} {'more' if variant.change > 0 else 'fewer'}"
        if variant.standing
        else f"Without {enemy}"
    )
    how_sure = f"{interval_text(odds)}, from {plural(odds.fights, 'fight')}"
    return f"{change}, the party wins {percent(odds.chance)} ({how_sure})."


def _aim_text(forecast: Forecast, aim: VariantOdds, asked: ForecastRequest) -> str:
    enemies = f"**{aim.standing} × {escape(aim.enemy)}**" if aim.standing else f"**no {escape(aim.enemy)}**"
    odds = f"the party wins **{percent(aim.odds.chance)}** ({interval_text(aim.odds)})"
    if not forecast.aim_is_met:
        return f"No number that I tried gets near {asked.aim}%: even with {enemies}, {odds}."
    if not aim.change:
        return f"The fight as it is, with {enemies}, comes closest to {asked.aim}%."
    return f"Closest to {asked.aim}% is {enemies}: {odds}."


def percent(share: float) -> str:
    """Format a share as a percentage. Only exactly 0 reads as 0%, and only exactly 1 as 100%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def interval_text(odds: Odds) -> str:
    """Format the 95% confidence interval of the party's chance to win, rounding both ends outwards."""
    low, high = odds.interval
    return f"{floor(100 * low)}–{ceil(100 * high)}%"


def margin_text(odds: Odds) -> str:
    """Describe the 95% confidence interval of the party's chance to win, and how many fights it rests on."""
    return f"Likely {interval_text(odds)}, from {plural(odds.fights, 'fight')}"


def length_text(rounds: Length) -> str:
    """Describe how long the fight lasts, such as `about 3 rounds (usually 2 to 5)`."""
    usually = f" (usually {rounds.low} to {rounds.high})" if rounds.low < rounds.high else ""
    return f"about {plural(rounds.median, 'round')}{usually}"


def armor_lost(hero: HeroOutlook) -> tuple[float, int]:
    """Return the armor points that a hero loses on average, and the points that they start with."""
    return sum(x.lost for x in hero.main_armor), sum(x.points for x in hero.main_armor)
