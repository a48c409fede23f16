"""Reads a D&D creature's AC, hit points, regeneration and resistances."""

import re

from bot.combat.model.profiles import gear
from bot.combat.notation.amounts import validate_regeneration
from bot.combat.notation.lists import validate_resistances
from bot.combat.refusal import quote
from bot.sheets.importing.notes import Notes
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.dnd.labels import Field
from bot.sheets.importing.statblock.dnd.stats.damage import DAMAGE_TYPES
from bot.sheets.importing.statblock.draft import SheetDraft
from bot.sheets.importing.statblock.terms import AMOUNT, DICE, NUMBER, pattern, verbose_pattern

# “16 (chain mail)”, “7 [12]” or “15, touch 11, flat-footed 14”
_TOUCH = r"(?: ,[ ]touch[ ][0-9]{1,2} ,[ ]flat-footed[ ][0-9]{1,2} )?"
_ARMOR_CLASS = verbose_pattern(rf"""
    ^ (?P<ac>-?{NUMBER}) (?: [ ]? \[ (?P<other>[0-9]{{1,2}}) \] )?
    {_TOUCH} (?: [ ]? \( (?P<source>[^()]{{1,120}}) \) )? {_TOUCH}
""")
_WORN = pattern(rf"(?a:\b({'|'.join(gear.PRESETS)})(?:mail)?\b)")
_WORN_GEAR = pattern(rf"(?a:\b({'|'.join(gear.PRESETS)}) ?(?:armou?r|mail|shirt)\b)")
_HIT_POINTS = pattern(rf"^(?P<amount>{AMOUNT})(?: ?\((?P<dice>[^()]{{1,40}})\))?")
# “2d8+2 (11 hp)”
_DICE_THEN_POINTS = pattern(rf"^(?P<dice>[^(),]{{1,30}}?) ?\((?P<amount>{NUMBER}) ?hp\)")
# “Goblin, 7 hp”, but not the damage in “sting (1 hp)”
_POINTS_FIRST = verbose_pattern(rf"""
    (?: ^\(? | (?<=[,;]) | \b(?:and|has|with)\b ) [ ]? (?P<amount>{AMOUNT}) [ ]? (?:hp|h\.p\.|hit[ ]points)
    (?![a-z]) (?P<dice>)
""")
_WHOLE_HIT_DICE = pattern(rf"^(?={DICE})(?P<amount>{AMOUNT})")
# “3+1” or “1/2”. Any asterisks after the number were already stripped as Markdown.
_COUNTED_HIT_DICE = pattern(
    r"^(?:(?P<half>½|1/2)|(?P<count>[0-9]{1,3})(?P<plus> ?[-+] ?[0-9]{1,3})?)(?![0-9d/])"
)
_REGENERATION = pattern(rf"^(?P<amount>{AMOUNT})")
_REGAINS = verbose_pattern(rf"""
    ^ [^.]{{0,80}}? \b regains [ ] (?: {NUMBER}[ ]?\((?P<dice>{AMOUNT})\) | (?P<amount>{AMOUNT}) )
    [ ] (?:hit[ ]points?|hp) [ ] (?: at[ ]the[ ](?:start|end)[ ]of[ ](?:each[ ]of[ ])?\w+[ ]turns?
        | (?:each|every|per|a)[ ](?:round|turn) )
    (?: [ ]if[ ]it[ ]has[ ]at[ ]least[ ]1[ ]hit[ ]point (?=\.) )?
""")

_DAMAGE_TYPE = pattern(rf"(?a:\b(?:{'|'.join(DAMAGE_TYPES)})\b)")
_ONLY_TYPE = pattern(rf"(?:{_DAMAGE_TYPE.pattern})(?: damage)?\.?")
_BETWEEN_TYPES = pattern(r",? (?:and|or) |[,/]")
# “bludgeoning, piercing, and slashing from nonmagical attacks”: the condition covers the types before it.
_CONDITION = pattern(r"\b(?:non-?magical|from|that|except|while|unless|not made|dealt)\b|\(")
# “fire 10” takes points off each hit, which is not the same as halving it.
_TYPE_WITH_POINTS = pattern(rf"{_DAMAGE_TYPE.pattern} [0-9]")


def read_armor_class(creature: Creature, draft: SheetDraft) -> None:
    """Read the AC as worn armor if the text names a known kind, like chain, or else as natural armor."""
    found = creature.take("ac", _ARMOR_CLASS)
    if found is None:
        draft.notes.warn("I found no AC, so it is unarmored.")
        return
    if again := next((field for field in creature.labelled("ac") if not field.was_read), None):
        draft.notes.warn(
            f"The text also has {quote(str(again))}, and I kept the first AC. If it holds several creatures, "
            "start each with its name on a line of its own, since their attacks are now mixed."
        )
    ac, source = _ascending_ac(found, creature, draft), found["source"] or ""
    carried = " ".join(field.value for field in creature.labelled("gear"))
    if worn := _WORN.search(source) or _WORN_GEAR.search(carried):
        layer = gear.new_layer(worn[1].lower(), None, ac)
        draft.armor.append(layer)
        draft.notes.warn(
            f"I made AC {ac} worn {layer.name} armor, with that AC "
            f"and the preset's {layer.points} armor points."
        )
    else:
        draft.set_number("natural_ar", ac)
        named = f" ({source})" if source and source.lower() not in ("natural", "natural armor") else ""
        draft.notes.warn(f"I made AC {ac}{named} natural armor, which never wears out.")


def read_hit_points(creature: Creature, draft: SheetDraft) -> None:
    """Read the hit points, preferring a fixed number to the hit dice."""
    found = (
        creature.take("hit dice", _DICE_THEN_POINTS)
        or creature.take("hp", _HIT_POINTS)
        or next(filter(None, (field.take(_POINTS_FIRST) for field in creature.fields)), None)
    )
    if found:
        amount = draft.parse_dice(found["amount"])
        draft.set_pool("hp", amount)
        unused = creature.take("hit dice", _WHOLE_HIT_DICE) or creature.take("hit dice", _COUNTED_HIT_DICE)
        if hit_dice := found["dice"] or (unused and unused[0]):
            draft.notes.warn(f"I set its hit points to {amount} and left out the hit dice, {hit_dice}.")
    elif found := creature.take("hit dice", _WHOLE_HIT_DICE):
        draft.set_pool("hp", draft.parse_dice(found["amount"]))
    elif found := creature.take("hit dice", _COUNTED_HIT_DICE):
        amount = draft.parse_dice("1d4" if found["half"] else f"{found['count']}d8{found['plus'] or ''}")
        draft.set_pool("hp", amount)
        draft.notes.warn(f"I took a hit die for a D8, so {quote(found[0])} gives {amount} hit points.")
    else:
        draft.notes.warn("I found no hit points, so its damage will only be tallied.")


def read_regeneration(creature: Creature, draft: SheetDraft) -> str:
    """Return the amount that the creature heals each round, as text."""
    amount = found["amount"] if (found := creature.take("regeneration", _REGENERATION)) else ""
    for feature in creature.features:
        if not amount and "regenerat" in feature.name.lower() and (found := _REGAINS.match(feature.text)):
            amount = found["dice"] or found["amount"]
            feature.text, feature.was_read = feature.text[found.end() :], True
    if not amount:
        return ""
    amount = validate_regeneration(draft.parse_dice(amount))
    draft.notes.warn(f"It regenerates {amount} at the end of each round, and only being down stops that.")
    return amount


def _ascending_ac(found: re.Match[str], creature: Creature, draft: SheetDraft) -> int:
    """Return the AC on the modern scale, converting from old editions that count downward from 10."""
    ac = draft.parse_number(found["ac"])
    if found["other"]:
        ac = max(ac, int(found["other"]))
        draft.notes.warn(f"Of the two numbers in {quote(found[0])} I took {ac} as the ascending AC.")
        return ac
    counts_dice = any(_COUNTED_HIT_DICE.match(field.value) for field in creature.labelled("hit dice"))
    if ac < 1 or (ac <= 10 and creature.labelled("thac0")) or (ac < 10 and counts_dice):
        draft.notes.warn(f"AC {ac} seems to count downward, so I made it {20 - ac}.")
        return 20 - ac
    return ac


def read_resistances(creature: Creature, notes: Notes) -> str:
    """Return the resistances as text like “fire half”. One that always applies beats a conditional one."""
    plain: dict[str, str] = {}
    conditional: dict[str, str] = {}
    for field in creature.labelled("immune", "half", "double"):
        unread = []
        for clause in field.value.split(";"):
            types, rest = _split_damage_types(clause)
            has_condition = bool(types and _CONDITION.search(clause))
            for kind in types:
                if (conditional if has_condition else plain).setdefault(kind, field.label) != field.label:
                    notes.warn(f"It has two resistances to {kind}, and I kept the first.")
            if has_condition and any(conditional[kind] == field.label for kind in types):
                written = quote(f"{field.written} {clause}", 140)
                notes.warn(
                    f"I made {written} hold against all damage of those types. Untyped damage gets past it."
                )
            unread += rest
        _leave_unread(field, unread)
    resisted = plain | {kind: how for kind, how in conditional.items() if kind not in plain}
    return validate_resistances(", ".join(f"{kind} {how}" for kind, how in resisted.items()))


def _split_damage_types(clause: str) -> tuple[list[str], list[str]]:
    """Return the damage types in a clause, and separately its other items, such as conditions."""
    if _TYPE_WITH_POINTS.search(clause):
        return [], [clause]
    if condition := _CONDITION.search(clause):
        # In “nonmagical slashing” the types come after the condition.
        types = _DAMAGE_TYPE.findall(
            clause if condition[0].lower().startswith("non") else clause[: condition.start()]
        )
        return [kind.lower() for kind in types], [] if types else [clause]
    items = [item.strip() for item in _BETWEEN_TYPES.split(clause)]
    types = [item.split()[0].rstrip(".").lower() for item in items if _ONLY_TYPE.fullmatch(item)]
    return types, [item for item in items if item and not _ONLY_TYPE.fullmatch(item)]


def _leave_unread(field: Field, unread: list[str]) -> None:
    """Put the items that aren't damage types back in the field, so the user is told they were skipped."""
    field.value = ", ".join(item.strip() for item in unread if item.strip().lower() != "none")
    field.was_read = not field.value
