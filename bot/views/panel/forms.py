"""The forms for joining, for a combatant's numbers and weapons, and for the GM's orders."""

from collections.abc import Sequence
from dataclasses import replace

from discord import SelectOption

from bot.combat import limits
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.conditions import CONDITIONS
from bot.combat.visibility.sight import Sight
from bot.sheets.opponents import opponents_for
from bot.views.panel.fields import MenuField, PanelForm, TextField
from bot.views.panel.filled_in import edit_fields
from bot.views.panel.menus import describe
from bot.views.ui.camp_options import camp_options
from bot.views.ui.components import MENU_OPTIONS
from bot.views.wording.powers import hindrance_text
from bot.views.wording.words import Words, words_for

_NAME = TextField("name", "Name", "Like Ash", longest=limits.NAME)
_DICE = "A number or dice, like 12 or 2D6"
_DURATION = TextField("duration", "Duration", "Until it is removed", "Like 3, 1D4 rounds or 2 minutes.")
_SIDES = [
    SelectOption(label="Enemy", value="enemy", description="You choose its attacks and defences"),
    SelectOption(label="Enemy on auto", value="auto", description="I play it, and never ask you"),
    SelectOption(
        label="Enemy that defends itself",
        value="defends",
        description="You attack; it uses only free defences",
    ),
    SelectOption(label="Hidden enemy", value="hidden", description="Unseen by players until it attacks"),
    SelectOption(label="Ally", value="ally"),
]
COUNT = TextField("count", "How many", "1", longest=10)
SIDE = MenuField("side", "Joins as", _SIDES, "An enemy, unless you pick another.")


def join_form(sight: Sight, own_name: str) -> PanelForm:
    """For a character that has no sheet."""
    skip = "All optional: submit this empty to join without numbers. More… can set them later."
    name = replace(_NAME, example=own_name, note=skip)
    return PanelForm("join", "Join the fight", [name, *character_fields(_words(sight))])


def edit_form(sight: Sight, one: Combatant) -> PanelForm:
    """Filled in with the combatant's own numbers, which are what an edit changes, and not its suit's."""
    words, own = _words(sight), sight.own_profile(one)
    hp, damage, armor, numbers = character_fields(words)
    hp = replace(hp, note="The maximum. Wounds are kept.")
    if own.armor:
        layers = " Under another name, it goes on top." if words.palladium else ""
        armor = replace(armor, note=f"With other points, it is put on as new.{layers}")
    suit = sight.appearance(one).suit
    name = replace(_NAME, required=True, note=suit and f"These are the pilot's numbers, without {suit}.")
    current = edit_fields(one.name, own, words, sight.rule_set.actions)
    return PanelForm("edit", f"Edit {one.name}", [name, hp, damage, armor, numbers], current)


def add_form(sight: Sight, sheets: Sequence[SelectOption]) -> PanelForm:
    """For the GM's enemies and allies."""
    example = (
        "hp 2D6, sdc 20, actions 3, strike +2, parry +1, damage 2D6, armor Vest 30 AR 12"
        if _words(sight).palladium
        else "hp 2D6, attack +4, defence +2, initiative +1, damage 1D6+2, armor leather"
    )
    built_in = [SelectOption(label=x.label, value=x.name) for x in opponents_for(sight.rule_set.procedure)]
    options = [*sheets, *built_in]
    unlisted = " /init add finds any that aren't listed." if len(options) > MENU_OPTIONS else ""
    # A phone shows three fields, so those that need no typing come first.
    fields: list[TextField | MenuField] = [
        MenuField("sheet", "A sheet or a built-in opponent", options, f"Or give a name below.{unlisted}"),
        COUNT,
        SIDE,
        replace(_NAME, example="Like Goblin", note="A name or numbers replace those of what you picked."),
        TextField("numbers", "Numbers", "Optional", f"Like: {example}", longest=1_000, paragraph=True),
    ]
    return PanelForm("add", "Add to the fight", fields)


def weapon_form(words: Words, whose: str) -> PanelForm:
    """For a further weapon, or for changes to the one of that name."""
    kinds = [
        SelectOption(label="The default", value="default", description="Used when you just pick a target"),
        SelectOption(label="Ranged", value="ranged", description="So is any weapon with ammunition"),
    ]
    if words.palladium:
        kinds += [
            SelectOption(label="Blunt", value="blunt", description="Its hits can be rolled with"),
            SelectOption(label="Paired", value="paired", description="One in each hand, for twin strikes"),
            SelectOption(label="Missiles", value="missile", description="Volleys, with this damage for each"),
        ]
    fields: list[TextField | MenuField] = [
        replace(
            _NAME,
            example="Like Longbow",
            note="For a weapon that it has, fill in only what changes.",
            required=True,
        ),
        TextField("damage", "Damage", _damage_example(words)),
        TextField("bonus", f"Its own {words.strike_bonus} bonus", "0", longest=10),
        MenuField("kind", "It is", kinds, several=True),
        TextField(
            "firing",
            "Ammunition and actions",
            "Optional",
            "Like: ammo 20, spares 2. For a burst: feeds from Rifle, uses 6, actions 2",
        ),
    ]
    return PanelForm("weapon", f"A weapon for {whose}", fields)


def damage_form(sight: Sight) -> PanelForm:
    ways = [SelectOption(label="Skip armor", value="direct"), SelectOption(label="Halve it", value="half")]
    amount = TextField("amount", "Amount", _DICE, required=True)
    return PanelForm(
        "damage", "Deal damage", [_whom(sight), amount, MenuField("how", "How", ways, several=True)]
    )


def heal_form(sight: Sight) -> PanelForm:
    ways = [SelectOption(label="Temporary hit points", value="temp", description="Lost first, never healed")]
    if any(sight.appearance(one).status == "dead" for one in sight.combatants):
        ways.append(SelectOption(label="Revive the dead", value="revive"))
    amount = TextField("amount", "Amount", _DICE, required=True)
    how = MenuField("how", "How", ways, "Ordinary healing, unless you pick another.")
    return PanelForm("heal", "Heal", [_whom(sight), amount, how])


def effect_form(sight: Sight) -> PanelForm:
    changes = "strike -2, parry -2, dodge -2" if _words(sight).palladium else "attack -2, defence -2"
    fields = [
        _whom(sight),
        _condition(sight, "Condition"),
        replace(_NAME, example="Like Burning", note="Not needed with a condition."),
        _DURATION,
        TextField(
            "numbers",
            "Changes",
            "Like heal 1D6 each round",
            f"Like: actions -1, initiative -2, {changes}, 1D6 fire each round",
        ),
    ]
    return PanelForm("effect", "Add an effect", fields)


def save_form(sight: Sight) -> PanelForm:
    example = "Like magic, or poison 16 half" if _words(sight).palladium else "Like wis 13, or dex 14 half"
    note = "Its kind, the number to reach, and “half” if a success takes half the damage."
    fields = [
        _whom(sight, can_save=True),
        TextField("save", "Save", example, note, required=True),
        TextField("damage", "Damage on a failure", "Like 4D6 fire"),
        _condition(sight, "Condition on a failure"),
        _DURATION,
    ]
    return PanelForm("save", "Call for a save", fields)


def _condition(sight: Sight, label: str) -> MenuField:
    options = [
        SelectOption(label=name.capitalize(), value=name, description=hindrance_text(does, _words(sight)))
        for name, does in CONDITIONS[sight.rule_set.procedure].items()
    ]
    return MenuField("condition", label, options)


def character_fields(words: Words) -> list[TextField]:
    """The boxes for hit points, damage, armor and the other numbers."""
    others = (
        "sdc 20, actions 4, strike +2, parry +3, dodge +3, initiative +1"
        if words.palladium
        else "attack +5, defence +2, initiative +2, natural AC 12"
    )
    return [
        TextField("hp", "Hit points", _DICE),
        TextField("damage", "Weapon damage", f"{_damage_example(words)}, or 1D8 ranged"),
        TextField("armor", "Armor", f"leather, chain, plate, or like Vest 30 {words.rating} 12"),
        TextField("numbers", "Other numbers", "Optional", f"Like: {others}", longest=1_000, paragraph=True),
    ]


def _damage_example(words: Words) -> str:
    return "Like 2D6+3 or 3D6 MD" if words.palladium else "Like 1D8+3"


def _whom(sight: Sight, *, can_save: bool = False) -> TextField | MenuField:
    among = [one for one in sight.combatants if not (can_save and one.hidden)]
    if not 0 < len(among) <= MENU_OPTIONS:
        return TextField(
            "names", "Who", "Names or groups with commas, or party, or enemies", required=True, longest=1_000
        )
    options = [
        SelectOption(label=one.name, value=str(one.id), description=describe(sight, one)) for one in among
    ]
    return MenuField(
        "who", "Who", camp_options(among, MENU_OPTIONS - len(options)) + options, required=True, several=True
    )


def _words(sight: Sight) -> Words:
    return words_for(sight.rule_set.procedure)
