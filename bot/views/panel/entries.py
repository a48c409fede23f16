"""The panel's buttons, and when each applies."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.combat.model.combatant import Combatant
from bot.combat.model.events import Event
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.waiting import PendingTurn
from bot.combat.visibility.sight import Sight
from bot.views.narration import narrate
from bot.views.panel.fight_forms import FIGHT_FORMS
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import DANGER, PLAIN, PRIMARY
from bot.views.ui.controls import item_key
from bot.views.wording.text import clip, unescape
from bot.views.wording.words import Words

_LONGEST_NAME = 34  # so that the button fits the width of a phone
_MARKS = re.compile(r"^[^\w\\]+|(?<!\\)(?:\*\*|`)")


class PanelEntry(NamedTuple):
    """A button on the private panel that More… opens."""

    action: str
    label: str
    applies: bool
    style: discord.ButtonStyle = PLAIN
    item: int = 0  # the key of the power or resource that it is for, or the number of the step to undo


def fight_entries(sight: Sight) -> list[PanelEntry]:
    """Return the buttons of the page about the whole fight, which only GMs and managers get."""
    anyone, opposed = bool(sight.combatants), bool(sight.camp("party") and sight.camp("enemies"))
    skilled = sight.had_scene or any(one.profile.skills for one in sight.combatants)
    unused = {"check": not skilled, "wait": sight.round or not sight.had_scene}
    unused["map"] = sight.scene and not (opposed or sight.map)
    unplaced = any(not (one.square or one.out) for one in sight.combatants)
    return [
        PanelEntry("cast", "Cast…", sight.running and _may_cast(sight, sight.up), PRIMARY),
        PanelEntry("add", "Add", True, PRIMARY),
        *(
            PanelEntry(action, action.capitalize(), (anyone or action == "map") and not unused.get(action))
            for action in FIGHT_FORMS
        ),
        PanelEntry("place", "Place both sides", sight.map is not None and unplaced, PRIMARY),
        PanelEntry("auto", "Auto", anyone and (opposed or not sight.scene)),
        PanelEntry("begin", "Begin", sight.scene and opposed, PRIMARY),
        PanelEntry("forecast", "Forecast", sight.viewer.gm and opposed),
        PanelEntry("end", "End", True, DANGER),
    ]


def combatant_entries(sight: Sight, one: Combatant) -> list[PanelEntry]:
    """Return the buttons of the page for a combatant that the viewer controls."""
    viewer, profile = sight.viewer, one.profile
    known, gm = not sight.is_secret(one), viewer.commands
    has_player = one.seat is not None and not one.hidden
    # In a fight there is room for Check… only in place of Add another, which the board's Join also does.
    checks = (
        known and not one.fallen and (sight.scene or (not gm and bool(sight.had_scene or profile.skills)))
    )
    return [
        PanelEntry("cast", "Cast…", _may_cast(sight, one), PRIMARY),
        PanelEntry("own_check", "Check…", checks, PRIMARY),
        PanelEntry("edit", "Edit", known, PRIMARY),
        PanelEntry("gear", "Gear & powers…", known),
        PanelEntry("orders", "Orders", known and not (one.down or one.hidden or sight.scene)),
        PanelEntry("withdraw", "Withdraw orders", one.orders is not None),
        PanelEntry("auto_on", "Auto", not (one.auto or one.orders or one.down or sight.scene)),
        PanelEntry("auto_off", "Auto off", one.auto and not one.orders),
        PanelEntry("spend", "Spend", bool(profile.resources)),
        PanelEntry("end_hold", "Resume turns", sight.running and one.this_round.holding and not one.down),
        PanelEntry("away", "Away", has_player and not one.away),
        PanelEntry("back", "Back", has_player and one.away),
        # Damage can't take down a combatant that has no hit points, so the GM needs a button for it.
        PanelEntry("down", "Mark down", gm and known and profile.life is None and not one.down),
        PanelEntry(
            "up", "Bring back" if one.out else "Mark up", gm and known and one.down and not profile.spent
        ),
        PanelEntry("reveal", "Reveal", gm and one.hidden),
        PanelEntry("another", "Add another", not gm and (sight.scene or not checks)),
        PanelEntry(
            "ask_remove", ("Remove" if gm else "Leave") + " or flee" * may_flee(sight, one), True, DANGER
        ),
    ]


def gear_entries() -> list[PanelEntry]:
    """Return the buttons of the Gear & powers… page, which has the things that are rarely changed."""
    return [
        PanelEntry("weapon", "Weapon", True),
        PanelEntry("power", "Power", True),
        PanelEntry("resource", "Resource", True),
        PanelEntry("traits", "Saves & traits", True),
        PanelEntry("skills", "Skills", True),
        PanelEntry("caster", "Caster", True),
        PanelEntry("modifiers", "Modifiers", True),
        PanelEntry("show", "Done", True, PRIMARY),
    ]


def resource_entries(resource: Resource) -> list[PanelEntry]:
    """Return the buttons of the page for one resource, such as spell points."""
    key = item_key(resource)
    return [
        PanelEntry("resource", "Edit", True, PRIMARY, key),
        PanelEntry("remove_item", "Remove", True, DANGER, key),
        PanelEntry("gear", "Done", True),
    ]


def may_flee(sight: Sight, one: Combatant) -> bool:
    return bool(sight.round) and not one.down


def _may_cast(sight: Sight, one: Combatant | None) -> bool:
    """Check whether to show Cast…: it's their turn, with visible powers and no multi-turn action begun."""
    if one and not sight.round:  # before the first round, nobody needs a turn
        return bool(one.profile.castable) and not one.down
    if one is None or one != sight.up or not isinstance(sight.waiting_for, PendingTurn):
        return False
    return bool(one.profile.castable) and not one.this_round.windup


class LastStep(NamedTuple):
    """The latest move and its results, which the viewer may undo."""

    number: int
    events: Sequence[Event]  # the step's first events, as the viewer may know them
    words: Words


def undo_entry(step: LastStep | None) -> PanelEntry:
    if step is None:
        return PanelEntry("undo", "Undo", applies=False)
    return PanelEntry("undo", f"Undo: {clip(_step_label(step), _LONGEST_NAME)}", True, item=step.number)


def _step_label(step: LastStep) -> str:
    """Return the first line of a move's narration as plain text, for the Undo button's label."""
    lines = narrate(step.events, step.words, ChannelContext(0, 0, 0, None, 0, {}), brief=True)
    if not lines:  # the step changed only the weapon in hand, or is secret from this viewer
        return "the last step"
    name = unescape(_MARKS.sub("", lines[0])).removesuffix(".")
    return name if len(name) <= _LONGEST_NAME else name.partition(": ")[0]  # the deed, without its result
