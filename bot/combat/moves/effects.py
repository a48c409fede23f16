"""Putting effects on combatants, and lifting them."""

from bot.combat import limits, names
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.model.combatant import Effect
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name, Named, Names
from bot.combat.moves.roster import check_damage_unit
from bot.combat.notation.amounts import read_each_round
from bot.combat.record import replace, with_fields_of
from bot.combat.refusal import Refusal


class AddEffect(Move, frozen=True):
    """Put an effect on combatants, or change the one of that name. With no name, it takes its condition's."""

    who: Names
    effect: Effect
    duration: str = ""  # instead of the effect's rounds
    named: Named = None

    def apply(self, draft: Draft) -> None:
        effect = self._understood(draft)
        for one in access.controlled(draft, self.who):
            lasting.require_room(one, effect.name)
            old = next((x for x in one.effects if names.same_name(x.name, effect.name)), None)
            if old is None or self.named is None:
                lasting.put_on(draft, one.id, effect, self.duration)
            else:
                changed = with_fields_of(old, effect, self.named)
                lasting.change(draft, one.id, changed, self.duration, renewed="rounds" in self.named)

    def _understood(self, draft: Draft) -> Effect:
        effect = self.effect
        if not (effect.name or effect.condition):
            raise Refusal("An effect needs a name or a condition.")
        if self.duration and effect.rounds is not None:
            raise Refusal("Give rounds or duration, not both.")
        limits.within("rounds", effect.rounds, 1, limits.EFFECT_ROUNDS)
        limits.within("actions", effect.actions, -limits.ACTIONS, limits.ACTIONS)
        for option in ("init_bonus", "strike", "parry", "dodge"):
            limits.bonus(option, getattr(effect, option))
        if effect.each_round:
            each_round = read_each_round(effect.each_round)
            check_damage_unit(draft, str(each_round.amount))
            effect = replace(effect, each_round=str(each_round))
        return replace(effect, name=names.clean_name(effect.name or str(effect.condition).capitalize()))


class RemoveEffect(Move, frozen=True):
    """End an effect early."""

    who: Name
    name: str

    def apply(self, draft: Draft) -> None:
        chosen = access.controlled(draft, self.who)
        named = {effect.name.casefold(): effect.name for one in chosen for effect in one.effects}
        name = names.find(self.name, ((name, name) for name in named.values()), "effect")
        for one in chosen:
            for effect in one.effects:
                if names.same_name(effect.name, name):
                    lasting.take_off(draft, one.id, effect, "removed")
