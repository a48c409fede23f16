"""Putting on, repairing and giving up armor."""

from collections.abc import Callable
from typing import TypeVar

from bot.combat.attacks import procedure_of
from bot.combat.draft import Draft
from bot.combat.equipment.firing import restock
from bot.combat.model.combatant import Combatant
from bot.combat.model.events import ArmorChanged
from bot.combat.model.profiles import gear, wear
from bot.combat.model.profiles.profile import Layer
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name
from bot.combat.moves.outfitting import stow_displaced_armor
from bot.combat.moves.roster import check_grants
from bot.combat.names import find_same_name, same_name
from bot.combat.notation.grants import edit_grants
from bot.combat.record import replace
from bot.combat.refusal import Refusal

_Found = TypeVar("_Found")


class Wear(Move, frozen=True):
    """Put on armor as the outermost layer. Numbers left out are taken from any old layer of the same name."""

    who: Name | None
    name: str
    points: int | None = None
    ar: int | None = None
    mega: bool | None = None
    locations: str | None = None
    grants: str | None = None

    def apply(self, draft: Draft) -> None:
        procedure = procedure_of(draft.state)
        check_grants(draft, self.grants)
        if self.mega:
            procedure.refuse_unused("mega")
        if self.locations:
            procedure.refuse_unused("locations")
        for one in access.controlled(draft, self.who):
            layer = self._layer(one)
            if self.grants is not None:
                layer = replace(layer, grants=edit_grants(layer.grants, self.grants))
            details = (self.ar, self.mega, self.locations, self.grants)
            corrects = self.points is None and any(detail is not None for detail in details)
            profile = gear.put_on(one.profile, layer, one_suit=procedure.one_suit, corrects=corrects)
            draft.edit(one.id, profile=profile)
            stowed = stow_displaced_armor(draft, one)
            for old in one.profile.armor:
                if old not in stowed and wear.find_counterpart(old, profile.armor) is None:
                    draft.tell(ArmorChanged(draft.snapshot(one.id), "removed", old.name, old))
            worn = wear.find_counterpart(layer, profile.armor)
            draft.tell(ArmorChanged(draft.snapshot(one.id), "worn", layer.name, worn))

    def _layer(self, one: Combatant) -> Layer:
        old = next((x for x in (*one.profile.armor, *one.stowed) if same_name(x.name, self.name)), None)
        if old is None:
            return gear.new_layer(self.name, self.points, self.ar, bool(self.mega), self.locations)
        if old in one.stowed and old.points and (self.points, self.ar) == (None, None):
            return old  # stowed armor is put back on as it was
        mega = old.mega if self.mega is None else self.mega
        return replace(
            gear.new_layer(self.name, old.maximum if self.points is None else self.points),
            ar=self.ar if self.ar is not None or mega else old.ar,
            mega=mega,
            grants=old.grants,
            locations=gear.with_locations(wear.fully_repaired(old).locations, self.locations or ""),
        )


class Repair(Move, frozen=True):
    """Repair one armor layer or all. Between rounds, fully repairing a piloted suit refills its ammo too."""

    who: Name | None
    name: str | None = None
    points: int | None = None

    def apply(self, draft: Draft) -> None:
        for one, profile in find_on_each(
            draft, self.who, lambda x: gear.repair(x.fighting, self.name, self.points)
        ):
            draft.set_fighting(one.id, profile)
            for layer, old in zip(profile.armor, one.fighting.armor, strict=True):
                if layer != old:
                    draft.tell(ArmorChanged(draft.snapshot(one.id), "repaired", layer.name, layer))
            if (
                one.suit
                and self.points is None
                and not draft.state.running
                and (not self.name or gear.find_layer(profile, self.name).name == one.suit.name)
            ):
                restock(draft, one.id)
        if not draft.events:
            raise Refusal("That armor has no damage to repair.")


class TakeOff(Move, frozen=True):
    """Remove a layer of armor."""

    who: Name | None
    name: str

    def apply(self, draft: Draft) -> None:
        for one, layer in find_on_each(draft, self.who, self._layer):
            stowed = tuple(x for x in one.stowed if x != layer)
            draft.edit(one.id, profile=gear.take_off(one.profile, layer), stowed=stowed)
            draft.tell(ArmorChanged(draft.snapshot(one.id), "removed", layer.name, layer))

    def _layer(self, one: Combatant) -> Layer:
        if stowed := next((x for x in one.stowed if same_name(x.name, self.name)), None):
            return stowed
        if not find_same_name(
            gear.find_layer(one.fighting, self.name).name, (x.name for x in one.profile.armor)
        ):
            raise Refusal(f"That is part of the suit that {one.name} is in. Get out with /suit leave.")
        return gear.find_layer(one.profile, self.name)


def find_on_each(
    draft: Draft,
    who: Name | None,
    find: Callable[[Combatant], _Found],
    meant: Callable[[Draft, Name | None], list[Combatant]] = access.controlled,
) -> list[tuple[Combatant, _Found]]:
    """Pair each combatant in `who` with `find(combatant)`. Skip those that raise `Refusal`, unless all do."""
    found, refusals = [], []
    for one in meant(draft, who):
        try:
            found.append((one, find(one)))
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return found
