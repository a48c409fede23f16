"""A profile's numbers as short pieces of markdown. Names come out escaped."""

from collections import Counter
from collections.abc import Sequence

from bot.combat import dice
from bot.combat.model.battlemap import METRES, Distance
from bot.combat.model.combatant import Effect
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import Layer, Location, Pool, Profile, Weapon
from bot.combat.model.profiles.skills import Skill
from bot.combat.names import same_name
from bot.combat.notation.amounts import read_regeneration
from bot.combat.notation.times import MINUTES, read_rate
from bot.combat.refusal import plural
from bot.views.wording.equipment import load_text
from bot.views.wording.fields import field_texts, modifier_texts
from bot.views.wording.text import bold, escape, figure, signed
from bot.views.wording.words import Words

_MOST_SETS_SHOWN = 4
_MOST_ROUNDS_SHOWN = 40  # a longer time is shown in minutes, hours or days


def pools(profile: Profile, words: Words) -> list[str]:
    """Return text for each kind of health, in the order it is lost, like `S.D.C. 12/20`, `H.P. 15/15`."""
    shown = [
        f"{words.pool(name)} {pool_text(pool)}"
        for name, pool in reversed(profile.pools.items())
        if words.palladium or name == "hp"
    ]
    shown += [f"{figure(profile.temp_hp)} temporary"] if profile.temp_hp else []
    return [*shown, f"{figure(profile.tally)} damage taken"] if profile.tally else shown


def resources(profile: Profile) -> list[str]:
    """Return text for each resource, like `P.P.E. 15/25`."""
    return [resource_text(resource) for resource in profile.resources]


def resource_text(resource: Resource) -> str:
    return f"{escape(resource.name)} {figure(resource.left)}/{figure(resource.maximum)}"


def recovery_text(resource: Resource) -> str:
    """Say how a resource recovers, like `recovers 7 an hour of rest`, or return "" for the usual rate."""
    if rate := read_rate(resource.recovers):
        return f"recovers {resource.recovers}{'' if rate.unit == 'day' else ' of rest'}"
    if resource.recovers == "never":
        return "never recovers by itself"
    return resource.recovers and f"recovers with a {resource.recovers}"


def resource_details(profile: Profile) -> list[str]:
    """Return text for each resource, with how it recovers if that isn't the usual rate."""
    return [resource_text(x) + (f" ({recovery_text(x)})" if x.recovers else "") for x in profile.resources]


def skill_text(skill: Skill) -> str:
    return f"{escape(skill.name)} {skill.rating if skill.percent else signed(skill.value)}"


def layer_text(layer: Layer, words: Words) -> str:
    """Describe a layer of armor, like `Vest 20/30 S.D.C. (A.R. 12)`, without its parts such as the arms."""
    if not layer.points:
        return f"{escape(layer.name)} destroyed"
    unit = "M.D.C." if layer.mega and words.palladium else words.armor_points
    notes = [f"{words.rating} {layer.ar}"] if layer.ar else []
    notes += modifier_texts(layer.grants, words)
    rating = f" ({', '.join(notes)})" if notes else ""
    return f"{escape(layer.name)} {figure(layer.points)}/{figure(layer.maximum)} {unit}{rating}"


def location_text(location: Location) -> str:
    left = f"{figure(location.points)}/{figure(location.maximum)}" if location.points else "destroyed"
    penalty = f" ({signed(-location.penalty)} to strike)" if location.penalty else ""
    return f"{escape(location.name)} {left}{penalty}"


def armor_lines(layers: Sequence[Layer], words: Words) -> list[str]:
    """Return a line for each layer of armor, with its parts (such as head and arms) on a line beneath."""
    lines = []
    for layer in layers:
        lines.append(f"🛡️ {layer_text(layer, words)}")
        if layer.locations:
            lines.append(f"↳ {' · '.join(map(location_text, layer.locations))}")
    return lines


def bonuses(profile: Profile, words: Words) -> list[str]:
    """Return text for each of a profile's bonuses, like `strike +2`."""
    return field_texts(profile, words, "bonus")


def damage_text(weapon: Weapon, words: Words) -> str:
    """Return a weapon's damage, like `2D6 fire MD`, or just `2D6 fire` in a game without mega-damage."""
    return weapon.damage if words.palladium else dice.parse_damage(weapon.damage).bare


def weapon_text(weapon: Weapon, words: Words) -> str:
    """Describe a weapon, like `Rifle 3D6 (ranged, strike +1)`."""
    ranged = "" if weapon.missile and words.palladium else "ranged"  # a missile is always ranged
    notes = field_texts(
        weapon, words, "kind", "bonus", "firing", "aim", ranged=ranged, ammo=f"ammo {load_text(weapon)}"
    )
    notes += weapon_limits(weapon)
    noted = escape(", ".join([*notes, "dropped"] if weapon.dropped else notes))
    return f"{escape(weapon.name)} {damage_text(weapon, words)}".strip() + (f" ({noted})" if noted else "")


def weapon_limits(weapon: Weapon) -> list[str]:
    """Return what only an imported weapon has, as plain text like `1D4 when badly hurt`."""
    hurt = weapon.hurt_damage and f"{weapon.hurt_damage} when badly hurt"
    return [text for text in (weapon.only and f"only for a target that is {weapon.only}", hurt) if text]


def note_lines(profile: Profile) -> list[str]:
    """Return a line for each thing that a creature can do and the bot doesn't automate."""
    return [f"📝 {bold(note.name)}: {escape(note.text)}" for note in profile.notes]


def traits(profile: Profile, words: Words) -> list[str]:
    """Return text for each of a character's traits, like `P.E. 12` (Physical Endurance)."""
    amount, unless, harms = profile.regenerate.partition(" unless ")
    slow = profile.regenerate and read_regeneration(profile.regenerate).per != "round"
    regenerates = f"regenerates {amount}{'' if slow else ' a round'}{unless}{harms}"
    texts = field_texts(profile, words, "trait", regenerate=regenerates)
    return [escape(text) for text in (*texts, _multiattack_text(profile)) if text]


def _multiattack_text(profile: Profile) -> str:
    """Return the sets of attacks to choose between, like `Multiattack: Bite + Claw, or Spike`."""
    sets = [
        " + ".join(name if count == 1 else f"{count} × {name}" for name, count in Counter(routine).items())
        for routine in profile.multiattack
    ]
    if len(sets) > _MOST_SETS_SHOWN:
        sets[_MOST_SETS_SHOWN - 1 :] = [f"{len(sets) - _MOST_SETS_SHOWN + 1} other ways"]
    return f"Multiattack: {', or '.join(sets)}" if sets else ""


def effect_text(effect: Effect, words: Words) -> str:
    """Describe an effect, like `Hasted (actions +1, 2 rounds)`."""
    notes: list[str] = (
        [effect.condition] if effect.condition and not same_name(effect.condition, effect.name) else []
    )
    notes += effect_changes(effect, words)
    notes += [duration_text(effect, words)] if effect.rounds else []
    notes += effect_endings(effect)
    return escape(effect.name) + (f" ({', '.join(notes)})" if notes else "")


def effect_changes(effect: Effect, words: Words) -> list[str]:
    """Return what an effect does, like `actions +1`, apart from any condition such as stunned."""
    return [escape(text) for text in field_texts(effect, words, "bonus", "numbers")]


def effect_endings(effect: Effect) -> list[str]:
    """Return the ways in which an effect can end early, like `until saved`."""
    endings = {"concentration": effect.kept_up_by is not None, "until saved": effect.repeat is not None}
    return [ending for ending, applies in endings.items() if applies]


def duration_text(effect: Effect, words: Words) -> str:
    """Return how much longer an effect lasts, like `2 rounds` or `about 3 hours`. It must have a duration."""
    rounds = effect.rounds or 0
    if rounds <= _MOST_ROUNDS_SHOWN:
        return plural(rounds, "round") + (" after this one" if effect.starts_next else "")
    lengths = [(unit, minutes * words.rounds_a_minute) for unit, minutes in MINUTES.items()]
    unit, length = next((unit, x) for unit, x in lengths if rounds >= 2 * x or not rounds % x)
    return ("about " if rounds % length else "") + plural(round(rounds / length), unit)


def distance_text(distance: Distance, words: Words) -> str:
    """Describe a distance, like `3 squares, 6 m`."""
    return f"{plural(distance.squares, 'square')}, {length_text(distance, words)}"


def length_text(distance: Distance, words: Words) -> str:
    """Give a number of squares as a length in the game's unit, like `6 m` or `15 ft`."""
    side, unit = words.human_square.split() if distance.scale == "human" else (METRES[distance.scale], "m")
    amount = distance.squares * float(side)
    amount, unit = (amount / 1_000, "km") if unit == "m" and amount >= 1_000 else (amount, unit)
    return f"{amount:,.2f}".rstrip("0").rstrip(".") + f" {unit}"


def pool_text(pool: Pool) -> str:
    return pool.dice or f"{figure(pool.left)}/{figure(pool.maximum)}"
