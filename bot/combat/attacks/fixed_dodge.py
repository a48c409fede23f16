"""A power with `by:dodge`: it makes no strike, and each target may dodge against a set number."""

from bot.combat.attacks import odds, unrolled_damage
from bot.combat.attacks.palladium import answers
from bot.combat.attacks.procedure import (
    Answer,
    AttackRules,
    Offer,
    disabling_condition,
    is_defenceless,
    open_attack,
    shared_damage,
)
from bot.combat.draft import Draft
from bot.combat.model.combatant import AttackPlan, Combatant
from bot.combat.model.encounter import Defender, Encounter, PendingAttack
from bot.combat.model.events import Reacted
from bot.combat.model.reactions import REACTIONS, Reaction
from bot.combat.modifiers import Modifiers, modifiers
from bot.combat.record import replace
from bot.combat.turns import actions


class FixedDodge(AttackRules):
    """The rules for dodging against a number, which are the same in every game."""

    def launch(self, draft: Draft, attacker: int, plan: AttackPlan) -> None:
        draft.set(attack=PendingAttack(attacker, plan))
        waiting = []
        for one in map(draft.__getitem__, plan.targets):
            dodge = None if is_defenceless(draft.state, one, plan) else one.this_round.standing_dodge
            if dodge and dodge.roll.total >= _against(plan):
                who = draft.snapshot(one.id)
                draft.tell(Reacted(who, "dodge", None, dodge.roll, plan.against, success=True, standing=True))
                _affect(draft, one.id, dodged=True)
            else:
                waiting.append(Defender(one.id))
        draft.set(attack=replace(open_attack(draft), waiting=tuple(waiting)))

    def offers(self, encounter: Encounter, attack: PendingAttack, defender: Defender) -> list[Offer]:
        one, against = encounter.combatants[defender.id], _against(attack.plan)
        if is_defenceless(encounter, one, attack.plan):
            return [Offer("take")]
        offers = []
        if one.fighting.auto_dodge is not None and encounter.rule_set.game.free_parry:
            offers.append(Offer("auto_dodge"))
        if price := actions.reaction_price(encounter, one, may_borrow=True):
            offers.append(Offer("dodge", price))
        terms = (_modifiers(encounter, one, offer.reaction).terms() for offer in offers)
        chances = (odds.chance_to_reach(each, against) for each in terms)
        return [
            *(replace(x, chance=chance) for x, chance in zip(offers, chances, strict=True)),
            Offer("take"),
        ]

    def why_not(
        self, encounter: Encounter, attack: PendingAttack, defender: Defender, reaction: Reaction
    ) -> str:
        if reaction == "dodge":
            return f"That costs an action, and {encounter.combatants[defender.id].name} has none left."
        return f"{attack.plan.weapon.name} can only be dodged."

    def pointless_to_defend(self, encounter: Encounter, attack: PendingAttack, one: Combatant) -> bool:
        return False

    def answer(self, draft: Draft, defender: Defender, answer: Answer) -> None:
        plan, one, offer = open_attack(draft).plan, draft[defender.id], answer.offer
        event = Reacted(
            draft.snapshot(one.id), offer.reaction, offer.price, against=plan.against, forced=answer.forced,
            out_of_actions=answer.out_of_actions, stopped_by=disabling_condition(draft.state, one, plan),
        )  # fmt: skip
        if offer.reaction != "take":
            roll = _modifiers(draft.state, one, offer.reaction).roll(draft, answer.roll_options)
            event = replace(event, roll=roll, success=roll.total >= _against(plan))
        draft.tell(event)
        answers.pay(draft, event)
        _affect(draft, one.id, dodged=event.success)

    def meaning(self, reaction: Reaction) -> Reaction:
        return "dodge" if reaction == "defend" else reaction


def _against(plan: AttackPlan) -> int:
    assert plan.against is not None
    return plan.against


def _modifiers(encounter: Encounter, one: Combatant, reaction: Reaction) -> Modifiers:
    roll = REACTIONS[reaction].roll
    return modifiers(encounter, one, "dodge", stat=roll.stat if roll else None)


def _affect(draft: Draft, who: int, *, dodged: bool) -> None:
    """Apply the power to one target: in full if it wasn't dodged, or else half or none of the damage."""
    assert draft.state.cast is not None
    power = draft.state.cast.power
    if power.half or not dodged:
        unrolled_damage.land_power(draft, who, shared_damage(draft) if power.damage else None, saved=dodged)
