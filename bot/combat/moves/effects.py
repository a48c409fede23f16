"""Putting effects on combatants, and lifting them."""

from bot.combat import names
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.fields import validate_fields
from bot.combat.model.combatant import Effect
from bot.combat.model.options import Options, with_options
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name, Names
from bot.combat.moves.roster import check_damage_unit, check_grants
from bot.combat.notation.amounts import read_duration, read_each_round
from bot.combat.record import replace
from bot.combat.refusal import Refusal


class AddEffect(Move, frozen=True):
    """Put an effect on combatants. If one already has an effect of that name, update the given options."""

    who: Names
    name: str  # if empty, the effect is named after its condition
    options: Options
    duration: str = ""  # instead of the option `rounds`

    def apply(self, draft: Draft) -> None:
        new = self._new_effect(draft)
        for one in access.controlled(draft, self.who):
            lasting.require_room(one, new.name)
            # Discord would show everyone the modifiers among the options of a public reply.
            draft.meant_hidden |= draft.state.is_secret(one) and new != new.as_seen_on_an_enemy
            if old := next((x for x in one.effects if names.same_name(x.name, new.name)), None):
                # What is left of a long duration may be more rounds than anyone could type.
                changed = validate_fields(with_options(replace(old, rounds=None), self.options))
                changed = replace(changed, rounds=changed.rounds or old.rounds)
                lasting.store_effect(draft, one.id, changed, self.duration, renewed="rounds" in self.options)
            else:
                lasting.add_effect(draft, one.id, new, self.duration)

    def _new_effect(self, draft: Draft) -> Effect:
        effect = with_options(Effect(self.name), self.options)
        if not (effect.name or effect.condition):
            raise Refusal("An effect needs a name or a condition.")
        if self.duration and effect.rounds is not None:
            raise Refusal("Give rounds or duration, not both.")
        length = read_duration(self.duration)
        if length.concentration or length.until_saved:
            raise Refusal("Only a power or a called save can last for concentration or until saved.")
        effect = validate_fields(effect)
        check_grants(draft, effect.grants)
        if effect.each_round:
            check_damage_unit(draft, str(read_each_round(effect.each_round).amount))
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
                    lasting.remove_effect(draft, one.id, effect, "removed")
