"""The form for orders, and the GM's page for putting combatants on auto."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from discord import SelectOption

from bot.combat import limits, moves
from bot.combat.model import styles
from bot.combat.model.combatant import Combatant, Orders, Style
from bot.combat.model.profiles.profile import ReactSetting
from bot.combat.refusal import Refusal, plural
from bot.combat.visibility.sight import Sight
from bot.sheets.typed_text import whole_number
from bot.views.fight.prompts import targets
from bot.views.fight.prompts.weapon_menus import weapon_options
from bot.views.narration.formatting import all_names
from bot.views.panel.actions import HOME, encode_detail
from bot.views.panel.fields import MenuField, PanelForm, TextField
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import MENU_OPTIONS, PRIMARY, ComponentMaker, in_rows
from bot.views.ui.post import Post
from bot.views.ui.press import Press, one_of, read_id
from bot.views.wording.equipment import volley_name
from bot.views.wording.house_rules import style_effect
from bot.views.wording.power_lines import power_terms
from bot.views.wording.text import CONTENT, OPTION, clip, fit_lines
from bot.views.wording.words import STYLES, words_for

ALL_ENEMIES = "enemies"
_FIRST = "first:"  # begins the menu value of a power to use before attacking

_DEFENDING: dict[ReactSetting, tuple[str, str]] = {
    "ask": ("When it is worth it", "Pays an action only if that saves more than an attack would deal"),
    "free": ("Only when it is free", "Keeps every action for attacking"),
    "always": ("Always", "The best defence that you can pay for"),
    "never": ("Never", "Takes every hit"),
}


def orders_form(sight: Sight, one: Combatant) -> PanelForm:
    """Return the form that tells the bot how to play a combatant, preset to its orders or a likely target."""
    if one.down:
        raise Refusal(f"{one.name} is down, and can't follow orders.")
    opponents = targets.likely(sight, one)
    if not (one.orders or opponents):
        raise Refusal(f"There is nobody in sight for {one.name} to attack.")
    ordered = one.orders or Orders(opponents[0].id, react=one.react)
    if (target := sight.find(ordered.target)) and target not in opponents[:MENU_OPTIONS]:
        opponents.insert(0, target)
    unlisted = " For one that isn't listed, use /orders." if len(opponents) > MENU_OPTIONS else ""
    free_defences = words_for(sight.rule_set.procedure).palladium
    current = {
        "target": str(ordered.target),
        "means": _attack_value(ordered.weapon, ordered.volley)
        if ordered.weapon
        else _first_value(ordered.first),
        "style": ordered.style or "",
        "react": ordered.react or one.react,
        "rounds": str(ordered.rounds),
    }
    ways = [
        SelectOption(label=label, value=way, description=meaning)
        for way, (label, meaning) in _DEFENDING.items()
        if way != "free" or free_defences or way == current["react"]
    ]
    fields: list[TextField | MenuField] = [
        MenuField(
            "target",
            "Target",
            [targets.option(sight, one, other) for other in opponents],
            f"You are asked again once its group is down, or you get badly hurt.{unlisted}",
            required=True,
        ),
        MenuField(
            "means",
            "Weapon or power",
            _attack_options(sight, one),
            "If none, the best that spends no missiles or points.",
        ),
        MenuField("style", "Style", _styles(sight, one), "Used whenever you have the actions for it."),
        MenuField("react", "Defend", ways),
        TextField("rounds", "Rounds", "1", f"1 to {limits.ORDER_ROUNDS}", longest=3),
    ]
    shown = [each for each in fields if isinstance(each, TextField) or each.options]
    return PanelForm("orders", f"Orders for {one.name}", shown, current, partial(_orders_move, one))


def auto_post(sight: Sight, channel: ChannelContext) -> Post:
    """Return the page where the GM chooses which combatants the bot plays automatically."""
    controls = ComponentMaker(channel.encounter_id)
    starting, stopping = _auto_options(sight, auto=True), _auto_options(sight, auto=False)
    lines = [
        "**Auto**: I attack, defend, reload and move for them, without asking you.",
        f"On auto: {all_names(one.name for one in sight.combatants if one.auto) or 'nobody in sight'}.",
    ]
    if any(one.hidden for one in sight.combatants):
        lines.append("-# For someone hidden, it begins once they are revealed.")
    if max(len(starting), len(stopping)) > MENU_OPTIONS:
        lines.append("-# For anyone who isn't listed, use /init auto.")
    rows = (
        controls.menu("panel", "Put on auto", starting, encode_detail("auto_start", HOME))
        + controls.menu("panel", "Take off auto", stopping, encode_detail("auto_stop", HOME))
        + in_rows([controls.button("panel", "Done", PRIMARY, encode_detail("show", HOME))])
    )
    return Post(fit_lines(lines, CONTENT), rows=rows)


def auto_choices(sight: Sight, *, auto: bool) -> dict[str, list[Combatant]]:
    """Return who can be switched to or from automatic play, keyed by menu value, with the GM's first."""
    groups: dict[str, list[Combatant]] = {}
    for one in sorted(sight.combatants, key=lambda one: one.has_player):
        if one.auto != auto and not (auto and one.down):
            key = f"{one.side}:{one.group}" if one.group and not one.has_player else str(one.id)
            groups.setdefault(key, []).append(one)
    enemies = [group for group in groups.values() if group[0].side == "enemy" and not group[0].has_player]
    return (
        {ALL_ENEMIES: [one for group in enemies for one in group], **groups} if len(enemies) > 1 else groups
    )


def _auto_options(sight: Sight, *, auto: bool) -> list[SelectOption]:
    return [
        SelectOption(label="All enemies", value=value, description=plural(len(members), "combatant"))
        if value == ALL_ENEMIES
        else SelectOption(label=_group_label(members), value=value, description=members[0].side)
        for value, members in auto_choices(sight, auto=auto).items()
    ]


def _group_label(members: Sequence[Combatant]) -> str:
    return f"{members[0].group} ×{len(members)}" if len(members) > 1 else members[0].name


def _attack_options(sight: Sight, one: Combatant) -> list[SelectOption]:
    """Return menu options for weapons, missile volleys and damaging powers, always with the one ordered."""
    words = words_for(sight.rule_set.procedure)
    options = [
        SelectOption(
            label=x.name, value=_attack_value(x.name), description=clip(power_terms(x, words), OPTION)
        )
        for x in one.profile.castable
        if x.deals_damage
    ]
    options[:0] = weapon_options(sight, one, max(MENU_OPTIONS - len(options), MENU_OPTIONS // 2))
    for option in options:
        option.value = _attack_value(*_read_attack(option.value))
    # A form holds only five fields, so a power to begin with shares this one.
    first = one.orders.first if one.orders else None
    options += [
        SelectOption(
            label=f"First {x.name}, then attack",
            value=_first_value(x.name),
            description=clip(power_terms(x, words), OPTION),
        )
        for x in sorted(one.profile.castable, key=lambda power: power.name != first)
        if x.lasts or x.heal or x.name == first
    ]
    if one.orders and (named := one.orders.weapon):
        value, volley = _attack_value(named, one.orders.volley), one.orders.volley or 1
        if value not in [option.value for option in options[:MENU_OPTIONS]]:
            weapon = next((x for x in one.profile.weapons if x.name == named), None)
            options.insert(
                0, SelectOption(label=volley_name(weapon, volley) if weapon else named, value=value)
            )
    return options


def _attack_value(name: str, volley: int | None = None) -> str:
    """Encode a weapon or power as a menu value: `w:Axe`, or `v4:Rocket` for a volley of more than one."""
    return f"v{volley}:{name}" if volley and volley > 1 else f"w:{name}"


def _first_value(power: str | None) -> str:
    return f"{_FIRST}{power}" if power else ""


def _read_attack(value: str) -> tuple[str, int | None]:
    """Decode a value of the Weapon or power menu into a name and a volley size."""
    kind, _, name = value.partition(":")
    return name, int(kind[1:]) if kind[1:].isdecimal() else None


def _styles(sight: Sight, one: Combatant) -> list[SelectOption]:
    paired = any(weapon.paired for weapon in one.profile.weapons)
    options = []
    for style in sight.styles:
        if not styles.STYLE_RULES[style].called and (paired or style != "twin"):
            effect = style_effect(style, sight.house, sight.order, blind=sight.blind)
            terms = clip(f"{plural(styles.cost(style, sight.house), 'action')} · {effect}", OPTION)
            label = "Normal" if style == "normal" else STYLES[style].capitalize()
            options.append(SelectOption(label=label, value=style, description=terms))
    return options if len(options) > 1 else []


def _orders_move(one: Combatant, form: Press) -> moves.GiveOrders:
    picked, first = form.field("means"), None
    if picked and picked.startswith(_FIRST):
        first, picked = picked.removeprefix(_FIRST), None
    elif picked and one.orders and one.orders.weapon:  # the menu can't show both, so it keeps the other
        first = one.orders.first
    means, volley = _read_attack(picked) if picked else (None, None)
    style, react = form.field("style"), form.field("react")
    return moves.GiveOrders(
        read_id(form.field("target") or ""),
        one.id,
        means,
        one_of(style, get_args(Style)) if style and style != "normal" else None,
        one_of(react, get_args(ReactSetting)) if react and react != one.react else None,
        whole_number("“Rounds”", form.field("rounds") or "1"),
        volley,
        first,
    )
