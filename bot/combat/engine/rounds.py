"""Rolls initiative, and begins and ends rounds."""

from collections.abc import Iterable
from typing import Literal

from bot.combat import limits, saves
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.engine import each_round
from bot.combat.model.combatant import Combatant, D20Roll, Orders, RollOptions, RoundState
from bot.combat.model.encounter import Closing
from bot.combat.model.events import Initiative, Repaid, RoundBegan, RoundEnded
from bot.combat.modifiers import modifiers
from bot.combat.notation.grants import Advantage
from bot.combat.powers import paying
from bot.combat.record import replace
from bot.combat.turns import actions, order_of


def roll_initiative(
    draft: Draft,
    combatants: Iterable[Combatant],
    *,
    later: bool = False,
    tell_fallen: bool = True,
    advantage: Advantage | None = None,
) -> None:
    """Roll initiative for each combatant. Copies that were added as one batch share a roll."""
    rolls: dict[tuple[int, Advantage | None], D20Roll] = {}
    for one in combatants:
        found = modifiers(draft.state, one, "initiative")
        shared = (one.batch or one.id, found.advantage(advantage))
        if shared not in rolls:
            rolls[shared] = draft.roll_d20(RollOptions(advantage=shared[1]))
        roll = found.added_to(draft, rolls[shared])
        total = max(limits.LOWEST_INITIATIVE, min(limits.HIGHEST_INITIATIVE, roll.total))
        if one.down and not tell_fallen:
            draft.edit(one.id, initiative=total)  # not reported, since it matters only after healing
        else:
            set_initiative(draft, one.id, total, roll, later=later)


def set_initiative(
    draft: Draft, who: int, total: int, roll: D20Roll | None = None, *, later: bool = False
) -> None:
    """Set a combatant's initiative. With `later`, the value takes effect in the next round."""
    if later:
        draft.edit(who, coming=total)
    else:
        draft.edit(who, initiative=total)
    draft.tell(Initiative(draft.snapshot(who), total, roll, later))


def begin(draft: Draft) -> None:
    """Start the next round: roll missing initiative, and give out actions, less any spent in advance."""
    standing = [one for one in draft.state.combatants.values() if not one.down]
    matched = (
        len(standing) == 2 and len({actions.actions_per_round(draft.state, one) for one in standing}) == 1
    )
    duel: Literal["on", "possible"] | None = None
    if matched and draft.house.duel:
        duel = "on"
    elif matched and draft.house.duel is not None and not draft.state.round:
        duel = "possible"
    draft.set(round=draft.state.round + 1, order="phases" if duel == "on" else draft.state.rule_set.order)
    draft.began_round = True
    draft.tell(RoundBegan(draft.state.round, None if any(one.hidden for one in standing) else duel))
    roll_initiative(draft, [one for one in draft.state.rows if one.initiative is None], tell_fallen=False)
    for one in draft.state.rows:
        draft.edit(one.id, this_round=_fresh_round_state(draft, one), debt=0, rolled=False)
        order_of(draft.state).deal(draft, one.id, actions.actions_per_round(draft.state, draft[one.id]))
        slots = draft[one.id].this_round.slots
        if owed := min(one.debt, len(slots)):
            erased = tuple(replace(slot, state="erased") for slot in slots[:owed])
            draft.edit_round_state(one.id, slots=erased + slots[owed:])
            draft.tell(Repaid(draft.snapshot(one.id), owed))
        if one.recharging and not one.down:
            paying.roll_recharges(draft, one.id)


def can_begin(draft: Draft) -> bool:
    """Check whether anyone could do anything in another round, even if only a death save."""
    return any(not x.down or saves.is_dying(draft.state, x) for x in draft.state.combatants.values())


def add_latecomers(draft: Draft, newcomers: list[int]) -> None:
    """Give initiative and actions to combatants who join during a round."""
    roll_initiative(draft, [draft[who] for who in newcomers if draft[who].initiative is None])
    for who in newcomers:
        draft.edit(who, this_round=_fresh_round_state(draft, draft[who]))
        order_of(draft.state).deal(draft, who, actions.actions_per_round(draft.state, draft[who]))
        order_of(draft.state).arrive_late(draft, who)


def end(draft: Draft, closing: Closing) -> None:
    """End the round: clear unused actions, adopt changed house rules, and apply what happens each round.

    Repeated saves may then need an answer, so the effects run down later, in `close`.
    """
    for who in list(draft.state.combatants):
        actions.end_windup(draft, who, "broken")
    draft.tell(RoundEnded(draft.state.round))
    draft.set(
        order=None,
        turn=None,
        group_order=None,
        house=draft.state.coming_house or draft.house,
        coming_house=None,
        closing=closing,
    )
    for one in draft.state.rows:
        kept = one.initiative if one.fixed or not draft.house.reroll else None
        draft.edit(
            one.id,
            this_round=RoundState(),
            initiative=kept if one.coming is None else one.coming,
            coming=None,
        )
        if one.orders:
            draft.edit(one.id, orders=_count_down_orders(one.orders))
        each_round.apply(draft, one.id)
    saves.queue_repeated_saves(draft)


def close(draft: Draft) -> None:
    """Count down the effects after a round, and begin the next round if the rules take no break."""
    goes_on = draft.state.closing == "then_go_on" and not draft.house.pause
    draft.set(closing=None, cue=draft.new_id())
    for one in draft.state.rows:
        lasting.count_down(draft, one.id)
    if goes_on and can_begin(draft):
        begin(draft)


def _count_down_orders(orders: Orders) -> Orders | None:
    rounds = orders.rounds - (not orders.starts_next)
    return replace(orders, rounds=rounds, starts_next=False) if rounds else None


def _fresh_round_state(draft: Draft, one: Combatant) -> RoundState:
    """Return a combatant's state for a new round. Changing gear later can't reorder turns or add any."""
    tiebreak = modifiers(draft.state, one, "initiative").total if draft.house.ties == "bonus" else 0
    return RoundState(tiebreak=tiebreak, from_gear=actions.from_gear(draft.state, one))
