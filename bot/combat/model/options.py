"""Lists and applies the options that define a weapon, a power, an effect or a mode."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar, cast

from bot.combat.fields import Section, Setting, Stat, stats_of, validate_fields
from bot.combat.model.combatant import Effect
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.conditions import ESCAPABLE
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import STATS, Mode, Profile, Weapon
from bot.combat.names import clean_name
from bot.combat.notation.amounts import read_duration
from bot.combat.notation.creatures import validate_requirements
from bot.combat.notation.distances import SELF
from bot.combat.notation.grants import TARGETS, Modifier, When, read_grants, write_grants
from bot.combat.notation.levels import at_level
from bot.combat.notation.lists import check_save_number
from bot.combat.record import replace, with_values
from bot.combat.refusal import Problems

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

    `grants` changes only the modifiers that it names. With `whole`, every option that isn't given goes back
    to its default, as when a filled-in form is sent.
    """
    options, problems = options_of(cast("type[Definable]", type(record))), Problems()
    changes = [(name, None) for name in options if whole] + sorted(
        values.items(), key=lambda x: x[0] != "grants"
    )
    for name, typed in changes:
        stat = options[name]
        clears = (
            typed.strip().lower() == "none" if isinstance(typed, str) else stat.zero_clears and typed == 0
        )
        value = None if clears else typed
        with problems.noted():
            if stat.write:
                record = stat.write(record, value)
            elif stat.edit and value is not None:
                record = with_values(record, {name: stat.edit(getattr(record, name), str(value))})
            else:
                record = with_values(record, {name: stat.default if value is None else value})
    problems.refuse()
    return record


def validate_power(power: Power) -> Power:
    """Refuse a power that can't work, listing every problem, or return it in standard spelling."""
    problems = Problems()
    with problems.noted():
        power = validate_fields(power, "A power's")
        for conflict in _conflicts(power.at_level(1)):
            problems.add(conflict)
    with problems.noted():
        check_save_number(power.against)
        power = replace(power, only=validate_requirements(power.only))
    if power.armor:
        with problems.noted():  # called only to refuse armor that is invalid
            gear.put_on(Profile(), gear.read_ward(at_level(power.armor, 1, 1)))
    problems.refuse()
    return replace(
        power, name=clean_name(power.name), resource=clean_name(power.resource) if power.cost else ""
    )


def _conflicts(power: Power) -> list[str]:
    """Return a sentence for each way in which a power's options contradict each other."""
    how, avoidable = power.resolution, bool(power.save) or power.by == "dodge"
    conflicts = {
        "A cost needs a resource too, like “10 P.P.E.” or “slot 3”.": power.cost and not power.resource,
        "Half damage needs a kind of save, like magic, or a dodge.": power.half and not avoidable,
        "Half damage on a save needs damage to halve.": power.half and not power.damage,
        "Half damage needs by:save. With by:strike, a hit deals all the damage.": (
            power.half and how == "strike" and avoidable
        ),
        "A number to reach needs a kind of save, a dodge or a grapple. To drop it, give against:0.": (
            power.against is not None and not (avoidable or power.condition in ESCAPABLE)
        ),
        f"A power with by:{how} needs something to do, such as damage or a condition.": (
            how in ("strike", "dodge") and not (power.damage or power.heal or power.lasts)
        ),
        "A power with by:save needs a kind of save, like magic.": how == "save" and not power.save,
        "A power with by:dodge needs the number that a dodge must reach, as against.": (
            how == "dodge" and power.against is None
        ),
        "A power with by:weapon needs the weapon's damage, like 2D6.": how == "weapon" and not power.damage,
        f"A power with by:{how} needs no roll, so it can't have a save. Use save:none.": (
            how in ("automatic", "weapon") and power.save
        ),
        "A bonus is added to a strike, a save or a dodge, and this power has none.": (
            power.bonus and how == "automatic"
        ),
        "“Until saved” needs a kind of save to repeat, like magic or wis.": (
            read_duration(power.duration).until_saved and not power.save
        ),
        "A power on yourself alone can't need a strike or a dodge. Use by:automatic.": (
            power.targets == SELF and how in ("strike", "dodge")
        ),
    }
    return [sentence for sentence, applies in conflicts.items() if applies]


def _shorthand(kind: type[Definable], option: str, target: str, when: When) -> Stat:
    key = Modifier(target, 0, when).key

    def read(record: Definable) -> Setting | None:
        return next((x.value for x in read_grants(record.grants) if x.key == key), None)

    def write(record: Definable, value: int | None) -> Definable:
        others = [x for x in read_grants(record.grants) if x.key != key]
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
