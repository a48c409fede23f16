"""A forecast in words. The picture formats its numbers with these functions too, so the two agree."""

from collections.abc import Sequence

from bot.combat import limits
from bot.combat.forecast.assumptions import Assumption
from bot.combat.forecast.results import Forecast, HeroOutlook, VariantOdds
from bot.combat.refusal import plural
from bot.combat.tactics.playout import MOST_ROUNDS
from bot.views.forecast.figures import armor_lost, interval, length, margin, percent
from bot.views.wording.text import escape, fit_lines

ASSUMED: dict[Assumption, str] = {
    "tactics": "Everyone fights on to the end by the bot's tactics, and nobody flees or heals anyone.",
    "defending": "Heroes pay for any even defence, so a weak mob can keep them from attacking.",
    "sparing": "Players spend no limited resources or missiles unless their orders name them.",
    "powers": "Only powers that deal damage are used, each on one target.",
    "orders": "Orders are followed until they lapse.",
    "hidden": "The hidden are in sight from the start.",
    "unarmed": "Anyone with no weapon fights unarmed, for 1D4.",
}
_LIST = 330  # characters for each list of heroes, so that everything fits in one message


def sentences(forecast: Forecast, asked: int, assumed: Sequence[Assumption]) -> list[str]:
    """Return the lines of the forecast's message, which can be understood without the picture."""
    odds = forecast.odds
    lines = [f"**The party wins {percent(odds.chance)} of the time** ({margin(odds)})."]
    if odds.fights < asked:
        lines.append(
            f"It stopped at its limit of {limits.FORECAST_SECONDS} seconds, "
            f"after {odds.fights:,} of the {asked:,} fights."
        )
    if odds.draws:
        lines.append(
            f"It is a draw {percent(odds.draws / odds.fights)} of the time: "
            f"both sides are down, or neither is after {MOST_ROUNDS} rounds."
        )
    lines.append(f"From now it lasts {length(forecast.rounds)}.")
    most_at_risk = sorted(forecast.heroes, key=lambda hero: (hero.already_down, -hero.down))
    lines.append(f"**Chance of going down:** {fit_lines([*map(_down, most_at_risk)], _LIST, ', ')}.")
    if armored := [_armor(hero) for hero in most_at_risk if hero.armor]:
        lines.append(f"**Armor lost on average:** {fit_lines(armored, _LIST, ', ')}.")
    lines += map(_variant, forecast.variants)
    return [*lines, f"-# Assumed: {' '.join(ASSUMED[each] for each in assumed)}"]


def _down(hero: HeroOutlook) -> str:
    return f"{escape(hero.name)} ({'down already' if hero.already_down else percent(hero.down)})"


def _armor(hero: HeroOutlook) -> str:
    lost, points = armor_lost(hero)
    return f"{escape(hero.name)} ({lost:,.0f} of {points:,}{' M.D.C.' if hero.main_armor[0].mega else ''})"


def _variant(variant: VariantOdds) -> str:
    enemy, odds = escape(variant.enemy), variant.odds
    change = (
        f"With one {enemy} {'more' if variant.change > 0 else 'fewer'}"
        if variant.standing
        else f"Without {enemy}"
    )
    how_sure = f"{interval(odds)}, from {plural(odds.fights, 'fight')}"
    return f"{change}, the party wins **{percent(odds.chance)}** ({how_sure})."
