"""Reading the boxes that hold several options of a power, a save or an effect."""

from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.combat.model.combatant import Effect
from bot.combat.model.profiles.powers import Power
from bot.combat.refusal import Refusal
from bot.sheets.typed_text import read_box, read_save

read_price = partial(read_box, Power, "cost")
read_results = partial(read_box, Power, "does")
read_changes = partial(read_box, Effect, "numbers")


@pytest.mark.parametrize(
    ("read", "text", "meaning"),
    [
        (read_save, "", {}),
        (read_save, "horror factor", {"save": "horror factor"}),
        (read_save, "dex 14 half", {"save": "dex", "against": 14, "half": True}),
        (read_save, "DC14 dex save, for half", {"save": "dex", "against": 14, "half": True}),
        (read_save, "magic, half damage, against 16", {"save": "magic", "against": 16, "half": True}),
        (read_price, "", {}),
        *((read_price, x, {"cost": x}) for x in ("1 legendary action", "action points 2", "5 Cost")),
        (read_price, "2 legendary actions 2 actions", {"cost": "2 legendary actions", "actions": 2}),
        (read_changes, "initiative bonus +2", {"init_bonus": 2}),
        (read_changes, "1d6 each round fire", {"each_round": "1d6 fire"}),
        (read_changes, "heal per melee 2", {"each_round": "heal 2"}),
        (read_price, "2 actions", {"actions": 2}),
        (read_price, "1,200 P.P.E., 2 Actions", {"cost": "1200 P.P.E.", "actions": 2}),
        (read_price, "10 ppe and 3 actions", {"cost": "10 ppe", "actions": 3}),
        (read_results, "3D6 fire damage\nHeals: 2", {"damage": "3D6 fire", "heal": "2"}),
        (read_results, "damage 3D6 Stunned", {"damage": "3D6", "condition": "stunned"}),
        (read_results, "armor Ward 1,000 parry 2", {"armor": "Ward 1000", "parry": 2}),
        (read_results, "attack −2; +1 to defence", {"strike": -2, "dodge": 1}),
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
        *((read_price, text) for text in ("5 ppe, 5 isp", "2 actions, 3 actions")),
        *((read_results, x) for x in ("3D6", "damage", "stunned, blinded", "strike two", "heal 2, luck 3")),
        *((read_results, x) for x in ("ignores 5 armor", "melee strike +2", "+2 to hit", "attack bonus +5")),
        *((read_changes, text) for text in ("each round", "damage 1D6", "1 each round, 2 each round")),
    ],
)
def test_nothing_is_dropped_or_guessed(read, text):
    with pytest.raises(Refusal):
        read(text)


WORDS = ["damage", "strike", "stunned", "half", "actions", "each round", *"+-,: 19\n"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3)))
def test_any_text_is_read_or_refused(pieces):
    for read in (read_save, read_price, read_results, read_changes):
        with suppress(Refusal):
            read("".join(pieces))
