"""Builds the form that Special attack… opens."""

from collections.abc import Mapping
from typing import get_args

import discord

from bot.combat import limits, names
from bot.combat.model import styles, wielding
from bot.combat.model.combatant import Combatant, Style
from bot.combat.model.profiles.profile import Location
from bot.combat.notation.grants import Advantage
from bot.combat.refusal import Refusal, plural
from bot.combat.visibility.sight import Sight
from bot.views.fight.prompts import targets
from bot.views.fight.prompts.weapon_menus import weapon_options
from bot.views.fight.turn_forms.form_fields import Field, answers_embed, fill_in, form, menu_field, text_field
from bot.views.notices import RefusedForm
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import MENU_OPTIONS, ComponentMaker, camp_options
from bot.views.ui.controls import Control
from bot.views.wording.house_rules import style_effect
from bot.views.wording.text import OPTION, clip, figure
from bot.views.wording.words import STYLES

_COMMON_LOCATIONS = ("head", "arms", "hands", "legs")


def attack_form(sight: Sight, channel: ChannelContext) -> discord.ui.Modal:
    """Build an empty attack form."""
    return _form(sight, channel, _fields(sight))


def attack_form_again(sight: Sight, channel: ChannelContext, refusal: discord.Message) -> discord.ui.Modal:
    """Build the attack form again, filled in with the answers quoted in the `refusal` error message."""
    fields = _fields(sight)
    fill_in(fields, refusal.embeds)
    # Use a new custom_id, or a phone would show the answers that it remembers instead.
    return _form(sight, channel, fields, detail=str(refusal.id))


def with_try_again(
    refusal: Refusal, sight: Sight, channel: ChannelContext, answers: Mapping[str, str]
) -> RefusedForm:
    """Extend an error so that its message quotes the attack form's answers and has a Try again button."""
    again = Control("attack_again", channel.encounter_id, sight.cue)
    return RefusedForm(refusal, answers_embed(_fields(sight), answers), again)


def _fields(sight: Sight) -> list[Field]:
    up = sight.up
    return [
        _target_field(sight, up),
        menu_field("weapon", "Weapon", _weapon_options(sight, up)),
        text_field("damage", "Damage", "Like 2D6+3, to replace the weapon's.", limits.DICE_TEXT),
        menu_field("style", "Style", [_style_option(sight, up, style) for style in _styles(sight, up)]),
        _last_field(sight, up),
    ]


def _form(sight: Sight, channel: ChannelContext, fields: list[Field], detail: str = "") -> discord.ui.Modal:
    custom_id = ComponentMaker(channel.encounter_id, sight.cue).custom_id("attack_form", detail)
    return form(custom_id, f"Attack with {sight.up.name}" if sight.up else "Attack", fields)


def _target_field(sight: Sight, up: Combatant | None) -> Field:
    others = targets.candidates(sight, up) if up else []
    if up is None or not 0 < len(others) <= MENU_OPTIONS:
        return text_field(
            "target", "Target", "A name, a group, or several with commas.", 1_100, required=True
        )
    options = [targets.option(sight, up, one) for one in others]
    options[0].default = len(others) == 1  # with several, a pick would add to the default and attack both
    options += camp_options(others, MENU_OPTIONS - len(options))
    return menu_field("targets", "Targets", options, required=True, several=True)


def _weapon_options(sight: Sight, up: Combatant | None) -> list[discord.SelectOption]:
    improvised = [
        discord.SelectOption(label=label, value=value, description="With the damage typed below")
        for value, label in (("melee", "Something else, up close"), ("ranged", "Something else, at range"))
    ]
    return (weapon_options(sight, up, MENU_OPTIONS - len(improvised)) if up else []) + improvised


def _styles(sight: Sight, up: Combatant | None) -> list[Style]:
    twin = up is not None and any(weapon.paired for weapon in up.profile.weapons)
    return [style for style in sight.styles if twin or style != "twin"]


def _last_field(sight: Sight, up: Combatant | None) -> Field:
    """Build the form's fifth field, the last Discord allows: advantage, blast victims or hit location."""
    if sight.blind:
        advantages = [discord.SelectOption(label=x.capitalize(), value=x) for x in get_args(Advantage)]
        return menu_field("advantage", "Advantage", advantages)
    others = targets.candidates(sight, up)[:MENU_OPTIONS] if up and wielding.in_hand(up).missile else []
    if up is None or len(others) < 2:
        return _location_field(sight, up)
    options = [targets.option(sight, up, one) for one in others]
    options += camp_options(others, MENU_OPTIONS - len(options))
    return menu_field("blast", "In the blast", options, "On a hit they take half.", several=True)


def _style_option(sight: Sight, up: Combatant | None, style: Style) -> discord.SelectOption:
    cost = styles.cost(style, sight.house)
    price = plural(cost, "action")
    if up and len(up.spendable) < cost:
        price += f", and you have {len(up.spendable)}"
    elif sight.winds_up(style):
        price += ", rolled next turn"
    return discord.SelectOption(
        label="Normal" if style == "normal" else STYLES[style].capitalize(),
        value=style,
        description=clip(
            f"{price} · {style_effect(style, sight.house, sight.order, blind=sight.blind)}", OPTION
        ),
        default=style == "normal",
    )


def _location_field(sight: Sight, up: Combatant | None) -> Field:
    """Build the field for aiming at a body part. It lists the parts of all the likely targets."""
    likely = [(one, _locations(one)) for one in targets.likely(sight, up)] if up else []
    owners: dict[str, tuple[str, list[str]]] = {}
    for one, locations in likely:
        for location in locations:
            _, having = owners.setdefault(names.fold_name(location.name), (location.name, []))
            state = f"{figure(location.points)} left" if location.points else "destroyed"
            having.append(
                f"{one.name}: {state}" + (f", −{location.penalty} to strike" if location.penalty else "")
            )
    if not owners:
        return text_field("location", "Location", "For a called shot, like head.", limits.NAME)
    if not all(locations for _, locations in likely):
        for name in _COMMON_LOCATIONS:
            owners.setdefault(name, (name, ["Any target"]))
    options = [
        discord.SelectOption(label=name, value=name, description=clip(" · ".join(having), OPTION))
        for name, having in list(owners.values())[:MENU_OPTIONS]
    ]
    return menu_field("location", "Location", options, "For a called shot. /attack takes any other.")


def _locations(one: Combatant) -> list[Location]:
    """Return the body parts to aim at, unless secret. If armor and body share a name, use the outermost."""
    worn = (location for layer in one.profile.armor if layer.points for location in layer.locations)
    outermost: dict[str, Location] = {}
    for location in (*worn, *one.profile.locations):
        outermost.setdefault(names.fold_name(location.name), location)
    return list(outermost.values())
