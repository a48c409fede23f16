"""Gathers everything that modifies one roll. Rolls, odds, narration and tactics all use this module."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, cast

from msgspec import Struct

from bot.combat.draft import Draft
from bot.combat.maps import ranges
from bot.combat.model import wielding
from bot.combat.model.combatant import Combatant, D20Roll, Effect, RollOptions
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles import suits
from bot.combat.model.profiles.conditions import CONDITIONS, OTHER_NAMES, Condition
from bot.combat.model.profiles.profile import Layer, Mode, Profile, Weapon
from bot.combat.notation.grants import HORROR, RESIST, SAVES_VERSUS, TARGETS, Advantage, Modifier, granted
from bot.combat.notation.lists import Resist, Resistance, read_resistances
from bot.combat.record import replace, with_values

TRAITS = "traits"  # what a result calls the modifiers that a combatant always has


class RollTerms(NamedTuple):
    """All that decides the odds of a d20 roll."""

    flat: int = 0
    advantage: Advantage | None = None
    dice: tuple[tuple[int, int], ...] = ()  # the count and sides of each bonus; a penalty's count is negative


class Modifiers(Struct, frozen=True, gc=False):
    """The numbers, dice, advantages and disadvantages that apply to one roll, each with its source's name."""

    bonuses: list[tuple[str, int]]
    advantages: list[tuple[str, Advantage]]
    dice: list[tuple[str, tuple[int, int]]]

    @property
    def total(self) -> int:
        """The sum of the fixed numbers."""
        return sum([value for _, value in self.bonuses])

    @property
    def average(self) -> float:
        """Roughly what all of it adds to a d20, for comparing one roll with another."""
        swing = {"advantage": 3.325, "disadvantage": -3.325, None: 0}[self.advantage()]
        return self.total + swing + sum([count * (sides + 1) / 2 for _, (count, sides) in self.dice])

    def advantage(self, asked: Advantage | None = None) -> Advantage | None:
        """Return how the die is rolled. Any advantage and any disadvantage cancel each other."""
        if not self.advantages:
            return asked
        kinds = {asked, *(kind for _, kind in self.advantages)} - {None}
        return kinds.pop() if len(kinds) == 1 else None

    def terms(self, bonus: int = 0, asked: Advantage | None = None) -> RollTerms:
        """Sum up the modifiers for counting odds, with the bonus and advantage that a user asked for."""
        dice = tuple(sorted(dice for _, dice in self.dice)) if self.dice else ()
        return RollTerms(self.total + bonus, self.advantage(asked), dice)

    def roll(self, draft: Draft, options: RollOptions) -> D20Roll:
        """Roll a d20 with these modifiers and a user's own options."""
        if not (self.advantages or self.dice):
            return draft.roll_d20(options, *self.bonuses)
        return self.added_to(
            draft, draft.roll_d20(replace(options, advantage=self.advantage(options.advantage)))
        )

    def added_to(self, draft: Draft, roll: D20Roll) -> D20Roll:
        """Return a d20 that is already rolled with these modifiers added. Any bonus dice are rolled now."""
        rolled = [
            (name, sum(draft.roll_unlimited(sides) for _ in range(abs(count))) * (1 if count > 0 else -1))
            for name, (count, sides) in self.dice
        ]
        bonuses = (*[bonus for bonus in self.bonuses if bonus[1]], *rolled, *roll.bonuses)
        return replace(roll, bonuses=bonuses, causes=() if roll.entered else tuple(self.advantages))

    def add(self, named: Iterable[tuple[str, Modifier]]) -> None:
        for name, modifier in named:
            if isinstance(value := modifier.value, int):
                self.bonuses.append((name, value))
            elif modifier.dice:
                self.dice.append((name, modifier.dice))
            elif value == "advantage":
                self.advantages.append((name, "advantage"))
            elif value == "disadvantage":
                self.advantages.append((name, "disadvantage"))


def modifiers(
    encounter: Encounter,
    one: Combatant,
    target: str,
    *,
    weapon: Weapon | None = None,
    stat: str | None = None,
    kind: str = "",
) -> Modifiers:
    """Return what a combatant's own stat, suit, mode, traits, gear, effects and conditions add to one roll.

    `weapon` is what a strike is made with. `stat` replaces the target's usual stat, as an auto-dodge does.
    `kind` is the kind of save, or the skill.
    """
    rule, profile, found = TARGETS[target], one.fighting, Modifiers([], [], [])
    ranged = weapon is not None and weapon.ranged
    without_own = bool(rule.stat and one.effects) and encounter.hindrance(one).no_own_bonuses
    if rule.stat:
        usual = rule.ranged_stat if ranged and encounter.rule_set.game.ranged_strike else None
        own = getattr(profile, stat or usual or rule.stat) or 0
        if usual and not stat and profile.strike_at_range:
            own += profile.strike
        if (one.suit or one.profile.modes) and not stat:
            own += _from_modes(one, target, ranged)
        found.bonuses.append((target, 0 if without_own else own))
    if weapon and target == "strike":
        found.bonuses.append((weapon.name, weapon.bonus))
    if not (has_grants(one) or (weapon and weapon.grants)):
        return found  # true of most rolls, and every attack asks many times
    sources = _sources(encounter, one, weapon, traits="" if without_own else profile.grants)
    found.add(x for x in _granted_by(sources, target, ranged) if x[1].kind in ("", kind))
    # The numbers that a mode adds to a stat are already counted as the combatant's own.
    from_modes = _granted_by([(mode.name, mode.grants) for mode in one.modes_in_force], target, ranged)
    found.add(
        (name, modifier)
        for name, modifier in from_modes
        if modifier.kind in ("", kind) and not (rule.stat and isinstance(modifier.value, int))
    )
    return found


def strike_modifiers(
    encounter: Encounter, attacker: Combatant, weapon: Weapon, victim: Combatant
) -> Modifiers:
    """Return a strike's modifiers: the attacker's own, those that the victim gives, and the map's."""
    found = modifiers(encounter, attacker, "strike", weapon=weapon)
    found.add(in_force(encounter, victim, "attackers", ranged=weapon.ranged))
    if encounter.map:
        if ranges.is_long_range(encounter, attacker, weapon, victim):
            found.add([("long range", Modifier("strike", encounter.rule_set.game.long_range))])
        if "cover" not in victim.conditions and ranges.is_in_cover(encounter, attacker, victim):
            cover = CONDITIONS[encounter.rule_set.procedure]["cover"].grants
            found.add(_granted_by([("cover", cover)], "attackers", weapon.ranged))
    return found


def save_modifiers(encounter: Encounter, one: Combatant, kind: str, about: Collection[str]) -> Modifiers:
    """Return the modifiers to a save of this kind, against a threat that `about` describes, like `magic`."""
    found = modifiers(encounter, one, "saves", kind=kind)
    found.add(x for x in in_force(encounter, one, SAVES_VERSUS) if x[1].kind in (kind, *about))
    return found


def in_force(
    encounter: Encounter, one: Combatant, target: str, *, weapon: Weapon | None = None, ranged: bool = False
) -> list[tuple[str, Modifier]]:
    """Return a combatant's modifiers to one target, like `damage`, each with the name of its source."""
    if not (has_grants(one) or (weapon and weapon.grants)):
        return []
    sources = _sources(encounter, one, weapon, traits=one.fighting.grants)
    return _granted_by(sources + [(mode.name, mode.grants) for mode in one.modes_in_force], target, ranged)


def has_grants(one: Combatant) -> bool:
    """Check quickly whether a combatant might have any modifier. Most have none."""
    profile = one.profile
    if one.effects or one.suit or profile.grants or profile.modes:
        return True
    for item in profile.weapons + profile.armor:  # noqa: SIM110 - several times as fast as any()
        if item.grants:
            return True
    return False


def resistances(one: Combatant, *, inside: bool) -> list[Resist]:
    """Return a combatant's resistances: its body's with `inside`, or else those that a hit meets first.

    The two differ only for a pilot. A hit meets the suit's resistances, and those from effects.
    """
    profile = one.profile if inside else one.outermost
    found = list(read_resistances(profile.resist).values())
    if has_grants(one):
        held = [] if inside and one.suit else [wielding.in_hand(one)]
        mode = [profile.mode_in_force] if profile.mode_in_force else []
        carriers: list[Profile | Weapon | Mode | Layer | Effect] = [
            profile,
            *held,
            *mode,
            *(layer for layer in profile.armor if layer.points),
            *one.effects,
        ]
        found += [
            Resist(modifier.kind, cast(Resistance, modifier.value), modifier.unless)
            for carrier in carriers
            for modifier in granted(carrier.grants, RESIST)
        ]
    return found


def is_immune(one: Combatant, condition: Condition) -> bool:
    """Check whether a combatant, or the suit that it pilots, is immune to a condition."""
    found = resistances(one, inside=True) + (resistances(one, inside=False) if one.suit else [])
    return any(Resist(name, "immune") in found for name in (condition, *OTHER_NAMES.get(condition, ())))


def horror_factor(encounter: Encounter, one: Combatant) -> int:
    """Return a combatant's highest Horror Factor, from its traits, suit, gear or effects, or 0."""
    given = [int(modifier.value) for _, modifier in in_force(encounter, one, HORROR)]
    return max([one.fighting.horror or 0, *given])


def with_mode_bonuses(one: Combatant) -> Profile:
    """Return the `fighting` profile with its modes' bonuses added to its stats, as a sheet shows them."""
    profile, totals = one.fighting, {}
    for target, rule in TARGETS.items():
        for stat, ranged in ((rule.stat, False), (rule.ranged_stat, True)):
            if stat and getattr(profile, stat) is not None and (bonus := _from_modes(one, target, ranged)):
                totals[stat] = getattr(profile, stat) + bonus
    return with_values(profile, totals)


def _from_modes(one: Combatant, target: str, ranged: bool) -> int:
    """Return the total bonus from active modes. Like a suit's, it counts as the combatant's own bonus."""
    found = _granted_by([(mode.name, mode.grants) for mode in one.modes_in_force], target, ranged)
    return sum([modifier.value for _, modifier in found if isinstance(modifier.value, int)])


def _sources(
    encounter: Encounter, one: Combatant, weapon: Weapon | None, traits: str
) -> list[tuple[str, str]]:
    """Return the name and `grants` of the traits, the held weapon, and each layer, effect and condition."""
    weapon, conditions = weapon or wielding.in_hand(one), CONDITIONS[encounter.rule_set.procedure]
    armor = [(layer.name, layer.grants) for layer in one.profile.armor if layer.points]
    if one.suit:
        armor = [(name, suits.passed_on(grants)) for name, grants in armor]
        armor += [(layer.name, layer.grants) for layer in one.suit.profile.armor if layer.points]
    return [
        (TRAITS, traits),
        (weapon.name, weapon.grants),
        *armor,
        *[(effect.name, effect.grants) for effect in one.granting_effects],
        *[(name, conditions[name].grants) for name in one.conditions],
    ]


def _granted_by(sources: list[tuple[str, str]], target: str, ranged: bool) -> list[tuple[str, Modifier]]:
    excluded = "melee" if ranged else "ranged"
    return [(name, x) for name, text in sources if text for x in granted(text, target) if x.when != excluded]
