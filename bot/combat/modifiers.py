"""Gathers everything that modifies one roll. Rolls, odds, narration and tactics all use this module."""

from msgspec import Struct

from bot.combat.model import wielding
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.conditions import CONDITIONS
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.notation.grants import TARGETS, Advantage, read_grants
from bot.combat.record import with_values


class Modifiers(Struct, frozen=True, gc=False):
    """The bonuses, advantages and disadvantages that apply to one roll."""

    bonuses: list[tuple[str, int]]  # each with the name of what gives it
    advantages: list[Advantage]

    @property
    def total(self) -> int:
        return sum([value for _, value in self.bonuses])

    def advantage(self, asked: Advantage | None = None) -> Advantage | None:
        """Return how the die is rolled. Any advantage and any disadvantage cancel each other."""
        if not self.advantages:
            return asked
        kinds = {*self.advantages, asked} - {None}
        return kinds.pop() if len(kinds) == 1 else None


def modifiers(
    encounter: Encounter,
    one: Combatant,
    target: str,
    *,
    weapon: Weapon | None = None,
    stat: str | None = None,
) -> Modifiers:
    """Return what a combatant's own stat, suit, mode, gear, effects and conditions add to one roll.

    `weapon` is what a strike is made with. `stat` replaces the target's usual stat, as an auto-dodge does.
    """
    rule, profile, found = TARGETS[target], one.fighting, Modifiers([], [])
    ranged = weapon is not None and weapon.ranged
    from_modes = _from_modes(one, target, ranged) if (one.suit or one.profile.modes) and not stat else 0
    if rule.stat:
        usual = rule.ranged_stat if ranged and encounter.rule_set.game.ranged_strike else None
        own = (getattr(profile, stat or usual or rule.stat) or 0) + from_modes
        found.bonuses.append((target, 0 if one.effects and encounter.hindrance(one).no_own_bonuses else own))
    elif from_modes:
        found.bonuses.append(("mode", from_modes))
    if weapon and target == "strike":
        found.bonuses.append((weapon.name, weapon.bonus))
    if not (one.effects or (weapon and weapon.grants) or _has_gear_with_grants(profile)):
        return found  # true of most rolls, and every attack asks many times
    for name, grants in _sources(encounter, one, profile, weapon):
        for value in _values(grants, target, ranged):
            if isinstance(value, int):
                found.bonuses.append((name, value))
            else:
                found.advantages.append(value)
    return found


def strike_modifiers(
    encounter: Encounter, attacker: Combatant, weapon: Weapon, victim: Combatant
) -> Modifiers:
    """Return a strike's modifiers: the attacker's own, and those that the victim gives its attackers."""
    own, given = (
        modifiers(encounter, attacker, "strike", weapon=weapon),
        modifiers(encounter, victim, "attackers"),
    )
    return Modifiers(own.bonuses + given.bonuses, own.advantages + given.advantages)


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
    values = (value for mode in one.modes_in_force for value in _values(mode.grants, target, ranged))
    return sum(value for value in values if isinstance(value, int))


def _has_gear_with_grants(profile: Profile) -> bool:
    for item in profile.weapons + profile.armor:  # noqa: SIM110 - several times as fast as any()
        if item.grants:
            return True
    return False


def _sources(
    encounter: Encounter, one: Combatant, profile: Profile, weapon: Weapon | None
) -> list[tuple[str, str]]:
    """Return the name and the `grants` of the weapon in hand, and of each layer, effect and condition."""
    weapon, conditions = weapon or wielding.in_hand(one), CONDITIONS[encounter.rule_set.procedure]
    return [
        (weapon.name, weapon.grants),
        *((layer.name, layer.grants) for layer in profile.armor if layer.points),
        *((effect.name, effect.grants) for effect in one.effects),
        *((name, conditions[name].grants) for name in one.conditions),
    ]


def _values(grants: str, target: str, ranged: bool) -> list[int | Advantage]:
    excluded = "melee" if ranged else "ranged"
    return [x.value for x in read_grants(grants) if x.target == target and x.when != excluded]
