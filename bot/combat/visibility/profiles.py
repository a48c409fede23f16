"""How much of a profile those on the other side may know."""

from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.profile import STATS, Profile

_PUBLIC_STATS = [name for name, stat in STATS.items() if stat.public]


def public_part(profile: Profile) -> Profile:
    """Return a profile with only the stats that anyone can see on a secret enemy."""
    return Profile(**{name: getattr(profile, name) for name in _PUBLIC_STATS})


def known_to(encounter: Encounter, onlooker: Combatant, other: Combatant) -> Profile:
    """Return as much of `other`'s profile as the onlooker's camp knows."""
    secret = encounter.is_secret(other) and onlooker.opposes(other)
    return public_part(other.fighting) if secret else other.fighting
