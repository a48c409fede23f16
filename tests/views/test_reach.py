"""The squares that a reach map shades are those that a move would be allowed to."""

import pytest

from bot.combat import moves
from bot.combat.deciding import decide
from bot.combat.model.battlemap import square_name
from bot.combat.refusal import Refusal
from bot.views.fight import map_posts, picture_specs
from bot.views.ui.channel_context import ChannelContext
from tests.combat.table import GM, RulesTable
from tests.views.scenes import public


@pytest.fixture
def shaded(monkeypatch):
    """A function that gives the squares shaded for Ash."""
    specs, describe = [], picture_specs.map_alt
    monkeypatch.setattr(picture_specs, "map_alt", lambda spec: specs.append(spec) or describe(spec))

    def look(table):
        map_posts.whole_map_post(public(table), ChannelContext(1, 1, 1, None, 1, {}), table["Ash"].id)
        return {square for square, _ in specs[-1].reach}

    return look


def on_a_map(rules="chart", **stats):
    table = RulesTable(rules).add("Ash", 20, 3, **stats).add("Bryn", 1, 3)
    for move in (moves.NewMap(20, 2), moves.LayTerrain("C1:C2", "modest"), moves.Place("Ash", "A1")):
        table.play(move)
    return table


def allowed(table, square):
    try:
        decide(table.state, moves.Go(square_name(square), "Ash"), GM, table.dice, table.next_id)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("scale", ["tiny", "human", "car", "jet"])
@pytest.mark.parametrize("rules", ["chart", "d20"])
def test_the_shading_follows_the_actions_left(shaded, rules, scale):
    table = on_a_map(rules, scale=scale).begin()
    while table.state.running and table.state.round == 1:
        assert shaded(table) == {square for square in table.state.map.squares if allowed(table, square)}
        table.next()


def test_before_a_round_the_shading_is_for_all_of_its_actions(shaded):
    assert shaded(on_a_map()) == shaded(on_a_map().begin()) != set()


def test_nothing_is_shaded_for_someone_who_is_down(shaded):
    table = on_a_map().begin()
    table.play(moves.Down("Ash"))
    assert shaded(table) == set()
