"""Lists and applies the options that define a weapon, a power, an effect or a mode."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar, cast

from bot.combat.fields import Section, Setting, Stat, stats_of, validate_fields
from bot.combat.model.combatant import Effect
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import STATS, Mode, Profile, Weapon
from bot.combat.names import clean_name
from bot.combat.notation.grants import TARGETS, Modifier, When, read_grants, write_grants
from bot.combat.notation.lists import check_save_number
from bot.combat.record import replace, with_values
from bot.combat.refusal import Refusal

Options = Mapping[str, Setting]
"""Typed values, by the name of their option."""
Definable = Weapon | Power | Effect | Mode

_Kind = TypeVar("_Kind", bound=Definable)
_SHORTHAND_BOX: dict[type, Section] = {Weapon: "firing", Power: "does", Effect: "numbers", Mode: "bonus"}


@cache
def options_of(kind: type[Definable]) -> dict[str, Stat]:
    """Return the command options that define a weapon, power, effect or suit mode, by name."""
    options: dict[str, Stat] = {}
    for name, stat in stats_of(kind).items():
        if name == "grants":
            options |= shorthand_of(kind)
        if stat.help:
            options[name] = stat
    return options


def shorthand_of(kind: type[Definable]) -> dict[str, Stat]:
    """Return the options that each set one bonus: `parry:2` puts `parry +2` in the `grants` field."""
    named: dict[str, tuple[str, When]] = {}
    if kind is Mode:  # a mode, like a sheet, has one bonus up close and another at range
        named = {"strike": ("strike", "melee"), "ranged_strike": ("strike", "ranged")}
    named |= {x.option: (target, "always") for target, x in TARGETS.items() if kind.__name__ in x.offered_on}
    return {option: _shorthand(kind, option, *modifier) for option, modifier in named.items()}


def option_values(record: Definable) -> dict[str, Setting]:
    """Return the command options that would recreate this weapon, power, effect or mode, minus defaults."""
    values = {}
    for name, stat in options_of(type(record)).items():
        value = stat.read(record) if stat.read else getattr(record, name)
        if value is not None and value != stat.default:
            values[name] = value
    return values


def with_options(record: _Kind, values: Options, *, whole: bool = False) -> _Kind:
    """Return the weapon, power, effect or mode with these options set, unvalidated. `none` clears a text.

    With `whole`, every option that isn't given goes back to its default, as when a filled-in form is sent.
    """
    options = options_of(cast("type[Definable]", type(record)))
    for name in options if whole else values:
        stat, value = options[name], values.get(name)
        if isinstance(value, str) and value.strip().lower() == "none":
            value = None
        if stat.write:
            record = stat.write(record, value)
        else:
            record = with_values(record, {name: stat.default if value is None else value})
    return record


def validate_power(power: Power) -> Power:
    """Refuse a power whose options conflict, or else return it with its texts in standard spelling."""
    power = validate_fields(power, "A power's")
    check_save_number(power.against)
    if not power.save and (power.half or power.against is not None):
        raise Refusal("Half damage and a number to save against both need a kind of save, like magic.")
    if power.half and not power.damage:
        raise Refusal("Half damage on a save needs damage to halve.")
    if power.by == "strike" and not power.damage:
        raise Refusal("A power with by:strike needs damage, like 2D6.")
    if power.by == "strike" and power.half:
        raise Refusal("Half damage needs by:save. With by:strike, a hit deals all the damage.")
    if power.by == "save" and not power.save:
        raise Refusal("A power with by:save needs a kind of save, like magic.")
    if power.by == "automatic" and power.save:
        raise Refusal("A power with by:automatic needs no roll, so it can't have a save. Use save:none.")
    if power.armor:
        gear.put_on(Profile(), gear.read_armor(power.armor))  # called only to refuse armor that is invalid
    return replace(
        power, name=clean_name(power.name), resource=clean_name(power.resource) if power.cost else ""
    )


def _shorthand(kind: type[Definable], option: str, target: str, when: When) -> Stat:
    def read(record: Definable) -> Setting | None:
        return next(
            (x.value for x in read_grants(record.grants) if (x.target, x.when) == (target, when)), None
        )

    def write(record: Definable, value: int | None) -> Definable:
        others = [x for x in read_grants(record.grants) if (x.target, x.when) != (target, when)]
        return with_values(record, {"grants": write_grants([*others, Modifier(target, value or 0, when)])})

    rule = TARGETS[target]
    where = {"always": rule.detail, "melee": " up close", "ranged": " at range"}[when]
    # A power's bonuses go to its target, so a sheet's names, like “attack bonus”, would mislead there.
    synonyms = STATS[option].synonyms if kind is Effect and option in STATS else ""
    label = f"ranged {rule.label}" if when == "ranged" else rule.label
    return Stat(
        _SHORTHAND_BOX[kind], label, f"Change to {target}{where}, -{rule.most} to {rule.most}",
        typed="{label} {value:+}", example=2, synonyms=synonyms,
        kind=int, read=read, write=write,
    )  # fmt: skip
