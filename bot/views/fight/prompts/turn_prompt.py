"""Builds the prompt that says whose turn it is, with the controls for taking the turn."""

from bot.combat.effects import holds
from bot.combat.engine.camps import Camp
from bot.combat.maps import movement
from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import AttackPlan, Combatant, PendingCast
from bot.combat.model.profiles import ammunition
from bot.combat.visibility.sight import Sight
from bot.views.fight.prompts import targets
from bot.views.fight.prompts.cast_options import can_use
from bot.views.fight.prompts.prompt import KEEP_ACTIONS, Prompt, mention, moment, order_line
from bot.views.fight.prompts.standing import conditions_lines, equipment_notes, standing
from bot.views.fight.prompts.turn_menu import attack_button, turn_menus
from bot.views.narration.formatting import names, names_with_verb
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import (
    DANGER,
    MENU_OPTIONS,
    PLAIN,
    PRIMARY,
    Button,
    ComponentMaker,
    Rows,
)
from bot.views.ui.controls import Verb
from bot.views.wording.power_lines import windup_name
from bot.views.wording.text import bold, escape, series

_VERDICTS: dict[Camp, str] = {
    "enemies": "No enemy in sight is left standing.",
    "party": "Nobody of the party in sight is left standing.",
}


def turn_prompt(sight: Sight, channel: ChannelContext, *, pictured: bool) -> Prompt:
    """Build the prompt for a turn or a break. If it is `pictured`, the picture says who is next."""
    controls, up = ComponentMaker(channel.encounter_id, sight.cue), sight.up
    beaten, small_print, menus = sight.beaten_camp, list[str](), Rows()
    if up and up.by_tactics:
        lines = [f"⏸️ That is the most dice for one step. {bold(up.name)} is next · {mention(channel, None)}"]
        buttons = [controls.button("go_on", "Go on", PRIMARY)]
    elif up:
        lines, (buttons, menus) = _turn_lines(sight, channel, up), turn_controls(sight, channel, up)
        small_print = [standing(sight, up), *equipment_notes(sight, up)]
    elif sight.hidden_turn:
        lines = [f"▶ It is the GM's turn · {mention(channel, None)}", "-# GM: act from **My view**."]
        view = ComponentMaker(channel.encounter_id).button("view", "My view", PRIMARY)
        buttons = [view, controls.button("next", "Pass")]
    else:
        lines = [f"☕ **A break** to regroup before round {sight.round + 1} · {mention(channel, None)}"]
        buttons = [controls.button("begin", "Next round", PLAIN if beaten else PRIMARY)]
    if holders := [escape(one.name) for one in sight.holders]:
        buttons.append(controls.button("end_hold", "Resume turns"))
        small_print.append(f"Only defending: {series(holders, 2)}")
    if sight.map and (unplaced := [x.name for x in sight.combatants if not (x.square or x.down or x.hidden)]):
        lines.append(f"-# Not on the map: {names(unplaced)}. GM: **More…**, then **Place both sides**.")
    if beaten:
        lines.append(_VERDICTS[beaten])
        buttons.append(controls.button("end", "End the fight", DANGER))
    small_print += filter(None, ["" if pictured else order_line(sight)])
    small_print += [f"[Board](<{channel.board_link}>)"] if channel.board_link else []
    lines += ["-# " + " · ".join(small_print)] if small_print else []
    return Prompt(("\n".join(lines),), buttons, menus)


def turn_controls(sight: Sight, channel: ChannelContext, up: Combatant) -> tuple[list[Button], Rows]:
    """Build the buttons and the menus for taking a turn. Only the likeliest step is coloured."""
    controls = ComponentMaker(channel.encounter_id, sight.cue)
    if up.this_round.windup:
        return _firing_controls(sight, controls, up)
    appearance, hindrance = sight.appearance(up), sight.hindrance(up)
    # For a secret enemy, a Cast… button would reveal that it has powers before it has used one.
    casts = up.has_cast if sight.is_secret(up) else any(can_use(sight, up, x) for x in up.profile.castable)
    too_small = sight.map and not sight.is_secret(up) and movement.size_gap(sight.map, up.profile) < -1
    offered: list[tuple[Verb, str, object]] = [
        ("all_attack", "All attack", sight.can_order_group and not hindrance.cannot_attack),
        ("break_free", "Break free", holds.hold_on(up)),
        ("stand_up", "Stand up", "prone" in up.conditions and not hindrance.cannot_move),
        ("reload", "Reload", any(ammunition.can_reload(up.profile, x) for x in up.profile.weapons)),
        ("cast", "Cast…", casts),
        ("move", "Move", sight.map and not (hindrance.cannot_move or (too_small and up.square))),
        ("pick_up", "Pick up", appearance.dropped is not None),
        ("let_go", "Let go", sight.held_by(up)),
        ("end_power", "End power", sight.concentrating_on(up)),
        ("mode", "Mode", appearance.mode is not None and len(sight.modes(up)) != 1),
        ("notes", "Notes", appearance.has_notes),
        ("next", "Pass", True),
        ("all_next", "All pass", sight.can_order_group),
        ("hold", KEEP_ACTIONS, not sight.can_order_group),
    ]
    buttons = attack_button(sight, controls, up)
    buttons += [controls.button(verb, label) for verb, label, applies in offered if applies]
    buttons[0].style = PRIMARY
    return buttons, turn_menus(sight, controls, up)


def _turn_lines(sight: Sight, channel: ChannelContext, up: Combatant) -> list[str]:
    when = moment(sight, sight.turn.at) if sight.turn else ""
    lines = [f"▶ {bold(up.name)} is up{when} · {mention(channel, up.asked_seat)}"]
    if windup := up.this_round.windup:
        style, aimed_at = windup_name(windup.plan), [escape(x.name) for x in sight.aimed_at(up)]
        what = f"🔮 **{style}**" if windup.power else f"The {style}"
        if isinstance(windup.plan, PendingCast) and windup.plan.aim:
            lines.append(f"{what} at {square_name(windup.plan.aim)} is ready.")
        elif gone := [x.name for x in sight.aimed_at(up) if not _windup_reaches(sight, up, x)]:
            lines.append(f"{what} is ready, but {names_with_verb(gone, 'is', 'are')} now out of reach.")
        else:
            lines.append(
                f"{what} on {series(aimed_at, 2)} is ready." if aimed_at else f"{what} needs a new target."
            )
    elif sight.can_order_group:
        lines.append(f"-# **All attack** acts for {names([one.name for one in sight.group_run])}.")
    return lines + conditions_lines(sight, up)


def _firing_controls(sight: Sight, controls: ComponentMaker, up: Combatant) -> tuple[list[Button], Rows]:
    assert up.this_round.windup
    abandon, plan = controls.button("abandon", "Abandon"), up.this_round.windup.plan
    reached = [_windup_reaches(sight, up, one) for one in sight.aimed_at(up)]
    if (reached and all(reached)) or (isinstance(plan, PendingCast) and plan.aim):
        in_melee = isinstance(plan, AttackPlan) and not (plan.weapon.ranged or sight.is_secret(up))
        return [controls.button("fire", "Strike" if in_melee else "Fire", PRIMARY), abandon], ()
    others = [one for one in targets.candidates(sight, up) if _windup_reaches(sight, up, one)]
    options = [targets.option(sight, up, one) for one in others[:MENU_OPTIONS]]
    return [abandon], controls.menu("fire_at", "Pick a new target", options)


def _windup_reaches(sight: Sight, up: Combatant, target: Combatant) -> bool:
    """Check whether a wind-up can be released at a target. A secret enemy's reach can't be shown."""
    assert up.this_round.windup
    plan = up.this_round.windup.plan
    means = plan.power if isinstance(plan, PendingCast) else plan.weapon
    return sight.is_secret(up) or not sight.prospect(up, means, target).shortfall
