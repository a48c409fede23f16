"""The forms for the resources of a combatant or a sheet, each with its move."""

from dataclasses import replace

from discord import SelectOption

from bot.combat import moves
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.powers import Resource
from bot.combat.refusal import Refusal
from bot.sheets.typed_text import whole_number
from bot.views.panel.fields import NAME, MenuField, PanelForm, TextField
from bot.views.panel.items import item_terms
from bot.views.ui.press import Press, one_of
from bot.views.wording.text import figure
from bot.views.wording.words import Words


def resource_form(
    words: Words, who: int, whose: str, resource: Resource | None, called: str = ""
) -> PanelForm:
    """Return the form for editing `resource`, or else for adding one. `called` names the new one."""

    def move(sent: Press) -> moves.SetResource | None:
        if not form.edited_boxes(sent):
            return None
        left = whole_number("“How much is left”", typed) if (typed := sent.field("left")) else None
        name = resource.name if resource else called or sent.field("name") or ""
        return moves.SetResource(who, name, sent.field("maximum") or "", left, sent.field("recovers") or "")

    maximum = TextField("maximum", "Maximum", "A number or dice, like 25 or 3D6", required=True)
    left = TextField("left", "How much is left", "All of it", longest=13)
    rates = "Like 7 an hour, 1 a day, short rest, long rest or never."
    recovers = TextField("recovers", "Recovers", "At the usual rate", rates, longest=40)
    if resource:
        note = f"Now {figure(resource.left)}. Left empty, what is spent stays spent."
        fields = [maximum, replace(left, example="Optional", note=note), recovers]
        form = PanelForm(
            "resource",
            f"Edit {resource.name}",
            fields,
            {"maximum": str(resource.maximum), "recovers": resource.recovers},
            move,
        )
    elif called:
        form = PanelForm("resource", f"{called} for {whose}", [maximum, left], move=move)
    else:
        example = "Like P.P.E. or I.S.P." if words.palladium else "Like slot or ki"
        name = replace(NAME, example=example, note="What powers are paid with.", required=True)
        fields = [name, maximum, left, recovers]
        form = PanelForm("resource", f"A resource for {whose}", fields, move=move)
    return form


def spend_form(words: Words, one: Combatant) -> PanelForm:
    """Return the form that spends or restores one of a combatant's resources, such as spell points."""

    def move(sent: Press) -> moves.SpendResource | moves.RestoreResource:
        name, amount = sent.field("resource") or "", sent.field("amount")
        if one_of(sent.field("how") or "", ("spend", "restore")) == "restore":
            return moves.RestoreResource(one.id, name, amount)
        if amount is None:
            raise Refusal("Say how much to spend.")
        return moves.SpendResource(one.id, name, amount)

    if not (resources := one.profile.resources):
        raise Refusal(f"{one.name} has no resources. Add one under Gear & powers….")
    options = [SelectOption(label=x.name, description=item_terms(x, words)) for x in resources]
    ways = [SelectOption(label="Spend", value="spend"), SelectOption(label="Restore", value="restore")]
    fields: list[TextField | MenuField] = [
        MenuField("resource", "Resource", options, "Casting a power spends by itself.", required=True),
        MenuField("how", "Spend or restore", ways, required=True),
        TextField(
            "amount", "Amount", "A number or dice, like 5 or 2D6", "To restore it all, leave this empty."
        ),
    ]
    only = {"resource": resources[0].name} if len(resources) == 1 else {}
    return PanelForm("spend", f"Resources of {one.name}", fields, {"how": "spend", **only}, move)
