"""Changing a sheet outside a fight, by the same rules that would change it inside one."""

from bot.combat import rulebook
from bot.combat.attacks import procedure_of
from bot.combat.caller import Caller
from bot.combat.deciding import decide
from bot.combat.dice import Die
from bot.combat.model import health
from bot.combat.model.combatant import Combatant, Suit
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import CombatantSnapshot, Edited, Event, StatusChanged
from bot.combat.model.profiles import gear, suits, wear
from bot.combat.model.profiles.pools import is_relative, roll_pools, with_pools
from bot.combat.model.profiles.profile import Profile
from bot.combat.model.profiles.stat_options import (
    Stats,
    differences,
    entered_initiative,
    typed_text,
    with_stats,
)
from bot.combat.moves import Cast, Damage, Heal, Repair, SheetMove, SoloMove
from bot.combat.names import clean_name, same_name
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.rulebook import House, RuleSetName
from bot.sheets.sheet import Sheet, reset_if_template

Rules = tuple[RuleSetName, House]

_DEFAULT: Rules = (rulebook.DEFAULT, rulebook.RULE_SETS[rulebook.DEFAULT].house)
_SUBJECT = 1  # the id of the only combatant in a scratch encounter


def fits_rules(sheet: Sheet, rules: Rules) -> bool:
    """Check whether these rules support the sheet's kinds of health and armor, and any suit it pilots."""
    procedure = procedure_of(_encounter_of(sheet, rules))
    try:
        procedure.admit(sheet.name, sheet.profile)
        if sheet.profile.sdc:
            procedure.refuse_unused("sdc")
        if any(layer.mega for layer in sheet.profile.armor):
            procedure.refuse_unused("mega")
        if sheet.profile.in_suit:
            procedure.refuse_unused("suit")
    except Refusal:
        return False
    return True


def with_move_played(
    sheet: Sheet, move: SheetMove, rules: Rules | None, die: Die
) -> tuple[Sheet, list[Event]]:
    """Apply a change such as damage or a repair to a sheet. Return the new sheet and what happened."""
    if isinstance(move, Heal) and move.temp:
        raise Refusal(
            "Temporary hit points end with the fight, so a sheet can't keep them. Give them in one."
        )
    if sheet.npc and isinstance(move, Damage | Heal):
        raise _template_refusal(sheet)
    encounter = _scratch_encounter(sheet, rules)
    if isinstance(move, Repair) and _repairs_body(sheet, move):  # by the same rules as with a pilot in it
        pilot = Combatant(_SUBJECT, sheet.name, "player", Profile(), suit=Suit(sheet.name, sheet.profile))
        encounter = replace(encounter, combatants={_SUBJECT: pilot})
    outcome = decide(encounter, replace(move, who=_SUBJECT), Caller(gm=True), die, _SUBJECT + 1)
    played = replace(sheet, profile=outcome.encounter.combatants[_SUBJECT].outermost)
    if played != reset_if_template(played):
        raise _template_refusal(sheet)
    return played, outcome.events


def with_move_played_alone(
    sheet: Sheet, move: SoloMove, rules: Rules | None, die: Die
) -> tuple[Sheet, list[Event]]:
    """Roll a check or a save, or cast a power, for a sheet. It keeps only what outlasts a fight."""
    encounter = _scratch_encounter(sheet, rules)
    if rules and not isinstance(move, Cast):  # a roll needs none of the numbers that the rules can't use
        encounter = _encounter_of(sheet, rules)
    outcome = decide(encounter, replace(move, who=_SUBJECT), Caller(gm=True), die, _SUBJECT + 1)
    played = replace(sheet, profile=outcome.encounter.combatants[_SUBJECT].profile.lasting)
    if played != reset_if_template(played):
        raise _template_refusal(sheet)
    return played, outcome.events


def with_move_played_in_suit(
    pilot: Sheet, suit: Sheet, move: Damage | Repair, rules: Rules | None, die: Die
) -> tuple[Sheet, Sheet, list[Event]]:
    """Damage or repair a pilot in a mecha or power armor. Return the new pilot, new suit and the events."""
    if pilot.npc and isinstance(move, Damage):
        raise _template_refusal(pilot)
    seated = replace(_combatant_of(pilot), suit=Suit(suit.name, roll_pools(suit.profile, die)))
    encounter = replace(_scratch_encounter(pilot, rules), combatants={_SUBJECT: seated})
    outcome = decide(encounter, replace(move, who=_SUBJECT), Caller(gm=True), die, _SUBJECT + 1)
    after = outcome.encounter.combatants[_SUBJECT]
    damaged = after.suit or after.parked[0]  # a wreck is parked
    return replace(pilot, profile=after.profile), replace(suit, profile=damaged.profile), outcome.events


def with_edits(
    sheet: Sheet,
    stats: Stats,
    rules: Rules | None,
    die: Die,
    *,
    name: str | None = None,
    npc: bool | None = None,
) -> Sheet:
    """Return the sheet with these stats set. Unlike in a fight, the stats of any rule set are accepted.

    Health dice are rolled on joining a fight, but a `+1D6` to a character's fixed health is rolled now.
    """
    npc = sheet.npc if npc is None else npc
    sheet = reset_if_template(replace(sheet, npc=npc))
    rolled_pools = [name for name, pool in sheet.profile.pools.items() if pool.dice is None and not npc]
    growth = {name: text for name in rolled_pools if (text := typed_text(stats, name)) and is_relative(text)}
    profile = with_pools(sheet.profile, growth, die)
    rest = {option: value for option, value in stats.items() if option not in growth}
    initiative = entered_initiative(stats)
    return Sheet(
        sheet.name if name is None else clean_name(name),
        with_stats(profile, rest, one_suit=procedure_of(_scratch_encounter(sheet, rules)).one_suit),
        npc,
        sheet.initiative if initiative is None else initiative,
    )


def edit_events(old: Sheet, new: Sheet, stats: Stats) -> list[Event]:
    """Return events that list what an edit changed on a sheet, as the same edit would in a fight."""
    changes, before = differences(old.profile, new.profile, stats)
    if new.name != old.name:
        changes = {"name": new.name} | changes
    for option, was, now in (("npc", old.npc, new.npc), ("initiative", old.initiative, new.initiative)):
        if was != now:
            changes[option] = "rolled" if now is None else now
            before[option] = "rolled" if was is None else was
    who = CombatantSnapshot(_SUBJECT, old.name, "player")
    events: list[Event] = [Edited(who, changes, before)] if changes else []
    was_status, status = (health.status(_combatant_of(sheet)) for sheet in (old, new))
    return events if status == was_status else [*events, StatusChanged(who, status)]


def rested(sheet: Sheet) -> Sheet:
    """Return the sheet with full health, P.P.E. and the like. Raise `Refusal` if the character is dead."""
    if sheet.profile.dead:
        raise Refusal(
            f"{sheet.name} is dead, and a rest can't help. Only /heal with revive:True brings them back."
        )
    return replace(sheet, profile=wear.rested(sheet.profile))


def with_suit_as_armor(pilot: Sheet, suit: Sheet, die: Die) -> Sheet:
    """Return the pilot's sheet with a new layer of armor that has the M.D.C. (damage points) of `suit`."""
    body = roll_pools(suit.profile, die)
    if body.mdc is None:
        raise Refusal(f"{suit.name} has no M.D.C., so it can't be worn as armor. Save it as a sheet.")
    return replace(pilot, profile=gear.put_on(pilot.profile, suits.body_layer(suit.name, body)))


def _template_refusal(template: Sheet) -> Refusal:
    return Refusal(
        f"{template.name} is a monster, so it is always at full health, with nothing spent. "
        "Add a copy to a fight and change that, or make it a character with /sheet edit npc:False."
    )


def _repairs_body(sheet: Sheet, move: Repair) -> bool:
    """Check whether a repair is meant for the character itself, such as a robot, and not for its armor."""
    profile = sheet.profile
    if profile.mdc is None or profile.mdc.dice or profile.dead:
        return False
    if move.name:
        return same_name(move.name, sheet.name)
    return bool(profile.modes) or profile.spent or not profile.armor


def _scratch_encounter(sheet: Sheet, rules: Rules | None) -> Encounter:
    """Return a throwaway fight with only this character, under `rules` if they fit, or else the defaults."""
    return _encounter_of(sheet, rules if rules and fits_rules(sheet, rules) else _DEFAULT)


def _encounter_of(sheet: Sheet, rules: Rules) -> Encounter:
    return Encounter(*rules, {_SUBJECT: _combatant_of(sheet)})


def _combatant_of(sheet: Sheet) -> Combatant:
    return Combatant(_SUBJECT, sheet.name, "player", sheet.profile, down=sheet.profile.spent)
