"""Reading the numbers that are typed in a form."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.combat.model.profiles.profile import STATS, Layer, Pool, Profile, Weapon
from bot.combat.model.profiles.stat_options import with_stats
from bot.combat.refusal import Refusal
from bot.sheets.typed_text import read_stats
from bot.views.panel.character_forms import edit_fields, read_form_stats, traits_form
from bot.views.wording.words import words_for


@pytest.mark.parametrize(
    ("text", "stats"),
    [
        (" , \n", {}),
        ("H.P.: 1,200; S.D.C. 2D6\nP.E. 12", {"hp": "1200", "sdc": "2D6", "pe": 12}),
        ("hp:15 damage:2D6 armor:Vest 30 AR 12", {"hp": "15", "damage": "2D6", "armor": "Vest 30 AR 12"}),
        ("armor Vest 30 strike 2", {"armor": "Vest 30", "strike": 2}),
        ("damage 2D6 fire", {"damage": "2D6 fire"}),
        ("armor Suit 80 MDC", {"armor": "Suit 80 MDC"}),
        ("+2 to strike, 4 attacks, dodge − 1", {"strike": 2, "actions": 4, "dodge": -1}),
        ("Attack +4, defense 2, natural AC 14", {"strike": 4, "dodge": 2, "natural_ar": 14}),
        ("initiative +2, initiative total 15", {"init_bonus": 2, "initiative": 15}),
        ("ranged, ranged_strike 3, react Free", {"ranged": True, "ranged_strike": 3, "react": "free"}),
    ],
)  # fmt: skip
def test_what_is_read(text: str, stats: dict[str, object]) -> None:
    assert read_stats(text) == stats


@pytest.mark.parametrize(
    "text",
    [
        "luck 3", "20", "hp", "strike two", "strike 1, strike 2", "initiative 15", "armor Vest 30, AR 12",
        "react sometimes", "hp 20 luck 3",
        "strike " + "9" * 900, "ſtrike 2", "pelt 3",
    ],
)  # fmt: skip
def test_nothing_is_dropped_or_guessed(text: str) -> None:
    with pytest.raises(Refusal):
        with_stats(Profile(), read_stats(text))


@given(st.lists(st.sampled_from([*STATS, "hp", "armor", "damage", *"+-,. 19\n"]) | st.text(max_size=3)))
def test_any_text_is_read_or_refused(pieces: list[str]) -> None:
    with suppress(Refusal):
        with_stats(Profile(), read_form_stats({"numbers": "".join(pieces)}))


def test_every_stat_in_the_edit_and_traits_forms_is_read_back() -> None:
    numbers = {name: 7 for name, stat in STATS.items() if stat.bounds}
    profile = Profile(
        **numbers, trained=False, speed="fast", scale="car", ignores_terrain=True, hp=Pool(1500), sdc=Pool(9),
        armor=(Layer("Suit", 80, 80, mega=True),), weapons=(Weapon("Attack", "3D6 M.D.", ranged=True),),
        saves="magic +3, psionics +2 needs 12", resist="fire half, cold immune", regenerate="1D6",
        creature="large undead",
    )  # fmt: skip
    assert [x for x in STATS if getattr(profile, x) == getattr(Profile(), x)] == ["react", "grants"]
    fields = edit_fields("Ash", profile, words_for("palladium"), 2)
    texts = dict(traits_form(words_for("palladium"), 1, "Ash", profile).current)
    assert texts.pop("horror") == "7"
    assert with_stats(Profile(), read_form_stats(fields) | texts) == profile
