"""Weapons, powers, effects and modes for tests, from the options that a user would give."""

from bot.combat import moves
from bot.combat.model.combatant import Effect
from bot.combat.model.options import option_values, shorthand_of, with_options
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Mode
from bot.combat.model.profiles.stat_options import given


def _record(kind, *fields, **named):
    shorthand = {name: named.pop(name) for name in shorthand_of(kind) if name in named}
    return with_options(kind(*fields, **named), shorthand)


def make_effect(*fields, **named):
    return _record(Effect, *fields, **named)


def make_power(*fields, **named):
    return _record(Power, *fields, **named)


def make_mode(*fields, **named):
    return _record(Mode, *fields, **named)


def add_effect(who, effect, duration=""):
    return moves.AddEffect(who, effect.name, option_values(effect), duration)


def add_power(who, power, cost=""):
    return moves.AddPower(who, power.name, option_values(power) | {"cost": cost}, whole=True)


def add_weapon(who, name, damage, *, default=False, **options):
    return moves.AddWeapon(who, name, given({"damage": damage, **options}), default, whole=True)


def define_mode(who, mode, remove=False):
    return moves.DefineMode(who, mode.name, option_values(mode), remove)


def call_save(who, kind, against=None, damage=None, half=False, condition=None, duration=None):
    options = {"save": kind, "against": against, "damage": damage, "half": half}
    return moves.CallSave(who, given(options | {"condition": condition, "duration": duration}))
