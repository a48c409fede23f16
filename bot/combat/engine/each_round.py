"""Damage and healing at the end of a round, from effects and from regeneration."""

from bot.combat import dice
from bot.combat.attacks import unrolled_damage
from bot.combat.damage import healing, wounds
from bot.combat.dice import Dice, TypedDice
from bot.combat.draft import Draft
from bot.combat.model import health
from bot.combat.notation.amounts import read_each_round
from bot.combat.record import replace


def apply(draft: Draft, who: int) -> None:
    """Apply the damage and healing of a combatant's effects, and then its regeneration if it is standing."""
    for effect in draft[who].effects:
        if not effect.each_round or effect.starts_next or draft[who].profile.dead:
            continue
        each_round = read_each_round(effect.each_round)
        if each_round.heals:
            _heal(draft, who, each_round.amount, effect.name)
        else:
            rolled = each_round.amount.roll(draft.roll_unlimited)
            if not wounds.is_mega(draft, rolled):  # a wound or a sickness, unless it names a type
                rolled = dice.with_default_type(rolled, dice.DIRECT)
            unrolled_damage.deal(draft, who, rolled, direct=each_round.direct, cause=effect.name)
    if draft[who].profile.regenerate and not draft[who].down:
        _heal(draft, who, dice.parse(draft[who].profile.regenerate), "regeneration")


def _heal(draft: Draft, who: int, amount: Dice | TypedDice, cause: str) -> None:
    if health.band(draft[who], draft.state.rule_set) != "unhurt":
        rolled = amount.roll(draft.roll_unlimited)
        healing.heal(draft, who, rolled if draft.house.unit else replace(rolled, unit=None), cause)
