"""Builds the menus for choosing a weapon, a volley's size, a range and a suit's mode."""

import discord

from bot.combat import limits
from bot.combat.attacks.palladium import gunfire
from bot.combat.model import wielding
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.gear import DEFAULT_WEAPON
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.model.reactions import UNDODGEABLE
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Sight
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import MENU_OPTIONS, ComponentMaker
from bot.views.ui.post import Post
from bot.views.wording.equipment import RANGES, mode_changes, volley_name
from bot.views.wording.stat_lines import damage_text
from bot.views.wording.text import OPTION, bold, clip
from bot.views.wording.words import words_for

_VOLLEYS = (1, 2, 4, 8)
_NAME_ON_A_PHONE = 16  # how many letters of a weapon's name fit in a closed menu


def shortage(one: Combatant) -> str:
    """Return a plain-text hint to reload or change weapon, if the one in hand lacks the ammunition."""
    profile, weapon = one.profile, wielding.next_weapon(one)
    if not one.has_attacks_left(weapon):
        return "No attack left this round"
    if ammunition.has_enough(profile, weapon):
        return ""
    problem = f"needs {weapon.uses:,}" if ammunition.left(profile, weapon) else "is empty"
    remedy = "reload" if ammunition.can_reload(profile, weapon) else "change weapon"
    return f"{_short_name(weapon)} {problem}: {remedy}"


def weapon_options(sight: Sight, one: Combatant, room: int) -> list[discord.SelectOption]:
    """Return up to `room` menu options for weapons and missile volleys. The one in hand is preselected."""
    held = wielding.next_weapon(one)
    chosen = (held, _volley_size(sight, one, held))
    choices = [
        (x, size)
        for x in one.profile.weapons
        if not x.dropped and one.has_attacks_left(x)
        for size in _volley_sizes(sight, one, x)
    ]
    kept = sorted(choices, key=lambda choice: (choice != chosen, choice[1] > 1))[:room]
    return [
        discord.SelectOption(
            label=volley_name(weapon, size),
            value=f"v{size}:{weapon.name}" if weapon.missile and not sight.blind else f"w:{weapon.name}",
            description=clip(_description(sight, one.profile, weapon, size), OPTION),
            default=(weapon, size) == chosen,
        )
        for weapon, size in choices
        if (weapon, size) in kept
    ]


def switch_options(sight: Sight, up: Combatant) -> list[discord.SelectOption]:
    """Return the menu options that change the weapon in hand or the range, if there is such a choice."""
    ranges = _range_options(up) if chooses_range(sight, up) else []
    reaches = {(x.ranged, x.range) for x in up.profile.weapons} if sight.map and sight.house.ranges else ()
    if not (wielding.needs_weapon_menu(up.profile) or len(reaches) > 1):
        return ranges
    weapons = [
        discord.SelectOption(
            label="Usual weapon" if x.label == DEFAULT_WEAPON else x.label,
            value=x.value,
            description=clip(f"Switch, free · {x.description}", OPTION),
            emoji="🔁",
        )
        for x in weapon_options(sight, up, MENU_OPTIONS - len(ranges))
        if not x.default
    ]
    return weapons + ranges


def chooses_range(sight: Sight, one: Combatant) -> bool:
    """Check whether the attacker must pick a range, because dodging depends on it and no map gives it."""
    on_map = sight.map is not None and one.square is not None
    return sight.house.gunfire == "by_range" and not on_map and wielding.next_weapon(one).ranged


def _range_options(one: Combatant) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=f"Shoot {words}",
            value=f"r:{name}",
            description=f"Within {gunfire.WITHIN_METRES[name]} m · dodged at −{gunfire.PENALTIES[name]}"
            if name in gunfire.WITHIN_METRES
            else "Dodged with no penalty",
        )
        for name, words in RANGES.items()
        if name != (one.last_range or "far")
    ]


def mode_picker(sight: Sight, channel: ChannelContext, up: Combatant) -> Post:
    """Build the menu for changing a transforming suit or vehicle to another of its modes."""
    now = sight.appearance(up).mode
    options = [
        discord.SelectOption(label=mode.name, value=mode.name, description=mode_changes(mode) or None)
        for mode in sight.modes(up)
        if mode.name != now
    ]
    if not options:
        return Post(f"{bold(up.name)} has no other mode that you know of.")
    menu = ComponentMaker(channel.encounter_id, sight.cue).menu("mode_to", "Pick a mode", options)
    return Post(f"{bold(up.name)} is in {bold(now or '')} mode. Changing is free.", rows=menu)


def _short_name(weapon: Weapon) -> str:
    """Shorten a long name like `Pulse Rifle burst` to `burst`, or a phone would cut off the ending."""
    if weapon.feeds_from and len(weapon.name) > _NAME_ON_A_PHONE:
        return weapon.name.removeprefix(f"{weapon.feeds_from} ")
    return weapon.name


def _volley_size(sight: Sight, one: Combatant, weapon: Weapon) -> int:
    return wielding.volley_size(one, weapon) if weapon.missile and not sight.blind else 1


def _volley_sizes(sight: Sight, one: Combatant, weapon: Weapon) -> list[int]:
    if sight.blind or not weapon.missile:
        return [1]
    left = ammunition.shots_left(one.profile, weapon)
    most = max(_VOLLEYS) if left is None else max(1, min(left, limits.VOLLEY))
    return sorted({most, _volley_size(sight, one, weapon), *(size for size in _VOLLEYS if size < most)})


def _description(sight: Sight, profile: Profile, weapon: Weapon, size: int) -> str:
    damage = damage_text(weapon, words_for(sight.rule_set.procedure))
    notes = [f"{damage} each" if size > 1 else damage + (", ranged" if weapon.ranged else "")]
    notes += [weapon.range] if weapon.range else []
    notes += [plural(weapon.actions, "action")] if weapon.actions > 1 else []
    if (left := ammunition.left(profile, weapon)) is not None:
        needed = size * weapon.uses
        notes.append(f"uses {needed:,} of {left:,}" if needed <= left else f"needs {needed:,}, has {left:,}")
    notes += [f"on a hit: {weapon.on_hit}"] if weapon.on_hit else []
    notes += ["can't be dodged"] if size >= UNDODGEABLE else []
    return " · ".join(notes)
