"""Equips arriving combatants: stows spare armor, and carries a blank's gear and damage over to its sheet."""

from bot.combat import limits
from bot.combat.attacks import procedure_of
from bot.combat.damage import healing, wounds
from bot.combat.dice import Rolled
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, EarlierHit, OwnVersion
from bot.combat.model.events import ArmorChanged, ForThisFight
from bot.combat.model.profiles import gear, versions, wear
from bot.combat.model.profiles.profile import STATS, Layer, Profile
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.record import replace


def fit_to_rules(draft: Draft, name: str, profile: Profile) -> tuple[Profile, tuple[Layer, ...]]:
    """Return a newcomer's stats, and any extra armor that it may not wear. Refuse stats the rules forbid."""
    procedure = procedure_of(draft.state)
    procedure.admit(name, profile)
    worn = gear.outermost_intact_layer(profile)
    if not procedure.one_suit or worn is None:
        return profile, ()
    return replace(profile, armor=(worn,)), tuple(layer for layer in profile.armor if layer != worn)


def stow_displaced_armor(draft: Draft, before: Combatant) -> list[Layer]:
    """Keep armor that a combatant just changed out of as a spare, so its sheet doesn't lose it. Return it."""
    one = draft[before.id]
    gone = [x for x in before.profile.armor if wear.find_counterpart(x, one.profile.armor) is None]
    displaced = [layer for layer in gone if one.sheet and not layer.ruined]
    still_stowed = (x for x in one.stowed if wear.find_counterpart(x, one.profile.armor) is None)
    draft.edit(one.id, stowed=(*displaced, *still_stowed))
    limits.at_most("armor layers", len(draft[one.id].lasting_profile.armor), limits.LAYERS)
    for layer in displaced:
        draft.tell(ArmorChanged(draft.snapshot(one.id), "stowed", layer.name, layer))
    return displaced


def carry_gear_over(draft: Draft, blank: Combatant) -> None:
    """When a sheet fills in a placeholder combatant, keep the placeholder's gear and player-set stats.

    Gear from its player also goes on their sheet. Everything else lasts for this fight only.
    """
    one, typed = draft[blank.id], blank.own_profile
    own = _with_gear_of(one.own_profile, typed)
    stats = Profile(**{name: getattr(typed, name) for name in STATS})
    in_play = versions.with_changes(
        _with_gear_of(one.lasting_profile, blank.lasting_profile), Profile(), stats
    )
    profile, stowed = fit_to_rules(draft, one.name, in_play)
    draft.edit(one.id, profile=profile, stowed=stowed)
    in_play = draft[one.id].lasting_profile
    if versions.differ_in_more_than_wear(own, in_play):
        draft.edit(one.id, own=OwnVersion(own, in_play))
        if one.own is None:
            draft.tell(ForThisFight(draft.snapshot(one.id)))


def deal_earlier_damage(draft: Draft, blank: Combatant) -> None:
    """When a sheet fills in a placeholder combatant, replay its damage and healing on the real stats."""
    hits = list(blank.earlier_hits)
    # Some damage isn't in `earlier_hits`: it got through a ward, say, or came after the last stored hit.
    if (rest := wounds.body_loss(blank.profile) - sum(hit.points for hit in hits)) > 0:
        hits.insert(0, EarlierHit(rest, Rolled(str(rest), str(rest), rest, unit=draft.house.unit and "sdc")))
    for hit in hits:
        one = draft[blank.id]
        if hit.points > 0:
            harm = wounds.Harm(hit.rolled, hit.rolled.total, hit.rolled.unit, strike=hit.strike)
            harm = wounds.resisted_by(one, harm)
            wounds.apply_hit(draft, one.id, harm, procedure_of(draft.state).hit(one, harm.blow(draft.house)))
        elif not one.profile.dead:
            healing.heal(draft, one.id, hit.rolled)


def _with_gear_of(profile: Profile, other: Profile) -> Profile:
    """Add the gear and powers of `other`. An item in both stays `profile`'s, minus what `other` used up."""
    spent = Profile(
        weapons=other.weapons, resources=other.resources, in_suit=profile.in_suit, mode=profile.mode
    )
    profile = versions.with_wear_since(profile, wear.fully_restored(spent), spent)
    stand_in = gear.DEFAULT_WEAPON if profile.weapons else None  # the `damage` option's placeholder
    weapons = (
        x for x in other.weapons if x.name != stand_in and not wear.find_counterpart(x, profile.weapons)
    )
    armor = (x for x in other.armor if not wear.find_counterpart(x, profile.armor))
    return validate_profile(
        replace(
            profile,
            weapons=(*profile.weapons, *weapons),
            armor=(*armor, *profile.armor),
            powers=(
                *profile.powers,
                *(x for x in other.powers if not wear.find_counterpart(x, profile.powers)),
            ),
            skills=(
                *profile.skills,
                *(x for x in other.skills if not wear.find_counterpart(x, profile.skills)),
            ),
            resources=(*profile.resources, *(x for x in other.resources if not profile.resource(x.name))),
        )
    )
