"""The move that one of the panel's buttons, menus or forms stands for."""

from typing import get_args

from bot.combat import moves
from bot.combat.model.combatant import Combatant, Effect
from bot.combat.model.profiles.conditions import Condition
from bot.combat.model.profiles.profile import ReactSetting
from bot.combat.model.profiles.stat_options import given
from bot.combat.moves.move import Names
from bot.combat.record import with_values
from bot.combat.refusal import Refusal
from bot.combat.visibility.sight import Sight
from bot.sheets.typed_powers import read_changes, read_save
from bot.sheets.typed_stats import add_stat, whole_number
from bot.sheets.typed_weapons import read_firing
from bot.views.panel.actions import Droppable, PanelAction
from bot.views.panel.fields import PanelForm
from cogs.components.panel.form_stats import changed_stats, stats_in
from cogs.components.press import Press, number, one_of, picked_combatants, unreadable


def pressed_move(action: PanelAction, who: int, press: Press) -> moves.Move:
    """The move of a button or a menu on that combatant's page."""
    if action == "react":
        return moves.Edit(who, {"react": one_of(press.choice, get_args(ReactSetting))})
    if action == "drop":
        return _drop(press.choice)
    buttons: dict[PanelAction, moves.Move] = {
        "end_hold": moves.Hold(who, hold=False),
        "away": moves.Away(who),
        "back": moves.Away(who, away=False),
        "withdraw": moves.ClearOrders(who),
        "auto_on": moves.SetAuto(who),
        "auto_off": moves.SetAuto(who, auto=False),
        "down": moves.Down(who),
        "up": moves.Down(who, down=False),
        "reveal": moves.Edit(who, hidden=False),
        "remove": moves.Remove(who),
        "end_now": moves.End(),
        "end_rested": moves.End(rest=True),
    }
    return buttons[one_of(action, buttons)]


def add(form: Press, recruit: moves.Recruit) -> moves.Add:
    side = one_of(form.field("side") or "enemy", ("enemy", "auto", "defends", "hidden", "ally"))
    stats = stats_in(form.fields)
    if side == "defends":
        add_stat(stats, "react", "free")
    return moves.Add(
        recruit,
        stats,
        count=whole_number("“How many”", form.field("count") or "1"),
        side="ally" if side == "ally" else "enemy",
        hidden=side == "hidden",
        auto=side == "auto",
    )


def edit(form: Press, filled: PanelForm, sight: Sight, one: Combatant) -> moves.Edit | None:
    """None if the form came back as it was filled in."""
    if filled.changed_since(form.control):
        raise Refusal(
            f"{one.name} was changed while the form was open, and sending it would overwrite that. "
            "Press Edit to start from the new numbers, or Try again to send yours anyway."
        )
    stats = changed_stats(filled.current, form.fields, sight.rule_set.actions)
    name = None if form.field("name") == one.name else form.field("name")
    return moves.Edit(one.id, stats, name) if stats or name else None


def weapon(form: Press, who: int) -> moves.AddWeapon:
    """For a weapon that the combatant has already, only what is filled in changes."""
    options = read_firing(form.field("firing") or "")
    options |= dict.fromkeys(_picked(form, "kind", ("default", "ranged", "blunt", "paired", "missile")), True)
    if damage := form.field("damage"):
        options["damage"] = damage
    if bonus := form.field("bonus"):
        options["bonus"] = whole_number("The bonus", bonus)
    return with_values(moves.AddWeapon(who, form.field("name") or "", named=frozenset(options)), options)


def damage(form: Press) -> moves.Damage:
    how = _picked(form, "how", ("direct", "half"))
    return moves.Damage(_whom(form), form.field("amount") or "", "direct" in how, "half" in how)


def heal(form: Press) -> moves.Heal:
    how = _picked(form, "how", ("revive", "temp"))
    return moves.Heal(_whom(form), form.field("amount") or "", "revive" in how, "temp" in how)


def effect(form: Press) -> moves.AddEffect:
    changes = read_changes(form.field("numbers") or "") | given({"condition": _condition(form)})
    typed = with_values(Effect(form.field("name") or ""), changes)
    return moves.AddEffect(_whom(form), typed, form.field("duration") or "", frozenset(changes))


def save(form: Press) -> moves.CallSave:
    kind, against, half = read_save(form.field("save") or "")
    return moves.CallSave(
        _whom(form), kind, against, form.field("damage"), half, _condition(form), form.field("duration")
    )


def _condition(form: Press) -> Condition | None:
    conditions: tuple[Condition, ...] = get_args(Condition)
    return one_of(picked, conditions) if (picked := form.field("condition")) else None


def _drop(choice: str) -> moves.Move:
    parts = choice.split(":", 2)
    if len(parts) != 3:
        raise unreadable()
    who, kind, name = number(parts[0]), one_of(parts[1], get_args(Droppable)), parts[2]
    if kind == "hold":
        return moves.LetGo(who)
    if kind == "effect":
        return moves.RemoveEffect(who, name)
    return moves.TakeOff(who, name) if kind == "armor" else moves.RemoveWeapon(who, name)


def _whom(form: Press) -> Names:
    if picked := form.field("who"):
        return picked_combatants(picked)
    if typed := form.field("names"):
        return typed
    raise Refusal("Say who: choose at least one combatant.")


def _picked(form: Press, field: str, allowed: tuple[str, ...]) -> set[str]:
    return {one_of(value, allowed) for value in (form.field(field) or "").split(",") if value}
