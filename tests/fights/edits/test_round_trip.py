"""Every declared field survives being written out and read again. New fields are covered too."""

import re
from typing import Literal, get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict, replace

from bot.combat.fields import stats_of, validate_fields
from bot.combat.model.combatant import Effect
from bot.combat.model.options import option_values, options_of, validate_power, with_options
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Mode, Pool, Profile, Weapon
from bot.combat.refusal import Refusal
from bot.combat.rulebook import RULE_SETS
from bot.sheets.cards.card import Bearer, Card
from bot.sheets.importing.json_export import export_sheets
from bot.sheets.importing.reading import read_preview
from bot.sheets.sheet import Sheet
from bot.views.editor.address import CardAddress
from bot.views.editor.card_post import card_post
from bot.views.editor.parts import FIRST, PARTS, answered, part_form
from bot.views.editor.questions import read_answers
from bot.views.ui.controls import read_control
from bot.views.ui.press import Press
from bot.views.wording.words import words_for

TEXTS = {
    "cost": ["10 P.P.E.", "1 Level 3 slots", "1200 I.S.P.", "1 legendary action"],
    "damage": ["2D6+3", "1D4x10 MD", "1D8 slashing + 1D6 fire", "2 direct"],
    "heal": ["2D6", "5 per level", "3D6 SDC + 1D6 HP", "1D8 + 1D8 per extra level"],
    "armor": ["Ward 40 MDC", "Vest 30 AR 12", "chain", "8 MDC per level", "AR 9 Husk 5"],
    "save": ["magic", "lethal poison"],
    "duration": [
        "3",
        "1D4 minutes",
        "2 rounds per level, concentration",
        "until saved",
        "1 + 1 day per level",
    ],
    "targets": ["1", "3", "self", "20 ft radius", "1 per level", "2 + 1 per extra level", "2 + 2 per level"],
    "range": ["touch", "80/320 ft", "10 ft per level", "20 ft + 5 ft per level"],
    "grants": ["saves +1, fire half", "attackers disadvantage, damage +1D6 fire, 2 each round"],
    "on_hit": ["Sting"],
    "each_round": ["2D6 fire", "heal 2"],
    "feeds_from": ["Rail Gun 2"],
}
BLANKS = {Weapon: Weapon("Thing", "1"), Power: Power("Thing"), Effect: Effect("Thing"), Mode: Mode("Thing")}
RULES = st.sampled_from(["chart", "d20"])


def values_of(name, stat):
    kinds = (stat.kind, *get_args(stat.kind))
    if choices := [x for kind in kinds if get_origin(kind) is Literal for x in get_args(kind)]:
        return st.sampled_from(choices)
    if str in kinds:
        return st.sampled_from(TEXTS.get(name, [stat.example]))
    return st.booleans() if bool in kinds else st.integers(*(stat.bounds or (-9 * (name != "against"), 20)))


POWER_OPTIONS = {name: values_of(name, stat) for name, stat in options_of(Power).items()}


@st.composite
def records(draw, kind):
    optional = {name: values_of(name, stat) for name, stat in options_of(kind).items()}
    options = draw(st.fixed_dictionaries({}, optional=optional))
    if kind is Power and draw(st.booleans()):
        options |= {"damage": "2D6", "save": "magic"}
    if "ammo" not in options:
        options.pop("spares", None)
    try:
        return (validate_power if kind is Power else validate_fields)(with_options(BLANKS[kind], options))
    except Refusal:
        return BLANKS[kind]


@pytest.mark.parametrize("kind", BLANKS)
@given(data=st.data())
def test_a_record_is_defined_again_by_its_options(kind, data):
    record, other = data.draw(records(kind)), data.draw(records(kind))
    assert with_options(other, option_values(record), whole=True) == record


def card_of(record, rules):
    profile = Profile(weapons=(Weapon("Rail Gun 2", "1", ammo=5),), powers=(Power("Sting", damage="1"),))
    return Card(Bearer("Ash", profile, profile, (rules, RULE_SETS[rules].house), True), record, {})


def as_shown(form):
    """What a form sends if it is left alone."""
    fields = {box.name: form.current.get(box.name, "") for box in form.fields}
    return Press(read_control(form.modal(1, 1).custom_id), [], fields)


@pytest.mark.parametrize("kind", [Power, Weapon])
@settings(max_examples=60)
@given(data=st.data(), rules=RULES)
def test_the_forms_of_a_card_read_back_every_field_that_they_show(kind, data, rules):
    card, words = card_of(data.draw(records(kind)), rules), words_for(RULE_SETS[rules].procedure)
    for name in PARTS[card.kind].keys() - {FIRST, "resistances"}:
        questions, sent = (
            PARTS[card.kind][name].questions(card, words),
            as_shown(part_form(card, name, words)),
        )
        assert answered(card, name, words, sent).changes == {}
        reread = card.changed(read_answers(questions, sent, options_of(kind), untouched_too=True)).item
        if kind is Power:  # these two are shown as what they amount to
            assert (reread.resolution, reread.at_level(1).most_targets) == (
                card.item.resolution,
                card.item.at_level(1).most_targets,
            )
            reread = replace(reread, by=card.item.by, targets=card.item.targets and reread.targets)
        assert reread == card.item


@pytest.mark.parametrize("kind", [Power, Weapon])
@given(data=st.data())
def test_saving_a_card_sets_what_changed_and_erases_nothing(kind, data):
    unseen = {"recharge_group": "Breath"} if kind is Power else {"fired": 1, "power": "Blade"}
    saved, wanted = (replace(data.draw(records(kind)), **unseen) for _ in range(2))
    move = card_of(saved, "chart").changed(asdict(wanted)).move(1)
    assert validate_fields(with_options(saved, move.options, whole=move.whole)) == wanted


@pytest.mark.parametrize("kind", [Power, Weapon])
def test_every_option_has_a_question(kind):
    card, words = card_of(replace(BLANKS[kind], grants="dodge +1"), "chart"), words_for("palladium")
    asked = set()
    for name in PARTS[card.kind].keys() - {FIRST, "resistances"}:
        for question in PARTS[card.kind][name].questions(card, words):
            asked |= question.read(as_shown(part_form(card, name, words))).keys()
    assert asked >= stats_of(kind).keys()


@given(st.fixed_dictionaries({}, optional=POWER_OPTIONS), RULES)
def test_a_card_never_asks_for_a_commands_syntax(options, rules):
    card = card_of(Power(""), rules).changed(asdict(with_options(Power("Thing"), options)))
    post = card_post(card, CardAddress("panel", 1, 1, "power"), words_for(RULE_SETS[rules].procedure))
    assert not re.search(r"[a-z]\\?:[a-z]|as against|as bonus", post.content)


@given(records(Power), records(Mode))
def test_an_export_keeps_every_field(power, mode):
    sheet = Sheet("Shrike", Profile(mdc=Pool(9), powers=(power,), modes=(mode,)))
    assert read_preview(export_sheets([sheet]), None).sheets == (sheet,)
