"""How strong everyone in a fight is, as far as one side can tell.

A combatant's strength is the geometric mean of the harm that it deals in a round and the rounds that it
lasts. By Lanchester's square law, the side whose strengths add up to more is the one that wins.
"""

from collections import Counter
from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from bot.combat.checkpoints import checkpoint
from bot.combat.dice import MEGA
from bot.combat.engine import casting
from bot.combat.model import health
from bot.combat.model.combatant import Combatant, Effect, Suit
from bot.combat.model.encounter import Encounter, Shown
from bot.combat.model.profiles.gear import UNARMED
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Pool, Profile, Weapon
from bot.combat.powers import paying
from bot.combat.record import replace
from bot.combat.rulebook import House, RuleSetName
from bot.combat.tactics import estimates
from bot.combat.tactics.estimates import Guard, Strike
from bot.combat.turns import actions

# A secret enemy is taken to be ordinary, and all the enemies together to last for this many rounds of hits.
_USUAL_STRIKE, _USUAL_DEFENCE, _USUAL_ROUNDS = 3, 2, 1.2
_LIFE_LEFT = {"unhurt": 1, "hurt": 0.7, "badly hurt": 0.3, "down": 0}
_LONGEST = 20  # rounds; anyone who would last longer counts as lasting this long
_HARMLESS = 0.05  # even the harmless have this share of their side's usual threat, as they must be beaten
_HELD_IN_PLACE = 0.9  # the share of its attacks that someone who can't move still makes
_KINDS_OF_ATTACK = 4  # a side's commonest attacks stand for all of them


class Fighter(NamedTuple):
    """A combatant's defences, and each attack of its usual round with how often it is made."""

    guard: Guard
    attacks: tuple[tuple[Strike, float], ...]


def fighter(encounter: Encounter, one: Combatant) -> Fighter:
    return _fighter(encounter.rules, encounter.house, one.profile, one.effects, one.suit)


@lru_cache(maxsize=512)
def _fighter(
    rules: RuleSetName, house: House, profile: Profile, effects: tuple[Effect, ...], suit: Suit | None
) -> Fighter:
    encounter, one = (
        Encounter(rules, house, {}),
        Combatant(0, "", "enemy", profile, effects=effects, suit=suit),
    )
    hindrance, attacks = encounter.hindrance(one), []
    left: float = (
        0 if hindrance.disabled or hindrance.cannot_attack else actions.actions_per_round(encounter, one)
    )
    left *= _HELD_IN_PLACE if hindrance.cannot_move else 1
    every: list[Weapon | Power] = [x for x in one.outermost.weapons if not x.missile] or [UNARMED]
    for power in one.fighting.castable:
        if power.deals_damage and power.actions and not power.recharge and one.fighting.can_pay_for(power):
            cast = paying.as_cast_by(encounter, one.fighting, power)
            every += [cast] if casting.is_within_limits(cast) else []
    strikes = [(estimates.strike_of(encounter, one, means), means) for means in every]
    for strike, means in sorted(strikes, key=lambda x: -estimates.damage_to(x[0]) / x[1].actions):
        uses = min(left / means.actions, (means.per_round if isinstance(means, Weapon) else None) or left)
        attacks += [(strike, uses)] if uses else []
        left = max(0, left - uses * means.actions)
    return Fighter(estimates.guard_of(encounter, one), tuple(attacks))


def as_known(encounter: Encounter, onlooker: Combatant, other: Combatant, life: float = 1) -> Combatant:
    """Return a combatant as the onlooker's side knows it, with guesses in place of its secrets."""
    if not (encounter.is_secret(other) and onlooker.opposes(other)):
        return other
    shown = encounter.shown_by(other)
    if not shown.damage:  # until it attacks, it is taken to hit as its fellows do
        like = next((x for x in encounter.shown.values() if x.damage), Shown("1D8", bonus=_USUAL_STRIKE))
        shown = replace(shown, damage=like.damage, ranged=like.ranged, bonus=like.bonus)
    points = round(life * _LIFE_LEFT[health.band(other, encounter.rule_set)])
    effects = tuple([effect.as_seen_on_an_enemy for effect in other.effects])
    return replace(other, profile=_guess(shown, other.fighting.actions, points), suit=None, effects=effects)


@lru_cache(maxsize=256)
def _guess(shown: Shown, own_actions: int | None, points: int) -> Profile:
    return Profile(
        actions=own_actions,
        parry=_USUAL_DEFENCE,
        dodge=_USUAL_DEFENCE,
        hp=None if shown.mega else Pool(max(1, points)),
        mdc=Pool(max(1, points // MEGA)) if shown.mega else None,
        resist=", ".join(map(str, shown.resists)),
        weapons=(Weapon("Attack", shown.damage, shown.ranged, bonus=shown.bonus),),
    )


class _Camp:
    """Those of one side who are standing, as a threat and as a target."""

    def __init__(self, fighters: dict[int, Fighter]) -> None:
        self.fighters = fighters
        uses: dict[Strike, float] = {}
        for attacks, count in Counter([x.attacks for x in fighters.values()]).items():
            for strike, often in attacks:
                uses[strike] = uses.get(strike, 0) + often * count
        commonest = sorted(uses, key=lambda x: -uses[x] * estimates.damage_to(x))[:_KINDS_OF_ATTACK]
        self.attacks = [(strike, uses[strike]) for strike in commonest]
        guards = sorted([x.guard for x in fighters.values()], key=lambda guard: guard.body + guard.armor)
        self.usual_guard = guards[len(guards) // 2] if guards else None

    def harm_to(self, guard: Guard) -> float:
        """Return the share of a guard that this side would take in a round, if all attacked it."""
        return sum([often * estimates.harm(strike, guard) for strike, often in self.attacks])

    def threat_from(self, opponent: Fighter) -> float:
        """Return the share of this side's usual member that an opponent takes in a round."""
        guard = self.usual_guard
        return sum([often * estimates.harm(x, guard) for x, often in opponent.attacks]) if guard else 0


class Outlook:
    """The fight as one combatant's side sees it. It holds nobody hidden, and no secret."""

    def __init__(self, encounter: Encounter, one: Combatant) -> None:
        self.encounter, self.one = encounter, one
        seen = [x for x in encounter.combatants.values() if not (x.hidden or x.out)]
        friends = {x.id: x for x in seen if not one.opposes(x)}
        ours = _Camp({who: fighter(encounter, x) for who, x in friends.items() if not x.down})
        hits = sum([often * estimates.damage_to(strike) for strike, often in ours.attacks])
        life = _USUAL_ROUNDS * hits / max(1, len(seen) - len(friends))
        foes = {x.id: as_known(encounter, one, x, life) for x in seen if one.opposes(x) and not x.down}
        self.known = friends | foes
        self._camps = (ours, _Camp({who: fighter(encounter, x) for who, x in foes.items()}))
        checkpoint()

    def fighter(self, other: Combatant) -> Fighter:
        return self._own_camp(other).fighters[other.id]

    def harm_a_round(self, other: Combatant) -> float:
        """Return the share of a combatant that its opponents would take in a round, if all attacked it."""
        return self._opposing_camp(other).harm_to(self.fighter(other).guard)

    def share_of_threat(self, other: Combatant) -> float:
        """Return how much of its side's harm a combatant deals."""
        opponents = self._opposing_camp(other)
        whole = sum(map(opponents.threat_from, self._own_camp(other).fighters.values()))
        return opponents.threat_from(self.fighter(other)) / whole if whole else 0

    def friends_standing(self) -> int:
        return len(self._camps[0].fighters)

    def share(self, other: Combatant) -> float:
        """Return how much of its side's strength a combatant is."""
        return (
            self._strength(other, *self._measure(other, self.fighter(other)))
            / self._totals[self.one.opposes(other)]
        )

    def gain(self, before: Combatant, after: Combatant, rounds: float) -> float:
        """Return the share of its side's strength that a combatant gains by being `after` for some rounds."""
        if after.down:
            return 0
        old = (0.0, 0.0) if before.down else self._measure(before, self.fighter(before))
        new, lasting = (
            self._measure(after, fighter(self.encounter, after)),
            min(1, rounds / self._rounds_left),
        )
        threat, lasts = (was + lasting * (now - was) for was, now in zip(old, new, strict=True))
        gained = self._strength(after, threat, lasts) - self._strength(before, *old)
        return gained / self._totals[self.one.opposes(before)]

    def _measure(self, other: Combatant, as_fighter: Fighter) -> tuple[float, float]:
        """Return the harm that a combatant deals in a round, and the rounds that it lasts."""
        opponents = self._opposing_camp(other)
        return opponents.threat_from(as_fighter), 1 / max(opponents.harm_to(as_fighter.guard), 1 / _LONGEST)

    def _strength(self, other: Combatant, threat: float, lasts: float) -> float:
        return sqrt((threat + self._least_threats[self.one.opposes(other)]) * lasts)

    @cached_property
    def _measures(self) -> list[list[tuple[float, float]]]:
        return [
            [self._measure(self.known[who], x) for who, x in camp.fighters.items()] for camp in self._camps
        ]

    @cached_property
    def _least_threats(self) -> list[float]:
        return [_HARMLESS * (max([threat for threat, _ in side], default=0) or 1) for side in self._measures]

    @cached_property
    def _totals(self) -> list[float]:
        sides = zip(self._measures, self._least_threats, strict=True)
        return [sum([sqrt((threat + least) * lasts) for threat, lasts in side]) or 1 for side, least in sides]

    @cached_property
    def _rounds_left(self) -> float:
        return max(1, min(sum([lasts for _, lasts in side]) for side in self._measures))

    def _own_camp(self, other: Combatant) -> _Camp:
        return self._camps[self.one.opposes(other)]

    def _opposing_camp(self, other: Combatant) -> _Camp:
        return self._camps[not self.one.opposes(other)]
