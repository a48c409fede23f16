"""Says which form or move each control on a combatant's page stands for."""

from collections.abc import Callable
from typing import get_args

from bot.combat import moves
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.profile import ReactSetting
from bot.combat.moves.access import require_gm
from bot.combat.refusal import Refusal
from bot.combat.visibility.sight import Sight
from bot.views.editor import trait_forms
from bot.views.panel import character_forms, gear_forms, scene_forms, tactics
from bot.views.panel.actions import Droppable, PanelAction
from bot.views.panel.fields import PanelForm
from bot.views.panel.fight_forms import FIGHT_FORMS
from bot.views.ui.press import Press, one_of, read_id, unreadable
from bot.views.wording.words import Words
from cogs.components.panel.subject import PanelSubject

COMBATANT_FORMS: dict[str, Callable[[Sight, Words, Combatant, PanelSubject], PanelForm]] = {
    "edit": lambda sight, words, one, subject: character_forms.edit_form(sight, one),
    "traits": lambda sight, words, one, subject: character_forms.traits_form(
        words, one.id, one.name, sight.own_profile(one)
    ),
    "caster": lambda sight, words, one, subject: trait_forms.caster_form(
        words, one.id, one.name, sight.own_profile(one)
    ),
    "modifiers": lambda sight, words, one, subject: trait_forms.own_grants_form(
        "modifiers", words, one.id, one.name, sight.own_profile(one)
    ),
    "resource": lambda sight, words, one, subject: gear_forms.resource_form(
        words, one.id, one.name, subject.resource(sight)
    ),
    "skills": lambda sight, words, one, subject: scene_forms.skills_form(one.id, one.name, one.profile),
    "own_check": lambda sight, words, one, subject: scene_forms.own_check_form(sight, one),
    "spend": lambda sight, words, one, subject: gear_forms.spend_form(words, one),
    "orders": lambda sight, words, one, subject: tactics.orders_form(sight, one),
}
FORM_ACTIONS = ("join", "add", *FIGHT_FORMS, *COMBATANT_FORMS)


def pressed_move(action: PanelAction, who: int, press: Press) -> moves.Move:
    """Return the game action for a button or a menu on a combatant's page of the More… panel."""
    if action == "react":
        return moves.Edit(who, {"react": one_of(press.choice, get_args(ReactSetting))})
    if action == "drop":
        return _drop(press.choice)
    buttons: dict[PanelAction, moves.Move] = {
        "end_hold": moves.Hold(who, hold=False),
        "away": moves.Away(who),
        "back": moves.Away(who, away=False),
        "withdraw": moves.ClearOrders(who),
        "auto_on": moves.SetAuto(who),
        "auto_off": moves.SetAuto(who, auto=False),
        "down": moves.Down(who),
        "up": moves.Down(who, down=False),
        "reveal": moves.Edit(who, hidden=False),
        "remove": moves.Remove(who),
        "flee": moves.Flee(who),
        "fled": moves.Withdraw(who, "fled"),
        "surrender": moves.Withdraw(who, "surrendered"),
        "place": moves.PlaceSides(),
        "begin": moves.Begin(),
        "end_scene": moves.End(scene=True),
        "end_now": moves.End(),
        "end_rested": moves.End(rest=True),
    }
    return buttons[one_of(action, buttons)]


def _drop(choice: str) -> moves.Move:
    parts = choice.split(":", 2)
    if len(parts) != 3:
        raise unreadable()
    who, kind, name = read_id(parts[0]), one_of(parts[1], get_args(Droppable)), parts[2]
    if kind == "hold":
        return moves.LetGo(who)
    if kind == "effect":
        return moves.RemoveEffect(who, name)
    return moves.TakeOff(who, name) if kind == "armor" else moves.RemoveWeapon(who, name)


def whose_orders(sight: Sight) -> Combatant:
    """Pick the combatant for the Orders button, preferring one whose turn it is or who has no orders."""
    own = [one for one in sight.combatants if sight.viewer.owns(one.seat)]
    if sight.viewer.commands and sight.up and (sight.up.seat is None or not own):
        return sight.up
    if own:
        return min(own, key=lambda one: (one.down, one.hidden, one != sight.up, one.orders is not None))
    if sight.viewer.commands:
        raise Refusal("Nobody in sight is up. Open a combatant under More…, and press Orders there.")
    raise Refusal("You have no combatant in this fight. Press More… to join.")


def own_combatant(sight: Sight, *, casts: bool) -> Combatant:
    """Pick the combatant for a scene's Check… or Cast… button: the first of the member's own that can."""
    own = [one for one in sight.combatants if sight.viewer.owns(one.seat)]
    if own:
        return min(own, key=lambda one: (one.down, casts and not one.profile.castable))
    if sight.viewer.commands:
        raise Refusal(
            "You have no character here. Open one of the others under More…, and press Cast… there."
        )
    raise Refusal("You have no character in this scene. Press Join first.")


def auto_move(sight: Sight, choice: str, *, on: bool) -> moves.SetAuto:
    require_gm(sight.viewer, "use that menu")
    if members := tactics.auto_choices(sight, auto=on).get(choice):
        return moves.SetAuto(tuple(one.id for one in members), on)
    raise Refusal("That has changed since this menu was drawn. Press Done, then Auto, for a new one.")
