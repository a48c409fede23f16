"""Drawing a forecast for a phone's screen: the odds, the odds of each variant, and the risk to each hero."""

from bot.combat.forecast.results import Forecast, HeroOutlook, Odds, VariantOdds
from bot.views.forecast.wording import armor_lost, percent
from bot.views.pictures.drawing.canvas import WIDTH, Box, Canvas
from bot.views.pictures.drawing.names import legible
from bot.views.pictures.drawing.palette import Colour
from bot.views.pictures.drawing.text import Style, can_draw, fit

_BODY, _CAPTION = Style(28), Style(24, 500)
_LEFT, _RIGHT = 28, WIDTH - 28
_BARS_LEFT = 268  # where the names end and the bars begin
_ARMOR_LEFT = 536  # where the second column of bars begins
_PERCENT_WIDTH = 88  # room for a percentage beside its bar
_GAP = 14
_TOP = 124  # the height of the main bar and its labels
_HEADING, _ROW = 58, 46
_EMPTY_SHADE = 2  # the shade of a bar's empty part
_MOST_HEROES = 10  # Discord shrinks a picture that is much taller than it is wide


def draw_forecast(forecast: Forecast) -> bytes:
    """Draw a forecast as a PNG. If there are too many heroes, show the ones most likely to go down."""
    heroes = list(enumerate(forecast.heroes, 1))
    left_out: list[HeroOutlook] = []
    if len(heroes) > _MOST_HEROES:
        heroes.sort(key=lambda pair: (pair[1].already_down, -pair[1].down))
        heroes, left_out = heroes[: _MOST_HEROES - 1], [hero for _, hero in heroes[_MOST_HEROES - 1 :]]
    variants_height = _HEADING + _ROW * len(forecast.variants) if forecast.variants else 0
    heroes_height = _HEADING + _ROW * (len(heroes) + bool(left_out))
    canvas = Canvas(WIDTH, _TOP + variants_height + heroes_height + _GAP)
    _draw_odds(canvas, forecast.odds)
    if forecast.variants:
        _draw_variants(canvas, forecast.variants, _TOP)
    _draw_heroes(canvas, heroes, left_out, _TOP + variants_height)
    return canvas.png()


def _draw_odds(canvas: Canvas, odds: Odds) -> None:
    """Draw the main bar with its labels. The message has the headline."""
    _draw_outcomes(canvas, (_LEFT, 24, _RIGHT, 72), odds)
    canvas.write("Party wins", _LEFT, 98, _BODY, Colour.PLAYER)
    if odds.draws:
        canvas.write("Draw", WIDTH // 2, 98, _BODY, Colour.MUTED, "centre")
    canvas.write("Enemies win", _RIGHT, 98, _BODY, Colour.ENEMY, "right")


def _draw_outcomes(canvas: Canvas, box: Box, odds: Odds) -> None:
    """Draw one bar of wins, draws and losses, with a line across it that marks the margin of error."""
    left, top, right, bottom = box

    def x(share: float) -> int:
        return left + round((right - left) * share)

    canvas.fill(box, Colour.ENEMY, 9)
    canvas.fill((left, top, x((odds.wins + odds.draws) / odds.fights), bottom), Colour.FAINT, 9)
    canvas.fill((left, top, x(odds.chance), bottom), Colour.PLAYER, 10)
    (low, high), middle = map(x, odds.interval), (top + bottom) // 2
    canvas.fill((low, middle - 2, high, middle + 2), Colour.TEXT)
    for end in (low, high):
        canvas.fill((end - 2, middle - 8, end + 2, middle + 8), Colour.TEXT)


def _draw_variants(canvas: Canvas, variants: tuple[VariantOdds, ...], top: int) -> None:
    title = f"With other numbers of {legible(variants[0].enemy, 'enemy', 1, can_draw)}"
    y = _draw_heading(canvas, top, {_LEFT: fit(title, _CAPTION, _RIGHT - _LEFT, narrow=False)[0]})
    for variant in variants:
        change = f"One {'more' if variant.change > 0 else 'fewer'} ({variant.standing})"
        canvas.write(change, _LEFT, y, _BODY, Colour.TEXT)
        _draw_outcomes(canvas, (_BARS_LEFT, y - 14, _RIGHT - _PERCENT_WIDTH, y + 14), variant.odds)
        canvas.write(percent(variant.odds.chance), _RIGHT, y, _BODY, Colour.TEXT, "right")
        y += _ROW


def _draw_heroes(
    canvas: Canvas, heroes: list[tuple[int, HeroOutlook]], left_out: list[HeroOutlook], top: int
) -> None:
    armored = any(hero.armor for _, hero in heroes)
    y = _draw_heading(
        canvas,
        top,
        {_LEFT: "Hero", _BARS_LEFT: "Goes down"} | ({_ARMOR_LEFT: "Armor lost"} if armored else {}),
    )
    for place, hero in heroes:
        _draw_name(canvas, legible(hero.name, "hero", place, can_draw), y)
        if hero.already_down:
            canvas.write("down already", _BARS_LEFT, y, _CAPTION, Colour.MUTED)
        else:
            _draw_share(
                canvas, _BARS_LEFT, _ARMOR_LEFT - 2 * _GAP if armored else _RIGHT, y, hero.down, Colour.BODY
            )
        if hero.armor:
            lost, points = armor_lost(hero)
            _draw_share(canvas, _ARMOR_LEFT, _RIGHT, y, lost / points, Colour.ARMOR)
        elif armored:
            canvas.write("has none", _ARMOR_LEFT, y, _CAPTION, Colour.FAINT)
        y += _ROW
    if left_out:
        canvas.write(f"{len(left_out)} more are in forecast.json", _LEFT, y, _CAPTION, Colour.MUTED)


def _draw_heading(canvas: Canvas, top: int, titles: dict[int, str]) -> int:
    """Draw a section's dividing line and column titles, and return the y of its first row's middle."""
    canvas.fill((_LEFT, top + 6, _RIGHT, top + 8), Colour.FAINT, 4)
    for x, title in titles.items():
        canvas.write(title, x, top + 36, _CAPTION, Colour.MUTED)
    return top + _HEADING + _ROW // 2


def _draw_name(canvas: Canvas, name: str, y: int) -> None:
    words, style = fit(name, _BODY, _BARS_LEFT - _LEFT - _GAP)
    canvas.write(words, _LEFT, y, style, Colour.TEXT)


def _draw_share(canvas: Canvas, left: int, right: int, y: int, share: float, colour: Colour) -> None:
    """Draw a bar filled to `share`, with the percentage to its right."""
    end = right - _PERCENT_WIDTH
    canvas.fill((left, y - 12, end, y + 12), Colour.FAINT, _EMPTY_SHADE)
    canvas.fill((left, y - 12, left + round((end - left) * share), y + 12), colour)
    canvas.write(percent(share), right, y, _BODY, Colour.TEXT, "right")
