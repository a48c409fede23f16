"""Reads the traits that the rules can apply: regeneration, magic weapons and advantage on saves."""

import re
from dataclasses import dataclass

from bot.combat import limits
from bot.combat.notation.amounts import validate_regeneration
from bot.combat.notation.grants import edit_grants
from bot.combat.notation.lists import unless_text
from bot.sheets.importing.statblock.dnd.actions.action import OWNER, Passage
from bot.sheets.importing.statblock.dnd.actions.damage import DAMAGE_TYPES
from bot.sheets.importing.statblock.dnd.actions.results import CONDITION_NAMES
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.dnd.features import ATTACK
from bot.sheets.importing.statblock.draft import SheetDraft
from bot.sheets.importing.statblock.terms import AMOUNT, NUMBER, pattern, verbose_pattern

_AMOUNT = pattern(rf"^(?P<amount>{AMOUNT})")
_REGAINS = verbose_pattern(rf"""
    (?P<lead>[^.]{{0,80}}?) \b regains [ ] (?: {NUMBER}[ ]?\((?P<dice>{AMOUNT})\) | (?P<amount>{AMOUNT}) )
    [ ] (?:hit[ ]points?|hp) [ ] (?: at[ ]the[ ](?:start|end)[ ]of[ ](?:each[ ]of[ ])?\w+[ ]turns?
        | (?:each|every|per|a)[ ](?:round|turn) )
    (?: [ ]if[ ]it[ ]has[ ]at[ ]least[ ]1[ ]hit\.?[ ]point )?
""")
_PROVISO = pattern(r"\b(?:if|while|when|unless)\b")
_STOPPED = pattern(
    rf"if (?:it|{OWNER}) takes (?P<harms>[\w ,]{{1,80}}), this trait doesn't function [^.]{{1,40}} next turn"
)
_ONE_HARM = pattern(r"\b(?!or\b)\w+(?: (?!or\b)\w+)*")
_MOST_HARMS = 10
_MAGIC_WEAPONS = pattern(rf"(?:its|{OWNER}) (?:weapon )?attacks are magical(?=\.|$| and )")
_ALREADY_COUNTED = pattern(r"[^.]{1,200}\(included in the attacks?\)")
_ADVANTAGE = pattern(rf"(?:it|{OWNER}) has advantage on saving throws against (?P<threats>[\w ,]{{1,150}})")
_THREAT_LEAD = pattern(r"^ ?(?:and |or )?(?:as well as )?(?:to resist )?(?:being )?(?:knocked )?")
_THREATS = {
    **{name: name for name in (*CONDITION_NAMES, "poison", "magic")},
    "spells and other magical effects": "magic",
}
_SPELL_DC = pattern(r"\bspell save dc ([1-9][0-9]?)\b")
_CASTER_LEVEL = pattern(r"\b([1-9][0-9]?)(?:st|nd|rd|th)[ -]level spellcaster")


@dataclass
class FoundTraits:
    """What a creature's traits give it, besides the regeneration that goes in the draft."""

    magic_weapons: bool = False
    grants: str = ""
    dc: int | None = None
    level: int = 1


def read_traits(creature: Creature, draft: SheetDraft) -> FoundTraits:
    """Read the traits. What they leave out stays as each one's text."""
    traits = FoundTraits()
    if found := creature.take("regeneration", _AMOUNT):
        draft.regeneration = validate_regeneration(draft.parse_dice(found["amount"]))
    for feature in creature.features:
        if not traits.dc and (found := _SPELL_DC.search(feature.text)):
            traits.dc = int(found[1])
        if found := _CASTER_LEVEL.search(feature.text):
            traits.level = min(int(found[1]), limits.LEVEL)
        # In a block with no Actions heading, traits count as actions.
        if feature.section not in ("trait", "action") or feature.usage or ATTACK.search(feature.text, 0, 100):
            continue
        passage = Passage(feature.text)
        if "regenerat" in feature.name.lower() and not draft.regeneration:
            was_read = _read_regeneration(passage, draft)
        else:
            was_read = _read_benefits(passage, traits)
        while was_read and passage.next_clause():
            if not passage.take(_ALREADY_COUNTED):
                passage.leave_sentence()
        if was_read:
            feature.text, feature.was_read = passage.remainder(), True
    return traits


def _read_regeneration(passage: Passage, draft: SheetDraft) -> bool:
    found = passage.take(_REGAINS)
    if found is None:
        return False
    if _PROVISO.search(found["lead"]):
        passage.leave(*found.span("lead"))
    types: list[str] = []
    while passage.next_clause():
        if stopped := passage.take(_STOPPED):
            for harm in _ONE_HARM.finditer(passage.text, *stopped.span("harms")):
                if (kind := harm[0].lower().removesuffix(" damage")) in DAMAGE_TYPES:
                    types = [*types, kind][:_MOST_HARMS]
                else:
                    passage.leave(*harm.span())
        else:
            passage.leave_sentence()
    amount = draft.parse_dice(found["dice"] or found["amount"])
    draft.regeneration = validate_regeneration(f"{amount}{unless_text(types)}")
    return True


def _read_benefits(passage: Passage, traits: FoundTraits) -> bool:
    if passage.take(_MAGIC_WEAPONS):
        traits.magic_weapons = True
        return True
    found = passage.take(_ADVANTAGE)
    if found is None:
        return bool(_ALREADY_COUNTED.fullmatch(passage.text.rstrip(".")))
    if _PROVISO.search(found["threats"]):
        return False
    grants = []
    for item in re.split(r",|(?<!spells) and | or ", found["threats"].lower()):
        if threat := _THREATS.get(_THREAT_LEAD.sub("", item)):
            grants.append(f"saves vs {threat} advantage")
        elif item.strip():
            start = found.start("threats") + found["threats"].lower().index(item)
            passage.leave(start, start + len(item))
    if grants:
        traits.grants = edit_grants(traits.grants, ", ".join(dict.fromkeys(grants)))
    return bool(grants)
