"""The moves that change a combatant's stats, name, side or player."""

from collections.abc import Collection

from msgspec import field

from bot.combat import hiding
from bot.combat.attacks import procedure_of
from bot.combat.damage import wounds
from bot.combat.draft import Draft
from bot.combat.engine import rounds
from bot.combat.fields import Setting
from bot.combat.model import health
from bot.combat.model.combatant import Combatant, Side
from bot.combat.model.encounter import PendingAttack
from bot.combat.model.events import (
    ActionsChanged,
    CombatantSnapshot,
    Edited,
    OrderLapsed,
    OrdersEnded,
    Revealed,
    StatusChanged,
)
from bot.combat.model.profiles.stat_options import (
    Stats,
    Values,
    differences,
    entered_initiative,
    given,
    typed_text,
    with_stats,
)
from bot.combat.model.waiting import waiting_for
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name
from bot.combat.moves.outfitting import stow_displaced_armor
from bot.combat.moves.roster import apply_stats, check_grants, claim_name, warn_of_unused_bonuses
from bot.combat.moves.turn import RollInitiative
from bot.combat.names import clean_name, starts_with
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.turns import actions, order_of


class Edit(Move, frozen=True):
    """Change the stats, name or side of combatants, or who controls them."""

    who: Name | None = None
    stats: Stats = field(default_factory=dict)
    name: str | None = None
    side: Side | None = None
    seat: int | None = None
    hidden: bool | None = None
    fixed: bool | None = None

    def apply(self, draft: Draft) -> None:
        chosen = access.controlled(draft, self.who)
        gm_options = given({"side": self.side, "seat": self.seat, "hidden": self.hidden, "fixed": self.fixed})
        if gm_options:
            access.require_gm(draft.caller, "change side, player, hidden or fixed")
        elif self.name is None and not given(self.stats):
            raise Refusal("Nothing to change: give at least one option.")
        if self.name is not None and len(chosen) > 1:
            raise Refusal("Names are unique, so rename one combatant at a time.")
        for one in chosen:
            if draft.state.is_secret(one) and (self.seat or self.side not in (None, one.side)):
                access.require_secrets(draft.caller, one.seat, f"That would show the numbers of {one.name}")
            self._change(draft, one.id, gm_options)

    def _change(self, draft: Draft, who: int, gm_options: dict[str, Setting]) -> None:
        attack = waiting_for(draft.state)
        if (
            self.hidden
            and isinstance(attack, PendingAttack)
            and who in (attack.attacker, *attack.plan.targets)
        ):
            raise Refusal(f"{draft[who].name} is part of the open attack. Hide it once that is answered.")
        revealed = draft[who].hidden and self.hidden is False
        if revealed and self.name is None:
            hiding.take_lowest_number(draft, who)
        before = draft[who]
        told = self._change_identity(draft, before)
        new, old = _change_stats(draft, who, self.stats)
        stow_displaced_armor(draft, before)
        if revealed:
            draft.tell(Revealed(draft.snapshot(who)))
        changes = given({"name": self.name and draft[who].name, **gm_options})
        if changes.get("hidden") is False:
            del changes["hidden"]
        if "seat" in changes:
            changes["player"] = changes.pop("seat")
        if not before.hidden and self.side not in (None, before.side):
            old["side"] = before.side
        if changes | new:
            draft.tell(Edited(told, changes | new, old))
        _tell_consequences(draft, before)
        if before.opposes(draft[who]):
            _cancel_attacks_on_allies(draft, who)
        self._change_initiative(draft, who)

    def _change_identity(self, draft: Draft, before: Combatant) -> CombatantSnapshot:
        """Set the name, side, player and flags. Return the identity to announce, never a secret old name."""
        who = before.id
        draft.edit(
            who,
            side=self.side or before.side,
            seat=self.seat or before.seat,
            hidden=before.hidden if self.hidden is None else self.hidden,
            fixed=before.fixed if self.fixed is None else self.fixed,
            awaited_sheet=before.awaited_sheet if self.seat in (None, before.seat) else None,
        )
        told = draft.snapshot(who)
        if self.name is None:
            return told
        claim_name(draft, name := clean_name(self.name), who)
        draft.edit(who, name=name)
        if not before.hidden:
            return told
        # If it is revealed under a new name, its old name and its group's name stay secret.
        if before.group and not starts_with(name, before.group):
            draft.edit(who, group=None)
        return draft.snapshot(who)

    def _change_initiative(self, draft: Draft, who: int) -> None:
        if (initiative := entered_initiative(self.stats)) is None:
            return
        if not draft.caller.commands:  # a player has one initiative a round, by whichever command
            RollInitiative(who, initiative).apply(draft)
            return
        rounds.set_initiative(draft, who, initiative)
        if draft.state.running:
            order_of(draft.state).respread(draft, who)


class Traits(Move, frozen=True):
    """Set the rarely used stats, which `/traits` offers."""

    who: Name | None = None
    stats: Stats = field(default_factory=dict)
    no_auto_dodge: bool | None = None

    def apply(self, draft: Draft) -> None:
        if not (given(self.stats) or self.no_auto_dodge):
            raise Refusal("Nothing to change: give at least one trait.")
        check_grants(draft, typed_text(self.stats, "grants"))
        for one in access.controlled(draft, self.who):
            profile, named = with_stats(one.profile, self.stats), given(self.stats)
            if self.no_auto_dodge:
                profile, named = replace(profile, auto_dodge=None), named | {"auto_dodge": False}
            draft.edit(one.id, profile=profile)
            draft.tell(Edited(draft.snapshot(one.id), *differences(one.profile, profile, named)))


def _change_stats(draft: Draft, who: int, stats: Stats) -> tuple[Values, Values]:
    """Apply the stats, and return their new and old values."""
    old = draft[who].profile
    new = procedure_of(draft.state).clamp_health(apply_stats(draft, old, stats, draft.roll))
    wounds.set_profile(draft, who, new)
    return differences(old, new, stats)


def _tell_consequences(draft: Draft, before: Combatant) -> None:
    """Apply and report the consequences of a combatant's new stats, such as a change in its actions."""
    who = before.id
    if health.status(draft[who]) != health.status(before):
        draft.tell(StatusChanged(draft.snapshot(who), health.status(draft[who])))
    warn_of_unused_bonuses(draft, who, before.profile)
    actions.update_slots(draft, who)
    left = len(draft[who].left)
    if left != len(before.left):
        draft.tell(ActionsChanged(draft.snapshot(who), left - len(before.left), left))


def _cancel_attacks_on_allies(draft: Draft, who: int) -> None:
    """Cancel planned attacks between a combatant that has switched sides and its new allies."""
    friends = {x.id for x in draft.state.rows if not x.opposes(draft[who])} - {who}

    def now_allied(attacker: int, targets: Collection[int | None]) -> bool:
        return not friends.isdisjoint(targets) if attacker == who else attacker in friends and who in targets

    for one in draft.state.rows:
        windup = one.this_round.windup
        if one.by_tactics and windup and now_allied(one.id, windup.plan.targets):
            actions.end_windup(draft, one.id, "abandoned")
        if one.orders and now_allied(one.id, [one.orders.target]):
            draft.edit(one.id, orders=None)
            draft.tell(OrdersEnded(draft.snapshot(one.id), "ally"))
        if now_allied(one.id, [one.last_target]):
            draft.edit(one.id, last_target=None)
    order = draft.state.group_order
    if order and any(now_allied(x, plan.targets) for x, plan in zip(order.members, order.plans, strict=True)):
        draft.set(group_order=None)
        draft.tell(OrderLapsed())
