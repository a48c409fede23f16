"""The presses that change, reload or pick up a weapon, change a suit's mode, or end a hold."""

from typing import get_args

from discord import Interaction

from bot.combat import moves
from bot.combat.model.combatant import Range
from bot.combat.refusal import Refusal
from bot.combat.visibility.sight import Sight
from bot.table.table import Table
from bot.views.fight.prompts.weapon_menus import mode_picker
from bot.views.ui.controls import Verb
from bot.views.ui.press import Press, number, one_of, unreadable
from cogs.components.button_moves import carried_weapon

VERBS: tuple[Verb, ...] = ("ready", "reload", "pick_up", "break_free", "let_go", "mode", "mode_to")


async def route(table: Table, interaction: Interaction, press: Press) -> None:
    sight, channel = await table.look(interaction, press.control, acting=True)
    up = sight.up
    if up is None:
        raise Refusal("It is the GM's turn. Pass it with /init next, or take over with /init gm.")
    move: moves.Move
    match press.control.verb:
        case "ready":
            move = _ready(press.choice)
        case "reload":
            move = (
                _offered_reload(sight, press.control.detail) if press.control.detail else moves.Reload(up.id)
            )
        case "pick_up":
            move = moves.PickUp(up.id)
        case "break_free":
            move = moves.BreakFree(up.id)
        case "let_go":
            move = moves.LetGo(up.id)
        case "mode_to":
            move = moves.ChangeMode(up.id, press.choice)
        case _:
            others = [mode for mode in sight.modes(up) if mode.name != sight.appearance(up).mode]
            if len(others) != 1:
                await table.answer(interaction, mode_picker(sight, channel, up))
                return
            move = moves.ChangeMode(up.id, others[0].name)
    await table.play(interaction, move, press.control)


def _ready(value: str) -> moves.Ready:
    if carried := carried_weapon(value):
        return moves.Ready(carried[0], carried[1] or 1)
    return moves.Ready(range=one_of(value.removeprefix("r:"), get_args(Range)))


def _offered_reload(sight: Sight, detail: str) -> moves.Reload:
    """Return the move for the Reload button under a refusal, which names one combatant and one weapon."""
    who, _, rest = detail.partition("_")
    index, _, whole_run = rest.partition("_")
    one = sight.find(number(who))
    if one is None or number(index) >= len(one.profile.weapons):
        raise unreadable()
    return moves.Reload(one.id, one.profile.weapons[number(index)].name, whole_run=bool(whole_run))
