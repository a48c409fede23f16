import pytest

from bot.combat import moves
from bot.combat.model.battlemap import METRES, Distance, square_name
from bot.combat.model.events import Attacked, Moved
from tests.combat.table import RulesTable


def field(rules="chart", size=(12, 12), map_scale="human", terrain=None, actions=20, **traits):
    """Ash is up and stands on A1. `terrain` maps areas to kinds."""
    table = RulesTable(rules, reroll=False).add("Ash", 20, actions).add("Bryn", 19, 1)
    table.play(moves.NewMap(*size, map_scale))
    for area, kind in (terrain or {}).items():
        table.play(moves.LayTerrain(area, kind))
    table.play(moves.Traits("Ash", {"speed": "normal"} | traits))
    table.play(moves.Place("Ash", "a1"))
    return table.begin()


def cost(table, to):
    before = table.left("Ash")
    table.play(moves.Go(to, "Ash"))
    return before - table.left("Ash")


def square(table):
    return square_name(table["Ash"].square)


@pytest.mark.parametrize(
    ("speed", "to", "actions"),
    [
        ("slow", "D1", 1),
        ("slow", "E1", 2),
        ("slow", "C3", 1),
        ("slow", "D2", 2),
        ("normal", "E1", 1),
        ("normal", "F1", 2),
        ("normal", "D4", 1),
        ("normal", "E2", 2),
        ("normal", "H4", 2),
        ("fast", "F1", 1),
        ("fast", "G1", 2),
        ("fast", "E2", 1),
        ("fast", "F2", 2),
    ],
)
def test_open_ground(speed, to, actions):
    table = field(speed=speed)
    assert (cost(table, to), square(table)) == (actions, to)


@pytest.mark.parametrize(
    ("speed", "terrain", "to", "actions"),
    [
        ("normal", {"B1": "minor"}, "D1", 1),
        ("normal", {"B1": "minor"}, "E1", 2),
        ("normal", {"B1": "modest"}, "C1", 1),
        ("normal", {"B1": "modest"}, "D1", 2),
        ("normal", {"B1": "severe"}, "B1", 1),
        ("normal", {"B1": "severe"}, "C1", 2),
        ("slow", {"B1": "severe"}, "B1", 2),
        ("fast", {"B1": "extreme"}, "B1", 2),
        ("fast", {"C1": "extreme"}, "D1", 4),
        pytest.param("normal", {"B1:E1": "modest"}, "E1", 4, id="leftovers don't carry over"),
    ],
)
def test_terrain_in_a_corridor(speed, terrain, to, actions):
    assert cost(field(size=(8, 1), terrain=terrain, speed=speed), to) == actions


def test_an_extreme_square_takes_the_actions_that_the_gm_sets():
    table = field()
    table.play(moves.LayTerrain("B1", "extreme", 5))
    assert cost(table, "B1") == 5


def test_a_flier_ignores_all_terrain_but_blocked():
    terrain = {"B1": "severe", "C1": "extreme", "F1": "blocked"}
    table = field(size=(8, 1), terrain=terrain, ignores_terrain=True)
    assert cost(table, "E1") == 1
    table.refuses(moves.Go("F1", "Ash"), "a wall")
    table.refuses(moves.Go("G1", "Ash"), "No route")


def test_a_diagonal_passes_one_blocked_square_but_not_between_two():
    assert cost(field(terrain={"B1": "blocked"}), "B2") == 1
    field(terrain={"B1": "blocked", "A2": "blocked"}).refuses(moves.Go("B2"), "No route")


def test_a_move_that_cannot_be_paid_for_says_how_far_the_mover_gets():
    field(size=(12, 1), actions=2).refuses(moves.Go("L1"), "costs 3 actions.*as far as I1")


@pytest.mark.parametrize("rules", ["chart", "classic", "pool"])
def test_a_move_is_paid_at_once_and_passes_the_turn(rules):
    table = field(rules, actions=4)
    assert (cost(table, "I1"), table.up) == (2, "Bryn")


def test_a_free_move_keeps_the_turn_and_comes_once_a_round():
    table = field("d20", actions=2)
    assert (cost(table, "E1"), table.up) == (0, "Ash")
    assert (cost(table, "F1"), table.up) == (1, "Bryn")
    table.finish_round()
    assert cost(table, "A1") == 1, "the free move covers the first of two actions"


def test_combatants_do_not_block_each_other_and_may_share_a_square():
    table = field(size=(8, 1))
    table.play(moves.Place("Bryn", "C1"))
    assert (cost(table, "E1"), cost(table, "C1")) == (1, 1)


def test_distance_counts_a_diagonal_as_one_square():
    table = field()
    table.play(moves.Place("Bryn", "H5"))
    table.attack("Bryn", 12, ranged=True)
    assert (table.told(Attacked)[0].distances, table.waiting) == ((Distance(7, "human"),), ["Bryn"])


def test_the_size_of_a_square_at_each_scale():
    assert METRES == {"tiny": 0.2, "human": 2, "car": 20, "jet": 200, "space": 2_000, "ultra": 20_000}


@pytest.mark.parametrize(("to", "actions"), [("AE1", 1), ("AF1", 2)])
def test_one_scale_larger_moves_ten_times_as_far(to, actions):
    assert cost(field(size=(52, 1), map_scale="jet", speed="slow", scale="space"), to) == actions


@pytest.mark.parametrize(("map_scale", "reach"), [("car", 300), ("human", 3_000)])
def test_two_or_more_scales_larger_moves_anywhere_for_one_action(map_scale, reach):
    table = field(map_scale=map_scale, terrain={"B1:B12": "blocked"}, speed="slow", scale="space")
    table.refuses(moves.Go("B5"), "a wall")
    assert (cost(table, "L12"), table.told(Moved)[0].nominal_reach) == (1, reach)


@pytest.mark.parametrize("rules", ["pool", "d20"])
@pytest.mark.parametrize(("speed", "turns"), [("fast", 3), ("normal", 4), ("slow", 5)])
def test_one_scale_smaller_takes_several_paid_turns_to_cross_any_terrain(rules, speed, turns):
    table = field(rules, map_scale="car", terrain={"B2": "extreme"}, speed=speed)
    table.refuses(moves.Go("C1"), "next to A1")
    for spent in range(1, turns):
        assert (cost(table, "B2"), square(table), table["Ash"].crossing.turns) == (1, "A1", spent)
    assert (cost(table, "B2"), square(table), table["Ash"].crossing) == (1, "B2", None)


def test_a_crossing_outlasts_the_round_but_not_a_new_destination():
    table = field(map_scale="car")
    cost(table, "B1")
    table.finish_round()
    cost(table.begin(), "B1")
    assert table["Ash"].crossing.turns == 2
    cost(table, "A2")
    assert table["Ash"].crossing.turns == 1


def test_two_or_more_scales_smaller_cannot_move():
    field(map_scale="jet").refuses(moves.Go("B1"), "too small")
