"""Describes powers, conditions and chances. Results are plain text unless a docstring says markdown."""

from fractions import Fraction

from bot.combat.model.combatant import AttackPlan, Effect, Plan
from bot.combat.model.profiles.powers import Power
from bot.combat.names import same_name
from bot.views.wording.fields import field_texts, modifier_texts
from bot.views.wording.stat_lines import duration_text, effect_changes, effect_text
from bot.views.wording.text import escape, figure
from bot.views.wording.words import STYLES, Words


def power_text(power: Power, words: Words) -> str:
    """Return markdown for a power, like `Ward (10 P.P.E. · Ward 40 MDC for 2 rounds)`."""
    terms = power_terms(power, words)
    return escape(power.name) + (f" ({escape(terms)})" if terms else "")


def power_terms(power: Power, words: Words) -> str:
    """Return what a power costs, what it does, and what can stop it."""
    price = ", ".join(field_texts(power, words, "cost", cost=f"{figure(power.cost)} {power.resource}"))
    gates = {"strike": "ranged attack", "save": " ".join(field_texts(power, words, "save"))}
    stopped_by = ", then ".join(gates[gate] for gate in power.gates)
    return " · ".join(filter(None, [price, power_results(power, words), stopped_by]))


def power_results(power: Power, words: Words) -> str:
    """Return what a power does to a target that doesn't avoid it, like `3D6 fire, stunned for 2 rounds`."""
    damage = f"{power.damage} damage" if power.damage[-1:].isdigit() else power.damage
    results = field_texts(power, words, "does", "bonus", damage=damage)
    if power.duration and (power.armor or power.condition or modifier_texts(power.grants, words)):
        results[-1] += f" for {power.duration}"
    elif power.duration:
        results.append(f"lasts {power.duration}")
    return ", ".join(results)


def gained_effect_text(effect: Effect, duration: str, words: Words) -> str:
    """Return markdown to follow “is”, like `**helpless** from Leaden Limbs for 3 rounds (1D4 rounds)`."""
    if not effect.condition:
        return f"under {effect_text(effect, words)}" + (f", from {duration}" if duration else "")
    text = f"**{effect.condition}**"
    text += "" if same_name(effect.condition, effect.name) else f" from {escape(effect.name)}"
    text += f" for {duration_text(effect)}" if effect.rounds else ""
    text += f" ({duration})" if duration else ""
    others = effect_changes(effect, words)
    return f"{text}, with {', '.join(others)}" if others else text


def windup_name(plan: Plan) -> str:
    """Name the multi-turn attack or power being prepared, as markdown to follow “the” or “your”."""
    return STYLES[plan.style] if isinstance(plan, AttackPlan) else escape(plan.power.name)


def percent(chance: Fraction) -> str:
    """Return a chance as an exact percentage. Chances are multiples of 1/160,000, so six decimals suffice."""
    return f"{float(chance * 100):.6f}".rstrip("0").rstrip(".") + "%"
