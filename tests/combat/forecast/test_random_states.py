"""A forecast can start from whatever random moves have left, such as an open attack, a save or a wind-up."""

import os
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from bot.combat import moves
from bot.combat.draft import Draft
from bot.combat.engine import flow, rounds
from bot.combat.forecast.request import require_forecastable
from bot.combat.refusal import Refusal
from bot.combat.rulebook import RULE_SETS
from bot.combat.tactics import playing
from bot.combat.tactics.playout import on_tactics, play_out
from bot.store import codec
from tests.combat.forecast.forecasting import forecast_of
from tests.combat.random_fights.random_moves import RandomMoves
from tests.combat.table import GM, RulesTable

STATES = 6 * int(os.environ.get("FIGHTS_TIMES", "1"))


def random_table(rules, seed):
    chance = Random(seed)
    random_moves = RandomMoves(chance, rules)
    table = RulesTable(rules, **random_moves.house(0.5))
    table.dice = lambda sides: chance.randint(1, sides)
    table.add("Hero", hp="30", damage="2D6").add("Foe", side="enemy", hp="30", damage="2D6")

    def attempt(move):
        with suppress(Refusal):
            table.play(move)
        random_moves.state = table.state

    random_moves.state = table.state
    for _ in range(2):
        attempt(random_moves.add())
    for one in table.state.rows:
        for move in random_moves.training(one.id):
            attempt(move)
    if random_moves.flag(0.4):
        attempt(moves.NewMap(6, 5))
        for one in table.state.rows:
            attempt(moves.Place(one.id, random_moves.square()))
    for _ in range(chance.randint(0, 25)):
        attempt(
            random_moves.fighting() if random_moves.flag(0.7) else random_moves.pick(*random_moves.meddling())
        )
    for one in table.state.rows:
        if one.profile.life is None:
            attempt(moves.Edit(one.id, {"hp": "9"}))
    return table


@pytest.mark.parametrize("rules", RULE_SETS)
def test_any_fight_that_is_not_refused_is_played_out_and_left_as_it_was(rules):
    played = 0
    for seed in range(STATES):
        table = random_table(rules, seed)
        try:
            require_forecastable(table.state, GM, 1, None)
        except Refusal:
            continue
        before, forecast = codec.encode(table.state), forecast_of(table, 1, seed)
        assert codec.encode(table.state) == before
        assert 0 <= forecast.rounds.median <= 30
        assert forecast.odds.wins or forecast.odds.draws or all(hero.down for hero in forecast.heroes)
        assert all(0 <= piece.lost <= piece.points for hero in forecast.heroes for piece in hero.armor)
        played += 1
    assert played >= STATES // 2


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_forecasts_shortcuts_give_what_real_play_gives_with_the_same_dice(rules):
    for seed in range(2 * STATES):
        table = random_table(rules, seed)
        table.state = on_tactics(table.state)
        played = play_out(table.state, partial(Random(seed).randint, 1), table.next_id)
        draft = Draft(table.state, GM, partial(Random(seed).randint, 1), table.next_id)
        draft.limits_dice = False
        flow.advance(draft)
        while draft.state.round <= played.end.round and draft.state != played.end:
            playing.end_lapsed_orders(draft)
            if one := playing.first_played(draft.state):
                playing.make(draft, playing.next_move(draft.state, one))
            else:
                rounds.begin(draft)
            flow.advance(draft)
        assert draft.state == played.end, seed
