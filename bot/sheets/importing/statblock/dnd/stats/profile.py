"""Has each reader take its part of a creature, and reports what is left."""

from bot.combat.model.profiles.profile import Profile
from bot.combat.model.profiles.profile_checks import checked
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.dnd.stats import abilities, attacks, body, powers, resistances
from bot.sheets.importing.statblock.dnd.stats.multiattack import read_multiattack
from bot.sheets.importing.statblock.draft import SheetDraft


def build_profile(creature: Creature, draft: SheetDraft) -> Profile:
    """Build a D&D creature's profile, and record every guess and omission in the draft's notes."""
    body.read_armor_class(creature, draft)
    body.read_hit_points(creature, draft)
    saves = abilities.read_abilities(creature, draft)
    read_multiattack(creature, draft)
    attacks.read_attacks(creature, draft)
    if draft.empty:
        raise Refusal("I found no stat that I can read. A D&D block has lines like “AC 13” and “HP 20”.")
    found_powers, resources = powers.read_powers(creature, draft)
    regenerate = body.read_regeneration(creature, draft)
    resist = resistances.read_resistances(creature, draft.notes)
    creature.report_unread(draft.notes)
    profile = replace(draft.profile(), saves=saves, resist=resist, regenerate=regenerate)
    return checked(replace(profile, powers=found_powers, resources=resources))
