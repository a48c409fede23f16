"""Handles the presses that show the map, move on it, aim an area, or overrule what the map says."""

import asyncio

from discord import Interaction

from bot.combat import limits, moves
from bot.combat.model.combatant import IfFar
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.table.table import Table
from bot.views.fight import map_posts
from bot.views.fight.map_posts import AimedCast
from bot.views.fight.turn_forms import forms
from bot.views.fight.turn_forms.form_fields import form, text_field
from bot.views.ui.controls import Verb, item_key
from bot.views.ui.press import Press, read_id
from cogs.support import displays

VERBS: tuple[Verb, ...] = (
    "map", "move", "move_square", "move_form", "go_to", "close_in", "anyway", "area_cast", "area_aim",
    "area_form",
)  # fmt: skip


async def route(table: Table, interaction: Interaction, press: Press) -> None:
    control = press.control
    match control.verb:
        case "map":
            look = await table.look(interaction, control)
            await displays.show_map(table, interaction, look, look.sight.up.id if look.sight.up else None)
        case "anyway":
            await table.play_anyway(interaction, control)
        case "close_in":
            who, _, square = control.detail.partition("_")
            await table.play(interaction, moves.Go(square, read_id(who)), control)
        case "area_cast" | "area_aim" | "area_form":
            await _aim(table, interaction, press)
        case _:
            await _move(table, interaction, press)


async def _move(table: Table, interaction: Interaction, press: Press) -> None:
    control = press.control
    sight, channel = await table.look(interaction, control, acting=True)
    up = sight.up
    if control.verb in ("go_to", "move_form"):
        square = press.choice.partition(":")[0] if control.verb == "go_to" else press.field("to") or ""
        await table.play(interaction, moves.Go(square, up.id if up else None, or_place=True), control)
    elif control.verb == "move" and sight.map and up and up.square:
        await table.answer(interaction, await asyncio.to_thread(map_posts.move_post, sight, channel, up))
    else:
        await table.open_form(interaction, forms.move_form(sight, channel))


async def _aim(table: Table, interaction: Interaction, press: Press) -> None:
    control, aimed = press.control, AimedCast.of(press.control)
    sight, _ = await table.look(interaction, control)
    caster = sight.find(aimed.caster)
    power = next((x for x in caster.profile.powers if item_key(x) == aimed.power), None) if caster else None
    if power is None:
        raise Refusal("That power is no longer there to cast.")
    move = moves.Cast(power.name, who=aimed.caster, roll=aimed.roll or None, level=aimed.slot or None)
    if control.verb == "area_cast":
        if_far: IfFar = "anyway" if aimed.anyway else "refuse"
        move = replace(move, at=(aimed.column, aimed.row), agreed=aimed.bystanders, if_far=if_far)
        await table.play(interaction, move, control)
    elif control.verb == "area_form":
        await table.play(interaction, replace(move, target=press.field("target"), preview=True), control)
    else:
        # Use a new custom_id, or a phone would show the answer that it remembers instead.
        custom_id = control._replace(verb="area_form", detail=f"{aimed}_{interaction.id % 10**6}")
        box = text_field("target", "A square or a name", "Like E5", limits.NAME, required=True)
        await table.open_form(interaction, form(str(custom_id), f"Aim {power.name}", [box]))
