import json
from unittest.mock import ANY

import pytest

from bot.combat import limits
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import Layer, Location, Pool, Profile, Weapon
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.sheets.choices import apply_answer
from bot.sheets.sheet import Sheet
from bot.store import codec
from tests.combat.defining import make_power
from tests.sheets.helpers import read, refusal, save_power, warned
from tests.sheets.other_tools import DATABASE, FOUNDRY, IMPROVED_INITIATIVE, OPEN5E_1, OPEN5E_2, ROLL20

EFT = Profile(
    actions=3,
    init_bonus=3,
    strike=5,
    dodge=3,
    natural_ar=14,
    hp=Pool(27),
    weapons=(Weapon("Nip", "1D8-1 piercing", range="5 ft"),),
    saves="dex +3, con +4",
    resist="acid immune, prone immune",
    powers=(
        save_power(
            "Brine Breath",
            "2D6 acid",
            "dex",
            12,
            half=True,
            targets="15 ft cone",
            actions=3,
            recharge=5,
            recharge_group=ANY,
        ),
    ),
)
ILSA = Profile(
    actions=4,
    strike=2,
    parry=1,
    dodge=1,
    roll_with=2,
    pe=14,
    critical=19,
    hp=Pool(24),
    sdc=Pool(40),
    armor=(Layer("Hard suit", 50, 35, mega=True),),
    saves="psionics +2, insanity +2",
    resources=(Resource("I.S.P.", 30, 30),),
    powers=(make_power("Nudge", 4, "I.S.P."),),
)
SAME_MONSTER = {
    "5e-database": DATABASE,
    "a list": [DATABASE],
    "Open5e 1": OPEN5E_1,
    "Open5e 2": {"count": 1, "next": None, "results": [OPEN5E_2]},
    "Improved Initiative": IMPROVED_INITIATIVE,
    "its library": {"Creatures": ["a"], "Creatures.a": IMPROVED_INITIATIVE, "Spells.b": {"Name": "Glow"}},
    "its old library": {"ImprovedInitiative.Creatures.a": json.dumps(IMPROVED_INITIATIVE)},
}


def read_json(document):
    return read(json.dumps(document))


@pytest.mark.parametrize("shape", SAME_MONSTER)
def test_a_monster_reads_the_same_from_every_tool(shape):
    reading = read_json(SAME_MONSTER[shape])
    assert reading.sheets == (Sheet("Eft", EFT, npc=True),)


def test_an_attack_with_no_description_is_read_from_its_numbers():
    attack = {"name": "Beak", "attack_bonus": 5, "damage_dice": "1d8", "damage_bonus": 3}
    (sheet,) = read_json({"name": "Eft", "hit_points": 9, "actions": [attack]}).sheets
    assert sheet.profile == Profile(strike=5, hp=Pool(9), weapons=(Weapon("Beak", "1D8+3"),))


def test_a_character_of_improved_initiative_is_no_template_and_adds_its_initiative_to_dexterity():
    character = {"Name": "Bryn", "StatBlock": IMPROVED_INITIATIVE | {"InitiativeModifier": 2}}
    reading = read_json({"PersistentCharacters.a": character})
    assert reading.sheets == (Sheet("Bryn", replace(EFT, init_bonus=5)),)


def test_a_list_longer_than_a_member_keeps_reads_whole_but_for_the_unreadable():
    monsters = [{"name": f"Rat {number}", "hit_points": 2} for number in range(limits.SHEETS + 1)]
    broken = [DATABASE | {"name": "Odd", "dexterity": "quick"}, 7]
    reading = read_json({"next": "page 2", "results": [*monsters, *broken, monsters[0]]})
    assert [sheet.name for sheet in reading.sheets] == [*(x["name"] for x in monsters), "Rat 0 (2)"]
    assert "Creature 502 of the file (“Odd”)" in reading.warnings[0]
    assert "dexterity" in reading.warnings[0]
    assert "Creature 503" in reading.warnings[1]
    assert warned(reading, "one page of a longer list")


def test_roll20_applies_the_style_and_asks_about_the_modifiers():
    reading = read_json(ROLL20)
    assert reading.sheets == (Sheet("Ilsa", ILSA),)
    assert [choice.name for choice in reading.question.choices] == ["Boxing", "Coil gun", "Skiff"]
    assert warned(reading, "none of these is added: Boxing, Coil gun, Skiff")
    assert warned(reading, "“Spare suit”")
    assert codec.decode_preview(codec.encode(reading)).question == reading.question


def test_an_answer_adds_what_was_picked_and_ends_the_question():
    reading = apply_answer(read_json(ROLL20), [0, 1, 2])
    assert reading.sheets[0].profile == replace(
        ILSA,
        actions=5,
        parry=3,
        ranged_strike=1,
        sdc=Pool(50),
        saves="psionics +3, insanity +2",
        armor=(Layer("Skiff", 90, 90, mega=True), *ILSA.armor),
        weapons=(Weapon("Coil gun burst", "4D6", ranged=True),),
    )
    assert reading.question is None
    assert not warned(reading, "none of these")
    assert apply_answer(read_json(ROLL20), []).sheets[0].profile == ILSA


def test_an_answer_that_breaks_a_limit_is_refused():
    with pytest.raises(Refusal, match="actions must be"):
        apply_answer(read_json(ROLL20 | {"modifiers": [{"name": "Haste", "attacks": 40}]}), [0])


def test_foundry():
    reading = read_json(FOUNDRY)
    profile = Profile(
        actions=5,
        parry=2,
        pe=14,
        critical=19,
        hp=Pool(24),
        sdc=Pool(40),
        armor=(Layer("Hard suit", 50, 35, mega=True, locations=(Location("helmet", 30, 30),)),),
        weapons=(
            Weapon("Coil gun", "1D4x10 M.D.", True, bonus=1, ammo=20),
            Weapon("Punch", "1D4", blunt=True),
        ),
        saves="magic +2",
        resources=(Resource("P.P.E.", 8, 8),),
    )
    assert reading.sheets == (Sheet("Ilsa", profile),)
    for words in ("“Net”", "high attributes", "wounds"):
        assert warned(reading, words)


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ({"title": "Notes"}, "I read stat blocks as text"),
        ([], "no creature in a format that I know"),
        ({"name": "Ash", "system": {"attributes": {}}}, "another of Foundry's systems"),
        (IMPROVED_INITIATIVE | {"HP": {"Value": "lots"}}, "HP.Value"),
        (ROLL20 | {"modifiers": 3}, "at modifiers"),
        (OPEN5E_1 | {"wisdom_save": "\ud800"}, "broken character"),
        ([{"hit_points": 1}] * 2001, "limit is 2,000"),
    ],
)
def test_refusals(document, words):
    assert words in refusal(json.dumps(document))
