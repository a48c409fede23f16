"""The parts of a power and of a weapon. Each has a button on the card, and a form behind it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.combat.fields import stats_of
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.sheets.cards.card import Card
from bot.views.editor import power_questions as powers
from bot.views.editor import result_questions as results
from bot.views.editor import weapon_questions as weapons
from bot.views.editor.modifier_questions import modifier_question, resistance_question
from bot.views.editor.questions import FormQuestion, form_of, name_question, read_answers
from bot.views.panel.fields import PanelForm
from bot.views.ui.press import Press, one_of
from bot.views.wording.words import Words

FIRST = "first"  # the form that begins a new power or weapon; it has no button


class CardPart(NamedTuple):
    """One button of a card, and the questions of its form."""

    label: str
    questions: Callable[[Card[Any], Words], list[FormQuestion]]


def _first_power_questions(card: Card[Power], words: Words) -> list[FormQuestion]:
    return [
        name_question(card),
        powers.cost_question(card),
        results.first_damage_question(words),
        powers.first_targets_question(),
    ]


_NAME = CardPart("Name", lambda card, words: [name_question(card)])
_MODIFIERS = CardPart("Modifiers", lambda card, words: [modifier_question(card.item.grants, words)])
_RESISTANCES = CardPart("Resistances", lambda card, words: [resistance_question(card.item.grants, words)])
PARTS: dict[str, dict[str, CardPart]] = {
    "power": {
        FIRST: CardPart("A new power", _first_power_questions),
        "name": _NAME,
        "cost": CardPart("Cost", powers.cost_questions),
        "targets": CardPart("Targets & range", powers.targets_questions),
        "roll": CardPart("Roll", powers.roll_questions),
        "throw": CardPart("Saving throw", powers.save_questions),
        "duration": CardPart("Duration", results.duration_questions),
        "damage": CardPart("Damage", results.damage_questions),
        "heal": CardPart("Healing", results.healing_questions),
        "armor": CardPart("Armor", results.armor_questions),
        "condition": CardPart("Condition", results.condition_questions),
        "modifiers": _MODIFIERS,
        "resistances": _RESISTANCES,
    },
    "weapon": {
        FIRST: CardPart("A new weapon", weapons.first_questions),
        "name": _NAME,
        "damage": CardPart("Damage", weapons.damage_questions),
        "kind": CardPart("Kind & range", weapons.kind_questions),
        "ammo": CardPart("Ammunition", weapons.ammunition_questions),
        "pace": CardPart("Actions", weapons.pace_questions),
        "hit": CardPart("On a hit", weapons.on_hit_questions),
        "modifiers": _MODIFIERS,
        "resistances": _RESISTANCES,
    },
}
"""The parts of each kind of card, by the word in their buttons' custom_ids, in the buttons' order."""


def part_form(card: Card[Power | Weapon], part: str, words: Words) -> PanelForm:
    """Return the form for one part of a card, filled in."""
    label, questions = _part(card, part)
    return form_of(part, label, questions(card, words))


def answered(card: Card[Any], part: str, words: Words, sent: Press) -> Card[Power | Weapon]:
    """Return the card with the answers to one part's form."""
    questions = _part(card, part).questions(card, words)
    stats = stats_of(Power) if card.kind == "power" else stats_of(Weapon)
    changes = read_answers(questions, sent, stats, untouched_too=part == FIRST)
    return card.changed(weapons.with_likely_kind(card, changes) if card.kind == "weapon" else changes)


def _part(card: Card[Power | Weapon], part: str) -> CardPart:
    return PARTS[card.kind][one_of(part, PARTS[card.kind])]
