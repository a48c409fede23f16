"""Checks whether a weapon can be used now, and spends its ammunition."""

from bot.combat.draft import Draft
from bot.combat.model import wielding
from bot.combat.model.combatant import AttackPlan, Combatant
from bot.combat.model.events import Reloaded
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.profile import Weapon
from bot.combat.names import list_names
from bot.combat.refusal import Refusal, plural


class NeedsReloading(Refusal):
    """The error for an attack that would be possible after reloading. The reply offers a Reload button."""

    def __init__(self, message: str, who: int, weapon: int, *, whole_run: bool) -> None:
        super().__init__(message)
        self.whole_run = whole_run  # a group made the attack, so the whole group reloads
        self.who = who
        self.weapon = weapon  # the weapon's index among the combatant's weapons


def is_usable(one: Combatant, weapon: Weapon, shots: int) -> bool:
    allowed = one.has_attacks_left(weapon) or not shots
    return allowed and not _is_dropped(one, weapon) and ammunition.has_enough(one.outermost, weapon, shots)


def require_usable(
    draft: Draft, one: Combatant, weapon: Weapon, shots: int = 1, *, whole_run: bool = False
) -> None:
    """Refuse a weapon that is dropped, has made its attacks for the round, or has too little ammunition."""
    if is_usable(one, weapon, shots):
        return
    if _is_dropped(one, weapon):
        raise Refusal(f"{one.name} has dropped {weapon.name}. Picking it up takes an action.")
    if draft.state.is_secret(one) and not draft.caller.sees_secrets_of(one.seat):
        raise Refusal(f"{one.name} can't fire that now. Ask the GM.")
    if not one.has_attacks_left(weapon):
        usable = (x for x in one.outermost.weapons if x.actions <= len(one.spendable))
        if not (others := [x.name for x in usable if one.has_attacks_left(x)]):
            raise Refusal(
                f"{one.name} has made all its attacks for this round. It can keep its actions for defence."
            )
        why = f"makes only {plural(weapon.per_round or 0, 'attack')} a round"
        if one.this_round.attacks_made.count(weapon.name) != weapon.per_round:
            why = "doesn't go with this round's other attacks in the Multiattack"
        raise Refusal(f"{weapon.name} {why}. Choose from: {list_names(others)}.")
    profile, needed = one.outermost, shots * weapon.uses
    holder, left = ammunition.source(profile, weapon), ammunition.left(profile, weapon)
    assert holder is not None
    what = weapon.name
    if shots > 1:
        what = f"A volley of {shots}" if weapon.missile else f"Firing {weapon.name} {shots} times"
    problem = (
        f"{what} takes {needed:,}, and {holder.name} has {left:,} left."
        if left
        else f"{holder.name} is empty."
    )
    if needed > (holder.ammo or 0):
        raise Refusal(f"{problem} It holds only {holder.ammo:,}.")
    reserve = ammunition.reserve(holder)
    if reserve is not None and (left or 0) + reserve < needed:
        has = f"only {reserve:,} in reserve" if reserve else "no spare to reload it with"
        raise Refusal(f"{problem} {one.name} has {has}.")
    raise NeedsReloading(
        f"{problem} Reload takes an action.", one.id, profile.weapons.index(holder), whole_run=whole_run
    )


def spend(draft: Draft, who: int, weapon: Weapon, shots: int = 1) -> None:
    """Use up the ammunition for this many shots, and count the attack. Refuse if there isn't enough."""
    if weapon.ammo is not None or weapon.feeds_from:
        require_usable(draft, draft[who], weapon, shots)
        draft.set_fighting(who, ammunition.after_firing(draft[who].fighting, weapon, shots))
    if weapon.per_round or (draft[who].outermost.multiattack and draft[who].is_in_multiattack(weapon.name)):
        count_attack(draft, who, weapon.name)


def count_attack(draft: Draft, who: int, name: str) -> None:
    """Count one use of a weapon or a power towards its limits for the round."""
    draft.edit_round_state(who, attacks_made=(*draft[who].this_round.attacks_made, name))


def restock(draft: Draft, who: int, only: Weapon | None = None) -> None:
    """Refill the ammunition and spare reloads of all a combatant's weapons, or just the weapon `only`."""
    before = draft[who].fighting
    after = ammunition.restocked(before, only)
    draft.set_fighting(who, after)
    for weapon in after.weapons:
        if weapon not in before.weapons:
            draft.tell(Reloaded(draft.snapshot(who), weapon.name, weapon.ammo, weapon.spares, restocked=True))


def keep_in_hand(draft: Draft, who: int, plan: AttackPlan) -> None:
    """Remember an attack's weapon, number of missiles and range as the defaults for the next attack."""
    profile = draft[who].outermost
    if plan.range:
        draft.edit(who, last_range=plan.range)
    # Claws that follow a used-up bite don't take its place, so that the next round begins with the bite.
    # Nor does a stomp, which couldn't be used on the next target who is standing.
    stands_in = bool(draft[who].this_round.attacks_made) and not draft[who].has_attacks_left(
        wielding.in_hand(draft[who])
    )
    if not (stands_in or plan.weapon.only) and any(x.name == plan.weapon.name for x in profile.weapons):
        draft.edit(who, in_hand=plan.weapon.name, volley=plan.volley or 1)


def _is_dropped(one: Combatant, weapon: Weapon) -> bool:
    return weapon.name in [x.name for x in one.outermost.weapons if x.dropped]
