"""Reading the boxes that hold several options of a save or an effect."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.combat.refusal import Refusal
from bot.sheets.typed_text import read_changes, read_save


@pytest.mark.parametrize(
    ("read", "text", "meaning"),
    [
        (read_save, "", {}),
        (read_save, "horror factor", {"save": "horror factor"}),
        (read_save, "dex 14 half", {"save": "dex", "against": 14, "half": True}),
        (read_save, "DC14 dex save, for half", {"save": "dex", "against": 14, "half": True}),
        (read_save, "magic, half damage, against 16", {"save": "magic", "against": 16, "half": True}),
        (read_changes, "initiative bonus +2", {"init_bonus": 2}),
        (read_changes, "1d6 each round fire", {"each_round": "1d6 fire"}),
        (read_changes, "heal per melee 2", {"each_round": "heal 2"}),
        (read_changes, "strike -2, 1D6 fire each round", {"strike": -2, "each_round": "1D6 fire"}),
        (read_changes, "Each round: heal 2", {"each_round": "heal 2"}),
    ],
)
def test_what_is_read(read, text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((read_save, text) for text in ("14", "half", "magic 12 14", "magic +3", "dex 4D6")),
        *((read_changes, text) for text in ("each round", "damage 1D6", "luck 3")),
    ],
)
def test_nothing_is_dropped_or_guessed(read, text):
    with pytest.raises(Refusal):
        read(text)


WORDS = ["damage", "strike", "stunned", "half", "actions", "each round", *"+-,: 19\n"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3)))
def test_any_text_is_read_or_refused(pieces):
    for read in (read_save, read_changes):
        with suppress(Refusal):
            read("".join(pieces))
