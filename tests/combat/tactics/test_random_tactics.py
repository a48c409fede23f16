"""In random fights, tactics make only legal moves, always stop, and use no secret.

For a search 50 times as long: `FIGHTS_TIMES=50 pytest tests/combat/tactics/test_random_tactics.py`.
"""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.combat import moves
from bot.combat.model import health
from bot.combat.model.combatant import RollOptions
from bot.combat.model.events import RoundBegan
from bot.combat.model.profiles.profile import Layer, Pool, Weapon
from bot.combat.model.waiting import open_questions
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.rulebook import RULE_SETS
from bot.combat.tactics import playing
from tests.combat.table import GM, RulesTable
from tests.combat.tactics.random_delegation import SCALES, RandomDelegation

FIGHTS = 40 * int(os.environ.get("FIGHTS_TIMES", "1"))
STEPS = 40


class DelegatedFight:
    """One random fight, in which every move of tactics is checked as it is made."""

    def __init__(self, rules, seed, kinds):
        self.chance = Random(seed)
        self.random = RandomDelegation(self.chance, rules)
        self.table = RulesTable(rules, **self.random.house(0.5))
        self.table.dice = lambda sides: self.chance.randint(1, sides)
        self.random.state = self.table.state
        self.kinds = kinds
        self.moves_in_step = 0

    def make(self, draft, move):
        """Stands in for `playing.make`, which would pass the turn instead of a refused power."""
        self.kinds[type(move)] += 1
        self.moves_in_step += 1
        assert self.moves_in_step < 2_000, "tactics never stop"
        state = draft.state
        one = state.combatants[getattr(move, "who", None) or state.turn.who]
        assert not one.hidden
        assert (
            playing.next_move(with_other_secrets(state, one, self.chance), state.combatants[one.id]) == move
        )
        move.apply(draft)

    def set_the_scene(self):
        random = self.random
        for side in ("player", "enemy", None, None):
            add = random.add()
            self.attempt(replace(add, side=side or add.side, stats={"hp": "40"} | add.stats))
        for one in self.table.state.rows:
            training = random.training(one.id) if random.flag(0.4) else []
            suit = [random.suit(one.id)] if random.flag(0.15) else []
            auto = [moves.SetAuto(one.id)] if random.flag(0.4) else []
            for move in (*training, *random.armoury(one.id), *suit, *auto):
                self.attempt(move)
        if random.flag(0.5):
            self.attempt(moves.NewMap(random.pick(6, 20), 5, random.maybe(*SCALES, otherwise="human")))
            for kind in ("blocked", "severe", "extreme"):
                self.attempt(moves.LayTerrain(f"{random.square()}:{random.square()}", kind))
            for one in self.table.state.rows:
                self.attempt(moves.Place(one.id, random.maybe("T1", "P4") or random.square()))

    def play(self):
        random = self.random
        for _ in range(STEPS):
            silent = tuple(x.combatant_id for x in open_questions(self.table.state) if x.seat)
            if silent and random.flag():
                self.time_out(silent)
            elif random.flag(0.2):
                move = random.pick(*random.meddling(), *random.anything_else())
                self.attempt(moves.Begin() if isinstance(move, moves.End) else move, random.caller())
            else:
                self.attempt(
                    random.pick(random.fighting, random.fighting, random.by_hand, random.delegating)()
                )

    def time_out(self, silent):
        before = self.table.state
        self.moves_in_step = 0
        self.table.play(playing.TimeOut(silent), playing.AS_GM)
        after = self.random.state = self.table.state
        # A question that was still open under the same cue would run out again at once.
        still_open = (
            set(open_questions(before)) & set(open_questions(after)) if after.cue == before.cue else ()
        )
        assert not [x for x in still_open if x.combatant_id in silent]

    def attempt(self, move, caller=GM):
        """A refusal can only be of the person's own move, since `never_refused` fails on any other."""
        self.moves_in_step = 0
        with suppress(Refusal):
            self.table.play(move, caller)
            self.random.state = self.table.state
            assert playing.first_played(self.table.state) is None
            assert len(self.table.told(RoundBegan)) <= 1


def never_refused(play_on):
    def checked(draft):
        try:
            play_on(draft)
        except Refusal as refusal:
            raise AssertionError("A person's move was refused for what tactics did") from refusal

    return checked


def with_other_secrets(state, one, chance):
    """The fight with a change to everything that this combatant's camp can't see."""
    combatants = {}
    for other in state.combatants.values():
        if other.hidden and one.opposes(other):
            if chance.random() < 0.5:
                continue
            other = replace(other, square=one.square, last_target=chance.choice(list(state.combatants)))
        elif state.is_secret(other) and one.opposes(other):
            other = _with_other_numbers(state, other, chance)
        combatants[other.id] = other
    attack = state.attack
    if attack and attack.attacker not in combatants:
        combatants[attack.attacker] = state.combatants[attack.attacker]
    if attack and attack.strike is None:
        entered = RollOptions(entered=chance.randint(1, 20))
        plan = replace(attack.plan, roll_options=replace(attack.plan.roll_options, entered=entered.entered))
        attack = replace(
            attack, plan=plan, guards=tuple(replace(x, roll_options=entered) for x in attack.guards)
        )
    return replace(state, combatants=combatants, attack=attack)


def _with_other_numbers(state, enemy, chance):
    quarter = chance.randint(1, 25)  # how hurt it looks is no secret
    lost = {"unhurt": 0, "hurt": 1, "badly hurt": 3, "down": 4}[health.band(enemy, state.rule_set)]
    life = Pool(4 * quarter, lost * quarter)
    profile = replace(
        enemy.profile,
        hp=life,
        sdc=None,
        tally=0,
        mdc=chance.choice([None, life]),
        armor=chance.choice([(), (Layer("Plate", 9, 9, mega=True),)]),
        natural_ar=chance.choice([None, 19]),
        dodge=chance.randint(-9, 9),
        resist=chance.choice(["", "fire immune", "slashing double"]),
        saves=chance.choice(["", "magic +19", "magic +0 needs 20"]),
        weapons=(Weapon("Claws", "9D6"),),
        powers=(),
    )
    # Once it attacks, its bonus is in the chances that the defender's prompt shows.
    if not (state.attack and state.attack.attacker == enemy.id):
        profile = replace(profile, strike=chance.randint(-9, 9))
    return replace(enemy, profile=profile)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_fights_with_tactics(rules, monkeypatch):
    kinds = Counter()
    monkeypatch.setattr(playing, "play_on", never_refused(playing.play_on))
    for seed in range(FIGHTS):
        print("Seed", seed)
        fight = DelegatedFight(rules, seed, kinds)
        monkeypatch.setattr(playing, "make", fight.make)
        fight.set_the_scene()
        fight.play()
    expected = {moves.Attack, moves.React, moves.Cast, moves.Go, moves.Hold}
    expected |= set() if rules == "d20" else {moves.Reload}  # too rare there for so few seeds
    assert expected <= kinds.keys(), kinds
