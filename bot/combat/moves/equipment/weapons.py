"""Adding, choosing, reloading and picking up weapons. For a pilot, these are the suit's weapons."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from bot.combat import limits, names
from bot.combat.attacks import procedure_of
from bot.combat.draft import Draft
from bot.combat.equipment import firing, piloting
from bot.combat.fields import validate_fields
from bot.combat.model import wielding
from bot.combat.model.combatant import AttackPlan, Combatant, Range
from bot.combat.model.events import PickedUp, Reloaded, WeaponChanged
from bot.combat.model.options import Options, with_options
from bot.combat.model.profiles import ammunition, gear, wear
from bot.combat.model.profiles.profile import Weapon
from bot.combat.model.profiles.stat_options import typed_text
from bot.combat.moves import access
from bot.combat.moves.equipment.gear import find_on_each
from bot.combat.moves.move import Move, Name
from bot.combat.moves.roster import check_damage_unit, check_grants, warn_of_unused_bonuses
from bot.combat.notation.distances import is_distant
from bot.combat.record import changed_fields, replace, with_fields_of
from bot.combat.refusal import Refusal, quote
from bot.combat.turns import actions, group_run, upcoming


class AddWeapon(Move, frozen=True):
    """Add a weapon, or change the weapon with that name. Ammunition that it has spent stays spent."""

    who: Name | None
    name: str
    options: Options
    default: bool = False
    whole: bool = False  # the options describe all of the weapon, so any others are cleared

    def apply(self, draft: Draft) -> None:
        check_damage_unit(draft, typed_text(self.options, "damage"))
        check_grants(draft, typed_text(self.options, "grants"))
        # An attack's `range` is Palladium's, but a weapon has one in every game.
        used = (option for option, value in self.options.items() if value and option != "range")
        procedure_of(draft.state).refuse_unused(*used)
        for one in access.controlled(draft, self.who):
            on_foot = self._is_for_the_pilot(one)
            profile = one.profile if on_foot else one.outermost
            blank = Weapon(names.clean_name(self.name), "")
            old = wear.find_counterpart(blank, profile.weapons)
            weapon = self._defined(draft, replace(one, suit=None) if on_foot else one, old or blank)
            weapon = _with_spending_of(draft, old, weapon) if old else weapon
            if old and old.damage != weapon.damage:
                weapon = replace(weapon, hurt_damage="")  # it was a share of the old damage
            armed = gear.with_weapon(profile, weapon, default=self.default)
            if old and old.per_round != weapon.per_round:  # a limit that is given by hand overrules the rest
                armed = gear.without_in_multiattack(armed, old.name)
            if on_foot or not one.suit:
                draft.edit(one.id, profile=armed)
            else:
                draft.set_fighting(one.id, replace(one.fighting, weapons=armed.weapons))
            if self.default or (old and old.name == one.in_hand):
                draft.edit(one.id, in_hand=None if self.default else weapon.name)
            if old:
                _correct_windup(draft, one.id, old, weapon)
            elif not on_foot:
                piloting.mark_pilots_weapon(draft, one.id, weapon)
            held = wielding.in_hand(draft[one.id]).name
            how: Literal["added", "changed"] = "changed" if old else "added"
            draft.tell(
                WeaponChanged(draft.snapshot(one.id), how, weapon, None if held == weapon.name else held)
            )
            warn_of_unused_bonuses(draft, one.id, one.profile)

    def _is_for_the_pilot(self, one: Combatant) -> bool:
        """Check whether the move edits a weapon that only the pilot has, instead of adding it to the suit."""
        if one.suit is None or names.find_same_name(self.name, (x.name for x in one.suit.profile.weapons)):
            return False
        owns_one = names.find_same_name(self.name, (x.name for x in one.profile.weapons)) is not None
        return owns_one and ("damage" not in self.options or (one.has_player and one.suit.sheet is None))

    def _defined(self, draft: Draft, one: Combatant, old: Weapon) -> Weapon:
        """Apply the options to a weapon, and work out whose ammunition it shares and whether it is ranged."""
        weapon = with_options(old, self.options, whole=self.whole)
        if not weapon.damage:
            raise Refusal(f"{quote(weapon.name)} is a new weapon, so it needs its damage, like 2D6+3.")
        weapon = validate_fields(weapon, "A weapon's")
        ranged = weapon.ammo is not None or is_distant(weapon.range)
        if weapon.on_hit and "on_hit" in self.options:
            power = access.find_weapon_or_power(draft, one, weapon.on_hit, one.fighting.powers, "power")
            weapon = replace(weapon, on_hit=power.name)
        if self.whole:
            weapon = replace(weapon, name=names.clean_name(self.name))
        elif old.damage:
            weapon = replace(weapon, damage=gear.in_unit_of(old.damage, weapon.damage))
        if weapon.feeds_from and "feeds_from" in self.options:
            source = access.weapon(draft, one, weapon.feeds_from)
            weapon = replace(
                weapon, feeds_from=source.feeds_from or source.name, dropped=source.dropped or old.dropped
            )
            ranged = source.ranged
        if "ranged" not in self.options and (self.options.get("missile") or (ranged and not old.damage)):
            weapon = replace(weapon, ranged=True)
        return weapon


class RemoveWeapon(Move, frozen=True):
    """Remove a weapon, along with any fire modes (such as a burst) that share its ammunition."""

    who: Name | None
    name: str

    def apply(self, draft: Draft) -> None:
        for one, weapon in find_on_each(draft, self.who, lambda x: access.weapon(draft, x, self.name)):
            without = gear.without_weapon(one.outermost, weapon)
            kept = without.weapons
            draft.set_fighting(one.id, replace(one.fighting, weapons=kept, multiattack=without.multiattack))
            for old in one.outermost.weapons:
                if old not in kept:
                    draft.tell(WeaponChanged(draft.snapshot(one.id), "removed", old))
                    _correct_windup(draft, one.id, old, None)


class Ready(Move, frozen=True):
    """Choose the weapon, number of missiles and range for the current turn. It is free and unannounced."""

    weapon: str | None = None
    volley: int = 1
    range: Range | None = None

    def apply(self, draft: Draft) -> None:
        up = access.require_up(draft.state, draft.caller)
        access.require_seen(draft.caller, up)
        limits.within("volley", self.volley, 1, limits.VOLLEY)
        if self.weapon:
            weapon = access.weapon(draft, up, self.weapon)
            firing.require_usable(draft, up, weapon, shots=0)
            draft.edit(up.id, in_hand=weapon.name, volley=self.volley)
        draft.edit(up.id, last_range=self.range or up.last_range)
        draft.new_cue()


class Reload(Move, frozen=True):
    """Reload a weapon. During a round this takes an action."""

    who: Name | None = None
    name: str | None = None
    restock: bool = False  # refill the weapon and all its spares from a store, at no cost in actions
    whole_run: bool = False  # also reload the group members who follow, while their weapon is as empty

    def apply(self, draft: Draft) -> None:
        if self.restock:
            self._restock(draft)
            return
        run = group_run(draft.state, upcoming(draft.state)) if self.whole_run else []
        for one, holder in find_on_each(draft, self.who, lambda x: self._holder(draft, x), access.actors):
            _reload(draft, one.id, holder)
            for who in run[1:]:
                access.require_control(draft, draft[who])
                if holder not in draft[who].fighting.weapons:
                    break
                actions.take_turn_of(draft, who)
                _reload(draft, who, holder)

    def _restock(self, draft: Draft) -> None:
        if draft.state.running:
            access.require_gm(draft.caller, "restock in a running round")
        for one in access.controlled(draft, self.who):
            with _hide_reason(draft, one):
                firing.restock(draft, one.id, self._named(draft, one) if self.name else None)
        if not draft.events:
            raise Refusal("There is nothing to restock: no ammunition or spare has been used.")

    def _holder(self, draft: Draft, one: Combatant) -> Weapon:
        with _hide_reason(draft, one):
            return self._to_fill(draft, one)

    def _to_fill(self, draft: Draft, one: Combatant) -> Weapon:
        """Return the named weapon, or else the first that needs reloading, trying the one in hand first."""
        profile = one.fighting
        if self.name:
            holder = self._named(draft, one)
        else:
            holders = [
                x for weapon in wielding.carried_weapons(one) if (x := ammunition.source(profile, weapon))
            ]
            if not holders:
                raise Refusal(f"{one.name} has no weapon with ammunition. Give one with /weapon add ammo.")
            holder = min(holders, key=lambda x: (not ammunition.can_reload(profile, x), not x.fired))
        firing.require_usable(draft, one, holder, shots=0)
        if not holder.fired:
            raise Refusal(f"{holder.name} is full.")
        if not ammunition.can_reload(profile, holder):
            raise Refusal(
                f"{holder.name} has no ammunition in reserve. Outside the fighting, add restock:True."
            )
        return holder

    def _named(self, draft: Draft, one: Combatant) -> Weapon:
        weapon = access.weapon(draft, one, self.name or "")
        holder = ammunition.source(one.fighting, weapon)
        if holder is None:
            raise Refusal(f"{weapon.name} holds no ammunition. Give it some with /weapon add ammo.")
        return holder


class PickUp(Move, frozen=True):
    """Pick up a dropped weapon. During a round this takes an action."""

    who: Name | None = None

    def apply(self, draft: Draft) -> None:
        for one, weapon in find_on_each(draft, self.who, _require_dropped, access.actors):
            actions.spend_if_running(draft, one.id, "Picking it up")
            draft.set_fighting(one.id, wielding.with_dropped(one.fighting, weapon, False))
            draft.tell(PickedUp(draft.snapshot(one.id), weapon.name))


def choose_weapon(
    draft: Draft, wielder: Combatant, name: str | None, damage: str | None, usual: Weapon
) -> Weapon:
    """Return the named weapon or else `usual`, with `damage` overriding. An unknown name needs `damage`."""
    check_damage_unit(draft, damage)
    if name and damage and not any(names.starts_with(x.name, name) for x in wielder.fighting.weapons):
        return gear.new_weapon(name, damage)
    weapon = access.weapon(draft, wielder, name) if name else usual
    return weapon if damage is None else gear.with_damage(weapon, damage)


def _with_spending_of(draft: Draft, old: Weapon, new: Weapon) -> Weapon:
    """Return an edited weapon with the ammunition that it had spent before the edit."""
    spent = ((old.fired, new.ammo), (old.spares_used, new.spares))
    if draft.state.running and any(most is not None and used > most for used, most in spent):
        raise Refusal(f"{old.name} has already spent more than that. Change it after this round.")
    return wear.weapon_used_like(new, old, running=draft.state.running)


def _correct_windup(draft: Draft, who: int, old: Weapon, new: Weapon | None) -> None:
    """Apply a weapon's edit to a multi-turn attack being prepared with it. Cancel that if `new` is None."""
    windup = draft[who].this_round.windup
    if windup is None or not isinstance(windup.plan, AttackPlan) or windup.plan.weapon.name != old.name:
        return
    if new is None:
        actions.end_windup(draft, who, "abandoned")
    else:
        weapon = with_fields_of(windup.plan.weapon, new, changed_fields(old, new))
        draft.edit_round_state(who, windup=replace(windup, plan=replace(windup.plan, weapon=weapon)))


@contextmanager
def _hide_reason(draft: Draft, one: Combatant) -> Iterator[None]:
    """Replace a reloading error with a vague one if the combatant's stats are secret from the user."""
    try:
        yield
    except Refusal:
        if draft.state.is_secret(one) and not draft.caller.sees_secrets_of(one.seat):
            raise Refusal(f"{one.name} can't reload that now. Ask the GM.") from None
        raise


def _reload(draft: Draft, who: int, holder: Weapon) -> None:
    actions.spend_if_running(draft, who, "Reloading")
    draft.set_fighting(who, ammunition.reloaded(draft[who].fighting, holder))
    filled = gear.find_weapon(draft[who].fighting, holder.name)
    loaded, spares = ammunition.left(draft[who].fighting, filled), ammunition.spares_left(filled)
    reserve = ammunition.reserve(filled) if filled.loose else None
    draft.tell(Reloaded(draft.snapshot(who), holder.name, loaded, spares, reserve=reserve))


def _require_dropped(one: Combatant) -> Weapon:
    weapon = wielding.first_dropped(one.fighting)
    if weapon is None:
        raise Refusal(f"{one.name} hasn't dropped a weapon.")
    return weapon
