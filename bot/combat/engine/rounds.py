"""Rolls initiative, and begins and ends rounds, with the damage and healing that come each round."""

from collections.abc import Iterable
from typing import Literal

from bot.combat import dice, limits, saves
from bot.combat.attacks import unrolled_damage
from bot.combat.damage import healing, wounds
from bot.combat.dice import Dice, TypedDice
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.model import health
from bot.combat.model.combatant import Combatant, D20Roll, Orders, RollOptions, RoundState
from bot.combat.model.events import Initiative, Repaid, RoundBegan, RoundEnded
from bot.combat.modifiers import modifiers
from bot.combat.notation.amounts import read_each_round
from bot.combat.notation.grants import Advantage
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
    rolls: dict[int, D20Roll] = {}
    for one in combatants:
        batch = one.batch or one.id
        if batch not in rolls:
            rolls[batch] = draft.roll_d20(RollOptions(advantage=advantage))
        roll = replace(rolls[batch], bonuses=_initiative_bonuses(draft, one))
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
        order_of(draft.state).deal(draft, one.id, actions.actions_per_round(draft.state, one))
        slots = draft[one.id].this_round.slots
        if owed := min(one.debt, len(slots)):
            erased = tuple(replace(slot, state="erased") for slot in slots[:owed])
            draft.edit_round_state(one.id, slots=erased + slots[owed:])
            draft.tell(Repaid(draft.snapshot(one.id), owed))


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


def end(draft: Draft) -> None:
    """End the round: clear unused actions, apply and count down effects, and adopt changed house rules."""
    for who in list(draft.state.combatants):
        actions.end_windup(draft, who, "broken")
    draft.tell(RoundEnded(draft.state.round))
    draft.set(
        order=None,
        turn=None,
        group_order=None,
        house=draft.state.coming_house or draft.house,
        coming_house=None,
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
        _apply_round_effects(draft, one.id)
        lasting.count_down(draft, one.id)
    draft.new_cue()


def _count_down_orders(orders: Orders) -> Orders | None:
    rounds = orders.rounds - (not orders.starts_next)
    return replace(orders, rounds=rounds, starts_next=False) if rounds else None


def _initiative_bonuses(draft: Draft, one: Combatant) -> tuple[tuple[str, int], ...]:
    bonuses = modifiers(draft.state, one, "initiative").bonuses
    return tuple(bonus for bonus in bonuses if bonus[1])


def _fresh_round_state(draft: Draft, one: Combatant) -> RoundState:
    """Return a combatant's state for a new round, with a fixed tiebreak so bonuses can't reorder turns."""
    bonus = sum(value for _, value in _initiative_bonuses(draft, one))
    return RoundState(tiebreak=bonus if draft.house.ties == "bonus" else 0)


def _apply_round_effects(draft: Draft, who: int) -> None:
    """Apply a combatant's per-round damage and healing, and then its regeneration unless it is defeated."""
    for effect in draft[who].effects:
        if not effect.each_round or effect.starts_next or draft[who].profile.dead:
            continue
        each_round = read_each_round(effect.each_round)
        if each_round.heals:
            _heal_if_hurt(draft, who, each_round.amount, effect.name)
        else:
            rolled = each_round.amount.roll(draft.roll_unlimited)
            if not wounds.is_mega(draft, rolled):  # a wound or a sickness, unless it names a type
                rolled = dice.with_default_type(rolled, dice.DIRECT)
            unrolled_damage.deal(draft, who, rolled, direct=each_round.direct, cause=effect.name)
    if draft[who].profile.regenerate and not draft[who].down:
        _heal_if_hurt(draft, who, dice.parse(draft[who].profile.regenerate), "regeneration")


def _heal_if_hurt(draft: Draft, who: int, amount: Dice | TypedDice, cause: str) -> None:
    if health.band(draft[who], draft.state.rule_set) != "unhurt":
        rolled = amount.roll(draft.roll_unlimited)
        healing.heal(draft, who, rolled if draft.house.unit else replace(rolled, unit=None), cause)
