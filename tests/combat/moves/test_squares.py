"""Naming squares, measuring between them, and walking in every direction."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Attacked, Moved
from tests.combat.table import face_off


def ash_on(square, width=9, height=9):
    table = face_off()
    table.play(moves.NewMap(width, height))
    table.play(moves.Place("Ash", square))
    return table


@pytest.mark.parametrize("to", ["A5", "I5", "E1", "E9", "B2", "H2", "B8", "H8"])
def test_one_action_goes_four_straight_or_three_diagonally_whichever_way(to):
    table = ash_on("E5")
    table.play(moves.Go(to))
    (moved,) = table.told(Moved)
    assert (moved.actions, moved.distance.squares) == (1, 4 if "E" in to or "5" in to else 3)


def test_a_move_may_take_every_action_that_is_left():
    table = ash_on("A1", 18, 1)
    table.refuses(moves.Go("R1"), "as far as Q1")
    table.play(moves.Go("Q1"))
    assert table.left("Ash") == 0


@pytest.mark.parametrize(("square", "squares"), [("C8", 1), ("H6", 5), ("B2", 5), ("E9", 2)])
def test_a_distance_counts_a_diagonal_as_one_square(square, squares):
    table = ash_on("C7")
    table.play(moves.Place("Bryn", square))
    table.attack("Bryn", 12, ranged=True)
    assert [distance.squares for distance in table.told(Attacked)[0].distances] == [squares]


@pytest.mark.parametrize("square", ["AC1", "A0", "A4"])
def test_a_square_off_the_map_is_refused(square):
    ash_on("AB3", 28, 3).refuses(moves.Place("Ash", square), "from A1 to AB3")


def test_a_new_map_starts_with_nobody_on_it():
    table = ash_on("I9")
    table.play(moves.NewMap(3, 3))
    assert table["Ash"].square is None
