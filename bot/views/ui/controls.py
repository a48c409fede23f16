"""What a button, menu or form carries in its custom_id. Posted ones must work in every later release."""

import re
from typing import Literal, NamedTuple, cast, get_args

from bot.combat.model.reactions import Reaction

Verb = Literal[
    # On the board. `cue` is 0, but for begin, where it is the encounter's cue.
    "join", "begin", "view", "more",
    # On the announcement and what it opens.
    "target", "attack", "attack_form", "next", "hold", "all_attack", "all_target", "all_next",
    "fire", "fire_at", "abandon", "move", "move_form", "map", "end", "end_hold", "attack_again", "go_on",
    # On the prompt. The `_for` menu asks which waiting combatant; `detail` is then the first verb.
    Reaction, "take_full", "take_round", "react_for", "rest_of_run",
    # Cast…, its form and Try again. Save, and the menu that asks the GM for whom.
    "cast", "cast_form", "cast_again", "save_roll", "save_for",
    # The menu of weapons, and the buttons of those who have a use for them. `mode_to` is the menu of modes.
    "ready", "reload", "pick_up", "break_free", "let_go", "mode", "mode_to",
    # On a result: `detail` is the id of who is winding up, and `cue` is the wind-up's id.
    "break",
    # The panel behind More…, its forms, and Try again. `detail` is an action and a combatant's id.
    # `cue` tells one opening of a form from another.
    "panel", "panel_form", "panel_again",
    "orders",  # on the live message: opens the panel's form for the member's own combatant
    # Private pages and previews. `scope` is a preview's id for the saves and discard.
    "page", "help", "sheets", "paste_form", "save", "save_suit", "save_armor", "discard", "forget",
    "paste_again", "preview",  # for a preview, `detail` is an action and `cue` a page or a sheet's number
    # A sheet's Edit buttons, its forms, and Try again. `scope` and `detail` hold its address and an action.
    "sheet", "sheet_form", "sheet_again",
    # Changes that a fight left off a sheet. For the last two, `scope` is its id and `cue` the offer's.
    "review", "keep_changes", "drop_changes",
    "withdraw_gm",  # the menu of /privacy show
]  # fmt: skip

_LASTING: tuple[Verb, ...] = (
    "join",
    "break",
    "view",
    "page",
    "map",
    "more",
    "orders",
    "panel",
    "panel_form",
    "panel_again",
)
_SHAPE = re.compile(r"mb1:([a-z_]+):([0-9]{1,18}):([0-9]{1,18}):([a-z0-9_]*)")


class Control(NamedTuple):
    """The parts of a custom_id. `str` gives the id itself."""

    verb: Verb
    scope: int = 0  # the encounter's id
    cue: int = 0  # the turn or prompt that it answers
    detail: str = ""

    def __str__(self) -> str:
        return f"mb1:{self.verb}:{self.scope}:{self.cue}:{self.detail}"

    @property
    def answers_a_cue(self) -> bool:
        """Whether it is for one turn or prompt only, and so goes stale."""
        return self.verb not in _LASTING


def read_control(custom_id: str) -> Control | None:
    """The parts of a custom_id, or None if it isn't one of ours."""
    match = _SHAPE.fullmatch(custom_id)
    if match is None or match[1] not in get_args(Verb):
        return None
    return Control(cast(Verb, match[1]), int(match[2]), int(match[3]), match[4])
