"""Builds the form that the Cast… button opens."""

import discord

from bot.combat import limits
from bot.combat.model.combatant import Combatant
from bot.combat.visibility.sight import Sight
from bot.views.fight.prompts import targets
from bot.views.fight.prompts.cast_options import group_aims
from bot.views.fight.turn_forms.form_fields import Field, text_field
from bot.views.ui.camp_options import camp_options
from bot.views.ui.components import MENU_OPTIONS
from bot.views.wording.powers import power_terms
from bot.views.wording.text import OPTION, clip, figure
from bot.views.wording.words import words_for

_TO_SELF = "Leave it empty to use the power on yourself."


def cast_fields(sight: Sight, caster: Combatant) -> list[Field]:
    return [_power_field(sight, caster), _target_field(sight, caster)]


def _power_field(sight: Sight, caster: Combatant) -> Field:
    profile, words = caster.profile, words_for(sight.rule_set.procedure)
    if len(profile.powers) > MENU_OPTIONS:
        return text_field("power", "Power", "Its name, or the start of it.", limits.NAME, required=True)
    options = [
        discord.SelectOption(
            label=power.name,
            description=clip(power_terms(power, words), OPTION) or None,
            default=len(profile.powers) == 1,
        )
        for power in profile.powers
    ]
    left = ", ".join(f"{figure(x.left)} {x.name}" for x in profile.resources)
    menu: discord.ui.Select[discord.ui.Modal] = discord.ui.Select(
        custom_id="power", options=options, required=True
    )
    return discord.ui.Label(
        text="Power", description=clip(f"Left: {left}", OPTION) if left else None, component=menu
    )


def _target_field(sight: Sight, caster: Combatant) -> Field:
    heals = any(power.heal for power in caster.profile.powers)
    others = [one for one in targets.candidates(sight, caster) if heals or one.has_player or not one.down]
    options = [discord.SelectOption(label=aim.label, value=aim.value) for aim in group_aims(others)]
    options += [targets.option(sight, caster, one) for one in others]
    options.append(discord.SelectOption(label=caster.name, value=str(caster.id), description="yourself"))
    if len(options) > MENU_OPTIONS:
        return text_field(
            "target", "Target", "A name, a group, or several with commas. Empty is yourself.", 1_100
        )
    options[:0] = camp_options([caster, *others], MENU_OPTIONS - len(options))
    menu: discord.ui.Select[discord.ui.Modal] = discord.ui.Select(
        custom_id="targets", options=options, min_values=0, max_values=len(options), required=False
    )
    return discord.ui.Label(text="Targets", description=_TO_SELF, component=menu)
