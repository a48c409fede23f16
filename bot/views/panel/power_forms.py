"""The forms for a combatant's powers, resources, saves and resistances."""

from discord import SelectOption

from bot.combat import limits
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.model.profiles.profile import Profile
from bot.views.panel.fields import MenuField, PanelForm, TextField
from bot.views.panel.filled_in import power_fields, trait_fields
from bot.views.panel.items import item_terms
from bot.views.wording.text import figure
from bot.views.wording.words import Words


def power_form(words: Words, whose: str, power: Power | None) -> PanelForm:
    """For a new power, or filled in with one that it has."""
    cost, others, save = (
        ("10 P.P.E.", "armor Ward 40 MDC, strike +2, parry +2, dodge +2", "magic, or magic 14 half")
        if words.palladium
        else ("1 slot", "armor Ward 10, attack +2, defence +2", "dex 14, or dex 14 half")
    )
    naming = (
        "Under another name, it is a copy."
        if power
        else "For a power that it has, fill in only what changes."
    )
    fields = [
        TextField("name", "Name", "Like Ember Dart", naming, required=True, longest=limits.NAME),
        TextField("cost", "Cost", f"Like {cost}, or {cost}, 2 actions", "Empty is free, and takes 1 action."),
        TextField(
            "does",
            "What it does",
            "Like damage 3D6 fire, stunned\nConditions: helpless, stunned, blinded, entangled",
            f"Any of: damage 3D6, heal 2D6, a condition, {others}",
            longest=1_000,
            paragraph=True,
        ),
        TextField("save", "Save that avoids it", f"Like {save}", "With no save, damage is a ranged attack."),
        TextField(
            "duration", "Duration", "Like 3, 1D4 rounds or 2 minutes", "Of armor, condition and bonuses."
        ),
    ]
    if power:
        return PanelForm("power", f"Edit {power.name}", fields, power_fields(power, words))
    return PanelForm("power", f"A power for {whose}", fields)


def resource_form(words: Words, whose: str, resource: Resource | None) -> PanelForm:
    """For a new resource, or filled in with the maximum of one that it has."""
    maximum = TextField("maximum", "Maximum", "A number or dice, like 25 or 3D6", required=True)
    if resource:
        note = f"Now {figure(resource.left)}. Left empty, what is spent stays spent."
        fields = [maximum, TextField("left", "How much is left", "Optional", note, longest=13)]
        return PanelForm("resource", f"Edit {resource.name}", fields, {"maximum": str(resource.maximum)})
    example = "Like P.P.E. or I.S.P." if words.palladium else "Like slot or ki"
    name = TextField(
        "name", "Name", example, "What powers are paid with.", required=True, longest=limits.NAME
    )
    fields = [name, maximum, TextField("left", "How much is left", "All of it", longest=13)]
    return PanelForm("resource", f"A resource for {whose}", fields)


def spend_form(words: Words, one: Combatant) -> PanelForm:
    """For a combatant that has resources."""
    resources = one.profile.resources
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
    return PanelForm("spend", f"Resources of {one.name}", fields, {"how": "spend", **only})


def traits_form(words: Words, name: str, own: Profile) -> PanelForm:
    """The traits that are lists or dice, and Horror Factor, filled in from a profile with no suit in it."""
    saves = "magic +3, psionics +2 needs 12" if words.palladium else "dex +3, wis -1"
    resists = "fire half, poison immune, silver double"
    fields = [
        TextField("saves", "Saves", "None", f"Like: {saves}", longest=limits.LIST_TEXT, paragraph=True),
        TextField(
            "resist", "Resistances", "None", f"Like: {resists}", longest=limits.LIST_TEXT, paragraph=True
        ),
        TextField("regenerate", "Regenerates", "Nothing", "What it heals after each round, like 1D6."),
        TextField("horror", "Horror Factor", "None", "Opponents save against it on first sight.", longest=10),
    ]
    return PanelForm("traits", f"Traits of {name}", fields, trait_fields(own))
