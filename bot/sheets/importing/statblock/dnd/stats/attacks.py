"""Gives a D&D creature its bonus to hit, its weapons and powers, and the actions of its Multiattack."""

from bot.combat import limits
from bot.combat.model.profiles import gear
from bot.combat.record import replace
from bot.combat.refusal import quote
from bot.combat.rulebook import RULE_SETS
from bot.sheets.importing.statblock.dnd.actions.allowance import Allowance, Option, allowance_for
from bot.sheets.importing.statblock.dnd.actions.building import Arsenal, build_arsenal
from bot.sheets.importing.statblock.dnd.actions.multiattack import (
    Choice,
    Multiattack,
    read_multiattack,
    with_count_from_traits,
)
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.dnd.features import Feature
from bot.sheets.importing.statblock.dnd.stats.listed_attacks import read_listed_attacks
from bot.sheets.importing.statblock.draft import SheetDraft, typical_damage
from bot.sheets.importing.statblock.terms import NUMBER, SIGNED, pattern

_THAC0 = pattern(rf"^(?P<thac0>{NUMBER})(?: ?[\[(](?P<bonus>[-+]?{NUMBER})[\])])?")
_BONUS = pattern(rf"^(?P<bonus>{SIGNED})")
_ONLY_TO_HIT = pattern(rf"^(?P<bonus>{SIGNED}) to hit")
_LEADING_NUMBER = pattern(rf"^{NUMBER}")
_MULTIATTACK = pattern(r"multi-? ?att?ack")
_BREATH = pattern(r"\bbreath weapon \((?P<text>[^()]{1,200})\)")
_USUAL_ACTIONS = RULE_SETS["d20"].actions


def read_attacks(creature: Creature, draft: SheetDraft, *, magic_weapons: bool) -> None:
    """Make the creature's weapons and powers, and limit them as its Multiattack does.

    The first attack's bonus to hit becomes the creature's. Each other attack stores how far its own differs.
    """
    if breath := creature.take("untracked", _BREATH):
        creature.features.append(Feature("Breath weapon", breath["text"], usage="any limit on its use"))
    multiattack = next((x for x in creature.features if _MULTIATTACK.match(x.name)), None)
    others = [feature for feature in creature.features if feature is not multiattack]
    arsenal = build_arsenal(others, draft, magic_weapons=magic_weapons)
    if multiattack:
        _limit_by_multiattack(multiattack, creature, arsenal, draft)
    else:
        if given := creature.take("actions", _LEADING_NUMBER):
            draft.set_number("actions", draft.parse_number(given[0]))
        _set_costs(arsenal, Allowance(draft.numbers.get("actions") or _USUAL_ACTIONS, {}, {}), [])
    listed = read_listed_attacks(creature, draft)
    bonuses = [x.bonus for x in sorted(listed, key=lambda x: not x.damage) if x.bonus is not None]
    strike = next(iter(arsenal.bonuses + bonuses), None)
    strike = _general_bonus(creature, draft) if strike is None else strike
    if strike is not None:
        draft.set_number("strike", strike)
    actions = draft.numbers.get("actions") or _USUAL_ACTIONS
    for weapon in arsenal.weapons:
        # A weapon holds as many victims as its `per_round`, or only one if it has none.
        per_round = weapon.per_round or (actions if weapon.name in arsenal.hold_several else None)
        draft.add_weapon(replace(weapon, bonus=weapon.bonus - (strike or 0), per_round=per_round))
    for attack in filter(lambda attack: attack.damage, listed):
        name = draft.valid_name(attack.name[:1].upper() + attack.name[1:]) or gear.DEFAULT_WEAPON
        bonus = 0 if attack.bonus is None else attack.bonus - (strike or 0)
        weapon = gear.new_weapon(name, attack.damage, attack.ranged, attack.blunt, bonus)
        draft.add_weapon(replace(weapon, per_round=attack.per_round))
    draft.never_default, draft.resources = {*arsenal.grips, *arsenal.situational}, arsenal.resources
    draft.powers = [replace(x, bonus=x.bonus - (strike or 0)) if x.is_attack else x for x in arsenal.powers]
    if not draft.weapons:
        draft.notes.warn("I found no attack with damage, so it has no weapon.")
    elif strike is None:
        draft.notes.warn("I found no bonus to hit, so it attacks at +0.")


def _limit_by_multiattack(feature: Feature, creature: Creature, arsenal: Arsenal, draft: SheetDraft) -> None:
    """Give one action for each attack, and keep the text as a note unless the limits say just the same."""
    choices = [
        Choice(x.name, arsenal.grips.get(x.name, x.name), "ranged" if x.ranged else "melee")
        for x in arsenal.weapons
    ]
    choices += [Choice(x.name, x.name, "power") for x in arsenal.castable if x.actions]
    traits = " ".join(x.text for x in creature.features if x.section == "trait")
    read = read_multiattack(with_count_from_traits(feature.text, traits), choices)
    routines = {routine for routine in read.routines if len(routine) <= limits.ACTIONS}
    if routines:
        allowance = allowance_for(routines, _options(arsenal), _USUAL_ACTIONS)
        arsenal.weapons = [
            replace(x, actions=allowance.cost(x.name), per_round=allowance.per_round(x.name))
            for x in arsenal.weapons
        ]
        count = max(map(len, routines))
    else:
        count = _count_alone(read, feature, draft)
        allowance = Allowance(max(count, _USUAL_ACTIONS), {}, {})
    if count > 1:
        draft.set_number("actions", count)
        draft.notes.warn(f"I gave it {count} actions, one for each attack of its Multiattack.")
    _set_costs(arsenal, allowance, read.extras)
    is_exact = read.understood and allowance.exact
    feature.text = "" if is_exact else f"The bot's limits only come close to this: {feature.text}"
    feature.was_read = True


def _count_alone(read: Multiattack, feature: Feature, draft: SheetDraft) -> int:
    """Return the attacks in a Multiattack that names none of the creature's, or 0, with a warning."""
    if 1 < read.count <= limits.ACTIONS:
        draft.notes.warn("I can't tell which attacks its Multiattack makes, so no weapon is limited.")
        return read.count
    draft.notes.warn(
        f"I found no number of attacks in its Multiattack, {quote(feature.text, 100)}, "
        "so it has the usual actions."
    )
    return 0


def _options(arsenal: Arsenal) -> dict[str, Option]:
    options = {
        x.name: Option(typical_damage(x.damage or gear.NO_DAMAGE), False, once_a_round=bool(x.recharge))
        for x in arsenal.castable
    }
    on_hit = {x.name: typical_damage(x.damage) for x in arsenal.powers if x.damage}
    for x in arsenal.weapons:
        damage = typical_damage(x.damage) + on_hit.get(x.on_hit, 0)
        options[x.name] = Option(damage, True, grip_of=arsenal.grips.get(x.name, ""))
    return options


def _set_costs(arsenal: Arsenal, allowance: Allowance, free: list[str]) -> None:
    """Set what each power costs. One that is used instead of attacking takes the whole round's actions."""
    castable = {power.name for power in arsenal.castable if power.actions}
    arsenal.powers = [
        replace(x, actions=0 if x.name in free else allowance.cost(x.name)) if x.name in castable else x
        for x in arsenal.powers
    ]


def _general_bonus(creature: Creature, draft: SheetDraft) -> int | None:
    """Return the creature's overall bonus to hit, for use when its attacks give none."""
    if (
        found := creature.take("to hit", _BONUS)
        or creature.take("attack", _BONUS)
        or creature.take("", _ONLY_TO_HIT)
    ):
        return draft.parse_number(found["bonus"])
    found = creature.take("thac0", _THAC0)
    if found is None:
        return None
    if found["bonus"]:
        return draft.parse_number(found["bonus"])
    bonus = 20 - draft.parse_number(found["thac0"])
    draft.notes.warn(f"I made THAC0 {found['thac0']} a bonus of {bonus:+} to hit.")
    return bonus
