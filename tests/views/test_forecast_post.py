"""A forecast's message at its largest, and its figures at their edges."""

import json
from io import BytesIO

import pytest
from PIL import Image

from bot.combat.forecast.results import ArmorLoss, Forecast, HeroOutlook, Length, Odds, VariantOdds
from bot.views.forecast.posts import forecast_post
from bot.views.forecast.wording import ASSUMED, ForecastRequest, percent
from bot.views.wording.text import CONTENT


@pytest.mark.parametrize(
    ("share", "shown"), [(0, "0%"), (0.001, "<1%"), (0.624, "62%"), (0.999, ">99%"), (1, "100%")]
)
def test_rounding_makes_nothing_look_certain(share, shown):
    assert percent(share) == shown


@pytest.mark.parametrize("stem", ["*" * 37, "@everyone <@1>", "龍🐉", "a"])
def test_a_crowd_with_hostile_names_fits_and_all_are_in_the_file(stem):
    armor = (ArmorLoss(stem, True, 10**9, 10**9 - 1, 0.5),)
    heroes = tuple(HeroOutlook(f"{stem} {number}", number / 99, False, armor) for number in range(99))
    odds = Odds(9_999, 5_000, 1_000)
    variants = (VariantOdds("_" * 40, 1, -1, odds), VariantOdds("_" * 40, 3, 1, odds))
    post = forecast_post(
        Forecast(odds, Length(10, 20, 30), heroes, variants, variants[0]),
        ForecastRequest(10_000, 75, 1),
        list(ASSUMED),
    )
    assert len(post.content) <= CONTENT
    assert "@everyone" not in post.content
    picture, report = post.uploads
    assert len(picture.alt) <= 1_024
    assert " 98 (99%)" in picture.alt  # the most at risk are those who are named
    assert Image.open(BytesIO(picture.data)).height < 1_000
    assert list(json.loads(report.data)["down"]) == [hero.name for hero in heroes]
