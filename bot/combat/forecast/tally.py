"""Counting the outcomes of a forecast's fights."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from bot.combat.engine import camps
from bot.combat.forecast.results import ArmorLoss, Forecast, HeroOutlook, Length, Odds, VariantOdds
from bot.combat.forecast.series import Variant, closest, largest_group
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles import suits
from bot.combat.model.profiles.profile import Layer
from bot.combat.record import replace
from bot.combat.tactics.playout import Playout, Winner

_NEAR_ENOUGH = 0.15  # to the chance that the GM wants
_PieceKey = tuple[Literal["over the suit", "suit", "worn"], str]


def _armor_pieces(one: Combatant) -> dict[_PieceKey, Layer]:
    """Return a combatant's undestroyed armor, including any suit that it pilots, outermost first.

    Armor created by a power is left out, since it would end with the fight anyway.
    """
    found: dict[_PieceKey, Layer] = {}
    if suit := one.suit:
        found |= {("over the suit", layer.name): layer for layer in suit.profile.armor}
        found["suit", suit.name] = suits.body_layer(suit.name, suit.profile)
    found |= {("worn", layer.name): layer for layer in one.profile.armor if layer.power is None}
    return {key: layer for key, layer in found.items() if layer.points}


class ForecastTally:
    """The running totals of a forecast. Their size doesn't grow with the number of fights."""

    def __init__(self, encounter: Encounter, aim: float | None = None) -> None:
        self._aim, self._group = aim, largest_group(encounter)
        self._heroes = [_HeroTally(one) for one in camps.members(encounter.rows, "party")]
        self._winners: Counter[Winner] = Counter()
        self._rounds: Counter[int] = Counter()
        self._variants: dict[Variant, Counter[Winner]] = {}

    @property
    def fights(self) -> int:
        """Return how many fights have been counted, except those with an enemy added or removed."""
        return self._winners.total()

    def add(self, variant: Variant | None, playout: Playout) -> None:
        if variant:
            self._variants.setdefault(variant, Counter())[playout.winner] += 1
            return
        self._winners[playout.winner] += 1
        self._rounds[playout.rounds] += 1
        for hero in self._heroes:
            hero.add(playout)

    def result(self) -> Forecast | None:
        """Return the forecast so far, or None if no fight has been counted yet."""
        if not self.fights:
            return None
        sizes = {
            x.standing: VariantOdds(x.enemy, x.standing, x.change, Odds.of(won), x.who)
            for x, won in (
                self._variants | {self._group: self._winners + self._variants.get(self._group, Counter())}
            ).items()
        }
        forecast = Forecast(
            Odds.of(self._winners),
            _length(self._rounds.elements()),
            tuple(hero.result(self.fights) for hero in self._heroes),
            tuple(variant for variant in sizes.values() if abs(variant.change) == 1),
        )
        if self._aim is None:
            return forecast
        chances = [variant.odds.chance for variant in sizes.values()]
        is_met = min(chances) - _NEAR_ENOUGH <= self._aim <= max(chances) + _NEAR_ENOUGH
        best = sizes[closest({size: x.odds for size, x in sizes.items()}, self._aim)]
        return replace(forecast, aim=best, aim_is_met=is_met)


class _HeroTally:
    """The running totals for one party member: defeats, and damage to each piece of armor."""

    def __init__(self, hero: Combatant) -> None:
        self._hero = hero
        self._armor = _armor_pieces(hero)
        self._falls = 0
        self._lost: Counter[_PieceKey] = Counter()
        self._destroyed: Counter[_PieceKey] = Counter()

    def add(self, playout: Playout) -> None:
        self._falls += self._hero.id in playout.fallen
        left = _armor_pieces(playout.end.combatants[self._hero.id])
        for key, layer in self._armor.items():
            self._lost[key] += layer.points - (left[key].points if key in left else 0)
            self._destroyed[key] += key not in left

    def result(self, fights: int) -> HeroOutlook:
        armor = tuple(
            ArmorLoss(x.name, x.mega, x.points, self._lost[key] / fights, self._destroyed[key] / fights)
            for key, x in self._armor.items()
        )
        return HeroOutlook(self._hero.name, self._falls / fights, self._hero.down, armor)


def _length(rounds: Iterable[int]) -> Length:
    ordered = sorted(rounds)
    tenth = len(ordered) // 10
    return Length(ordered[tenth], ordered[(len(ordered) - 1) // 2], ordered[-1 - tenth])
