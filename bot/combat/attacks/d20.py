"""Active d20 attacks: every target chooses a reaction first, and then all the rolls are shown at once."""

from typing import Literal

from bot.combat.attacks import odds, weapon_damage
from bot.combat.attacks.procedure import (
    Answer,
    Offer,
    Procedure,
    attack_event,
    edit_attack,
    is_defenceless,
    open_attack,
    shared_damage,
)
from bot.combat.damage import armor, wounds
from bot.combat.damage.armor import Blow
from bot.combat.damage.wounds import Harm
from bot.combat.draft import Draft
from bot.combat.model.combatant import AttackPlan, Combatant, D20Roll
from bot.combat.model.encounter import BlindChoice, Defender, Encounter, PendingAttack
from bot.combat.model.events import Clashed, Factor, IdleBonus, Part, Reacted
from bot.combat.model.profiles.profile import Profile
from bot.combat.model.reactions import Reaction
from bot.combat.modifiers import Modifiers, modifiers, strike_modifiers
from bot.combat.notation.grants import Advantage
from bot.combat.powers import power_results
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.turns import actions

_ADVICE_FOR_UNUSED = {
    "sdc": "Use hp for the body, and armor for armor points.",
    "mdc": "Use hp for the body, and armor for armor points.",
    "mega": "Armor has an AC and armor points.",
    "locations": "Armor has an AC and armor points.",
    "location": "There are no called shots.",
    "blunt": "A hit can't be rolled with.",
    "paired": "Twin strikes are Palladium's. Give the weapon's whole damage instead.",
    "missile": "Volleys are Palladium's. Give it ammo, or make a blast a power with a save.",
    "volley": "Volleys are Palladium's. For a blast, call a save with /save call.",
    "blast": "Volleys are Palladium's. For a blast, call a save with /save call.",
    "range": "No defence depends on the range. Give a bonus or advantage instead.",
    "suit": "Suits are made of M.D.C., which it doesn't have.",
    "unit": "Write damage with no unit, like 1D8+3.",
}


class ActiveD20(Procedure):
    """Attack rules in which attacker and defender each roll a d20. Only one armor is worn at a time."""

    styles = ("normal", "sneak")
    one_suit = True
    blind = True

    def launch(self, draft: Draft, attacker: int, plan: AttackPlan) -> None:
        entered = plan.roll_options.entered is not None
        draft.tell(replace(attack_event(draft, attacker, plan), entered_blind=entered))
        draft.set(attack=PendingAttack(attacker, plan, tuple(map(Defender, plan.targets))))

    def offers(self, encounter: Encounter, attack: PendingAttack, defender: Defender) -> list[Offer]:
        one, plan = encounter.combatants[defender.id], attack.plan
        price = actions.reaction_price(encounter, one)
        if is_defenceless(encounter, one, plan) or price is None:
            return [Offer("take")]
        asked = plan.roll_options
        strike = _strike_bonuses(encounter, attack, one).terms(asked.bonus, asked.advantage)
        defended, unopposed = (
            odds.chance_unharmed(strike, defence, one.profile.natural_ar)
            for defence in (modifiers(encounter, one, "dodge").terms(), None)
        )
        return [Offer("defend", price, defended), Offer("take", None, unopposed)]

    def why_not(
        self, encounter: Encounter, attack: PendingAttack, defender: Defender, reaction: Reaction
    ) -> str:
        return "Active d20 has no such reaction."

    def pointless_to_defend(self, encounter: Encounter, attack: PendingAttack, one: Combatant) -> bool:
        """Check whether only an unstoppable natural 20 beats natural armor. Ignore any typed-in roll."""
        strike = _strike_bonuses(encounter, attack, one).terms(attack.plan.roll_options.bonus)
        bonus = strike.flat + sum(max(count, count * sides) for count, sides in strike.dice)
        return not odds.beats_natural_armor(19, 19 + bonus, one.profile.natural_ar)

    def answer(self, draft: Draft, defender: Defender, answer: Answer) -> None:
        offer, attack = answer.offer, open_attack(draft)
        if offer.price:
            actions.pay_reaction(draft, defender.id, offer.price)
        who, entered = draft.snapshot(defender.id), answer.roll_options.entered is not None
        draft.tell(
            Reacted(
                who,
                offer.reaction,
                offer.price,
                forced=answer.forced,
                out_of_actions=answer.out_of_actions,
                entered_blind=entered and bool(attack.waiting),
            )
        )
        choice = BlindChoice(defender.id, answer.roll_options if offer.price else None)
        edit_attack(draft, guards=(*attack.guards, choice))

    def conclude(self, draft: Draft) -> None:
        attack = open_attack(draft)
        if not attack.guards:
            return
        # Targets share one attack roll, unless advantage or disadvantage against them differs.
        asked, guards = attack.plan.roll_options, attack.guards
        rolls: dict[Advantage | None, D20Roll] = {}
        for guard in sorted(guards, key=lambda guard: attack.plan.targets.index(guard.id)):
            found = _strike_bonuses(draft.state, attack, draft[guard.id])
            advantage = found.advantage(asked.advantage)
            if advantage not in rolls:
                rolls[advantage] = draft.roll_d20(replace(asked, advantage=advantage))
            _resolve_target(draft, attack, found.added_to(draft, rolls[advantage]), guard)

    def hit(self, one: Combatant, blow: Blow) -> tuple[Profile, list[Part]]:
        return _hit(one, blow)

    def unused_bonuses(self, profile: Profile) -> list[IdleBonus]:
        idle: dict[IdleBonus, object] = {
            "ranged_strike": profile.ranged_strike and not profile.strike,
            "parry": profile.parry and not profile.dodge,
        }
        return [bonus for bonus, is_idle in idle.items() if is_idle]

    def meaning(self, reaction: Reaction) -> Reaction:
        return "defend" if reaction in ("dodge", "parry", "auto_dodge") else reaction

    def refuse_unused(self, *options: str) -> None:
        for option in options:
            if option in _ADVICE_FOR_UNUSED:
                raise Refusal(f"Active d20 has no use for that {option} option. {_ADVICE_FOR_UNUSED[option]}")

    def clamp_health(self, profile: Profile) -> Profile:
        hp = profile.hp
        return (
            replace(profile, hp=replace(hp, wounds=hp.maximum))
            if hp and profile.spent and not profile.dead
            else profile
        )

    def admit(self, name: str, profile: Profile) -> None:
        if profile.mdc:
            raise Refusal(
                f"{name} has no hit points that Active d20 can track. Give the sheet hp, with mdc:0."
            )


def _hit(one: Combatant, blow: Blow) -> tuple[Profile, list[Part]]:
    return armor.d20_hit(one.profile, blow, can_die=one.has_player)


def _strike_bonuses(encounter: Encounter, attack: PendingAttack, target: Combatant) -> Modifiers:
    return strike_modifiers(encounter, encounter.combatants[attack.attacker], attack.plan.weapon, target)


def _resolve_target(draft: Draft, attack: PendingAttack, strike: D20Roll, guard: BlindChoice) -> None:
    """Resolve the attack on one target: roll the target's defence, if it chose one, and deal any damage."""
    attacker, target, defence = attack.attacker, draft[guard.id], None
    if options := guard.roll_options:
        defence = modifiers(draft.state, target, "dodge").roll(draft, options)
    result: Literal["hit", "missed", "avoided", "glanced"] = "hit"
    if not odds.d20_hits(strike.natural, strike.total, defence.total if defence else None):
        result = "avoided" if defence and strike.natural != 1 else "missed"
    elif not odds.beats_natural_armor(strike.natural, strike.total, target.profile.natural_ar):
        result = "glanced"
    critical = (
        result == "hit" and draft.house.criticals and strike.natural >= draft[attacker].profile.critical
    )
    draft.tell(
        Clashed(draft.snapshot(target.id), draft.snapshot(attacker), strike, defence, result, critical)
    )
    if result != "hit":
        return
    weapon, parts = attack.plan.weapon, list[Part]()
    if not weapon_damage.only_brings_a_power(draft.state, attacker, weapon):
        twice = critical and draft.house.critical_dice == "reroll"
        rolled = replace(shared_damage(draft, twice=twice), unit=None)
        factors: tuple[Factor, ...] = ("critical_dice",) if critical and not twice else ()
        amount, counts_twice = wounds.damage_amount(rolled, factors), critical or strike.natural == 20
        harm = Harm(rolled, amount, factors=factors, by=attacker, critical=counts_twice, strike=strike.total)
        harm = wounds.resisted_by(target, harm)
        profile, parts = _hit(target, harm.blow(draft.house))
        wounds.apply_hit(draft, target.id, harm, (profile, parts))
    if weapon.on_hit and armor.d20_armor_met(target.profile, strike.total) is None:
        weapon_damage.queue_on_hit(draft, attacker, weapon, target.id, parts)
    power_results.pass_gate(draft, target.id, sealed=False)
