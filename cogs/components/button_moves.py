"""Translates presses into moves, where the press itself holds everything that the move needs."""

import re
from typing import get_args

from bot.combat import moves
from bot.combat.model.combatant import RollOptions, Style
from bot.combat.model.reactions import REACTIONS
from bot.combat.moves.move import Names
from bot.combat.notation.grants import Advantage
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.views.fight.prompts.reaction_prompt import run_value
from bot.views.fight.prompts.targets import TWIN
from bot.views.ui.controls import Verb
from bot.views.ui.press import Press, one_of, picked_combatants, read_id, unreadable

REACTION_BUTTONS: dict[str, moves.React] = {
    **{reaction: moves.React(reaction, stage=rule.stage) for reaction, rule in REACTIONS.items()},
    "take_round": moves.React("take", stage="defence", for_round=True),
    "take_full": moves.React("take", stage="impact"),
}
RUN_ANSWERS = {run_value(x): moves.React(x, stage="defence", for_run=True) for x in REACTIONS}
ANSWERS = REACTION_BUTTONS | RUN_ANSWERS
_FIXED_MOVES: dict[Verb, moves.Move] = {
    "begin": moves.Begin(),
    "next": moves.Next(),
    "all_next": moves.AllNext(),
    "fire": moves.Fire(),
    "abandon": moves.Abandon(),
    "go_on": moves.GoOn(),
}
_CARRIED = re.compile(r"(?:w|v([0-9]{1,3})):(.+)")  # a menu value for a weapon or a volley


def move_for(press: Press) -> moves.Move:
    """Return the game action for a button or menu whose meaning doesn't depend on the fight's state."""
    control = press.control
    match control.verb:
        case verb if verb in _FIXED_MOVES:
            return _FIXED_MOVES[verb]
        case "all_target":
            return moves.Attack(read_id(press.choice), whole_run=True, if_far="close_in")
        case "react_for":
            reaction = ANSWERS[one_of(control.detail, ANSWERS)]
            if press.choice == "all":
                return replace(reaction, everyone=True)
            return replace(reaction, who=read_id(press.choice))
        case "fire_at":
            return moves.Fire(read_id(press.choice))
        case "end_hold":
            return moves.Hold(read_id(press.choice), hold=False)
        case "resize":
            who, _, count = control.detail.partition("_")
            return moves.Resize(read_id(who), read_id(count))
        case "break":
            return moves.Break(read_id(control.detail), control.cue)
        case _:
            raise unreadable()


def turn_move_for(press: Press, up: int | None) -> moves.Move:
    """Return the game action for a turn's button, menu or form. It acts for `up`, whoever pressed it."""
    match press.control.verb:
        case "hold":
            return moves.Hold(up)
        case "attack_form":
            return replace(_attack(press), who=up)
        case "hit":
            return moves.Attack(read_id(press.control.detail), up, if_far="close_in")
        case _ if press.choice.startswith(TWIN):
            return moves.Attack(read_id(press.choice.removeprefix(TWIN)), up, style="twin")
        case _:
            return moves.Attack(read_id(press.choice), up, if_far="close_in")


def carried_weapon(value: str) -> tuple[str, int | None] | None:
    """Read a weapon's name and any missile count from a value like `w:Axe` or `v4:Rocket`, or return None."""
    match = _CARRIED.fullmatch(value)
    return (match[2], int(match[1]) if match[1] else None) if match else None


def _attack(form: Press) -> moves.Attack:
    style = one_of(form.field("style") or "normal", get_args(Style))
    advantage = form.field("advantage")
    attack = moves.Attack(
        _targets(form),
        damage=form.field("damage"),
        style=None if style == "normal" else style,  # the menu's default must not cancel a wind-up
        location=form.field("location"),
        blast=picked_combatants(caught) if (caught := form.field("blast")) else None,
        roll_options=RollOptions(advantage=one_of(advantage, get_args(Advantage)) if advantage else None),
    )
    weapon = form.field("weapon")
    if weapon is None:
        return attack
    if carried := carried_weapon(weapon):
        return replace(attack, weapon=carried[0], volley=carried[1])
    ranged = one_of(weapon, ("melee", "ranged")) == "ranged"
    return replace(attack, improvised=True, ranged=ranged)


def _targets(form: Press) -> Names:
    if picked := form.field("targets"):
        return picked_combatants(picked)
    if typed := form.field("target"):
        return typed
    raise Refusal("An attack needs a target. Open the form again and choose one.")
