"""The forms for the weapons, powers and resources of a combatant or a sheet, each with its move."""

from dataclasses import replace

from discord import SelectOption

from bot.combat import limits, moves
from bot.combat.model.combatant import Combatant
from bot.combat.model.options import option_values, options_of
from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.model.profiles.profile import Weapon
from bot.combat.model.profiles.stat_options import given
from bot.combat.refusal import Refusal
from bot.sheets.typed_text import read_box, read_save, whole_number
from bot.views.panel.character_forms import damage_example
from bot.views.panel.fields import NAME, MenuField, PanelForm, TextField
from bot.views.panel.items import item_terms
from bot.views.ui.press import Press, one_of
from bot.views.wording.fields import box_text
from bot.views.wording.text import figure
from bot.views.wording.words import Words

_WEAPON_KINDS = {name: stat for name, stat in options_of(Weapon).items() if stat.section == "kind"}


def weapon_form(words: Words, who: int, whose: str, weapon: Weapon | None) -> PanelForm:
    """Return the form for adding a weapon, or for editing `weapon` if it is given."""
    values = option_values(weapon) if weapon else {}
    kinds = [
        SelectOption(label="The default", value="default", description="Used when you just pick a target")
    ]
    kinds += [
        SelectOption(label=stat.label.capitalize(), value=name, description=str(stat.example))
        for name, stat in _WEAPON_KINDS.items()
        # A kind that the weapon has is always listed, or submitting the form would clear it.
        if words.palladium or not stat.palladium_only or name in values
    ]
    naming: str | None = "For a weapon that it has, fill in only what changes."
    if weapon:
        naming = "What it has fired stays fired." if weapon.ammo else None
    firing = "Like: ammo 20, spares 2. For a burst: feeds from Rifle, uses 6, actions 2"
    fields: list[TextField | MenuField] = [
        replace(NAME, example="Like Longbow", note=naming, required=True),
        TextField("damage", "Damage", damage_example(words)),
        TextField("bonus", f"Its own {words.strike_bonus} bonus", "0", longest=10),
        MenuField("kind", "It is", kinds, several=True),
        TextField("firing", "Ammunition and actions", "Optional", firing),
    ]

    def move(sent: Press) -> moves.AddWeapon:
        picked = sent.picked("kind", ["default", *_WEAPON_KINDS])
        options = read_box(Weapon, "firing", sent.field("firing")) | given({"damage": sent.field("damage")})
        options |= dict.fromkeys(picked - {"default"}, True)
        if bonus := sent.field("bonus"):
            options["bonus"] = whole_number("The bonus", bonus)
        return moves.AddWeapon(
            who, sent.field("name") or "", options, "default" in picked, whole=bool(weapon)
        )

    if weapon is None:
        return PanelForm("weapon", f"A weapon for {whose}", fields, move=move)
    current = {
        "name": weapon.name,
        "damage": weapon.damage,
        "bonus": f"{weapon.bonus:+}" if weapon.bonus else "",
        "kind": ",".join(name for name in _WEAPON_KINDS if name in values),
        "firing": box_text(weapon, "firing", words),
    }
    return PanelForm("weapon", f"Edit {weapon.name}", fields, current, move)


def power_form(words: Words, who: int, whose: str, power: Power | None) -> PanelForm:
    """Return the form for adding a power, such as a spell, or for editing `power` if it is given."""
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

    def move(sent: Press) -> moves.AddPower | None:
        if not form.edited_boxes(sent):
            return None
        options = read_box(Power, "cost", sent.field("cost")) | read_box(Power, "does", sent.field("does"))
        options |= read_save(sent.field("save") or "") | given({"duration": sent.field("duration")})
        return moves.AddPower(who, sent.field("name") or "", options, whole=bool(power))

    current = {}
    if power:
        current = {
            "name": power.name,
            "cost": box_text(power, "cost", words),
            "does": box_text(power, "does", words),
            "save": box_text(power, "save", words).replace(",", ""),
            "duration": power.duration,
        }
    form = PanelForm(
        "power", f"Edit {power.name}" if power else f"A power for {whose}", fields, current, move
    )
    return form


def resource_form(words: Words, who: int, whose: str, resource: Resource | None) -> PanelForm:
    """Return the form for adding a resource, such as spell points, or for editing `resource` if given."""

    def move(sent: Press) -> moves.SetResource | None:
        if not form.edited_boxes(sent):
            return None
        left = whole_number("“How much is left”", typed) if (typed := sent.field("left")) else None
        name = resource.name if resource else sent.field("name") or ""
        return moves.SetResource(who, name, sent.field("maximum") or "", left)

    maximum = TextField("maximum", "Maximum", "A number or dice, like 25 or 3D6", required=True)
    if resource:
        note = f"Now {figure(resource.left)}. Left empty, what is spent stays spent."
        fields = [maximum, TextField("left", "How much is left", "Optional", note, longest=13)]
        form = PanelForm(
            "resource", f"Edit {resource.name}", fields, {"maximum": str(resource.maximum)}, move
        )
    else:
        example = "Like P.P.E. or I.S.P." if words.palladium else "Like slot or ki"
        name = replace(NAME, example=example, note="What powers are paid with.", required=True)
        fields = [name, maximum, TextField("left", "How much is left", "All of it", longest=13)]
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
