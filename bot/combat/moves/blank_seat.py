"""What a blank combatant has gained and suffered by the time that its player brings their sheet."""

from bot.combat import dice, limits
from bot.combat.attacks import unrolled_damage
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, OwnVersion
from bot.combat.model.profiles import gear, wear
from bot.combat.model.profiles.profile import Profile
from bot.combat.model.profiles.profile_checks import checked
from bot.combat.moves.stowing import dressed
from bot.combat.record import replace


def carry_gear_over(draft: Draft, blank: Combatant) -> None:
    """Keep the gear that a blank combatant was given. What its player gave it also goes on their sheet."""
    one = draft[blank.id]
    own = _with_gear_of(one.own_profile, blank.own_profile)
    profile, stowed = dressed(draft, one.name, _with_gear_of(one.lasting_profile, blank.lasting_profile))
    draft.edit(one.id, profile=profile, stowed=stowed)
    in_play = draft[one.id].lasting_profile
    draft.edit(one.id, own=OwnVersion(own, in_play) if one.own or blank.own else None)


def deal_earlier_damage(draft: Draft, blank: Combatant) -> None:
    """Deal what a blank combatant has taken to the armor, suit and body that have now arrived."""
    pools = blank.profile.pools.items()
    taken = blank.profile.tally + sum(x.wounds * (dice.MEGA if kind == "mdc" else 1) for kind, x in pools)
    past_armor = min(taken, blank.taken_directly)
    for amount, direct in ((taken - past_armor, False), (past_armor, True)):
        if amount:
            rolled = dice.parse(f"{min(amount, limits.AMOUNT)} SDC").roll(draft.roll)
            unrolled_damage.deal(draft, blank.id, rolled, direct=direct)


def _with_gear_of(profile: Profile, other: Profile) -> Profile:
    """Add the other's gear and powers. Where both have one of a name, the first profile's stands."""
    stand_in = gear.DEFAULT_WEAPON if profile.weapons else None  # what `damage` gave it for the meantime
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
