"""Builds the prompt that says whose turn it is, with the controls for taking the turn."""

import discord

from bot.combat.effects import holds
from bot.combat.engine.camps import Camp
from bot.combat.model.combatant import REMAINDER, Combatant
from bot.combat.model.profiles import ammunition, gear
from bot.combat.visibility.sight import Sight
from bot.views.fight.prompts import targets
from bot.views.fight.prompts.cast_options import ready_casts
from bot.views.fight.prompts.prompt import Prompt, mention, moment
from bot.views.fight.prompts.standing import conditions_lines, equipment_lines, standing
from bot.views.fight.prompts.weapon_menus import in_hand_name, ready_menu, shortage
from bot.views.narration.formatting import names
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import (
    DANGER,
    MENU_OPTIONS,
    PHONE_ROW,
    PLAIN,
    PRIMARY,
    ROW_WIDTH,
    ComponentMaker,
    Rows,
    in_rows,
)
from bot.views.ui.controls import Verb
from bot.views.ui.post import Component
from bot.views.wording.power_lines import windup_name
from bot.views.wording.text import bold, escape, series

_Button = tuple[Verb, str, discord.ButtonStyle, bool]  # the bool says whether to show the button

_MOST_ROWS = 3
_VERDICTS: dict[Camp, str] = {
    "enemies": "No enemy in sight is left standing.",
    "party": "Nobody of the party in sight is left standing.",
}


def turn_prompt(sight: Sight, channel: ChannelContext) -> Prompt:
    """Build the prompt for the current turn, or for the break between rounds."""
    controls, up = ComponentMaker(channel.encounter_id, sight.cue), sight.up
    beaten = sight.beaten_camp
    if up and up.by_tactics:
        lines = [f"⏸️ That is the most dice for one step. {bold(up.name)} is next · {mention(channel, None)}"]
        rows = in_rows([controls.button("go_on", "Go on", PRIMARY)])
    elif up:
        lines, rows = _turn_lines(sight, channel, up), turn_controls(sight, channel, up)
    elif sight.hidden_turn:
        lines = [f"▶ It is the GM's turn · {mention(channel, None)}", "-# GM: act from **My view**."]
        rows = in_rows(
            [
                ComponentMaker(channel.encounter_id).button("view", "My view", PRIMARY),
                controls.button("next", "Next"),
            ]
        )
    else:
        lines = [f"☕ **A break** to regroup before round {sight.round + 1} · {mention(channel, None)}"]
        rows = in_rows([controls.button("begin", "Next round", PLAIN if beaten else PRIMARY)])
    extras, holders = [], [escape(one.name) for one in sight.holders]
    if holders:
        extras.append(controls.button("end_hold", "End hold"))
    if beaten:
        lines.append(_VERDICTS[beaten])
        extras.append(controls.button("end", "End the fight", DANGER))
    footnotes = [
        next_text(sight),
        f"Holding: {series(holders, 2)}" if holders else "",
        f"[Board](<{channel.board_link}>)" if channel.board_link else "",
    ]
    if any(footnotes):
        lines.append("-# " + " · ".join(filter(None, footnotes)))
    return Prompt(("\n".join(lines),), _with_extras(rows, extras))


def next_text(sight: Sight) -> str:
    """Name who acts after this turn. It says "Coming up", not "next", as someone hidden may act first."""
    if sight.next and (one := sight.find(sight.next.who)):
        return f"Coming up: {escape(one.name)}{moment(sight, sight.next.at)}"
    return ""


def turn_controls(sight: Sight, channel: ChannelContext, up: Combatant) -> Rows:
    """Build the menus and buttons for taking a turn."""
    controls = ComponentMaker(channel.encounter_id, sight.cue)
    if up.this_round.windup:
        return _firing_controls(sight, controls, up)
    appearance = sight.appearance(up)
    free, in_group = not sight.hindrance(up).cannot_attack, sight.can_order_group
    # For a secret enemy, a Cast… button would reveal that it has powers before it has used one.
    casts = bool(up.profile.castable) or (sight.is_secret(up) and up.has_cast)
    mobile = not sight.hindrance(up).cannot_move
    reloadable = any(ammunition.can_reload(up.profile, x) for x in up.profile.weapons)
    first_row: list[_Button] = [
        ("attack", "Attack…", PRIMARY, free),
        ("next", "Next", PLAIN, True),
        ("hold", "Hold", PLAIN, True),
    ]
    second_row: list[_Button] = [
        ("cast", "Cast…", PRIMARY, casts),
        ("break_free", "Break free", PRIMARY, holds.hold_on(up) is not None),
        ("stand_up", "Stand up", PRIMARY, "prone" in up.conditions and mobile),
        ("reload", "Reload", PRIMARY if shortage(up) else PLAIN, reloadable),
        ("pick_up", "Pick up", PLAIN, appearance.dropped is not None),
        ("let_go", "Let go", PLAIN, bool(sight.held_by(up))),
        ("end_power", "End power", PLAIN, sight.concentrating_on(up) is not None),
        ("mode", "Mode", PLAIN, appearance.mode is not None and len(sight.modes(up)) != 1),
        ("all_attack", "All attack", PRIMARY, in_group and free),
        ("all_next", "All next", PLAIN, in_group),
        ("move", "Move", PLAIN, sight.map is not None and mobile),
        ("map", "Map", PLAIN, sight.map is not None),
        ("notes", "Notes", PLAIN, appearance.has_notes),
    ]
    menus = _target_menu(sight, controls, up) + ready_menu(sight, controls, up) if free else ()
    first, second = (
        [controls.button(verb, label, style) for verb, label, style, applies in row if applies]
        for row in (first_row, second_row)
    )
    if len(menus) < 2:
        return menus + in_rows(first) + in_rows(second)
    # Two menus leave too few rows to keep the two groups of buttons apart.
    buttons = first + second
    return menus + in_rows(buttons, PHONE_ROW if len(buttons) <= 2 * PHONE_ROW else ROW_WIDTH)


def _target_menu(sight: Sight, controls: ComponentMaker, up: Combatant) -> Rows:
    options = [targets.option(sight, up, one) for one in targets.likely(sight, up)[: MENU_OPTIONS - 1]]
    casts = ready_casts(sight, up, MENU_OPTIONS - 1 - len(options))
    twins = targets.twin_options(sight, up)[: MENU_OPTIONS - 1 - len(options) - len(casts)]
    options += twins + casts
    options.append(discord.SelectOption(label="Other…", value="other"))
    weapon = in_hand_name(sight, up)
    hint = "Pick a target to attack" if weapon in ("", gear.DEFAULT_WEAPON) else f"Pick a target ({weapon})"
    if twins:
        hint = f"Attack or twin strike ({weapon})"
    if casts:
        hint = "Attack or cast" if weapon in ("", gear.DEFAULT_WEAPON) else f"Attack ({weapon}) or cast"
    return controls.menu("target", shortage(up) or hint, options)


def _turn_lines(sight: Sight, channel: ChannelContext, up: Combatant) -> list[str]:
    when = moment(sight, sight.turn.at) if sight.turn else ""
    lines = [f"▶ {bold(up.name)} is up{when} · {mention(channel, up.asked_seat)}", standing(sight, up)]
    equipment = equipment_lines(sight, up)
    lines += equipment + conditions_lines(sight, up)
    if windup := up.this_round.windup:
        style, aimed_at = windup_name(windup.plan), [escape(x.name) for x in sight.aimed_at(up)]
        what, at = (f"🔮 **{style}**", "on") if windup.power else (f"The {style}", "at")
        lines.append(
            f"{what} {at} {series(aimed_at, 2)} is ready." if aimed_at else f"{what} needs a new target."
        )
        return [
            *lines,
            f"-# Firing spends {_this_action(sight, up)}. **Abandon** loses the wind-up, not this turn.",
        ]
    if sight.can_order_group:
        group = names([one.name for one in sight.group_run])
        lines.append(f"-# {group} can take one order, for an action each.")
    # These add lines and buttons, which leave no room on a phone for the longer hint.
    if up.conditions or up.profile.powers or equipment:
        return [*lines, "-# **Next** skips one turn; **Hold** all, to defend."]
    return [
        *lines,
        f"-# **Next** spends {_this_action(sight, up)} without attacking.",
        f"-# **Hold** {_hold_cost(sight, up)}.",
    ]


def _this_action(sight: Sight, up: Combatant) -> str:
    """Name the action that this turn spends, like `your last action`."""
    at = sight.turn.at if sight.turn else REMAINDER
    if len(up.left) == 1:
        return "your last action"
    if sight.order == "pool":
        return f"1 of your {len(up.left)} actions"
    if sight.order == "phases":
        return f"your phase {at}"
    return f"your {at}" if at > REMAINDER else f"an action{moment(sight, at)}"


def _hold_cost(sight: Sight, up: Combatant) -> str:
    alone = not any(sight.takes_turns(one) and one.turns for one in sight.combatants if one.id != up.id)
    if alone:
        return "gives up all you have left, and no one in sight has a turn to come"
    if len(up.turns) == 1:
        return "gives up this turn, keeping its action to defend"
    return f"gives up your {len(up.turns)} turns, keeping the actions to defend"


def _with_extras(rows: Rows, extras: list[Component]) -> Rows:
    """Add the extra buttons as a new row, or to the last row if another would be too tall for a phone."""
    if len(rows) < _MOST_ROWS:
        return rows + in_rows(extras)
    return rows[:-1] + in_rows([*rows[-1], *extras])


def _firing_controls(sight: Sight, controls: ComponentMaker, up: Combatant) -> Rows:
    abandon = controls.button("abandon", "Abandon")
    if sight.aimed_at(up):
        return in_rows([controls.button("fire", "Fire", PRIMARY), abandon])
    options = [targets.option(sight, up, one) for one in targets.candidates(sight, up)[:MENU_OPTIONS]]
    return controls.menu("fire_at", "Fire at a new target", options) + in_rows([abandon])
