"""Builds the Move and Cast forms, and the private menus, that the live message's buttons open."""

from collections.abc import Sequence

import discord

from bot.combat import limits
from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.powers import Power
from bot.combat.powers.paying import slots_for
from bot.combat.visibility.sight import Sight
from bot.views.fight.prompts import targets
from bot.views.fight.prompts.cast_options import group_aims, in_fighting_order
from bot.views.fight.prompts.standing import actions_left
from bot.views.fight.turn_forms.form_fields import Field, form, menu_field, text_field
from bot.views.narration.formatting import names
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import MENU_OPTIONS, ComponentMaker, camp_options
from bot.views.ui.post import Post
from bot.views.wording.power_lines import power_terms
from bot.views.wording.text import OPTION, clip, figure
from bot.views.wording.words import words_for

_TO_SELF = "Empty means yourself, unless the power has to be aimed."


def move_form(sight: Sight, channel: ChannelContext) -> discord.ui.Modal:
    """Build the form for moving to any square."""
    up, field = sight.up, sight.map
    label = (
        f"From {square_name(up.square)} to which square?" if up and up.square else "Start on which square?"
    )
    hint = f"A1 to {square_name((field.width - 1, field.height - 1))}" if field else "Like C4"
    square = text_field("to", label, hint, 8, required=True)
    custom_id = ComponentMaker(channel.encounter_id, sight.cue).custom_id("move_form")
    return form(custom_id, f"Move {up.name}" if up else "Move", [square])


def group_target_post(sight: Sight, channel: ChannelContext) -> Post:
    """Build the menu of targets that the All attack button opens."""
    up = sight.up
    members = {one.id for one in sight.group_run}
    others = (
        [one for one in targets.candidates(sight, up) if not (one.down or one.id in members)] if up else []
    )
    if up is None or not others:
        return Post("Nobody in sight is left standing to attack.")
    options = [targets.option(sight, up, one) for one in others[:MENU_OPTIONS]]
    question = f"Whom do {names([one.name for one in sight.group_run])} attack?"
    if sight.map and sight.house.ranges:
        question += "\n-# Any who are out of reach move in first, which costs them actions."
    if len(others) > MENU_OPTIONS:
        question += "\n-# For anyone else, use /attack with the group as `who`."
    return Post(
        question,
        rows=ComponentMaker(channel.encounter_id, sight.cue).menu("all_target", "Pick a target", options),
    )


def defender_picker(sight: Sight, channel: ChannelContext, answer: str, ids: Sequence[int]) -> Post:
    """Ask which of several defenders is reacting. `answer` is the reaction that was already chosen."""
    menu = ComponentMaker(channel.encounter_id, sight.cue).menu(
        "react_for", "Pick who", _one_or_all(sight, ids), detail=answer
    )
    return Post("Who reacts that way?", rows=menu)


def roller_picker(sight: Sight, channel: ChannelContext, ids: Sequence[int], *, is_save: bool) -> Post:
    """Ask the GM which combatant to roll a saving throw or a check for."""
    controls = ComponentMaker(channel.encounter_id, sight.cue)
    menu = controls.menu("save_for" if is_save else "check_for", "Pick who", _one_or_all(sight, ids))
    return Post(f"Whose {'save' if is_save else 'check'} do you roll?", rows=menu)


def _one_or_all(sight: Sight, ids: Sequence[int]) -> list[discord.SelectOption]:
    options = [discord.SelectOption(label=one.name, value=str(one.id)) for one in map(sight.find, ids) if one]
    if 1 < len(options) < MENU_OPTIONS:
        options.insert(0, discord.SelectOption(label=f"All {len(options)}", value="all"))
    return options


def holder_picker(sight: Sight, channel: ChannelContext, holders: Sequence[Combatant]) -> Post:
    """Ask which combatant should resume taking turns, among those who gave them up to defend."""
    options = [
        discord.SelectOption(label=one.name, value=str(one.id), description=actions_left(one))
        for one in holders
    ]
    question = "Who takes turns again?"
    if len(options) > MENU_OPTIONS:
        question += "\n-# For anyone else, use /init hold with `hold:False`."
    menu = ComponentMaker(channel.encounter_id, sight.cue).menu("end_hold", "Pick who", options, detail="who")
    return Post(question, rows=menu)


def cast_fields(sight: Sight, caster: Combatant) -> list[Field]:
    """Return the Cast form's fields. A caster with few powers and no spell slots gets only two."""
    powers = in_fighting_order(caster.profile)
    fields = [_power_field(sight, caster, powers[:MENU_OPTIONS], required=len(powers) <= MENU_OPTIONS)]
    if len(powers) > MENU_OPTIONS:
        fields.append(
            text_field("other_power", "Or another power", "Its name, or the start of it.", limits.NAME)
        )
    fields.append(_cast_target_field(sight, caster))
    if (
        sight.map
        and sight.house.ranges
        and caster.square
        and any(sight.as_cast(caster, x).area for x in powers)
    ):
        fields.append(text_field("square", "Or aim an area at a square", "Like E5", 8))
    levels = sorted(
        {level for power in powers for level in slots_for(caster.profile, power) if level != power.slot}
    )
    if levels:
        options = [discord.SelectOption(label=f"Level {level} slot", value=str(level)) for level in levels]
        fields.append(
            menu_field("level", "Higher slot", options, "Leave it empty to spend the power's own level.")
        )
    return fields


def _power_field(sight: Sight, caster: Combatant, powers: list[Power], *, required: bool) -> Field:
    words = words_for(sight.rule_set.procedure)
    options = [
        discord.SelectOption(
            label=power.name,
            description=clip(
                ("Recharging · " if caster.is_recharging(power) else "") + power_terms(power, words), OPTION
            )
            or None,
            default=len(powers) == 1,
        )
        for power in powers
    ]
    left = ", ".join(f"{figure(x.left)} {x.name}" for x in caster.profile.resources)
    note = clip(f"Left: {left}", OPTION) if left else None
    return menu_field("power", "Power", options, note, required=required)


def _cast_target_field(sight: Sight, caster: Combatant) -> Field:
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
    return menu_field("targets", "Targets", options, _TO_SELF, several=True)
