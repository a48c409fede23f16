"""Duels solved exactly, by following the chance of every roll. It imports none of the rules."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

D20 = range(1, 21)
ROUNDS = 30


class Duellist(NamedTuple):
    hp: int
    sides: int  # of its one damage die
    strike: int
    defence: int  # its parry, or in d20 its dodge
    init_bonus: int = 0
    armor: int = 0  # points
    rating: int = 0


class ExactAnswer:
    def __init__(self):
        self.wins = self.losses = self.armor_lost = 0.0
        self.over_by_round = []  # the chance that it has ended

    @property
    def rounds_median(self):
        return next(number for number, over in enumerate(self.over_by_round, 1) if over >= 0.5)


def palladium_duel(hero, foe, actions):
    """Both always parry, which is free. Initiative is rolled each round, and they strike in turn."""
    answer, states = ExactAnswer(), {(hero.hp, foe.hp, hero.armor): 1.0}
    blows = [_palladium_blows(hero, foe), _palladium_blows(foe, hero)]
    for _ in range(ROUNDS):
        after = defaultdict(float)
        for first, chance in _who_is_first(hero, foe):
            played = {state: p * chance for state, p in states.items()}
            for attacker in [first, 1 - first] * actions:
                played = _after_blow(played, attacker, blows[attacker], answer, carries_over=True)
            for state, p in played.items():
                after[state] += p
        states = after
        answer.over_by_round.append(answer.wins + answer.losses)
    return answer


def d20_duel(hero, foe):
    """One initiative for the fight, and two actions each. The hero always defends, the foe never."""
    answer, pair = ExactAnswer(), (hero, foe)
    orders = {first: {(hero.hp, foe.hp, hero.armor): chance} for first, chance in _who_is_first(hero, foe)}
    for _ in range(ROUNDS):
        for first in orders:
            left = [2, 2]
            for attacker in [first, 1 - first] * 2:
                if not left[attacker]:
                    continue
                defender = 1 - attacker
                defends = left[defender] > 0 and defender == 0
                left[attacker] -= 1
                left[defender] -= defends
                blows = _d20_blows(pair[attacker], pair[defender], defended=defends)
                orders[first] = _after_blow(orders[first], attacker, blows, answer, carries_over=False)
        answer.over_by_round.append(answer.wins + answer.losses)
    return answer


def _who_is_first(hero, foe):
    """The hero is 0, and wins ties."""
    chance = sum(own + hero.init_bonus >= other + foe.init_bonus for own, other in product(D20, D20)) / 400
    return [(0, chance), (1, 1 - chance)]


def _palladium_blows(attacker, defender):
    """The chance of each amount of damage, and of whether it is above the armor's rating."""
    blows = defaultdict(float)
    for strike, parry, damage in product(D20, D20, range(1, attacker.sides + 1)):
        total = strike + attacker.strike
        missed = strike == 1 or (total < 5 and strike != 20)
        parried = parry == 20 or (strike != 20 and parry + defender.defence >= total)
        blow = (0, False) if missed or parried else (damage * (1 + (strike == 20)), total > defender.rating)
        blows[blow] += 1 / (400 * attacker.sides)
    return blows


def _d20_blows(attacker, defender, defended):
    blows = defaultdict(float)
    for strike, defence, damage in product(D20, D20, range(1, attacker.sides + 1)):
        total = strike + attacker.strike
        beats = total > defence + defender.defence if defended else total >= 5
        hits = strike == 20 or (strike != 1 and beats)
        blows[(damage, total > defender.rating) if hits else (0, False)] += 1 / (400 * attacker.sides)
    return blows


def _after_blow(states, attacker, blows, answer, carries_over):
    """The states in which both still stand. Only the hero wears armor."""
    standing = defaultdict(float)
    for ((hero_hp, foe_hp, armor), p), ((damage, above), q) in product(states.items(), blows.items()):
        if attacker == 0:
            foe_hp -= damage
        elif armor and not above:
            absorbed = min(armor, damage)
            armor -= absorbed
            hero_hp -= (damage - absorbed) * carries_over
            answer.armor_lost += p * q * absorbed
        else:
            hero_hp -= damage
        if foe_hp <= 0:
            answer.wins += p * q
        elif hero_hp <= 0:
            answer.losses += p * q
        else:
            standing[hero_hp, foe_hp, armor] += p * q
    return standing
