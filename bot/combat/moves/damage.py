"""Dealing damage and healing by hand."""

from bot.combat.attacks import unrolled_damage
from bot.combat.damage import armor, healing
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant
from bot.combat.model.events import StaysDead
from bot.combat.moves import access
from bot.combat.moves.move import Move, Names
from bot.combat.moves.roster import check_damage_unit
from bot.combat.notation.amounts import read_amount
from bot.combat.refusal import Refusal


class Damage(Move, frozen=True):
    """Deal damage with no attack roll."""

    who: Names | None
    amount: str
    direct: bool = False
    half: bool = False

    def apply(self, draft: Draft) -> None:
        chosen = _recipients(draft, self.who)
        check_damage_unit(draft, self.amount)
        rolled = read_amount(self.amount).roll(draft.roll)
        for one in chosen:
            unrolled_damage.deal(draft, one.id, rolled, half=self.half, direct=self.direct)


class Heal(Move, frozen=True):
    """Heal combatants. The dead are healed only with `revive`, and their health then counts up from 0."""

    who: Names | None
    amount: str
    revive: bool = False
    temp: bool = False  # as temporary hit points

    def apply(self, draft: Draft) -> None:
        chosen = _recipients(draft, self.who)
        if not self.revive and all(one.profile.dead for one in chosen):
            raise Refusal(f"{chosen[0].name} is dead. To bring them back, use /heal with revive:True.")
        if self.temp and self.revive:
            raise Refusal("Temporary hit points bring nobody back. Give temp or revive, not both.")
        check_damage_unit(draft, self.amount)
        rolled = read_amount(self.amount, healing=True).roll(draft.roll)
        for one in chosen:
            if one.profile.dead and not self.revive:
                draft.tell(StaysDead(draft.snapshot(one.id)))
            elif self.temp:
                healing.give_temp_hp(
                    draft, one.id, armor.in_body_points(one.profile, max(0, rolled.total), rolled.unit)
                )
            else:
                healing.heal(draft, one.id, rolled)


def _recipients(draft: Draft, who: Names | None) -> list[Combatant]:
    if who is None and access.acts_for_whoever_is_up(draft) and len(draft.state.combatants) > 1:
        raise Refusal("Say who: name a combatant, a list with commas, or a group.")
    chosen = access.controlled(draft, who)
    for one in chosen:
        if any(pool.dice for pool in one.profile.pools.values()):
            raise Refusal(f"The pools of {one.name} are still dice. They are rolled when it joins a fight.")
    return chosen
