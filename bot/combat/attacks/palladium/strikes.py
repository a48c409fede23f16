"""Rolls a Palladium strike."""

from bot.combat.attacks import odds
from bot.combat.attacks.procedure import declaration
from bot.combat.draft import Draft
from bot.combat.model import locations
from bot.combat.model.combatant import AttackPlan, D20Roll
from bot.combat.model.encounter import Encounter
from bot.combat.model.styles import STYLE_RULES
from bot.combat.modifiers import strike_modifiers
from bot.combat.record import replace


def roll(draft: Draft, attacker: int, plan: AttackPlan, *, counter: bool = False) -> D20Roll | None:
    """Roll and announce a strike. Return the roll, or None if the strike missed."""
    style = STYLE_RULES[plan.style]
    # One roll serves every target, so the hardest to hit sets the bonuses.
    each = (strike_modifiers(draft.state, draft[attacker], plan.weapon, draft[x]) for x in plan.targets)
    added = [*min(each, key=lambda found: found.total).bonuses, (style.bonus_label, style.bonus)]
    if plan.location:
        hardest = max(locations.penalty(draft[target].fighting, plan.location) for target in plan.targets)
        added.append((plan.location, -hardest))
    strike = draft.roll_d20(plan.roll_options, *added)
    needed = odds.lowest_hit(draft.house, ranged=plan.weapon.ranged)
    told = replace(declaration(draft, attacker, plan), strike=strike, counter=counter)
    if not odds.reaches(strike.natural, strike.total, needed):
        draft.tell(replace(told, needed=needed))
        return None
    draft.tell(replace(told, critical=is_critical(draft.state, attacker, strike)))
    return strike


def is_critical(encounter: Encounter, attacker: int, strike: D20Roll) -> bool:
    return encounter.house.criticals and strike.natural >= encounter.combatants[attacker].profile.critical
