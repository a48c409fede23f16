"""A few match-ups from the benchmark's grid, in which a fixed rule for defending gives a wrong forecast."""

import pytest

from benchmarks.match_ups import MatchUp, play
from bot.combat.model.profiles.profile import Layer, Pool, Profile, Weapon

RAT = Profile(hp=Pool(4), strike=1, weapons=(Weapon("Bite", "1D3"),))
BOSS = Profile(
    hp=Pool(70),
    actions=3,
    strike=7,
    dodge=6,
    weapons=(Weapon("Maul", "2D8+4"),),
    armor=(Layer("Plate", 60, 60, ar=18),),
)


def wins(match):
    return play(match, 20)["party"] / 20


@pytest.mark.parametrize("party_first", [True, False])
def test_four_heroes_beat_eleven_rats(party_first):
    assert wins(MatchUp("d20", "Rat", RAT, party_first, heroes=4, enemies=11)) == 1


@pytest.mark.parametrize("party_first", [True, False])
def test_two_heroes_lose_to_an_armored_boss(party_first):
    assert wins(MatchUp("d20", "Boss", BOSS, party_first, heroes=2)) == 0


def test_heroes_who_always_defend_lose_to_the_same_rats():
    assert wins(MatchUp("d20", "Rat", RAT, False, heroes=4, enemies=11, party_reacts="always")) == 0
