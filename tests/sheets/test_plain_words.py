"""The ordinary words that the editor's boxes take."""

import pytest

from bot.combat.notation.levels import at_level
from bot.combat.refusal import Refusal
from bot.sheets.cards.growth import Growth
from bot.sheets.cards.plain_words import in_feet, in_figures, read_ammunition


@pytest.mark.parametrize(
    ("read", "text", "meaning"),
    [
        (in_figures, "One hundred and twenty-five", "125"),
        (in_figures, "seventeen", "17"),
        (in_figures, "an hour", "1 hour"),
        (in_figures, "Two minutes (8 melees) per level of experience.", "2 minutes per level"),
        (in_figures, "1D4 M.D.", "1D4 M.D."),
        (in_feet, "80/320", "80/320 ft"),
        (in_feet, "30 m", "30 m"),
        (read_ammunition, "", (None, None)),
        (read_ammunition, "1,200", (1200, None)),
        (read_ammunition, "30 rounds 2 clips", (30, 2)),
        (read_ammunition, "ten shots and no spare e-clips", (10, 0)),
        (read_ammunition, "ammo 20, spares 2", (20, 2)),
    ],
)
def test_what_is_read(read, text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize("text", ["2 clips", "30, 2", "30 rounds, 2 cats"])
def test_ammunition_is_never_guessed(text):
    with pytest.raises(Refusal):
        read_ammunition(text)


@pytest.mark.parametrize(
    ("growth", "at_3"),
    [
        (Growth("2D6+3 fire", per_level=True), "6D6 + 9 fire"),
        (Growth("1D4x10 MD", per_level=True), "3D4x10 MD"),
        (Growth("4D6 fire", extra="+1D6"), "4D6 fire + 2D6 fire"),
        (Growth("4D6 fire", extra="1D6 cold"), "4D6 fire + 2D6 cold"),
    ],
)
def test_a_whole_amount_grows(growth, at_3):
    assert at_level(str(growth), 3, 2) == at_3
    assert str(Growth.of(str(growth))) == str(growth)
