"""Applies the answer to a preview's question."""

from collections.abc import Collection

from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import STATS, Pool, Profile
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.names import find_same_name
from bot.combat.notation.lists import read_saves, validate_saves
from bot.combat.record import replace, with_values
from bot.sheets.sheet import Reading

MOST_CHOICES = 25  # what one menu holds

_SUMMED = ["actions", "pe", "horror", *(name for name, stat in STATS.items() if stat.section == "bonus")]


def apply_answer(reading: Reading, picked: Collection[int]) -> Reading:
    """Add the optional bonuses that the user `picked` to an imported sheet, and drop the question.

    Raise `Refusal` if they would take the sheet past a limit.
    """
    question = reading.question
    if question is None:
        return reading
    sheets = []
    for sheet in reading.sheets:
        profile = sheet.profile
        for position, choice in enumerate(question.choices):
            if sheet.name == question.sheet and position in picked:
                profile = add_profiles(profile, choice.adds)
        sheets.append(replace(sheet, profile=validate_profile(profile)))
    warnings = tuple(warning for warning in reading.warnings if warning != question.warning)
    return replace(reading, sheets=tuple(sheets), warnings=warnings, question=None)


def add_profiles(profile: Profile, adds: Profile) -> Profile:
    """Merge two sets of stats: sum bonuses and points, join gear, keep the best crit, knockout and A.R."""
    sums = {name: (getattr(profile, name) or 0) + x for name in _SUMMED if (x := getattr(adds, name))}
    profile = with_values(profile, sums)
    for name, pool in adds.pools.items():
        own = profile.pools.get(name, Pool())
        profile = profile.with_pool(name, replace(own, maximum=own.maximum + pool.maximum))
    worn, held = [x.name for x in profile.armor], [x.name for x in profile.weapons]
    return replace(
        profile,
        critical=min(profile.critical, adds.critical),
        knockout=min(profile.knockout, adds.knockout),
        natural_ar=max(profile.natural_ar or 0, adds.natural_ar or 0) or None,
        saves=_summed_saves(profile.saves, adds.saves),
        resources=_summed_resources(profile, adds),
        armor=(*(x for x in adds.armor if not find_same_name(x.name, worn)), *profile.armor),
        weapons=(*profile.weapons, *(x for x in adds.weapons if not find_same_name(x.name, held))),
    )


def _summed_saves(own: str, added: str) -> str:
    saves = dict(read_saves(own))
    for kind, save in read_saves(added).items():
        saves[kind] = saves[kind]._replace(bonus=saves[kind].bonus + save.bonus) if kind in saves else save
    entries = (f"{kind} {x.bonus:+}{f' needs {x.needs}' if x.needs else ''}" for kind, x in saves.items())
    return validate_saves(", ".join(entries))


def _summed_resources(profile: Profile, adds: Profile) -> tuple[Resource, ...]:
    resources = {resource.name: resource for resource in profile.resources}
    for added in adds.resources:
        own = profile.resource(added.name) or Resource(added.name, 0, 0)
        resources[own.name] = Resource(own.name, own.maximum + added.maximum, own.left + added.left)
    return tuple(resources.values())
