"""Playing a forecast's fights: the fight as it is, and variants with one enemy more or fewer."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.combat import hiding, moves
from bot.combat.dice import Die
from bot.combat.draft import Draft
from bot.combat.engine import camps, rounds
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles import ammunition, wear
from bot.combat.model.profiles.profile import Profile
from bot.combat.record import replace
from bot.combat.tactics import playing, playout

_FIGHTS_PER_VARIANT = 5  # each variant is played once for this many plays of the unchanged fight


class Variant(NamedTuple):
    """A change to the fight that adds or removes one enemy."""

    enemy: str
    standing: int  # how many of the group are standing after the change
    change: int  # 1 or -1
    who: int  # the member who is copied or left out

    def apply(self, draft: Draft) -> None:
        if self.change > 0:
            _add_copy(draft, draft[self.who], self.enemy)
        else:
            moves.Remove(self.who).apply(draft)


def variants_of(encounter: Encounter) -> list[Variant]:
    """Return two changes to simulate: the largest enemy group with one member fewer, and with one more.

    If groups tie for size, the toughest is used. The last undefeated enemy is never removed.
    """
    standing = [one for one in camps.members(encounter.rows, "enemies") if not one.down]
    groups: dict[str | int, list[Combatant]] = {}
    for one in standing:
        groups.setdefault(one.group or one.id, []).append(one)
    largest = max(groups.values(), key=lambda group: (len(group), _toughness(group[-1].fighting)))
    last = largest[-1]
    changes = (-1, 1) if len(standing) > 1 else (1,)
    return [Variant(last.group or last.name, len(largest) + change, change, last.id) for change in changes]


def _toughness(profile: Profile) -> tuple[int, int]:
    """Return the maximum points of body plus armor, as a pair: mega-damage points, then ordinary ones."""
    points = [(name == "mdc", pool.maximum) for name, pool in profile.pools.items()]
    points += [(layer.mega, layer.maximum) for layer in profile.armor]
    return sum(x for mega, x in points if mega), sum(x for mega, x in points if not mega)


def _add_copy(draft: Draft, model: Combatant, stem: str) -> None:
    """Add an unhurt, fully equipped copy of `model` on its square, with any fixed or shared initiative."""
    who, name = draft.new_id(), next(hiding.free_names(stem, draft.state.combatants.values()))
    suit = model.suit and replace(model.suit, profile=_restored(model.suit.profile), sheet=None)
    draft.state.combatants[who] = Combatant(
        who, name, model.side, _restored(model.profile), model.seat, group=model.group, batch=model.batch,
        fixed=model.fixed, initiative=model.initiative if model.batch or model.fixed else None,
        square=model.square, suit=suit, auto=True,
    )  # fmt: skip
    if draft.state.running:
        rounds.add_latecomers(draft, [who])


def _restored(profile: Profile) -> Profile:
    """Return the profile rested, with full ammunition and repaired armor."""
    whole = ammunition.restocked(wear.rested(profile.lasting))
    return replace(whole, armor=tuple(replace(x, points=x.maximum, ruined=False) for x in whole.armor))


def play_series(
    encounter: Encounter, next_id: int, die: Die, fights: int
) -> Iterator[tuple[Variant | None, playout.Playout]]:
    """Simulate the fight repeatedly. Yield (the enemy added or removed, or None; the outcome) each time.

    Fights with an enemy added or removed are spread among the others, so that each change has results even
    if the simulation is cut short.
    """
    start = playout.on_tactics(encounter)
    variants = variants_of(start)
    for number in range(fights):
        yield None, playout.play_out(start, die, next_id)
        if number % _FIGHTS_PER_VARIANT == 0:
            for variant in variants:
                # Applied anew each time, since a newcomer to a running round rolls its initiative.
                draft = Draft(start, playing.AS_GM, die, next_id)
                variant.apply(draft)
                yield variant, playout.play_out(draft.state, die, draft.next_id)
