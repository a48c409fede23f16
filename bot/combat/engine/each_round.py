"""The damage and healing that come to a combatant at the end of every round."""

from bot.combat import dice
from bot.combat.attacks import unrolled_damage
from bot.combat.damage import healing, wounds
from bot.combat.dice import Dice, TypedDice
from bot.combat.draft import Draft
from bot.combat.equipment import piloting
from bot.combat.model import health
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import RegenerationStopped
from bot.combat.modifiers import TRAITS, has_grants, in_force
from bot.combat.notation.amounts import read_each_round, read_regeneration
from bot.combat.notation.grants import EACH_ROUND, granted
from bot.combat.record import replace


def apply(draft: Draft, who: int) -> None:
    """Apply a combatant's per-round damage and healing, and then its regeneration unless it is defeated."""
    for cause, text in in_play(draft.state, draft[who]):
        if draft[who].profile.dead:
            break
        each_round = read_each_round(text)
        if each_round.heals and _comes_from_suit(draft[who], text):
            piloting.mend(draft, who, each_round.amount)
        elif each_round.heals:
            heal_if_hurt(draft, who, each_round.amount, cause)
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
        regeneration = read_regeneration(one.profile.regenerate)
        if regeneration.per == "round":
            heal_if_hurt(draft, who, regeneration.amount, "regeneration")


def _comes_from_suit(one: Combatant, each_round: str) -> bool:
    if one.suit is None:
        return False
    suit = one.suit.profile
    lists = [suit.grants, *(part.grants for part in suit.armor), *(mode.grants for mode in suit.modes)]
    return any(modifier.value == each_round for text in lists for modifier in granted(text, EACH_ROUND))


def in_play(encounter: Encounter, one: Combatant) -> list[tuple[str, str]]:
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


def heal_if_hurt(draft: Draft, who: int, amount: Dice | TypedDice, cause: str) -> None:
    if health.band(draft[who], draft.state.rule_set) != "unhurt":
        rolled = amount.roll(draft.roll_unlimited)
        healing.heal(draft, who, rolled if draft.house.unit else replace(rolled, unit=None), cause)
