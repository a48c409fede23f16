"""Adding, choosing, reloading and picking up weapons. Those of a pilot are the suit's."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.combat import limits, names
from bot.combat.attacks import procedure_of
from bot.combat.draft import Draft
from bot.combat.equipment import firing
from bot.combat.model import wielding
from bot.combat.model.combatant import Combatant, Range
from bot.combat.model.events import PickedUp, Reloaded, WeaponChanged
from bot.combat.model.profiles import ammunition, gear
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.moves import access
from bot.combat.moves.equipment.gear import those_with
from bot.combat.moves.move import Move, Name
from bot.combat.moves.roster import check_damage_unit, note_idle_bonuses
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.turns import actions, group_run, upcoming


class AddWeapon(Move, frozen=True):
    """Add a weapon, or replace the one of that name."""

    who: Name | None
    name: str
    damage: str
    ranged: bool | None = None  # None: as what it feeds from, else whether it has ammunition or is a missile
    blunt: bool = False
    bonus: int = 0
    default: bool = False
    ammo: int | None = None
    uses: int = 1
    spares: int | None = None
    feeds_from: str | None = None
    actions: int = 1
    paired: bool = False
    missile: bool = False

    def apply(self, draft: Draft) -> None:
        check_damage_unit(draft, self.damage)
        options = {"blunt": self.blunt, "paired": self.paired, "missile": self.missile}
        procedure_of(draft.state).refuse_unused(*(option for option, given in options.items() if given))
        for one in access.controlled(draft, self.who):
            weapon = self._weapon(draft, one)
            _store(draft, one, gear.arm(one.outermost, weapon, default=self.default))
            if self.default:
                draft.edit(one.id, in_hand=None)
            draft.tell(WeaponChanged(draft.snapshot(one.id), "added", weapon))
            note_idle_bonuses(draft, one.id, one.profile)

    def _weapon(self, draft: Draft, one: Combatant) -> Weapon:
        source = access.weapon(draft, one, self.feeds_from) if self.feeds_from else None
        ranged = source.ranged if source else self.ammo is not None
        ranged = (ranged or self.missile) if self.ranged is None else self.ranged
        return replace(
            gear.new_weapon(self.name, self.damage, ranged, self.blunt, self.bonus),
            ammo=self.ammo,
            uses=self.uses,
            spares=self.spares,
            feeds_from=(source.feeds_from or source.name) if source else None,
            actions=self.actions,
            paired=self.paired,
            missile=self.missile,
            dropped=source is not None and source.dropped,
        )


class RemoveWeapon(Move, frozen=True):
    """Give up a weapon, with its fire modes."""

    who: Name | None
    name: str

    def apply(self, draft: Draft) -> None:
        for one, weapon in those_with(draft, self.who, lambda x: access.weapon(draft, x, self.name)):
            _store(draft, one, gear.without_weapon(one.outermost, weapon))


class Ready(Move, frozen=True):
    """Whoever is up chooses what their attacks are made with from now on. It is free, and isn't told."""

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
    """Fill a weapon, which takes an action in a running round."""

    who: Name | None = None
    name: str | None = None
    restock: bool = False  # from a store, outside the fighting: free, and with all its spares back
    whole_run: bool = False  # and so do those of its group who follow it, while they have as little

    def apply(self, draft: Draft) -> None:
        if self.restock:
            self._restock(draft)
            return
        run = group_run(draft.state, upcoming(draft.state)) if self.whole_run else []
        for one, holder in those_with(draft, self.who, lambda x: self._holder(draft, x), access.doers):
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
            with _secrets_kept(draft, one):
                firing.restock(draft, one.id, self._named(draft, one) if self.name else None)
        if not draft.events:
            raise Refusal("There is nothing to restock: no ammunition or spare has been used.")

    def _holder(self, draft: Draft, one: Combatant) -> Weapon:
        with _secrets_kept(draft, one):
            return self._to_fill(draft, one)

    def _to_fill(self, draft: Draft, one: Combatant) -> Weapon:
        """The named weapon, or the first from the one in hand that needs it."""
        profile = one.fighting
        if self.name:
            holder = self._named(draft, one)
        else:
            holders = [x for weapon in wielding.at_hand(one) if (x := ammunition.source(profile, weapon))]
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
    """Take up a dropped weapon, which takes an action in a running round."""

    who: Name | None = None

    def apply(self, draft: Draft) -> None:
        for one, weapon in those_with(draft, self.who, _dropped, access.doers):
            actions.spend_if_running(draft, one.id, "Picking it up")
            draft.set_fighting(one.id, wielding.with_dropped(one.fighting, weapon, False))
            draft.tell(PickedUp(draft.snapshot(one.id), weapon.name))


def choose_weapon(
    draft: Draft, wielder: Combatant, name: str | None, damage: str | None, usual: Weapon
) -> Weapon:
    """The named weapon or the usual, with any other damage. Damage with an unknown name is a new weapon."""
    check_damage_unit(draft, damage)
    if name and damage and not any(names.starts_with(x.name, name) for x in wielder.fighting.weapons):
        return gear.new_weapon(name, damage)
    weapon = access.weapon(draft, wielder, name) if name else usual
    return weapon if damage is None else gear.with_damage(weapon, damage)


def _store(draft: Draft, one: Combatant, armed: Profile) -> None:
    """Give it these weapons, and tell of those that it no longer has."""
    draft.set_fighting(one.id, replace(one.fighting, weapons=armed.weapons))
    for old in one.outermost.weapons:
        if old not in armed.weapons:
            draft.tell(WeaponChanged(draft.snapshot(one.id), "removed", old))


@contextmanager
def _secrets_kept(draft: Draft, one: Combatant) -> Iterator[None]:
    """Why an enemy can't reload is a secret from a manager, who may act for it."""
    try:
        yield
    except Refusal:
        if draft.state.is_secret(one) and not draft.caller.knows(one.seat):
            raise Refusal(f"{one.name} can't reload that now. Ask the GM.") from None
        raise


def _reload(draft: Draft, who: int, holder: Weapon) -> None:
    actions.spend_if_running(draft, who, "Reloading")
    draft.set_fighting(who, ammunition.reloaded(draft[who].fighting, holder))
    filled = gear.find_weapon(draft[who].fighting, holder.name)
    loaded, spares = ammunition.left(draft[who].fighting, filled), ammunition.spares_left(filled)
    reserve = ammunition.reserve(filled) if filled.loose else None
    draft.tell(Reloaded(draft.snapshot(who), holder.name, loaded, spares, reserve=reserve))


def _dropped(one: Combatant) -> Weapon:
    weapon = wielding.first_dropped(one.fighting)
    if weapon is None:
        raise Refusal(f"{one.name} hasn't dropped a weapon.")
    return weapon
