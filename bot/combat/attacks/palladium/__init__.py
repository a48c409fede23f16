"""Palladium attacks: the strike is rolled first, and the defender sees it before choosing."""

from functools import cache

from bot.combat import dice
from bot.combat.attacks import weapon_damage
from bot.combat.attacks.palladium import answers, defences, hits
from bot.combat.attacks.procedure import Answer, Offer, Procedure, is_defenceless, ruled_out
from bot.combat.damage import armor
from bot.combat.draft import Draft
from bot.combat.model import locations
from bot.combat.model.combatant import AttackPlan, Combatant
from bot.combat.model.encounter import Defender, Encounter, PendingAttack
from bot.combat.model.events import IdleBonus, Part, Reacted
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.profile import Profile
from bot.combat.model.reactions import REACTIONS, Reaction, ReactionRule, Stage
from bot.combat.model.styles import STYLE_RULES
from bot.combat.modifiers import has_grants
from bot.combat.turns import actions

_TAKE = Offer("take")
_MORE_THAN_DAMAGE = ("knockdown", "disarm", "knockout")


class Palladium(Procedure):
    """Palladium's attack rules: strike rolls against parries and dodges, layered armor and mega-damage."""

    styles = tuple(STYLE_RULES)
    one_suit = False
    blind = False

    def launch(self, draft: Draft, attacker: int, plan: AttackPlan) -> None:
        strike = hits.roll_strike(draft, attacker, plan)
        attack = PendingAttack(attacker, plan, strike=strike)
        if plan.style == "twin":
            draft.edit(attacker, off_guard=True)
        waiting = []
        if strike:
            for target in plan.targets:
                if hits.is_covered(draft.state, attacker, target, plan, strike):
                    continue
                if roll := defences.standing_dodge(draft.state, draft[target], attack):
                    who = draft.snapshot(target)
                    draft.tell(Reacted(who, "dodge", None, roll, strike.total, success=True, standing=True))
                else:
                    waiting.append(Defender(target, hits=plan.hits_each))
        draft.set(attack=PendingAttack(attacker, plan, tuple(waiting), (), strike))

    def offers(self, encounter: Encounter, attack: PendingAttack, defender: Defender) -> list[Offer]:
        one, plan = encounter.combatants[defender.id], attack.plan
        if is_defenceless(encounter, one, plan):
            return [_TAKE]
        paid, offers = actions.reaction_price(encounter, one), []
        for reaction, rule in _reactions_at(defender.stage, against_volley=plan.volley > 0):
            free = rule.cost == "free" or (rule.cost == "action_unless_trained" and one.profile.trained)
            price = None if free else paid
            if not (free or price) and rule.cost == "action_or_borrowed":
                price = actions.reaction_price(encounter, one, may_borrow=True)
            if (free or price) and not ruled_out(encounter, attack, one, reaction):
                weapon = defences.usual_weapon(one, reaction) if rule.armed else None
                chance = defences.chance(encounter, one, reaction, attack, weapon) if rule.roll else None
                offers.append(Offer(reaction, price, chance, weapon))
        return [*offers, _TAKE]

    def why_not(
        self, encounter: Encounter, attack: PendingAttack, defender: Defender, reaction: Reaction
    ) -> str:
        one, rule = encounter.combatants[defender.id], REACTIONS[reaction]
        if rule.procedure != "palladium":
            return f"These rules have no {rule.label}."
        if rule.stage != defender.stage and not (reaction == "roll_with" and attack.plan.volley):
            if defender.stage == "impact":
                return f"The hit on {one.name} has already landed."
            return "Rolling with it comes after a blunt weapon has hit."
        cannot_pay = f"That costs an action, and {one.name} has none left to pay with."
        return ruled_out(encounter, attack, one, reaction) or cannot_pay

    def pointless_to_defend(self, encounter: Encounter, attack: PendingAttack, one: Combatant) -> bool:
        plan = attack.plan
        assert attack.strike is not None
        brings_more = plan.blast or plan.weapon.on_hit or (encounter.cast and encounter.cast.power.lasts)
        if brings_more or plan.style in _MORE_THAN_DAMAGE:
            return False
        if plan.location and locations.targeted_weapon(one, plan.location):
            return False
        if not (plan.location or _has_protection(one.fighting) or has_grants(one)):
            return False
        best = dice.added(
            [weapon_damage.best(encounter, encounter.combatants[attack.attacker], plan.weapon)]
            * plan.hits_each
        )
        _, blow = hits.calculate_damage(
            encounter, hits.Hit(attack.attacker, one.id, plan, attack.strike), best
        )
        # An attack that can't deal any damage is meant for some other result, which the GM will decide.
        return best.total > 0 and armor.palladium_hit(one.fighting, blow)[0] == one.fighting

    def answer(self, draft: Draft, defender: Defender, answer: Answer) -> None:
        answers.carry_out(draft, defender, answer)

    def hit(self, one: Combatant, blow: armor.Blow) -> tuple[Profile, list[Part]]:
        return armor.palladium_hit(one.fighting, blow)

    def unused_bonuses(self, profile: Profile) -> list[IdleBonus]:
        shoots = gear.default_weapon(profile).ranged and not profile.strike_at_range
        return ["strike"] if shoots and profile.strike and not profile.ranged_strike else []


@cache
def _reactions_at(stage: Stage, *, against_volley: bool) -> list[tuple[Reaction, ReactionRule]]:
    """Return the reactions before or after a hit. Rolling with missiles is offered early, to ask once."""
    return [
        (reaction, rule)
        for reaction, rule in REACTIONS.items()
        if rule.procedure == "palladium"
        and (rule.stage == stage or (reaction == "roll_with" and against_volley))
        and (against_volley or not rule.volleys_only)
    ]


def _has_protection(profile: Profile) -> bool:
    """Check whether a character has any protection that could cancel a hit's damage completely."""
    return bool(profile.natural_ar or profile.resist or profile.mdc or [x for x in profile.armor if x.mega])
