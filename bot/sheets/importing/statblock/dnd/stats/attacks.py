"""Turns a D&D creature's attacks into weapons, and its Multiattack into a number of actions."""

from collections.abc import Iterator

from bot.combat import limits
from bot.combat.model.profiles import gear
from bot.combat.refusal import quote
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.dnd.features import ATTACK, Feature
from bot.sheets.importing.statblock.dnd.stats.damage import find_damage, find_dice, read_damage
from bot.sheets.importing.statblock.dnd.stats.listed_attacks import (
    ListedAttack,
    read_listed_attacks,
    sounds_ranged,
)
from bot.sheets.importing.statblock.draft import SheetDraft
from bot.sheets.importing.statblock.terms import NUMBER, SIGNED, WORD_COUNTS, pattern

# For attacks that don't say whether they are melee or ranged
_TO_HIT = pattern(
    rf"^(?:[a-z ]{{0,30}}attack(?: roll)?:? ?(?={SIGNED})|(?={SIGNED} to hit))(?P<bonus>{SIGNED})"
)
_HIT = pattern(r"\bhit:")
_RANGE = pattern(r"\branged?\b")
# Damage after a save or in a later sentence is a side effect, and not the attack's own damage.
_RIDER = pattern(r"\bdc ?[0-9]|\bsaving throw|(?<!ft)\. (?=(?-i:[A-Z]))(?!hit\b)")
_THAC0 = pattern(rf"^(?P<thac0>{NUMBER})(?: ?[\[(](?P<bonus>[-+]?{NUMBER})[\])])?")
_BONUS = pattern(rf"^(?P<bonus>{SIGNED})")
_ONLY_TO_HIT = pattern(rf"^(?P<bonus>{SIGNED}) to hit")
_LONGEST_LEAD = 250  # characters of reach and targets between the bonus and the damage

_COUNTS = WORD_COUNTS | {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
_COUNT = rf"(?:{'|'.join(_COUNTS)}|[0-9]{{1,2}})"
_LEADING_NUMBER = pattern(rf"^{NUMBER}")
_MULTIATTACK = pattern(r"multi-? ?att?ack")
# The first sentence that makes attacks, up to where it details them or offers something else
_ROUTINE = pattern(rf"(?:^|\b(?:makes?|attacks) )(?:either |up to )?(?={_COUNT}\b)[^.:;(]{{0,300}}")
_ALTERNATIVE = pattern(
    rf"\bor (?:it |uses |makes |{_COUNT}\b)|, (?:using|only|{_COUNT} (?:of which|with))| - "
)
# “two Claw attacks”, “one with its bite” or “twice”
_ATTACK_COUNT = pattern(rf"(?:^|\bmakes? |\battacks |\beither |\bup to |, |\band )({_COUNT})\b(?! use)")
_ALSO_USES = pattern(r"(?:\bcan also|\balso (?:makes|uses)|(?<=and )(?:it )?uses)\b[^.]*")


def read_attacks(creature: Creature, draft: SheetDraft) -> None:
    """Make a weapon from each attack that deals damage.

    The first attack's bonus to hit becomes the creature's. Each weapon stores how far its own differs.
    """
    attacks = [*_described_attacks(creature, draft), *read_listed_attacks(creature, draft)]
    bonuses = [x.bonus for x in sorted(attacks, key=lambda x: not x.damage) if x.bonus is not None]
    strike = bonuses[0] if bonuses else _general_bonus(creature, draft)
    if strike is not None:
        draft.set_number("strike", strike)
    weapons = [attack for attack in attacks if attack.damage]
    if not weapons:
        draft.notes.warn("I found no attack with damage, so it has no weapon.")
    elif strike is None:
        draft.notes.warn("I found no bonus to hit, so it attacks at +0.")
    for attack in weapons:
        name = draft.valid_name(attack.name[:1].upper() + attack.name[1:]) or gear.DEFAULT_WEAPON
        bonus = 0 if attack.bonus is None else attack.bonus - (strike or 0)
        draft.add_weapon(gear.new_weapon(name, attack.damage, attack.ranged, attack.blunt, bonus))


def _described_attacks(creature: Creature, draft: SheetDraft) -> Iterator[ListedAttack]:
    """Yield the attacks that are written as sentences, as in D&D's 2014 and 2024 stat blocks."""
    for feature in creature.features:
        if opening := ATTACK.search(feature.text, 0, 100):
            reach = opening["reach"].lower()
        elif opening := _TO_HIT.match(feature.text):
            ranged = _RANGE.search(feature.text, 0, 60) or sounds_ranged(feature.name, draft)
            reach = "ranged" if ranged else "melee"
        else:
            continue
        yield _read_attack(feature, opening.end(), draft.parse_number(opening["bonus"]), reach, draft)


def _read_attack(feature: Feature, start: int, bonus: int, reach: str, draft: SheetDraft) -> ListedAttack:
    """Read one attack from an action's text, looking for its damage after the index `start`."""
    text, name = feature.text, feature.name or gear.DEFAULT_WEAPON
    if hit := _HIT.search(text, start, start + _LONGEST_LEAD):
        start = hit.end()
    rider = _RIDER.search(text, start, start + _LONGEST_LEAD)
    end = rider.start() if rider else start + _LONGEST_LEAD
    found = find_damage(text, start, end) or find_dice(text, start, end)
    if found is None:
        draft.notes.warn(f"I made no weapon of the attack {quote(name)}, since a hit alone deals no damage.")
        return ListedAttack(name, bonus, "")
    damage = read_damage(found, draft)
    feature.text, feature.was_read = text[damage.end :], True
    if reach not in ("melee", "ranged"):
        draft.notes.warn(f"{quote(name)} can also be used at range, and I saved it as a close attack.")
    if limit := feature.usage or (feature.section not in ("action", "trait") and feature.section):
        draft.notes.warn(f"{quote(name)} is limited ({limit}), but I made it an ordinary weapon.")
    return ListedAttack(name, bonus, damage.text, reach == "ranged", damage.blunt)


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


def read_multiattack(creature: Creature, draft: SheetDraft) -> None:
    """Give the creature one action for each attack in its Multiattack, with a warning that says so."""
    feature = next((feature for feature in creature.features if _MULTIATTACK.match(feature.name)), None)
    if feature is None:
        if given := creature.take("actions", _LEADING_NUMBER):
            draft.set_number("actions", draft.parse_number(given[0]))
        return
    routine = _ROUTINE.search(feature.text)
    words = _ATTACK_COUNT.findall(_ALTERNATIVE.split(routine[0])[0]) if routine else []
    count = sum(_COUNTS.get(word.lower(), 0) if word.isalpha() else int(word) for word in words)
    if 1 < count <= limits.ACTIONS:
        draft.set_number("actions", count)
        draft.notes.warn(f"Its Multiattack makes {count} attacks, so I gave it {count} actions, for any use.")
        if more := _ALSO_USES.search(feature.text):
            draft.notes.warn(f"I gave it no action for this part of its Multiattack: {quote(more[0], 100)}.")
    else:
        draft.notes.warn(
            f"I found no number of attacks in its Multiattack, {quote(feature.text, 100)}, "
            "so it has the usual actions."
        )
    creature.features.remove(feature)
    draft.notes.skip(f"{feature.name}. {feature.text}")
