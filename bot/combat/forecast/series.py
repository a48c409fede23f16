"""Playing a forecast's fights: the fight as it is, and variants with more or fewer of one enemy."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import count, islice
from typing import NamedTuple

from bot.combat import limits, moves
from bot.combat.dice import Die
from bot.combat.draft import Draft
from bot.combat.engine import camps
from bot.combat.forecast.results import Odds
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.profile import Profile
from bot.combat.moves.resizing import standing_like
from bot.combat.tactics import playing, playout
from bot.combat.tactics.playout import Playout, Winner

_FIGHTS_PER_VARIANT = 5  # one more and one fewer are each played once for this many of the fight as it is
_MOST_TO_PLACE = 30  # fights; a size that is still in doubt is near the aim, whichever side it is put on
_LOOK_EVERY = 10  # fights. Stopping at the first look that is sharp enough keeps the interval's 95%.


class Variant(NamedTuple):
    """The fight with another number of one enemy."""

    enemy: str
    who: int  # a member of its group
    standing: int  # how many of the group are standing after the change
    change: int


Played = tuple[Variant | None, Playout]
"""One fight's variant, which is None for the fight as it is, and its outcome."""


def largest_group(encounter: Encounter) -> Variant:
    """Return the enemy group with the most standing, unchanged. If groups tie, it is the toughest."""
    standing = [one for one in camps.members(encounter.rows, "enemies") if not one.down]
    groups: dict[str, list[Combatant]] = {}
    for one in standing:
        groups.setdefault(one.group or one.name, []).append(one)
    largest = max(groups.values(), key=lambda group: (len(group), _toughness(group[-1].fighting)))
    builds = {x.id: (_toughness(x.fighting), x.fighting.weapons) for x in largest}
    alike = Counter(builds.values())
    # The one to copy is a typical member in sight. Of two that differ, the tougher is the leader.
    model = min(largest, key=lambda x: (x.hidden, -alike[builds[x.id]], builds[x.id][0]))
    return Variant(model.group or model.name, model.id, len(standing_like(encounter, model)), 0)


def _toughness(profile: Profile) -> tuple[int, int]:
    """Return the maximum points of body plus armor, as a pair: mega-damage points, then ordinary ones."""
    points = [(name == "mdc", pool.maximum) for name, pool in profile.pools.items()]
    points += [(layer.mega, layer.maximum) for layer in profile.armor]
    return sum(x for mega, x in points if mega), sum(x for mega, x in points if not mega)


def closest(odds: Mapping[int, Odds], aim: float) -> int:
    """Return the number of enemies whose odds are nearest to an aim. Of equals, it is the one next to it."""
    return min(odds, key=lambda x: (abs(odds[x].chance - aim), -x if odds[x].chance >= aim else x))


def play_series(
    encounter: Encounter, next_id: int, die: Die, fights: int | None, aim: float | None = None
) -> Iterator[Played]:
    """Play a fight this many times, or with None until its odds are sharp. Also search for any `aim`.

    Fights with one enemy more or fewer are spread among the others, so that each has results even if the
    forecast is cut short.
    """
    series = _Series(encounter, next_id, die)
    now, winners = series.group.standing, Counter[Winner]()
    search = iter(()) if aim is None else series.search(aim)
    for played in count(1):
        _, outcome = series.play(now)
        winners[outcome.winner] += 1
        yield None, outcome
        if played % _FIGHTS_PER_VARIANT == 1:
            yield from (series.play(size) for size in (now - 1, now + 1) if size in series.sizes)
        yield from islice(search, 1)  # in turns, so that both have an answer if the time runs out
        if played == fights or (fights is None and played % _LOOK_EVERY == 0 and Odds.of(winners).is_sharp):
            break
    yield from search


class _Series:
    """Plays one fight with any number of its largest enemy group, and counts who wins with each."""

    def __init__(self, start: Encounter, next_id: int, die: Die) -> None:
        self._start, self._next_id, self._die = playout.on_tactics(start), next_id, die
        self._winners: dict[int, Counter[Winner]] = {}
        self.group = largest_group(start)
        alone = sum(not x.down for x in camps.members(start.rows, "enemies")) == self.group.standing
        self.sizes = range(alone, self.group.standing + limits.COMBATANTS - len(start.combatants) + 1)

    def play(self, size: int) -> Played:
        draft, change = (
            Draft(self._start, playing.AS_GM, self._die, self._next_id),
            size - self.group.standing,
        )
        if change:  # anew each time, since a newcomer to a running round rolls its initiative
            moves.Resize(self.group.who, size).apply(draft)
        outcome = playout.play_out(draft.state, self._die, draft.next_id)
        self._winners.setdefault(size, Counter())[outcome.winner] += 1
        return self.group._replace(standing=size, change=change), outcome

    def odds(self, size: int) -> Odds:
        return Odds.of(self._winners[size])

    def search(self, aim: float) -> Iterator[Played]:
        """Close in on the size that gives the party this chance, and play that size until it is sharp."""
        easy, hard, size = self.sizes.start - 1, self.sizes.stop, self.group.standing
        while easy < size < hard:
            yield from self._until(
                size,
                lambda odds: odds.fights >= _MOST_TO_PLACE or not odds.interval[0] <= aim <= odds.interval[1],
            )
            easy, hard = (size, hard) if self.odds(size).chance >= aim else (easy, size)
            size = min((easy + hard) // 2, easy + 1 + max(0, easy) // 2)  # crowds are slow, so grow by halves
        while not self.odds(size := closest({x: self.odds(x) for x in self._winners}, aim)).is_sharp:
            yield from self._until(size, lambda _: False)

    def _until(self, size: int, settles: Callable[[Odds], bool]) -> Iterator[Played]:
        while not (size in self._winners and (self.odds(size).is_sharp or settles(self.odds(size)))):
            yield from (self.play(size) for _ in range(_LOOK_EVERY))
