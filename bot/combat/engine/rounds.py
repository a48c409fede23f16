"""Rolls initiative, and begins and ends rounds, with the damage and healing that come each round."""

from collections.abc import Iterable
from typing import Literal

from bot.combat import dice, limits, saves
from bot.combat.attacks import unrolled_damage
from bot.combat.damage import healing, wounds
from bot.combat.dice import Dice, TypedDice
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.equipment import piloting
from bot.combat.model import health
from bot.combat.model.combatant import Combatant, D20Roll, Orders, RollOptions, RoundState
from bot.combat.model.encounter import Closing, Encounter
from bot.combat.model.events import Initiative, RegenerationStopped, Repaid, RoundBegan, RoundEnded
from bot.combat.modifiers import TRAITS, has_grants, in_force, modifiers
from bot.combat.notation.amounts import read_each_round, read_regeneration
from bot.combat.notation.grants import EACH_ROUND, Advantage, granted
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
        _apply_round_effects(draft, one.id)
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


def _apply_round_effects(draft: Draft, who: int) -> None:
    """Apply a combatant's per-round damage and healing, and then its regeneration unless it is defeated."""
    for cause, text in _each_round(draft.state, draft[who]):
        if draft[who].profile.dead:
            break
        each_round = read_each_round(text)
        if each_round.heals and _comes_from_suit(draft[who], text):
            piloting.mend(draft, who, each_round.amount)
        elif each_round.heals:
            _heal_if_hurt(draft, who, each_round.amount, cause)
        else:
            rolled = each_round.amount.roll(draft.roll_unlimited)
            if not wounds.is_mega(draft.state, rolled):  # a wound or a sickness, unless it names a type
                rolled = dice.with_default_type(rolled, dice.DIRECT)
            if any(effect.magic and effect.name == cause for effect in draft[who].effects):
                rolled = dice.as_magic(rolled)
            unrolled_damage.deal(draft, who, rolled, direct=each_round.direct, cause=cause)
    one = draft[who]
    if one.regeneration_stopped:
        draft.edit(who, regeneration_stopped="")
        if not one.down:
            draft.tell(RegenerationStopped(draft.snapshot(who), one.regeneration_stopped))
    elif one.profile.regenerate and not one.down:
        _heal_if_hurt(draft, who, read_regeneration(one.profile.regenerate).amount, "regeneration")


def _comes_from_suit(one: Combatant, each_round: str) -> bool:
    if one.suit is None:
        return False
    suit = one.suit.profile
    lists = [suit.grants, *(part.grants for part in suit.armor), *(mode.grants for mode in suit.modes)]
    return any(modifier.value == each_round for text in lists for modifier in granted(text, EACH_ROUND))


def _each_round(encounter: Encounter, one: Combatant) -> list[tuple[str, str]]:
    """Return the damage and healing that come to a combatant in this round, each after its cause's name."""
    if not has_grants(one):
        return []
    one = replace(one, effects=tuple(effect for effect in one.effects if not effect.starts_next))
    return [
        *((effect.name, effect.each_round) for effect in one.effects if effect.each_round),
        *(
            ("their own nature" if name == TRAITS else name, str(modifier.value))
            for name, modifier in in_force(encounter, one, EACH_ROUND)
        ),
    ]


def _heal_if_hurt(draft: Draft, who: int, amount: Dice | TypedDice, cause: str) -> None:
    if health.band(draft[who], draft.state.rule_set) != "unhurt":
        rolled = amount.roll(draft.roll_unlimited)
        healing.heal(draft, who, rolled if draft.house.unit else replace(rolled, unit=None), cause)
