"""Setting, spending and restoring resources by hand."""

from bot.combat import dice, names
from bot.combat.dice import Rolled
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant
from bot.combat.model.events import ResourceChanged
from bot.combat.model.profiles import wear
from bot.combat.model.profiles.pools import is_relative
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.moves import access
from bot.combat.moves.equipment.gear import find_on_each
from bot.combat.moves.move import Move, Name
from bot.combat.notation.times import validate_recovery
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote


class SetResource(Move, frozen=True):
    """Add a resource, like P.P.E., or change it. Spent points stay spent unless `left` is given."""

    who: Name | None
    name: str
    maximum: str | None
    left: int | None = None
    recovers: str | None = None

    def apply(self, draft: Draft) -> None:
        name = names.clean_name(self.name)
        for one in access.controlled(draft, self.who):
            old = _require_visible(draft, one).profile.resource(name)
            if self.maximum is None and (old is None or (self.left, self.recovers) == (None, None)):
                raise Refusal(f"Give a maximum for {quote(name)}, like 25 or 3D6.")
            new, rolled = (
                old or Resource(name, 0, 0),
                None if self.maximum is None else _roll(draft, self.maximum),
            )
            if rolled:
                maximum = rolled.total + (new.maximum if is_relative(self.maximum or "") else 0)
                new = wear.resource_spent_like(replace(new, maximum=maximum), new)
            recovers = new.recovers if self.recovers is None else validate_recovery(self.recovers)
            new = replace(new, left=new.left if self.left is None else self.left, recovers=recovers)
            _change(draft, one, old, new, rolled)


class SpendResource(Move, frozen=True):
    """Spend some of a resource. Spending more than is left is refused."""

    who: Name | None
    name: str
    amount: str

    def apply(self, draft: Draft) -> None:
        for one, old in find_on_each(draft, self.who, lambda x: _find_resource(draft, x, self.name)):
            rolled = _roll_amount(draft, self.amount)
            if rolled.total > old.left:
                raise Refusal(f"That is {rolled.total:,} {old.name}, and {one.name} has {old.left:,} left.")
            _change(draft, one, old, replace(old, left=old.left - max(0, rolled.total)), rolled)


class RestoreResource(Move, frozen=True):
    """Restore some of a resource, or all of it if no amount is given."""

    who: Name | None
    name: str
    amount: str | None = None

    def apply(self, draft: Draft) -> None:
        for one, old in find_on_each(draft, self.who, lambda x: _find_resource(draft, x, self.name)):
            rolled = None if self.amount is None else _roll_amount(draft, self.amount)
            left = min(old.maximum, old.left + max(0, rolled.total)) if rolled else old.maximum
            _change(draft, one, old, replace(old, left=left), rolled)


class RemoveResource(Move, frozen=True):
    """Stop tracking a resource, such as P.P.E. or spell slots."""

    who: Name | None
    name: str

    def apply(self, draft: Draft) -> None:
        for one, old in find_on_each(draft, self.who, lambda x: _find_resource(draft, x, self.name)):
            _change(draft, one, old, None, None)


def _require_visible(draft: Draft, one: Combatant) -> Combatant:
    """Return the combatant. Refuse if its resources are secret from the user, as a reply could leak them."""
    if draft.state.is_secret(one) and not draft.caller.sees_secrets_of(one.seat):
        raise Refusal(f"Only the GM sees the resources of {one.name}.")
    return one


def _find_resource(draft: Draft, one: Combatant, name: str) -> Resource:
    profile = _require_visible(draft, one).profile
    return profile.resource(name) or names.find(name, ((x.name, x) for x in profile.resources), "resource")


def _roll(draft: Draft, text: str) -> Rolled:
    amount = dice.parse(text)
    if amount.unit or ("/" in amount.bare and not amount.random):
        raise Refusal(f"Give a resource one plain number or dice, and not {quote(text)}.")
    return amount.roll(draft.roll)


def _roll_amount(draft: Draft, text: str) -> Rolled:
    if dice.parse(text).highest < 1:
        raise Refusal(f"Give an amount of 1 or more, and not {quote(text)}.")
    return _roll(draft, text)


def _change(
    draft: Draft, one: Combatant, old: Resource | None, new: Resource | None, rolled: Rolled | None
) -> None:
    resources = (
        [new if x == old else x for x in one.profile.resources] if old else [*one.profile.resources, new]
    )
    draft.edit(
        one.id, profile=validate_profile(replace(one.profile, resources=tuple(filter(None, resources))))
    )
    draft.tell(
        ResourceChanged(
            draft.snapshot(one.id), old, new, rolled if rolled and "[" in rolled.working else None
        )
    )
