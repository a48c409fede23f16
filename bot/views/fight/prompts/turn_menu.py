"""Builds a turn's plain attack button, and its menu of other targets, powers and weapons."""

import discord

from bot.combat.model import wielding
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.gear import UNARMED
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Prospect, Sight
from bot.views.fight.prompts import targets
from bot.views.fight.prompts.cast_options import ready_casts
from bot.views.fight.prompts.weapon_menus import shortage, switch_options
from bot.views.ui.components import MENU_OPTIONS, PRIMARY, Button, ComponentMaker, Rows
from bot.views.wording.text import clip, series

OTHER = "other"  # the menu value that opens the attack form
_NAME_ON_A_BUTTON = 18


def attack_button(sight: Sight, controls: ComponentMaker, up: Combatant) -> list[Button]:
    """Return the button that attacks the likeliest target in one tap, if an attack can be made."""
    if not (choices := _open_targets(sight, up)):
        return []
    # A target that can be hit from here beats one that takes a move.
    target, prospect = min(choices, key=lambda x: (not x[1].at_once, x[1].way.actions if x[1].way else -1))
    name, way = clip(target.name, _NAME_ON_A_BUTTON), prospect.way
    if way is None or (prospect.at_once and not way.actions):
        label = f"Attack {name}"
    elif prospect.at_once:
        label = f"Attack {name} ({plural(way.actions + wielding.next_weapon(up).actions, 'action')})"
    else:
        label = f"Move to {name} ({plural(way.actions, 'action')})"
    return [controls.button("hit", label, PRIMARY, str(target.id))]


def turn_menus(sight: Sight, controls: ComponentMaker, up: Combatant) -> Rows:
    """Build the turn's menu. Weapons get a second one only if they don't all fit in the first."""
    room = MENU_OPTIONS - 1
    options = [targets.option(sight, up, one, prospect) for one, prospect in _open_targets(sight, up)]
    casts = ready_casts(sight, up, room - len(options))
    options += (targets.twin_options(sight, up) if options else [])[
        : room - len(options) - len(casts)
    ] + casts
    free = not sight.hindrance(up).cannot_attack
    switches = switch_options(sight, up) if free else []
    apart = len(options) + len(switches) > room
    options += [] if apart else switches
    if free and (sight.is_secret(up) or any(map(up.has_attacks_left, up.profile.weapons or [UNARMED]))):
        description = "Another weapon, a style, or several targets"
        options.append(discord.SelectOption(label="Special attack…", value=OTHER, description=description))
    offered = {"attacks": free, "powers": casts, "weapons": switches and not apart}
    kinds = [word for word, there in offered.items() if there]
    hint = f"Other {series(kinds)}" if len(kinds) < 3 else ", ".join(kinds).capitalize()
    return controls.menu("target", hint if free else "Use a power", options) + controls.menu(
        "ready", "Change weapon", switches * apart
    )


def _open_targets(sight: Sight, up: Combatant) -> list[tuple[Combatant, Prospect]]:
    """Return the likely targets that the weapon in hand can be used on, or at least be carried towards."""
    weapon = wielding.next_weapon(up)
    if sight.hindrance(up).cannot_attack or shortage(up) or weapon.actions > len(up.spendable):
        return []
    likely = [one for one in targets.likely(sight, up) if sight.is_secret(one) or one.meets(weapon.only)]
    prospects = ((one, targets.prospect(sight, up, one)) for one in likely[: MENU_OPTIONS - 1])
    return [(one, prospect) for one, prospect in prospects if prospect.way or not prospect.shortfall]
