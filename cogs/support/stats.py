"""Gives a command one option for each declared field, straight from the declarations."""

import inspect
from collections.abc import Callable, Mapping
from typing import TypeVar

from discord import app_commands

from bot.combat.fields import Stat
from bot.combat.model.profiles.stat_options import OPTIONS
from cogs.support.options import ConditionName, NewArmorName, PowerName, SaveKind, WeaponName

_Callback = TypeVar("_Callback", bound=Callable[..., object])
_SUGGESTED = {
    "armor": NewArmorName,
    "save": SaveKind,
    "feeds_from": WeaponName,
    "on_hit": PowerName,
    "condition": ConditionName,
}


def declared_options(
    stats: Mapping[str, Stat], *, rare_last: bool = True
) -> Callable[[_Callback], _Callback]:
    """Return a decorator that turns `**options` into one slash option per stat. Put it below `@command`.

    The new options come after the command's own, but before its keyword-only ones.
    """

    def parameter(name: str) -> inspect.Parameter:
        kind = _SUGGESTED.get(name, stats[name].kind)
        return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)

    def decorate(callback: _Callback) -> _Callback:
        signature = inspect.signature(callback)
        last = [name for name, stat in stats.items() if rare_last and stat.rare]
        parameters = [
            *(x for x in signature.parameters.values() if x.kind < x.KEYWORD_ONLY),
            *(parameter(name) for name in stats if name not in last),
            *(x for x in signature.parameters.values() if x.kind is x.KEYWORD_ONLY),
            *map(parameter, last),
        ]
        vars(callback)["__signature__"] = signature.replace(parameters=parameters)
        return app_commands.describe(**{name: stat.help for name, stat in stats.items()})(callback)

    return decorate


def stat_options(*, rare: bool = False) -> Callable[[_Callback], _Callback]:
    """Return a decorator that gives a command an option for each common stat, or each `rare` one."""
    return declared_options(
        {name: stat for name, stat in OPTIONS.items() if stat.rare == rare}, rare_last=False
    )
