"""What a blank combatant has gained and suffered by the time that its player brings their sheet."""

from bot.combat.attacks import procedure_of
from bot.combat.damage import healing, wounds
from bot.combat.dice import Rolled
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, EarlierHit, OwnVersion
from bot.combat.model.events import ForThisFight
from bot.combat.model.profiles import gear, versions, wear
from bot.combat.model.profiles.profile import STATS, Profile
from bot.combat.model.profiles.profile_checks import checked
from bot.combat.moves.stowing import dressed
from bot.combat.record import replace


def carry_gear_over(draft: Draft, blank: Combatant) -> None:
    """Keep the gear that a blank combatant was given, and the stats that its player set.

    Gear from its player also goes on their sheet. Everything else lasts for this fight only.
    """
    one, typed = draft[blank.id], blank.own_profile
    own = _with_gear_of(one.own_profile, typed)
    stats = Profile(**{name: getattr(typed, name) for name in STATS})
    in_play = versions.with_changes(
        _with_gear_of(one.lasting_profile, blank.lasting_profile), Profile(), stats
    )
    profile, stowed = dressed(draft, one.name, in_play)
    draft.edit(one.id, profile=profile, stowed=stowed)
    in_play = draft[one.id].lasting_profile
    if versions.differ_in_more_than_wear(own, in_play):
        draft.edit(one.id, own=OwnVersion(own, in_play))
    if versions.differ_in_more_than_wear(own, in_play) and one.own is None:
        draft.tell(ForThisFight(draft.snapshot(one.id)))


def deal_earlier_damage(draft: Draft, blank: Combatant) -> None:
    """Replay a blank combatant's earlier hits and healing on the armor, suit and body from its sheet."""
    hits = list(blank.earlier_hits)
    # Some damage isn't in `earlier_hits`: it got through a ward, say, or came after the last stored hit.
    if (rest := wounds.body_loss(blank.profile) - sum(hit.points for hit in hits)) > 0:
        hits.insert(0, EarlierHit(rest, Rolled(str(rest), str(rest), rest, unit=draft.house.unit and "sdc")))
    for hit in hits:
        one = draft[blank.id]
        if hit.points > 0:
            harm = wounds.Harm(hit.rolled, hit.rolled.total, hit.rolled.unit, strike=hit.strike)
            harm = wounds.shared_out(harm, one.fighting, one.profile)
            wounds.suffer(draft, one.id, harm, procedure_of(draft.state).hit(one, harm.blow(draft.house)))
        elif not one.profile.dead:
            healing.heal(draft, one.id, hit.rolled)


def _with_gear_of(profile: Profile, other: Profile) -> Profile:
    """Add the gear and powers of `other`. For an item in both, keep the profile's, less what `other` spent."""
    spent = Profile(
        weapons=other.weapons, resources=other.resources, in_suit=profile.in_suit, mode=profile.mode
    )
    profile = versions.with_wear_since(profile, wear.whole(spent), spent)
    stand_in = gear.DEFAULT_WEAPON if profile.weapons else None  # the `damage` option's placeholder
    weapons = (x for x in other.weapons if x.name != stand_in and not wear.counterpart(x, profile.weapons))
    armor = (x for x in other.armor if not wear.counterpart(x, profile.armor))
    return checked(
        replace(
            profile,
            weapons=(*profile.weapons, *weapons),
            armor=(*armor, *profile.armor),
            powers=(*profile.powers, *(x for x in other.powers if not wear.counterpart(x, profile.powers))),
            resources=(*profile.resources, *(x for x in other.resources if not profile.resource(x.name))),
        )
    )
