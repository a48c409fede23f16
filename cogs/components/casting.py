"""Handles the presses that use a power, or roll a save or check that was called for."""

from discord import Interaction

from bot.combat import moves
from bot.combat.engine.camps import Camp
from bot.combat.model.combatant import Combatant
from bot.combat.refusal import Refusal
from bot.combat.visibility.sight import Sight
from bot.table.table import Table
from bot.views.fight.prompts.cast_options import CAST, GROUP
from bot.views.fight.turn_forms import forms
from bot.views.fight.turn_forms.form_fields import answers_embed, fill_in, form
from bot.views.fight.turn_forms.forms import cast_fields
from bot.views.notices import RefusedForm
from bot.views.ui.controls import Control, Verb
from bot.views.ui.press import Press, picked_combatants, read_id

_VERBS: tuple[Verb, ...] = (
    "cast",
    "cast_again",
    "cast_form",
    "save_roll",
    "save_for",
    "check_roll",
    "check_for",
)


_ROLLS: dict[Verb, type[moves.RollSave | moves.RollCheck]] = {
    "save_roll": moves.RollSave,
    "save_for": moves.RollSave,
    "check_roll": moves.RollCheck,
    "check_for": moves.RollCheck,
}


def handles(press: Press) -> bool:
    """Check whether a press uses a power or rolls a save. That includes a power in the attack menu."""
    verb = press.control.verb
    return verb in _VERBS or (verb == "target" and press.choice.startswith(CAST))


async def route(table: Table, interaction: Interaction, press: Press) -> None:
    """Use the power or roll the save that a press asks for, or ask for missing details such as targets."""
    control = press.control
    match control.verb:
        case "save_roll" | "check_roll":
            await _roll(table, interaction, control)
        case "save_for" | "check_for":
            who = None if press.choice == "all" else read_id(press.choice)
            await table.play(interaction, _ROLLS[control.verb](who, everyone=who is None), control)
        case "cast_form":
            await _cast(table, interaction, press)
        case "target":
            await _cast_ready(table, interaction, press)
        case _:
            await _open_form(table, interaction, control)


async def _roll(table: Table, interaction: Interaction, control: Control) -> None:
    try:
        await table.play(interaction, _ROLLS[control.verb](), control)
    except moves.WhoRolls as several:
        sight, channel = await table.look(interaction, control)
        picker = forms.roller_picker(sight, channel, several.ids, is_save=control.verb == "save_roll")
        await table.answer(interaction, picker)


async def _open_form(table: Table, interaction: Interaction, control: Control) -> None:
    sight, caster = await _caster(table, interaction, control)
    fields = cast_fields(sight, caster)
    if control.verb == "cast_again" and interaction.message:
        fill_in(fields, interaction.message.embeds)
    # Use a new custom_id, or a phone would show the answers that it remembers instead.
    custom_id = control._replace(verb="cast_form", detail=f"{_named_caster(control)}{interaction.id}")
    await table.open_form(interaction, form(str(custom_id), f"Cast with {caster.name}", fields))


async def _cast_ready(table: Table, interaction: Interaction, press: Press) -> None:
    sight, caster = await _caster(table, interaction, press.control)
    aim, _colon, power = press.choice.removeprefix(CAST).partition(":")
    aim, _at, slot = aim.partition("@")
    move = moves.Cast(
        power, _picked_targets(sight, caster, aim), caster.id, level=read_id(slot) if slot else None,
        if_far="close_in", preview=True,
    )  # fmt: skip
    await table.play(interaction, move, press.control)


async def _cast(table: Table, interaction: Interaction, press: Press) -> None:
    sight, caster = await _caster(table, interaction, press.control)
    try:
        picked = press.field("targets")
        target = _picked_targets(sight, caster, picked) if picked else press.field("target")
        if (square := press.field("square")) and target:
            raise Refusal("Pick targets or give a square, not both.")
        named = [name for name in map(press.field, ("power", "other_power")) if name]
        if len(named) != 1:
            raise Refusal("Name one power: pick it from the menu, or type its name.")
        level = read_id(slot) if (slot := press.field("level")) else None
        move = moves.Cast(named[0], square or target, caster.id, level=level, preview=True)
        await table.play(interaction, move, press.control)
    except Refusal as refusal:
        answers = answers_embed(cast_fields(sight, caster), press.fields)
        raise RefusedForm(
            refusal, answers, press.control._replace(verb="cast_again", detail=_named_caster(press.control))
        ) from refusal


def _named_caster(control: Control) -> str:
    """Return the start of a control's detail that names its caster, like `7_`. On a turn there is none."""
    return "".join(control.detail.rpartition("_")[:2])


async def _caster(table: Table, interaction: Interaction, control: Control) -> tuple[Sight, Combatant]:
    """Return the member's view of the fight, and who casts: whoever is up or, outside a round, is named."""
    named = _named_caster(control).removesuffix("_")
    sight, _ = await table.look(interaction, control, acting=not named)
    one = sight.find(read_id(named)) if named else sight.up
    if one is None or sight.is_secret(one):
        raise Refusal("Only the GM sees the powers of whoever is up. Take over with /init gm.")
    if not (sight.viewer.commands or sight.viewer.owns(one.seat)):
        raise Refusal(f"You don't control {one.name}. Only its player or the GM can do that.")
    if not one.profile.castable:
        raise Refusal(f"{one.name} has no powers. Add one under More…, or with /power add.")
    return sight, one


def _picked_targets(sight: Sight, caster: Combatant, picked: str) -> tuple[int | Camp, ...]:
    """Turn a menu's choices into combatant ids, `party` or `enemies`, expanding groups into members."""
    ids: list[int | Camp] = []
    for value in picked.split(","):
        member = sight.find(read_id(value.removeprefix(GROUP))) if value.startswith(GROUP) else None
        if member and member.group:
            fellows = (x for x in sight.combatants if x.group == member.group and x.id != caster.id)
            ids += [one.id for one in fellows if not (one.down or one.hidden)]
        else:
            ids += picked_combatants(value.removeprefix(GROUP))
    if not ids:
        raise Refusal("Nobody of that group in sight is left standing. Pick another target.")
    return tuple(ids)
