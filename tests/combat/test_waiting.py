"""A wait gives the same result however it is cut up. Amounts are fixed numbers, so dice play no part."""

from random import Random

import pytest

from bot.combat import moves
from bot.combat.caller import Caller
from bot.combat.deciding import decide
from bot.combat.model.combatant import Combatant, Effect, RepeatedSave
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import Layer, Pool, Profile
from bot.combat.notation.times import rounds_in
from bot.combat.refusal import Refusal
from bot.combat.rulebook import RULE_SETS


def random_party(random, rules):
    def pool():
        maximum = random.choice([10, 60, 5_000, 1_000_000])
        return Pool(maximum, random.choice([0, random.randrange(maximum)]))

    def effect(name):
        each_round = random.choice(["", "1", "3 fire", "heal 1", "heal 2", "heal 7"])
        repeat = RepeatedSave("magic", 12) if random.random() < 0.1 else None
        return Effect(name, random.choice([1, 3, 25, 700, 9_000]), each_round=each_round, repeat=repeat)

    palladium = rules != "d20"
    body = (
        {"mdc": pool()}
        if palladium and random.random() < 0.2
        else {"hp": pool(), "sdc": pool() if palladium else None}
    )
    profile = Profile(
        **body,
        pe=random.choice([None, 12]) if palladium else None,
        armor=(Layer("Vest", 400, 400),) * random.randint(0, 1),
        regenerate=random.choice(["", "", "2", "5 unless fire", "3 an hour", "1 a minute", "9 a day"]),
        resources=tuple(
            Resource(name, 900, random.randint(0, 40), recovers)
            for name, recovers in (
                ("P.P.E.", ""),
                ("Ki", "short rest"),
                ("Mana", "7 an hour"),
                ("Luck", "1 a day"),
            )
        ),
    )
    one = Combatant(
        1,
        "Ash",
        random.choice(["player", "ally"]),
        profile,
        effects=tuple(map(effect, "ABC"[: random.randint(0, 3)])),
    )
    return Encounter(rules, RULE_SETS[rules].house, {1: one}, scene=True)


def waited(state, resting, *lengths):
    for rounds in lengths:
        state = decide(
            state, moves.Wait(f"{rounds} rounds", resting), Caller(gm=True), lambda _: 1, 2
        ).encounter
    return state


@pytest.mark.parametrize("rules", ["chart", "d20"])
def test_a_wait_split_in_two_gives_the_same_as_the_whole(rules):
    compared = 0
    for seed in range(100):
        random = Random(seed)
        state = random_party(random, rules)
        resting = random.choice([(), ("rest",), ("care",), ("meditate",), ("care", "meditate")])
        unit = rounds_in(random.choice(["minute", "hour", "day"]), state.rule_set.game)
        total = random.randint(2, 9 * unit)
        first = random.randint(1, total - 1)
        try:
            split = waited(state, resting, first, total - first)
        except Refusal:  # the first part left them making death saves
            continue
        compared += 1
        assert split == waited(state, resting, total), seed
    assert compared > 80


@pytest.mark.parametrize("rules", ["chart", "d20"])
def test_skipping_ahead_gives_the_same_as_every_single_round(rules):
    for seed in range(12):
        state = random_party(Random(seed), rules)
        try:
            one_by_one = waited(state, (), *[1] * 150)
        except Refusal:
            continue
        assert one_by_one == waited(state, (), 150), seed
