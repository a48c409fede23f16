"""The route search against a search of every walk, written from the rules alone."""

from itertools import pairwise, product
from math import ceil

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.combat.maps import movement
from bot.combat.model import battlemap
from bot.combat.model.profiles.profile import Profile

STRAIGHT = {"slow": 3, "normal": 4, "fast": 5}
DIAGONAL = {"slow": 2, "normal": 3, "fast": 4}
ENTERING = {"open": 1, "minor": 2, "modest": 3, "severe": 4}
GROUND = [
    *((kind, None) for kind in (*ENTERING, "open", "severe", "blocked")),
    ("extreme", 1),
    ("extreme", 3),
]


def steps_from(ground, square):
    def passable(at):
        return at in ground and ground[at][0] != "blocked"

    x, y = square
    for to in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
        diagonal = to[0] != x and to[1] != y
        if to != square and passable(to) and (not diagonal or passable((x, to[1])) or passable((to[0], y))):
            yield to, diagonal


def single_moves(ground, mover, start, may_step):
    """Every square where one move can end, with the actions that the move takes."""
    times = 10 if mover.scale == "car" else 1
    allowance = {False: STRAIGHT[mover.speed] * times, True: DIAGONAL[mover.speed] * times}
    walks, seen = [(start, 0, False)], set()
    while walks:
        at, spent, slanted = walks.pop()
        for to, diagonal in steps_from(ground, at):
            if not may_step(at, to):
                continue
            kind, actions = ("open", None) if mover.ignores_terrain else ground[to]
            if kind == "extreme" or ENTERING[kind] > allowance[diagonal]:
                if not spent:
                    yield to, actions or ceil(ENTERING[kind] / allowance[diagonal])
                continue
            walk = (to, spent + ENTERING[kind], slanted or diagonal)
            if walk[1] <= allowance[walk[2]] and walk not in seen:
                seen.add(walk)
                walks.append(walk)
                yield to, 1


def fewest_actions(ground, mover, start, may_step=lambda at, to: True):
    fewest, actions = {start: 0}, 0
    while actions <= max(fewest.values()):
        for square in [square for square, needed in fewest.items() if needed == actions]:
            for to, more in single_moves(ground, mover, square, may_step):
                fewest[to] = min(fewest.get(to, actions + more), actions + more)
        actions += 1
    return fewest


@st.composite
def outings(draw):
    scale = draw(st.sampled_from(["human", "car"]))
    # Only a long map can use up a move at ten times scale.
    width, height = (
        draw(st.integers(12, 24) if scale == "car" else st.integers(1, 7)),
        draw(st.integers(1, 5)),
    )
    squares = list(product(range(width), range(min(height, 2) if scale == "car" else height)))
    chance = draw(st.randoms(use_true_random=True))
    ground = {square: chance.choice(GROUND) for square in squares}
    mover = Profile(speed=chance.choice(list(STRAIGHT)), scale=scale, ignores_terrain=chance.random() < 0.2)
    return ground, mover, chance.choice(squares)


@settings(max_examples=80)
@given(outings())
def test_the_search_finds_the_fewest_actions_and_a_route_that_takes_them(outing):
    ground, mover, start = outing
    field = battlemap.blank_map(max(ground)[0] + 1, max(ground)[1] + 1, "human")
    for square, (kind, actions) in ground.items():
        field = field.painted(square, square, kind, actions)
    routes = movement.routes_from(field, mover, start)
    actions = dict(routes.nearest_first())
    assert actions == fewest_actions(ground, mover, start)
    furthest = max(actions, key=actions.get)
    route = set(pairwise(routes.to(furthest)))
    along_it = fewest_actions(ground, mover, start, lambda at, to: (at, to) in route)
    assert along_it[furthest] == actions[furthest]
