"""The moves that the forms for powers, resources and traits stand for."""

from typing import assert_never

from bot.combat import moves
from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.model.profiles.profile import STATS
from bot.combat.record import with_values
from bot.combat.refusal import Refusal
from bot.combat.rulebook import Setting
from bot.sheets.typed_powers import read_price, read_results, read_save
from bot.sheets.typed_stats import whole_number
from bot.views.panel.fields import PanelForm
from bot.views.panel.items import Item
from cogs.components.press import Press, one_of


def power(form: Press, filled: PanelForm, who: int) -> moves.AddPower | None:
    """None if the form came back as it was filled in. An empty form changes only what is typed into it."""
    if not edited_boxes(form, filled):
        return None
    price, save = read_price(form.field("cost") or ""), read_save(form.field("save") or "")
    fields = price | read_results(form.field("does") or "")
    typed = {
        "save": save.kind,
        "against": save.against,
        "half": save.half,
        "duration": form.field("duration"),
    }
    fields |= {name: value for name, value in typed.items() if value}
    named, cost = None if filled.current else frozenset(fields), str(fields.pop("cost", ""))
    return moves.AddPower(who, with_values(Power(form.field("name") or ""), fields), cost, named)


def resource(form: Press, filled: PanelForm, who: int, old: Resource | None) -> moves.SetResource | None:
    """None if the form came back as it was filled in."""
    if not edited_boxes(form, filled):
        return None
    left = whole_number("“How much is left”", typed) if (typed := form.field("left")) else None
    name = old.name if old else form.field("name") or ""
    return moves.SetResource(who, name, form.field("maximum") or "", left)


def spend(form: Press, who: int) -> moves.SpendResource | moves.RestoreResource:
    name, amount = form.field("resource") or "", form.field("amount")
    if one_of(form.field("how") or "", ("spend", "restore")) == "restore":
        return moves.RestoreResource(who, name, amount)
    if amount is None:
        raise Refusal("Say how much to spend.")
    return moves.SpendResource(who, name, amount)


def traits(form: Press, filled: PanelForm, who: int) -> moves.Traits | None:
    """Only what was edited, or None if nothing was. A box that was emptied is cleared."""
    stats: dict[str, Setting] = {name: text or "none" for name, text in edited_boxes(form, filled).items()}
    # The box showed the whole list, so whatever was deleted from it is removed.
    stats |= {name: f"none, {text}" for name, text in stats.items() if STATS[name].edited}
    if typed := str(stats.get("horror", "")):
        stats["horror"] = 0 if typed.lower() == "none" else whole_number("Horror Factor", typed)
    return moves.Traits(who, stats) if stats else None


def remove(who: int, item: Item) -> moves.RemovePower | moves.RemoveResource:
    match item:
        case Power():
            return moves.RemovePower(who, item.name)
        case Resource():
            return moves.RemoveResource(who, item.name)
        case _:
            assert_never(item)


def edited_boxes(form: Press, filled: PanelForm) -> dict[str, str]:
    """The boxes that differ from what they were filled in with, which must still be true."""
    if filled.changed_since(form.control):
        raise Refusal(
            "That was changed while the form was open, and sending it would overwrite the change. "
            "Open it again to start afresh, or press Try again to send yours anyway."
        )
    sent = {box.name: form.field(box.name) or "" for box in filled.fields}
    return {name: text for name, text in sent.items() if text != filled.current.get(name, "")}
