"""The questions about what a power does: damage, healing, armor and a condition, and for how long."""

import re
from typing import get_args

from bot.combat import limits
from bot.combat.model.profiles.conditions import CONDITIONS, ESCAPABLE, SUMMARIES, USUAL_ESCAPE
from bot.combat.model.profiles.gear import PRESETS, put_on, read_armor
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile
from bot.combat.notation.levels import at_level
from bot.combat.notation.times import TimeUnit
from bot.combat.refusal import Refusal, quote
from bot.sheets.cards.card import Card, Changes
from bot.sheets.cards.growth import Growth
from bot.sheets.cards.plain_words import in_figures, read_number
from bot.views.editor.power_questions import against_question, each_extra_level
from bot.views.editor.questions import FormQuestion, choice, ticked
from bot.views.panel.fields import CheckField, FormField, MenuField, TextField
from bot.views.ui.press import Press, one_of
from bot.views.wording.words import Words

_PER_LEVEL = choice("level", "Per level", "Multiplied by the caster's level")
_ARMOR = re.compile(
    r"(?:(?P<name>\D.*?) )??(?P<points>[0-9]+)(?P<mega> M\.?D\.?C\.?)?"
    r"(?P<level> per level)?(?: A[RC] (?P<rating>[0-9]+))?"
)
_POINTS = re.compile(r"[0-9,]+(?: ?[sm]\.?d\.?c?\.?)?(?: points?)?(?: per level)?", re.IGNORECASE)
_UNITS: tuple[TimeUnit, ...] = get_args(TimeUnit)
_TIME = re.compile(rf"(?P<amount>[-+0-9D]+) (?P<unit>{'|'.join(_UNITS)})s?")
_ENDINGS = {"concentration": "concentration", "saved": "until saved"}


def first_damage_question(words: Words) -> FormQuestion:
    """Ask a new power's damage, so that a simple bolt takes one form."""
    box = TextField("damage", "Damage, if it deals any", _damage_example(words))
    return FormQuestion([box], {}, lambda sent: {"damage": in_figures(sent.field("damage") or "")})


def damage_questions(card: Card[Power], words: Words) -> list[FormQuestion]:
    return [_amount_question(card, TextField("damage", "Damage", _damage_example(words)))]


def healing_questions(card: Card[Power], words: Words) -> list[FormQuestion]:
    example = "Like 2D6, or 2D6 S.D.C. and 1D4 hit points" if words.palladium else "Like 1D8+3"
    return [_amount_question(card, TextField("heal", "It heals", example))]


def armor_questions(card: Card[Power], words: Words) -> list[FormQuestion]:
    def read(sent: Press) -> Changes:
        name, points = sent.field("called") or "", in_figures(sent.field("points") or "")
        flags, rating = sent.picked("how", ("mega", "level")), read_number("The rating", sent.field("rating"))
        if not points and name and name != current.get("called"):
            raise Refusal(f"Say how many points {quote(name)} has.")
        if not (_POINTS.fullmatch(points) or points.lower() in ("", *PRESETS) or points == current["points"]):
            raise Refusal(f"“{label}” takes a whole number, not {quote(points)}.")
        amount = points + " MDC" * ("mega" in flags and not re.search(r"m\.?d", points.lower()))
        text = f"{name} {Growth(amount, 'level' in flags)}".strip() + (f" AR {rating}" if rating else "")
        if points:  # called only to refuse armor that is invalid
            put_on(Profile(), read_armor(at_level(text, 1, 1)))
        return {"armor": text if points else ""}

    current = {"points": card.item.armor}  # armor that the boxes can't express is shown whole
    if found := _ARMOR.fullmatch(card.item.armor):
        how = ticked(mega=found["mega"], level=found["level"])
        current = {
            "called": found["name"] or "",
            "points": found["points"],
            "rating": found["rating"] or "",
            "how": how,
        }
    label = "Points of armor" if words.palladium else "Temporary hit points"
    mega = [choice("mega", "M.D.C.")] if words.palladium or (found and found["mega"]) else []
    fields: list[FormField] = [
        TextField("points", label, "Like 40", "Leave it empty for none."),
        CheckField("how", "Those points are", [*mega, _PER_LEVEL]),
        TextField("called", "What it is called", "Armor", longest=limits.NAME),
    ]
    if words.palladium or current.get("rating"):
        fields.append(TextField("rating", f"Its {words.rating}", "None", longest=10))
    return [FormQuestion(fields, current, read)]


def condition_questions(card: Card[Power], words: Words) -> list[FormQuestion]:
    power, games = card.item, card.bearer.games
    told = {x: hindrance.told for x, hindrance in CONDITIONS[games[0].procedure].items()}
    options = [
        choice(x, x.capitalize(), (told if len(games) == 1 else SUMMARIES)[x]) for x in sorted(SUMMARIES)
    ]

    def read(sent: Press) -> Changes:
        picked = one_of(sent.field("condition") or "none", ("none", *SUMMARIES))
        return {"condition": None if picked == "none" else picked}

    menu = MenuField("condition", "The target becomes", [*options, choice("none", "No condition")])
    questions = [FormQuestion([menu], {"condition": power.condition or ""}, read)]
    if not (power.save or power.by == "dodge"):  # or else the number belongs to that roll
        note = f"Only if it is {' or '.join(ESCAPABLE)}. Leave it empty for {USUAL_ESCAPE}."
        questions.append(against_question(power, "Number to break free", note))
    return questions


def duration_questions(card: Card[Power], words: Words) -> list[FormQuestion]:
    pieces = card.item.duration.split(", ")
    time = ", ".join(piece for piece in pieces if piece not in _ENDINGS.values())
    growth = Growth.of(time)
    growth = Growth(time) if growth.extra else growth
    found = _TIME.fullmatch(growth.base)

    def read(sent: Press) -> Changes:
        typed, flags = in_figures(sent.field("time") or ""), sent.picked("how", ("level", *_ENDINGS))
        if typed.lower() in ("instant", "instantaneous", "none"):
            typed = ""
        unit = one_of(sent.field("unit") or "round", _UNITS) + "s" * (typed != "1")
        typed = re.sub(r"^[-+0-9dDx×* ]+?(?= per |$)", rf"\g<0> {unit}", typed)
        endings = [text for flag, text in _ENDINGS.items() if flag in flags]
        return {"duration": ", ".join(filter(None, [str(Growth(typed, "level" in flags)), *endings]))}

    ways = [
        _PER_LEVEL,
        choice("concentration", "Concentration", "The caster keeps up one such power at a time"),
        choice("saved", "Until saved", "The target repeats the save each round"),
    ]
    rounds = "Melee rounds" if words.palladium else "Rounds"
    units = [choice(x, rounds if x == "round" else f"{x.capitalize()}s") for x in _UNITS]
    fields = (
        TextField("time", "How long", "Like 3, 1D4 or two minutes"),
        MenuField("unit", "Counted in", units),
        CheckField("how", "How it lasts", ways),
    )
    current = {
        "time": found["amount"] if found else growth.base,
        "unit": found["unit"] if found else "round",
        "how": ticked(level=growth.per_level, **{flag: text in pieces for flag, text in _ENDINGS.items()}),
    }
    return [FormQuestion(fields, current, read)]


def _amount_question(card: Card[Power], box: TextField) -> FormQuestion:
    """Ask for damage or healing, and how it grows. The box is named after the field."""
    growth = Growth.of(getattr(card.item, box.name))

    def read(sent: Press) -> Changes:
        base, extra = (in_figures(sent.field(name) or "") for name in (box.name, "extra"))
        if extra and not base and extra != growth.extra:
            raise Refusal(f"Give the amount that {quote(extra)} is added to.")
        per_level = bool(sent.picked("grows", ("level",)))
        return {box.name: str(Growth(base, per_level, extra)) if base else ""}

    fields = (
        box,
        CheckField("grows", "At higher levels", [_PER_LEVEL]),
        TextField("extra", f"More {each_extra_level(card)}", "Like 1D6"),
    )
    return FormQuestion(
        fields, {box.name: growth.base, "grows": ticked(level=growth.per_level), "extra": growth.extra}, read
    )


def _damage_example(words: Words) -> str:
    return "Like 3D6, 2D6 fire or 1D4 M.D." if words.palladium else "Like 4D6 fire"
