"""Asks for changes to a list of modifiers: a power's, a weapon's, a layer of armor's or a character's own."""

import zlib
from collections.abc import Sequence
from typing import get_args

from discord import SelectOption

from bot.combat.model.profiles.conditions import SUMMARIES
from bot.combat.notation import grants, lists
from bot.combat.notation.grants import TARGETS, Modifier, edit_grants, read_grants, write_grants
from bot.combat.refusal import Problems, Refusal, quote
from bot.sheets.cards.card import Changes
from bot.sheets.cards.plain_words import in_figures
from bot.views.editor.questions import FormQuestion, choice
from bot.views.editor.sentences import modifier_phrases
from bot.views.panel.fields import FormField, MenuField, RadioField, TextField
from bot.views.ui.press import Press, one_of
from bot.views.wording.text import OPTION, clip
from bot.views.wording.words import Words

_DAMAGE_TYPES = (
    "fire", "cold", "lightning", "acid", "poison", "psychic", "slashing", "piercing", "bludgeoning", "magic",
)  # fmt: skip
_D20_TYPES = ("force", "necrotic", "radiant", "thunder")
_NARROWED = ("save", "saves vs", "check")  # these apply to the one kind that is typed
_UNSIGNED = {"hurt": "{} each round", "heal": "heal {} each round", "horror": "horror {}"}
_NO_AMOUNT = "Say by how much, like -3 or +1D4, or pick advantage or disadvantage."


def modifier_question(held: str, words: Words) -> FormQuestion:
    """Ask for one change to any number of rolls, and which of the modifiers in `held` to remove."""
    subjects = _subjects(words)
    removable = {str(zlib.crc32(str(x).encode())): x for x in read_grants(held)}

    def read(sent: Press) -> Changes:
        picked = sent.picked("rolls", [x.value for x in subjects])
        removed = [removable[key] for key in sent.picked("remove", removable)]
        kept = write_grants(x for x in removable.values() if x not in removed)
        added = _new_modifiers([x.value for x in subjects if x.value in picked], sent)
        return {"grants": edit_grants(kept, added) if added else kept}

    edges = [choice("neither", "Neither"), *(choice(x, x.capitalize()) for x in get_args(grants.Advantage))]
    fields: list[FormField] = [
        MenuField(
            "rolls", "What it changes", subjects, "Pick all that change by the same amount.", several=True
        ),
        TextField("amount", "By how much", "Like -3, +2 or +1D4"),
        RadioField("edge", "Or with", edges),
        TextField(
            "only", "Which save or skill", "Like poison or prowl", "Only if you picked one kind of them."
        ),
    ]
    if removable:
        options = [choice(key, clip(modifier_phrases([x], words)[0], OPTION)) for key, x in removable.items()]
        fields.append(
            MenuField("remove", "Remove", options, "What you don't pick here is kept.", several=True)
        )
    return FormQuestion(fields, {"edge": "neither", "held": held}, read)


def resistance_question(held: str, words: Words) -> FormQuestion:
    """Ask for a resistance to types of damage, or an immunity to conditions, to add to `held`."""
    known = [x.kind for x in grants.granted(held, grants.RESIST) if x.kind not in SUMMARIES]
    types = list(dict.fromkeys([*known, *_DAMAGE_TYPES, *(() if words.palladium else _D20_TYPES)]))
    ways = [
        choice("half", "Half damage"),
        choice("immune", "No damage"),
        choice("double", "Double damage"),
        choice("none", "The usual effect", "Removes a resistance or immunity"),
    ]

    def read(sent: Press) -> Changes:
        how = one_of(sent.field("how") or "", (x.value for x in ways))
        named = sorted(sent.picked("types", types)) + _listed(sent.field("other"))
        conditions = sorted(sent.picked("conditions", SUMMARIES))
        if not (named or conditions):
            raise Refusal("Pick a type of damage or a condition.")
        unless = lists.unless_text(_listed(sent.field("unless"))) if how != "none" else ""
        for kind in named:
            if not lists.match_resistance(f"{kind} half{unless}"):
                raise Refusal(
                    f"I can't read {quote(kind + unless)}. Each type of damage is one word, like “silver”."
                )
        entries = [f"{kind} {how}{unless}" for kind in named]
        entries += [f"{x} {'none' if how == 'none' else 'immune'}" for x in conditions]
        return {"grants": edit_grants(held, ", ".join(dict.fromkeys(entries)))}

    immunities = [choice(x, x.capitalize(), told) for x, told in SUMMARIES.items()]
    fields: list[FormField] = [
        MenuField("types", "Types of damage", [choice(x, x.capitalize()) for x in types], several=True),
        RadioField("how", "They deal", ways),
        TextField("other", "Another type", "Like laser"),
        TextField("unless", "Unless the damage is also", "Like magic or silver"),
        MenuField("conditions", "Immune to these conditions", immunities, several=True),
    ]
    return FormQuestion(fields, {"how": "half", "held": held}, read)


def _subjects(words: Words) -> list[SelectOption]:
    """Return everything that a modifier can change in this game, with the commonest first."""
    strike = words.strike_bonus
    labels = {
        "strike": strike,
        "parry": "parry",
        "dodge": words.dodge_bonus,
        "actions": "actions each round",
        "initiative": "initiative",
        "saves": "all saves",
        "damage": "damage that it deals",
        "attackers": "attacks against it",
        "checks": "all skills and checks",
        "save": "one kind of save",
        "saves vs": "saves against powers of one kind",
        "check": "one skill",
        "roll": "roll with it",
        "entangle": "entangle",
        **{f"{when} strike": f"{when} {strike} only" for when in ("melee", "ranged")},
        **{f"{when} damage": f"{when} damage only" for when in ("melee", "ranged")},
        **{f"{when} attackers": f"{when} attacks against it" for when in ("melee", "ranged")},
        "hurt": "takes damage each round",
        "heal": "heals each round",
        "horror": "Horror Factor",
    }
    labels |= {name: name for name in TARGETS if name not in labels}
    return [
        choice(name, label[0].upper() + label[1:])
        for name, label in labels.items()
        if words.palladium or not (name in TARGETS and TARGETS[name].palladium_only)
    ]


def _new_modifiers(subjects: Sequence[str], sent: Press) -> str:
    """Return the modifiers that the form adds, as a list that the rules read."""
    amount, only = in_figures(sent.field("amount") or ""), sent.field("only")
    edge = one_of(sent.field("edge") or "neither", ("neither", *get_args(grants.Advantage)))
    values = ([amount] if amount else []) + ([] if edge == "neither" else [edge])
    problems, narrowed = Problems(), any(x in _NARROWED for x in subjects)
    if bool(subjects) != bool(values):
        problems.add(_NO_AMOUNT if subjects else "Pick what it changes.")
    if narrowed != bool(only):
        problems.add(
            "Say which save or skill it is for."
            if narrowed
            else f"To change only {quote(only or '')}, pick “One kind of save” or “One skill”."
        )
    problems.refuse()
    modifiers: list[Modifier] = []
    for subject in subjects:
        for value in values:
            with problems.noted():
                modifiers.append(_modifier(subject, value, only or ""))
    problems.refuse()
    return ", ".join(map(str, modifiers))


def _modifier(subject: str, value: str, only: str) -> Modifier:
    if template := _UNSIGNED.get(subject):
        text = template.format(value.lstrip("+"))
    else:
        signed = value if value[0] in "+-−–" or value.isalpha() else f"+{value}"
        text = f"{subject} {only} {signed}" if subject in _NARROWED else f"{subject} {signed}"
    try:
        (modifier,) = read_grants(text)
    except (Refusal, ValueError):  # the second means that the amount held several modifiers
        example = "2 or 1D6" if subject in _UNSIGNED or "damage" in subject else "-3, +2 or +1D4"
        raise Refusal(f"I can't use {quote(value)} for that. Give an amount like {example}.") from None
    return modifier


def _listed(text: str | None) -> list[str]:
    words = (text or "").lower().replace(" or ", ",").replace(" and ", ",")
    return [word.strip() for word in words.split(",") if word.strip()]
