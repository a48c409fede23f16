"""Ammunition, volleys, ranges and suits as short pieces of markdown."""

from bot.combat.model.combatant import Range
from bot.combat.model.health import Wear
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.gear import DEFAULT_WEAPON
from bot.combat.model.profiles.profile import Mode, Profile, SuitChoice, Weapon
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Appearance
from bot.views.pictures.specs import HealthWord
from bot.views.wording.fields import field_texts
from bot.views.wording.text import escape, figure
from bot.views.wording.words import NEUTRAL

_SUIT_WORDS: dict[Wear, HealthWord] = {"worn": "suit worn", "battered": "suit battered"}

RANGES: dict[Range, str] = {
    "point_blank": "at point blank",
    "close": "at close range",
    "far": "at long range",
}


def dropped_text(name: str) -> str:
    """Return the name to show for a dropped or picked-up weapon. The default weapon is just "a weapon"."""
    return "a weapon" if name == DEFAULT_WEAPON else escape(name)


def ammo_lines(profile: Profile) -> list[str]:
    """Return the ammunition left in each gun, like `Rifle 14/20`."""
    return [f"{escape(x.name)} {load_text(x)}" for x in profile.weapons if x.ammo is not None]


def load_text(holder: Weapon) -> str:
    """Return text like `14/20 + 2 spares` or `20/20 + 17 in reserve`, usable as markdown or plain text."""
    if holder.loose:
        return f"{loaded_text(holder)} + {figure(ammunition.reserve(holder) or 0)} in reserve"
    spares = ammunition.spares_left(holder)
    spare = "" if spares is None else f" + {plural(spares, 'spare')}" if spares else ", no spare"
    return loaded_text(holder) + spare


def loaded_text(holder: Weapon) -> str:
    """Return a weapon's loaded and full ammunition, like `14/20`."""
    full = holder.ammo or 0
    return f"{figure(full - holder.fired)}/{figure(full)}"


def appearance_text(appearance: Appearance) -> str:
    """Describe a combatant's visible health in plain text, like `hurt`. For a pilot, describe the suit."""
    if appearance.suit is None:
        return appearance.band
    suit = next(f"{name} {wear}" for name, wear in appearance.armor if name == appearance.suit)
    return suit if appearance.band == "unhurt" else f"{appearance.band} · {suit}"


def health_word(appearance: Appearance) -> HealthWord:
    """Return health in a word or two. For an undefeated pilot in a damaged suit, describe the suit."""
    wear: Wear = next((wear for name, wear in appearance.armor if name == appearance.suit), "intact")
    return appearance.band if appearance.band == "down" else _SUIT_WORDS.get(wear, appearance.band)


def volley_name(weapon: Weapon, volley: int) -> str:
    """Return a weapon's name as plain text, with the number of missiles if several are fired at once."""
    return f"{volley} × {weapon.name}" if volley > 1 else weapon.name


def mode_changes(mode: Mode) -> str:
    """Describe a suit mode's bonuses, like `dodge +4, fast speed`. As on a sheet, `melee` is omitted."""
    return ", ".join(text.removeprefix("melee ") for text in field_texts(mode, NEUTRAL, "bonus", "trait"))


def mode_text(mode: Mode) -> str:
    return escape(mode.name) + (f" ({changes})" if (changes := mode_changes(mode)) else "")


def suit_choice_text(choice: SuitChoice) -> str:
    return f"in {escape(choice.name)}" + (
        ", with its bonuses and actions instead" if choice.stands_in else ""
    )
