"""The weapon, the bonuses and the chance of success of a Palladium defence roll."""

from fractions import Fraction
from functools import lru_cache

from bot.combat.attacks import odds
from bot.combat.attacks.palladium import gunfire
from bot.combat.attacks.procedure import is_defenceless
from bot.combat.model import wielding
from bot.combat.model.combatant import Combatant, D20Roll
from bot.combat.model.encounter import Encounter, PendingAttack
from bot.combat.model.profiles.profile import Weapon
from bot.combat.model.reactions import REACTIONS, SHOTS, Reaction
from bot.combat.modifiers import Modifiers, RollTerms, modifiers
from bot.combat.record import replace

_GUNFIRE = "gunfire"  # the label of the gunfire penalty on a roll


def usual_weapon(one: Combatant, reaction: Reaction) -> Weapon | None:
    """Return a combatant's default weapon for a reaction. Guns are preferred, to save missiles."""
    match reaction:
        case "counter":
            return wielding.counter_weapon(one)
        case "parry_strike":
            return wielding.paired_weapon(one)
        case "shoot_down":
            return wielding.ready_gun(one) or wielding.ready_missile(one)
        case "antimissile":
            return wielding.ready_missile(one)
        case _:
            return None


def bonuses(
    encounter: Encounter, one: Combatant, reaction: Reaction, attack: PendingAttack, weapon: Weapon | None
) -> Modifiers:
    """Return the modifiers to a reaction's roll. The reaction must involve a roll."""
    defence = REACTIONS[reaction].roll
    assert defence is not None
    shot_with = weapon if reaction in SHOTS else None
    added = modifiers(encounter, one, defence.target, weapon=shot_with, stat=defence.stat)
    if defence.target == "dodge" and attack.plan.weapon.ranged:
        added.bonuses.append((_GUNFIRE, -gunfire.penalty(encounter, attack, one)))
    return added


def succeeds(reaction: Reaction, natural: int, total: int, strike: D20Roll) -> bool:
    if REACTIONS[reaction].stage == "impact":
        return odds.roll_with_succeeds(natural, total, strike.total)
    if reaction in SHOTS:
        return odds.strike_hits(natural, total, strike.total)
    # An entangle has to be above the strike, so it loses ties.
    return odds.defence_stops(natural, total, strike.natural, strike.total + (reaction == "entangle"))


def chance(
    encounter: Encounter, one: Combatant, reaction: Reaction, attack: PendingAttack, weapon: Weapon | None
) -> Fraction:
    """Return the chance that a reaction's roll succeeds against this attack."""
    assert attack.strike is not None
    terms = bonuses(encounter, one, reaction, attack, weapon).terms()
    return _chance_with(reaction, terms, attack.strike.natural, attack.strike.total)


def standing_dodge(encounter: Encounter, target: Combatant, attack: PendingAttack) -> D20Roll | None:
    """Return the target's earlier dodge roll if it still applies and, less any penalty, beats this hit."""
    dodge, plan = target.this_round.standing_dodge, attack.plan
    if dodge is None or attack.strike is None or is_defenceless(encounter, target, plan):
        return None
    if REACTIONS["dodge"].ruled_out(target, plan):
        return None
    added = [bonus for bonus in dodge.roll.bonuses if bonus[0] != _GUNFIRE]
    if penalty := gunfire.penalty(encounter, attack, target):
        added.append((_GUNFIRE, -penalty))
    roll = replace(dodge.roll, bonuses=tuple(added))
    return roll if succeeds("dodge", roll.natural, roll.total, attack.strike) else None


@lru_cache(maxsize=4_096)  # the attack, its prompt and the answer all ask for the same offers
def _chance_with(reaction: Reaction, terms: RollTerms, strike_natural: int, strike_total: int) -> Fraction:
    strike = D20Roll(strike_natural, (("", strike_total - strike_natural),))
    return odds.chance(terms, lambda natural, total: succeeds(reaction, natural, total, strike))
