"""What a weapon, a power or cover is worth, as the share of a side's strength that it takes or gives."""

from bot.combat import saves
from bot.combat.attacks import odds
from bot.combat.damage import armor
from bot.combat.engine import casting
from bot.combat.model.combatant import Combatant, Effect
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.conditions import CONDITIONS, ESCAPABLE
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.modifiers import RollTerms, is_immune, resistances, strike_modifiers
from bot.combat.notation.amounts import read_duration, read_healing
from bot.combat.notation.lists import Resist, read_saves
from bot.combat.notation.times import rounds_in
from bot.combat.powers import paying, poison
from bot.combat.record import replace
from bot.combat.tactics import estimates
from bot.combat.tactics.estimates import Strike
from bot.combat.tactics.outlook import Outlook

_WHOLE_FIGHT = 1_000  # rounds
_UNTIL_SHAKEN_OFF = 1  # the rounds that someone stays asleep, prone or in a grip, with a fight going on
_ROUNDS_IN_COVER = 2  # after which the shooters have found another angle


def of_weapon(outlook: Outlook, one: Combatant, weapon: Weapon, target: Combatant, shots: int = 1) -> float:
    """Weigh an attack with a weapon, and any power that its hit brings."""
    strike, guard = _aimed(outlook, one, weapon, target, shots), outlook.fighter(target).guard
    worth = _of_harm(outlook, target, estimates.harm(strike, guard))
    if weapon.on_hit and (power := one.fighting.power(weapon.on_hit)) and one.fighting.can_pay_for(power):
        power = paying.as_cast_by(outlook.encounter, one.fighting, power)
        if casting.is_within_limits(power) and not one.is_recharging(power):
            worth += estimates.chances(strike, guard)[0] * of_power(outlook, one, power, target)
    return worth


def of_power(outlook: Outlook, one: Combatant, power: Power, target: Combatant) -> float:
    """Weigh a power on one of its targets, who may be a friend. It is negative if it helps the wrong side."""
    encounter, worth, lands = outlook.encounter, 0.0, 1.0
    if power.immune_after and f"{one.id}:{power.name}" in target.immune_to:
        return 0
    saved = _chance_to_save(outlook, power, target)
    if one.opposes(target):
        strike, guard = _aimed(outlook, one, power, target), outlook.fighter(target).guard
        lands = estimates.chances(strike, guard)[1]
        escaped = saved * (0.5 if power.half else 1) if power.resolution == "save" else 0
        worth = _of_harm(outlook, target, estimates.harm(strike, guard)) * (1 - escaped) * power.deals_damage
    kept_out = Resist(poison.poison_in(encounter, power), "immune") in resistances(target, inside=True)
    if (power.lasts or power.heal) and not kept_out:
        after, rounds = _under(outlook, target, power), _rounds(outlook, power, target, saved)
        worth += (
            lands * (1 - saved) * outlook.gain(target, after, rounds) * (-1 if one.opposes(target) else 1)
        )
    return worth


def of_cover(outlook: Outlook, one: Combatant) -> float:
    covered = replace(one, effects=(*one.effects, Effect("Cover", condition="cover")))
    return outlook.gain(one, covered, _ROUNDS_IN_COVER)


def _aimed(
    outlook: Outlook, one: Combatant, means: Weapon | Power, target: Combatant, shots: int = 1
) -> Strike:
    """Describe an attack on one target, with what the map does to it."""
    encounter = outlook.encounter
    strike = estimates.strike_of(encounter, one, means, shots)._replace(hinders=False)
    if encounter.map is None or strike.bonus is None:
        return strike
    weapon = gear.as_weapon(means) if isinstance(means, Power) else means
    plain = replace(
        target, effects=(), suit=None, profile=replace(target.profile, grants="")
    )  # as in its guard
    return strike._replace(bonus=round(strike_modifiers(encounter, one, weapon, plain).average))


def _of_harm(outlook: Outlook, target: Combatant, harm: float) -> float:
    """Weigh harm. A scratch takes half its share of a target's strength, and a killing blow all of it."""
    return outlook.share(target) * harm * (1 + harm) / 2


def _chance_to_save(outlook: Outlook, power: Power, target: Combatant) -> float:
    if not power.save:
        return 0
    against = saves.number_to_reach(outlook.encounter, power, target.fighting)
    own = read_saves(target.fighting.saves).get(power.save)
    return float(odds.chance_to_reach(RollTerms(own.bonus if own else 0), against)) if against else 1


def _under(outlook: Outlook, target: Combatant, power: Power) -> Combatant:
    """Return a combatant as it would be once a power has taken effect, with middling dice."""
    profile, encounter = target.profile, outlook.encounter
    for amount, pool in read_healing(power.heal) if power.heal else ():
        unit = amount.unit if encounter.house.unit else None
        profile, _ = armor.heal(profile, max(0, round(estimates.middling(amount))), unit, pool)
    after = replace(target, profile=profile, down=target.down and profile.spent == target.profile.spent)
    if not power.lasts or any(power.name in (x.name, x.same_as) for x in target.effects):
        return after
    if power.armor:
        ward = gear.read_ward(power.armor, estimates.upper_middle)
        profile = (
            replace(profile, armor=(ward, *profile.armor))
            if encounter.rule_set.game.damage_capacity
            else replace(profile, temp_hp=max(profile.temp_hp, ward.points))
        )
    if power.by == "weapon":
        profile = replace(profile, weapons=(*profile.weapons, gear.conjured_weapon(power)))
    condition = None if power.condition and is_immune(target, power.condition) else power.condition
    if condition and CONDITIONS[encounter.rule_set.procedure][condition].knocks_down:
        condition = "held"
    effect = Effect(power.name, grants=power.grants, condition=condition)
    return replace(after, profile=profile, effects=(*target.effects, effect))


def _rounds(outlook: Outlook, power: Power, target: Combatant, saved: float) -> float:
    """Estimate how long a power's effect lasts."""
    duration = read_duration(power.duration)
    rounds: list[float] = [_WHOLE_FIGHT]
    if duration.amount:
        rounds.append(
            estimates.middling(duration.amount) * rounds_in(duration.unit, outlook.encounter.rule_set.game)
        )
    if duration.until_saved and saved:
        rounds.append(1 / saved)
    if power.condition in (*ESCAPABLE, "asleep"):
        rounds.append(_UNTIL_SHAKEN_OFF)
    if power.condition == "prone":  # it costs one action
        rounds.append(1 / max(1, len(target.this_round.slots)))
    return _WHOLE_FIGHT if power.heal else max(0, min(rounds))
