"""Reads the values that Roll20's and Foundry's Rifts sheets have in common."""

import re
from collections.abc import Mapping

from bot.combat import dice
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import Pool, Profile
from bot.combat.notation.lists import validate_saves
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote
from bot.sheets.importing.notes import Notes
from bot.sheets.importing.statblock.draft import SheetDraft

_WHOLE = re.compile(r"[-+]?[0-9]{1,9}")


def read_int(fields: Mapping[str, object], name: str, notes: Notes) -> int:
    """Read a form field as an integer. An empty field gives 0, and other text gives 0 with a warning."""
    value = fields.get(name)
    text = "" if value is None else str(value).strip().removesuffix(".0")
    if _WHOLE.fullmatch(text):
        return int(text)
    if text:
        notes.warn(f"I left out {quote(name)}, since {quote(text)} isn't a whole number.")
    return 0


def with_health_pools(profile: Profile, hp: int, sdc: int, mdc: int, notes: Notes) -> Profile:
    """Set a character's health: M.D.C. (Mega-Damage points) if it has any, or else hit points and S.D.C."""
    if mdc <= 0:
        return replace(profile, hp=Pool(hp) if hp > 0 else None, sdc=Pool(sdc) if sdc > 0 else None)
    if hp or sdc:
        notes.warn(f"It has {mdc} M.D.C., so I left out its {hp} hit points and {sdc} S.D.C.")
    return replace(profile, mdc=Pool(mdc))


def format_saves(bonuses: Mapping[str, int]) -> str:
    """Write the nonzero saving throw bonuses as one string, in the form that `Profile.saves` stores."""
    return validate_saves(", ".join(f"{kind} {bonus:+}" for kind, bonus in bonuses.items() if bonus))


def build_resources(ppe: int, isp: int, chi: int = 0) -> tuple[Resource, ...]:
    """Return full counters of P.P.E. (magic), I.S.P. (psionics) and Chi, leaving out any with no points."""
    points = {"P.P.E.": ppe, "I.S.P.": isp, "Chi": chi}
    return tuple(Resource(name, most, most) for name, most in points.items() if most > 0)


def read_damage(weapon: str, typed: str, draft: SheetDraft, *, mega: bool = False) -> str | None:
    """Read a weapon's damage from a free-text field. If it isn't dice, warn and return None."""
    try:
        damage = dice.parse_damage(typed)
        if "/" in damage.bare:
            raise Refusal("It could be two values.")
        damage = dice.parse_damage(f"{damage} M.D.") if mega and not damage.unit else damage
    except Refusal:
        draft.notes.warn(f"I left out {quote(weapon)}, since I can't read its damage, {quote(typed)}.")
        return None
    if damage.guesses:
        draft.notes.warn(f"I read {quote(typed)} as {damage.bare}, {', and '.join(damage.guesses)}.")
    return str(damage)
