"""The questions about a weapon."""

from bot.combat import limits
from bot.combat.fields import stats_of
from bot.combat.model.profiles.profile import Weapon
from bot.combat.names import find, same_name
from bot.combat.notation.distances import is_distant
from bot.combat.refusal import Refusal, plural
from bot.sheets.cards.card import DEFAULT, Card, Changes
from bot.sheets.cards.plain_words import in_feet, in_figures, read_ammunition
from bot.views.editor.questions import FormQuestion, choice, flags_question, name_question, number_question
from bot.views.panel.character_forms import damage_example
from bot.views.panel.fields import FormField, MenuField, TextField
from bot.views.panel.items import powers_in_order
from bot.views.ui.components import MENU_OPTIONS
from bot.views.ui.press import Press
from bot.views.wording.power_lines import power_results
from bot.views.wording.text import OPTION, clip
from bot.views.wording.words import Words

_NONE = ","  # the value of a menu's option for nothing: no name has a comma, and it reads as no picks


def first_questions(card: Card[Weapon], words: Words) -> list[FormQuestion]:
    """Ask all that most weapons need, so that they take one form."""
    return [
        name_question(card),
        *damage_questions(card, words),
        _range_question(card),
        _ammunition_question(card),
    ]


def damage_questions(card: Card[Weapon], words: Words) -> list[FormQuestion]:
    def read(sent: Press) -> Changes:
        if not (damage := sent.field("damage")):
            raise Refusal("A weapon needs its damage, like 2D6+3.")
        return {"damage": in_figures(damage)}

    weapon = card.item
    box = TextField("damage", "Damage", damage_example(words), required=True)
    return [
        FormQuestion([box], {"damage": weapon.damage}, read),
        number_question("bonus", f"Its own bonus to {words.strike_bonus}", "Like +1", None, weapon.bonus, 0),
    ]


def kind_questions(card: Card[Weapon], words: Words) -> list[FormQuestion]:
    weapon, held = card.item, card.bearer.profile.weapons
    kinds = {name: stat for name, stat in stats_of(Weapon).items() if stat.section == "kind"}
    flags = [
        choice(name, stat.label.capitalize(), str(stat.example))
        for name, stat in kinds.items()
        if words.palladium or not stat.palladium_only or getattr(weapon, name)
    ]
    if held and held[0].name != card.saved.name:
        flags.append(choice(DEFAULT, "The default", "Used when you just pick a target"))
    values = {name: getattr(weapon, name) for name in kinds} | {DEFAULT: DEFAULT in card.changes}
    return [flags_question("kind", "It is", flags, values), _range_question(card)]


def ammunition_questions(card: Card[Weapon], words: Words) -> list[FormQuestion]:
    weapon = card.item
    questions = [_ammunition_question(card)]
    others = [x.name for x in card.bearer.profile.weapons if x.ammo and x.name != card.saved.name]
    if sources := list(dict.fromkeys(filter(None, [weapon.feeds_from, *others]))):
        options = [choice(_NONE, "No other weapon"), *(choice(name, name) for name in sources)]
        menu = MenuField(
            "feeds_from", "Or it shares the ammunition of", options, "For a fire mode, like a burst."
        )
        questions.append(
            FormQuestion(
                [menu],
                {"feeds_from": weapon.feeds_from or ""},
                lambda sent: {"feeds_from": next(iter(sent.picked("feeds_from", sources)), None)},
            )
        )
    return [*questions, number_question("uses", "Rounds that one attack uses", "1", None, weapon.uses, 1)]


def pace_questions(card: Card[Weapon], words: Words) -> list[FormQuestion]:
    weapon, note = card.item, "As in “one bite and two claws”."
    return [
        number_question("actions", "Actions that one attack takes", "1", None, weapon.actions, 1),
        number_question("per_round", "Most attacks in a round", "No limit", note, weapon.per_round),
    ]


def on_hit_questions(card: Card[Weapon], words: Words) -> list[FormQuestion]:
    weapon, bearer = card.item, card.bearer
    powers = sorted(powers_in_order(bearer.profile), key=lambda x: not same_name(x.name, weapon.on_hit))
    if not (powers or weapon.on_hit):
        raise Refusal(
            f"{bearer.name} has no power for it to use. Press Back and add one, such as a poison. "
            "This weapon's card keeps your changes meanwhile."
        )

    def read(sent: Press) -> Changes:
        if typed := sent.field("other"):
            return {"on_hit": find(typed, ((x.name, x.name) for x in powers), "power")}
        return {"on_hit": next(iter(sent.picked("on_hit", [x.name for x in powers])), "")}

    used = bearer.profile.power(weapon.on_hit)
    options = [choice(_NONE, "No power")]
    options += [choice(x.name, x.name, clip(power_results(x, words), OPTION) or None) for x in powers]
    note = "It takes no action, and is no longer cast by itself."
    fields: list[FormField] = [MenuField("on_hit", "Power used on whoever it hits", options, note)]
    if len(options) > MENU_OPTIONS:
        fields.append(TextField("other", "Or one that isn't listed", "Its name", longest=limits.NAME))
    return [FormQuestion(fields, {"on_hit": used.name if used else weapon.on_hit}, read)]


def with_likely_kind(card: Card[Weapon], changes: Changes) -> Changes:
    """Make a new weapon ranged when it gains ammunition, missiles or a long range, as /weapon add does."""
    weapon, held = card.changed(changes).item, card.bearer.profile.weapons

    def shoots(x: Weapon) -> bool:
        shares = any(other.ranged and other.name == x.feeds_from for other in held)
        return bool(x.ammo) or x.missile or shares or is_distant(x.range)

    return changes | {"ranged": True} if card.is_new and shoots(weapon) and not shoots(card.item) else changes


def _range_question(card: Card[Weapon]) -> FormQuestion:
    box = TextField("range", "Range or reach", "Like 120 feet, 80/320 ft or 30 m")
    return FormQuestion(
        [box], {"range": card.item.range}, lambda sent: {"range": in_feet(sent.field("range") or "")}
    )


def _ammunition_question(card: Card[Weapon]) -> FormQuestion:
    def read(sent: Press) -> Changes:
        ammo, spares = read_ammunition(sent.field("ammo") or "")
        return {"ammo": ammo, "spares": spares}

    weapon = card.item
    shown = [
        plural(count, noun)
        for count, noun in ((weapon.ammo, "round"), (weapon.spares, "clip"))
        if count is not None
    ]
    box = TextField(
        "ammo", "Ammunition", "Like 30 rounds, 2 clips", "Without clips, it can always be reloaded."
    )
    return FormQuestion([box], {"ammo": ", ".join(shown)}, read)
