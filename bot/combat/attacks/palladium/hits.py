"""Rolls a Palladium strike, and applies its damage and any extra result of its attack style."""

from msgspec import Struct

from bot.combat import dice
from bot.combat.attacks import odds, weapon_damage
from bot.combat.attacks.procedure import announced_targets, attack_event, shared_damage
from bot.combat.damage import armor, wounds
from bot.combat.damage.wounds import Harm
from bot.combat.dice import Rolled
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.maps import ranges
from bot.combat.model import locations, wielding
from bot.combat.model.combatant import AttackPlan, Combatant, D20Roll, Effect, RollOptions
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Disarmed, Factor, Part, Pulled
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.conditions import COVER_HIT
from bot.combat.model.profiles.profile import Weapon
from bot.combat.model.styles import CALLED_HIT, PULLED_ON, STUN_ROUNDS, STYLE_RULES
from bot.combat.modifiers import strike_modifiers
from bot.combat.powers import power_results
from bot.combat.record import replace
from bot.combat.turns import actions


def roll_strike(draft: Draft, attacker: int, plan: AttackPlan, *, counter: bool = False) -> D20Roll | None:
    """Roll and announce a strike. Return the roll, or None if the strike missed."""
    style = STYLE_RULES[plan.style]
    # One roll serves every target, so the hardest to hit sets the bonuses.
    targets = announced_targets(draft, plan)
    each = (strike_modifiers(draft.state, draft[attacker], plan.weapon, one) for one in targets)
    added = min(each, key=lambda found: found.average) if targets[1:] else next(each)
    added.bonuses.append((style.bonus_label, style.bonus))
    if plan.location:
        hardest = max(locations.penalty(draft[target].fighting, plan.location) for target in plan.targets)
        added.bonuses.append((plan.location, -hardest))
    strike = added.roll(draft, plan.roll_options)
    needed = odds.lowest_hit(draft.house, ranged=plan.weapon.ranged)
    told = replace(attack_event(draft, attacker, plan), strike=strike, counter=counter)
    if not odds.strike_hits(strike.natural, strike.total, needed):
        draft.tell(replace(told, needed=needed))
        return None
    covered = tuple([x.name for x in targets if is_covered(draft.state, attacker, x.id, plan, strike)])
    if len(covered) == len(targets):
        draft.tell(replace(told, needed=COVER_HIT, covered=covered))
        return None
    draft.tell(replace(told, critical=_is_critical(draft.state, attacker, strike), covered=covered))
    return strike


def is_covered(encounter: Encounter, attacker: int, target: int, plan: AttackPlan, strike: D20Roll) -> bool:
    """Check whether a ranged strike is too low to hit a target who is in cover."""
    if not plan.weapon.ranged or odds.strike_hits(strike.natural, strike.total, COVER_HIT):
        return False
    one = encounter.combatants[target]
    return encounter.hindrance(one).covered or ranges.is_in_cover(
        encounter, encounter.combatants[attacker], one
    )


def _is_critical(encounter: Encounter, attacker: int, strike: D20Roll) -> bool:
    return encounter.house.criticals and strike.natural >= encounter.combatants[attacker].profile.critical


class Hit(Struct, frozen=True):
    """A strike that has got through to one target."""

    attacker: int
    target: int
    plan: AttackPlan
    strike: D20Roll
    count: int = 1  # missiles or blades
    halved: bool = False  # by rolling with it
    blocked: bool = False
    pulled: bool = False


def land(draft: Draft, hit: Hit, *, shared: bool) -> None:
    """Apply a hit to its target. If `shared`, use the damage roll common to all the attack's targets."""
    plan, target = hit.plan, hit.target
    if weapon := weapon_struck(draft[target], plan, hit.strike):
        _disarm(draft, target, weapon)
        return
    parts = (
        []
        if weapon_damage.only_brings_a_power(draft.state, hit.attacker, plan.weapon)
        else _deal(draft, hit, shared)
    )
    weapon_damage.queue_on_hit(draft, hit.attacker, plan.weapon, target, parts)
    if plan.style == "knockdown" and not draft[target].down:
        lasting.knock_down(draft, target, hit.attacker)
    stuns = plan.style == "knockout" and hit.strike.natural >= draft[hit.attacker].profile.knockout
    if stuns and not draft[target].down:
        lasting.add_effect(draft, target, Effect("Stunned", condition="stunned"), STUN_ROUNDS)
    if shared:
        power_results.pass_gate(draft, target, sealed=True)


def _deal(draft: Draft, hit: Hit, shared: bool) -> list[Part]:
    """Roll and apply a hit's damage, and return what it did to armor and health."""
    plan, one = hit.plan, draft[hit.target]
    if plan.style == "pull":
        roll = draft.roll_d20(RollOptions())
        hit = replace(hit, pulled=roll.natural >= PULLED_ON)
        draft.tell(Pulled(draft.snapshot(hit.attacker), roll, hit.pulled))
    if shared and plan.rolls_damage_once:
        rolled = shared_damage(draft)
    else:
        # These dice were counted when the attack was declared, since a reaction must never be refused.
        attacker, die = draft[hit.attacker], draft.roll_unlimited
        rolled = dice.added([weapon_damage.roll(draft, attacker, plan.weapon, die) for _ in range(hit.count)])
    harm, blow = calculate_damage(draft.state, hit, rolled)
    if hit.blocked:
        outcome = armor.blocked_hit(one.fighting, blow, locations.blocking_layer(one))
    else:
        outcome = armor.palladium_hit(one.fighting, blow)
    wounds.apply_hit(draft, one.id, harm, outcome)
    if plan.blast:
        _apply_blast(draft, hit, rolled)
    return outcome[1]


def weapon_struck(target: Combatant, plan: AttackPlan, strike: D20Roll) -> Weapon | None:
    """Return the weapon that a disarm or a called shot knocks away, if any. Such a hit deals no damage."""
    if plan.style == "disarm":
        return wielding.in_hand(target)
    called = plan.location if strike.total >= CALLED_HIT else None
    return locations.targeted_weapon(target, called) if called else None


def calculate_damage(encounter: Encounter, hit: Hit, rolled: Rolled) -> tuple[Harm, armor.Blow]:
    """Calculate a hit's damage in two forms: a `Harm` to report, and a `Blow` to apply to armor."""
    house, plan, total = encounter.house, hit.plan, hit.strike.total
    applies: dict[Factor, bool] = {
        "power": plan.style == "power",
        "critical": _is_critical(encounter, hit.attacker, hit.strike),
        "pulled": hit.pulled,
        "half": hit.halved,
    }
    factors = tuple([factor for factor, on in applies.items() if on])
    aimed_at = None if hit.blocked else plan.location
    location, missed = (aimed_at, None) if total >= CALLED_HIT else (None, aimed_at)
    amount, unit = wounds.damage_amount(rolled, factors), rolled.unit or house.unit or "sdc"
    deadly = plan.style == "death_blow"
    harm = Harm(rolled, amount, unit, factors, hit.attacker, location, missed, deadly=deadly, strike=total)
    target = encounter.combatants[hit.target]
    harm = wounds.resisted_by(target, harm)
    return harm, harm.blow(house, sparing=hit.pulled)


def _apply_blast(draft: Draft, hit: Hit, rolled: Rolled) -> None:
    """Deal half the missiles' damage to bystanders in the blast, with no attack roll against them."""
    unit = rolled.unit or draft.house.unit or "sdc"
    for who in hit.plan.blast:
        if caught := draft.state.combatants.get(who):
            harm = Harm(
                rolled,
                wounds.damage_amount(rolled, ("half",)),
                unit,
                ("half",),
                hit.attacker,
                cause="the blast",
            )
            harm = wounds.resisted_by(caught, harm)
            wounds.apply_hit(draft, who, harm, armor.palladium_hit(caught.fighting, harm.blow(draft.house)))


def _disarm(draft: Draft, who: int, weapon: Weapon) -> None:
    if weapon == gear.UNARMED:
        draft.tell(Disarmed(draft.snapshot(who), None))
        return
    draft.set_fighting(who, wielding.with_dropped(draft[who].fighting, weapon, True))
    name = weapon.feeds_from or weapon.name
    draft.tell(Disarmed(draft.snapshot(who), name))
    windup = draft[who].this_round.windup
    if (
        windup
        and isinstance(windup.plan, AttackPlan)
        and name in (windup.plan.weapon.name, windup.plan.weapon.feeds_from)
    ):
        actions.end_windup(draft, who, "broken")
