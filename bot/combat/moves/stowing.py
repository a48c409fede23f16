"""Putting armor aside under rules that allow one suit at a time."""

from bot.combat import limits
from bot.combat.attacks import procedure_of
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant
from bot.combat.model.events import ArmorChanged
from bot.combat.model.profiles import gear, wear
from bot.combat.model.profiles.profile import Layer, Profile
from bot.combat.record import replace


def dressed(draft: Draft, name: str, profile: Profile) -> tuple[Profile, tuple[Layer, ...]]:
    """Return a newcomer's profile and the armor that it must stow. Refuse a profile that the rules can't use."""
    procedure = procedure_of(draft.state)
    procedure.admit(name, profile)
    worn = gear.suit_worn(profile)
    if not procedure.one_suit or worn is None:
        return profile, ()
    return replace(profile, armor=(worn,)), tuple(layer for layer in profile.armor if layer != worn)


def stow_displaced_armor(draft: Draft, before: Combatant) -> list[Layer]:
    """Stow any armor that a combatant has just changed out of, so that its sheet keeps it. Return that armor."""
    one = draft[before.id]
    gone = [x for x in before.profile.armor if wear.counterpart(x, one.profile.armor) is None]
    displaced = [layer for layer in gone if one.sheet and not layer.ruined]
    still_stowed = (x for x in one.stowed if wear.counterpart(x, one.profile.armor) is None)
    draft.edit(one.id, stowed=(*displaced, *still_stowed))
    limits.at_most("armor layers", len(draft[one.id].lasting_profile.armor), limits.LAYERS)
    for layer in displaced:
        draft.tell(ArmorChanged(draft.snapshot(one.id), "stowed", layer.name, layer))
    return displaced
