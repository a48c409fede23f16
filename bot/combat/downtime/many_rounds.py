"""Applies what happens each round for any number of rounds, at about the cost of a few.

The first rounds are played with real dice, and later ones with average dice. Once two pairs of rounds in a
row have changed a combatant by the same amounts, the pairs up to the next limit are skipped in one go.
"""

from itertools import count

from bot.combat.dice import MEGA, Die
from bot.combat.draft import Draft
from bot.combat.engine import each_round
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.profile import Profile
from bot.combat.notation.amounts import read_each_round, read_regeneration
from bot.combat.record import replace

WITH_DICE = 20  # rounds of one wait
_SAME_FACE_AT_MOST = 100  # times in a row, or dice that reroll that face would never stop


def average_die(*, high: bool) -> Die:
    """Return a die that shows its middle face. Of two middle faces, `high` picks the upper."""
    throws = count()

    def die(sides: int) -> int:
        throw = next(throws)
        return (sides + 1 + high) // 2 if throw < _SAME_FACE_AT_MOST else throw % sides + 1

    return die


def play(draft: Draft, who: int, rounds: int, *, with_dice: int) -> int:
    """Apply a combatant's damage and healing for these rounds. Return how many of them it began alive.

    `draft` must be a throwaway one, since its events are dropped.
    """
    real_die, done = draft.die, 0
    marks: list[list[int]] = []  # the combatant's points before each of the latest pairs of rounds
    while done < rounds and not draft[who].profile.dead:
        if done >= with_dice and (done - with_dice) % 2 == 0:
            marks = [*marks[-2:], _points(draft[who])]
            if pairs := _skip_steady_pairs(draft, who, marks, (rounds - done) // 2):
                done, marks = done + 2 * pairs, []
                continue
        draft.die = real_die if done < with_dice else average_die(high=done % 2 == 1)
        before = draft[who]
        each_round.apply(draft, who)
        draft.events.clear()
        done += 1
        if (before.effects, before.death_saves) != (draft[who].effects, draft[who].death_saves):
            marks = []
    draft.die = real_die
    return done


def _skip_steady_pairs(draft: Draft, who: int, marks: list[list[int]], most: int) -> int:
    """Repeat the change that the last two pairs of rounds both made, short of any limit. Return how often."""
    if len(marks) < 3 or len({len(mark) for mark in marks}) > 1:
        return 0
    first, second, now = marks
    changes = [new - old for old, new in zip(second, now, strict=True)]
    if changes != [new - old for old, new in zip(first, second, strict=True)]:
        return 0
    one, pairs = draft[who], most
    # Within a round, damage and healing may go further than their sum does, so stop well before a limit.
    swing = _most_in_two_rounds(draft, one) if any(changes) else 0
    for points, change, bounds in zip(now, changes, _limits(one), strict=True):
        ahead = [abs(bound - points) for bound in bounds if change and (bound - points) * change >= 0]
        pairs = min([pairs, *((room - swing) // abs(change) - 1 for room in ahead)])
    if pairs > 0 and any(changes):
        _set_points(
            draft, who, [points + pairs * change for points, change in zip(now, changes, strict=True)]
        )
    return max(0, pairs)


def _most_in_two_rounds(draft: Draft, one: Combatant) -> int:
    """Return how far damage and healing that offset each other can move a number away from its trend."""
    amounts = [read_each_round(text) for _, text in each_round.in_play(draft.state, one)]
    healing = [x.amount for x in amounts if x.heals]
    healing += [read_regeneration(one.profile.regenerate).amount] if one.profile.regenerate else []
    if all(x.heals for x in amounts):
        return 0
    return 2 * sum(
        max(0, x.highest) * (MEGA if x.unit == "md" and not one.profile.mdc else 1) for x in healing
    )


def _bodies(one: Combatant) -> list[Profile]:
    return [one.profile, one.suit.profile] if one.suit else [one.profile]


def _points(one: Combatant) -> list[int]:
    """List every number that damage or healing can change. `_limits` and `_set_points` keep this order."""
    return [
        points
        for x in _bodies(one)
        for points in (
            x.tally,
            x.temp_hp,
            *(pool.left for pool in x.pools.values()),
            *(y.points for y in x.armor),
        )
    ]


def _limits(one: Combatant) -> list[tuple[int, ...]]:
    """List, for each of `_points`, the values at which it stops changing or something else starts to."""
    return [
        bounds
        for x in _bodies(one)
        for bounds in (
            (0,),
            (0,),
            *((pool.maximum, 0, -(x.pe or 0)) for pool in x.pools.values()),
            *((layer.maximum, 0) for layer in x.armor),
        )
    ]


def _set_points(draft: Draft, who: int, points: list[int]) -> None:
    values, one = iter(points), draft[who]

    def with_points(profile: Profile) -> Profile:
        profile = replace(profile, tally=next(values), temp_hp=next(values))
        for name, pool in profile.pools.items():
            profile = profile.with_pool(name, replace(pool, wounds=pool.maximum - next(values)))
        return replace(profile, armor=tuple(replace(layer, points=next(values)) for layer in profile.armor))

    draft.edit(who, profile=with_points(one.profile))
    if one.suit:
        draft.edit(who, suit=replace(one.suit, profile=with_points(one.suit.profile)))
