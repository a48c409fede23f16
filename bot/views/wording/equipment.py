"""Ammunition, volleys, ranges and suits as short pieces of markdown."""

from bot.combat.model.combatant import Range
from bot.combat.model.health import Wear
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.gear import DEFAULT_WEAPON
from bot.combat.model.profiles.profile import Mode, Profile, SuitChoice, Weapon
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Appearance
from bot.views.pictures.specs import HealthWord
from bot.views.wording.text import escape, figure, signed

_SUIT_WORDS: dict[Wear, HealthWord] = {"worn": "suit worn", "battered": "suit battered"}

RANGES: dict[Range, str] = {
    "point_blank": "at point blank",
    "close": "at close range",
    "far": "at long range",
}


def dropped_text(name: str) -> str:
    """A weapon that is dropped or picked up. The name that `damage` gives one doesn't read as a thing."""
    return "a weapon" if name == DEFAULT_WEAPON else escape(name)


def ammo_lines(profile: Profile) -> list[str]:
    """What is left in each gun, like `Rifle 14/20`."""
    return [f"{escape(x.name)} {load_text(x)}" for x in profile.weapons if x.ammo is not None]


def load_text(holder: Weapon) -> str:
    """Like `14/20 + 2 spares` or `20/20 + 17 in reserve`. It has no name in it, so it is also plain text."""
    if holder.loose:
        return f"{rounds_text(holder)} + {figure(ammunition.reserve(holder) or 0)} in reserve"
    spares = ammunition.spares_left(holder)
    spare = "" if spares is None else f" + {plural(spares, 'spare')}" if spares else ", no spare"
    return rounds_text(holder) + spare


def rounds_text(holder: Weapon) -> str:
    """Like `14/20`."""
    full = holder.ammo or 0
    return f"{figure(full - holder.fired)}/{figure(full)}"


def looks(appearance: Appearance) -> str:
    """Plain text for how it is doing. Of a pilot, the suit is what shows."""
    if appearance.suit is None:
        return appearance.band
    suit = next(f"{name} {wear}" for name, wear in appearance.armor if name == appearance.suit)
    return suit if appearance.band == "unhurt" else f"{appearance.band} · {suit}"


def health_word(appearance: Appearance) -> HealthWord:
    """`looks` in a word or two. Once a suit is damaged, that says more than its pilot's health."""
    wear: Wear = next((wear for name, wear in appearance.armor if name == appearance.suit), "intact")
    return appearance.band if appearance.band == "down" else _SUIT_WORDS.get(wear, appearance.band)


def firing_notes(weapon: Weapon) -> list[str]:
    """What sets a weapon apart from one that is simply swung, like `ammo 14/20` and `2 actions`."""
    notes = {
        f"ammo {load_text(weapon)}": weapon.ammo is not None,
        f"mode of {escape(weapon.feeds_from or '')}": weapon.feeds_from is not None,
        f"uses {figure(weapon.uses)}": weapon.uses > 1,
        plural(weapon.actions, "action"): weapon.actions > 1,
        "dropped": weapon.dropped,
    }
    return [note for note, applies in notes.items() if applies]


def volley_name(weapon: Weapon, volley: int) -> str:
    """Plain text for a weapon, with the size of a volley from it."""
    return f"{volley} × {weapon.name}" if volley > 1 else weapon.name


def mode_changes(mode: Mode) -> str:
    """Plain text, like `dodge +4, fast, jet scale`."""
    bonuses = {
        "strike": mode.strike,
        "ranged strike": mode.ranged_strike,
        "parry": mode.parry,
        "dodge": mode.dodge,
    }
    changes = [f"{name} {signed(value)}" for name, value in bonuses.items() if value]
    changes += [f"{mode.speed} speed"] if mode.speed else []
    changes += [f"{mode.scale} scale"] if mode.scale else []
    return ", ".join(changes)


def mode_text(mode: Mode) -> str:
    return escape(mode.name) + (f" ({changes})" if (changes := mode_changes(mode)) else "")


def suit_choice_text(choice: SuitChoice) -> str:
    return f"in {escape(choice.name)}" + (
        ", with its bonuses and actions instead" if choice.stands_in else ""
    )
