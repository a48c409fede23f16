"""Lines of sight, against a test of each square that is written from the rule alone."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from bot.combat.maps import layout
from bot.combat.maps.sightlines import can_see, has_cover


def crosses(one, other, square):
    """Whether the line between two centres passes through the inside of a square."""
    low, high = Fraction(0), Fraction(1)
    for start, end, middle in zip(one, other, square, strict=True):
        if start == end:
            if start != middle:
                return False
            continue
        enters, leaves = sorted(Fraction(2 * (middle - start) + edge, 2 * (end - start)) for edge in (-1, 1))
        low, high = max(low, enters), min(high, leaves)
    return low < high


@pytest.mark.parametrize("seed", range(4))
def test_sight_is_the_same_both_ways(seed):
    chance = Random(seed)
    grid = layout.read_rows(
        "\n".join("".join(chance.choices("....#", k=11)) for _ in range(9)), "human", None
    )
    pairs = list(product(grid.squares, repeat=2))
    seen = {pair for pair in pairs if can_see(grid, *pair)}
    assert seen == {(other, one) for one, other in seen}
    assert 0 < len(seen) < len(pairs)


def test_one_wall_stops_exactly_the_lines_that_pass_through_it():
    grid = layout.read_rows("......\n......\n..#...\n......\n......", "human", None)
    for one, other in product(set(grid.squares) - {(2, 2)}, repeat=2):
        assert can_see(grid, one, other) != crosses(one, other, (2, 2)), (one, other)


def test_a_diagonal_wall_has_no_gaps_and_a_diagonal_hedge_gives_cover():
    wall, hedge = (layout.read_rows(f"....\n....\n...{x}\n..{x}.", "human", None) for x in "#+")
    assert not can_see(wall, (0, 0), (3, 3))
    assert has_cover(hedge, (0, 0), (3, 3))
    assert not has_cover(hedge, (3, 3), (0, 0))
