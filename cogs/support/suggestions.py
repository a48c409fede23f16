"""Autocomplete suggestions. They come from what the caller may see, so they reveal no secrets."""

from collections.abc import Iterable

from discord import Interaction, app_commands

from bot.combat import checks, names
from bot.combat.engine import camps
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import resource_key
from bot.combat.model.profiles.profile import Profile
from bot.combat.model.reactions import REACTIONS, command_name
from bot.combat.moves import access
from bot.combat.notation.lists import read_saves
from bot.combat.refusal import Refusal
from bot.combat.rulebook import DEFAULT, GAMES, RULE_SETS
from bot.combat.visibility.sight import Sight
from bot.table.members.sharing import EVERY_SHEET
from bot.table.members.sheet_names import SheetUse
from bot.views.ui.components import MENU_OPTIONS
from cogs.support.base import members_of, table_of

_USUAL_LOCATIONS = ("head", "left arm", "right arm", "left leg", "right leg", "hand")
_REACTION_COMMANDS = {"save roll", *map(command_name, REACTIONS)}


def matching(typed: str, candidates: Iterable[str]) -> list[str]:
    """Return the candidates that contain the typed text, without duplicates. Prefix matches come first."""
    wanted = names.fold_name(typed)
    found: dict[str, str] = {}
    for name in candidates:
        if wanted in names.fold_name(name):
            found.setdefault(name.casefold(), name)
    return sorted(found.values(), key=lambda name: not names.fold_name(name).startswith(wanted))


async def combatants(interaction: Interaction, typed: str) -> list[str]:
    """Suggest combatants for an option that takes one name."""
    sight = await table_of(interaction).peek(interaction)
    return matching(typed, (one.name for one in _likeliest_first(interaction, sight))) if sight else []


async def combatant_lists(interaction: Interaction, typed: str) -> list[str]:
    """Suggest combatants and groups for an option that takes a comma-separated list."""
    sight = await table_of(interaction).peek(interaction)
    return _list_completions(typed, _likeliest_first(interaction, sight)) if sight else []


async def targets(interaction: Interaction, typed: str) -> list[str]:
    """Suggest targets, undefeated opponents first. Hidden combatants can't be attacked, even by the GM."""
    sight = await table_of(interaction).peek(interaction)
    if sight is None:
        return []
    visible = [one for one in sight.combatants if not one.hidden]
    if attackers := _subjects(interaction, sight):
        others = (one for one in visible if one not in attackers)
        visible = sorted(others, key=lambda one: (one.down, not attackers[0].opposes(one)))
    return _list_completions(typed, visible)


async def weapons(interaction: Interaction, typed: str) -> list[str]:
    return matching(typed, (x.name for profile in await _profiles(interaction) for x in profile.weapons))


async def powers(interaction: Interaction, typed: str) -> list[str]:
    return matching(typed, (x.name for profile in await _profiles(interaction) for x in profile.powers))


async def weapons_and_powers(interaction: Interaction, typed: str) -> list[str]:
    """Suggest weapons and damaging powers for the /orders command."""
    harmful = (x.name for profile in await _profiles(interaction) for x in profile.castable if x.deals_damage)
    return [*await weapons(interaction, typed), *matching(typed, harmful)]


async def orders_targets(interaction: Interaction, typed: str) -> list[str]:
    return [*(await targets(interaction, typed))[: MENU_OPTIONS - 1], *matching(typed, ["none"])]


async def modes(interaction: Interaction, typed: str) -> list[str]:
    """Suggest forms to transform into: the named sheet's for /suit define, or else the combatant's."""
    if interaction.command and interaction.command.name == "define":
        profile = await members_of(interaction).profile(interaction, interaction.namespace.name)
        return matching(typed, (mode.name for mode in profile.modes)) if profile else []
    sight = await table_of(interaction).peek(interaction)
    return (
        matching(typed, (x.name for one in _subjects(interaction, sight) for x in sight.modes(one)))
        if sight
        else []
    )


async def resources(interaction: Interaction, typed: str) -> list[str]:
    """Suggest resources, ignoring punctuation so that `ppe` finds `P.P.E.`."""
    owned = (x.name for profile in await _profiles(interaction) for x in profile.resources)
    return matching("", (name for name in owned if resource_key(typed) in resource_key(name)))


async def own_skills(interaction: Interaction, typed: str) -> list[str]:
    return matching(typed, (x.name for profile in await _profiles(interaction) for x in profile.skills))


async def skills(interaction: Interaction, typed: str) -> list[str]:
    """Suggest a character's skills and those that anyone can roll. A GM who names nobody gets everyone's."""
    table = table_of(interaction)
    sight, profiles = await table.peek(interaction), await _profiles(interaction)
    if (
        sight
        and sight.viewer.gm
        and not (sight.ended or interaction.namespace.who or interaction.namespace.sheet)
    ):
        profiles += [one.profile for one in sight.combatants]
    game = (sight.rule_set if sight else RULE_SETS[DEFAULT]).game
    own = [skill.name for profile in profiles for skill in profile.skills]
    return matching(typed, [*own, *checks.skill_names(game, Profile())])


async def save_kinds(interaction: Interaction, typed: str) -> list[str]:
    """Suggest the rule set's usual kinds of save, and any kind for which someone has a visible bonus."""
    sight = await table_of(interaction).peek(interaction)
    if sight is None:
        return matching(typed, (kind for game in GAMES for kind in game.usual_saves))
    known = (kind for one in sight.combatants for kind in read_saves(one.profile.saves))
    return matching(typed, [*sight.rule_set.game.usual_saves, *known])


async def visible_lists(interaction: Interaction, typed: str) -> list[str]:
    """Suggest targets for a save or a power, which can be anyone who isn't hidden."""
    sight = await table_of(interaction).peek(interaction)
    visible = [one for one in sight.combatants if not one.hidden] if sight else []
    return _list_completions(typed, sorted(visible, key=lambda one: one.down))


async def worn_armor(interaction: Interaction, typed: str) -> list[str]:
    return matching(typed, (x.name for profile in await _profiles(interaction) for x in profile.armor))


async def armor_presets(interaction: Interaction, typed: str) -> list[str]:
    return matching(typed, gear.PRESETS)


async def effects(interaction: Interaction, typed: str) -> list[str]:
    """Suggest the effects on the combatants named in the `who` option, or else on anyone."""
    sight = await table_of(interaction).peek(interaction)
    bearers = (_named(sight, interaction.namespace.who) or sight.combatants) if sight else []
    return matching(typed, (effect.name for one in bearers for effect in one.effects))


async def effects_in_play(interaction: Interaction, typed: str) -> list[str]:
    """Suggest the effects that anyone has, since the same effect is often added to several combatants."""
    sight = await table_of(interaction).peek(interaction)
    return matching(typed, (x.name for one in sight.combatants for x in one.effects)) if sight else []


async def sheets(use: SheetUse, interaction: Interaction, typed: str) -> list[str]:
    return matching(typed, await members_of(interaction).names(interaction, use))


async def sheets_and_opponents(use: SheetUse, interaction: Interaction, typed: str) -> list[str]:
    built_in = await members_of(interaction).opponents(interaction)
    return [*await sheets(use, interaction, typed), *matching(typed, (x.label for x in built_in))]


async def sheets_to_share(interaction: Interaction, typed: str) -> list[str]:
    own = await sheets("own", interaction, typed)
    return [*own[: MENU_OPTIONS - 1], *matching(typed, [EVERY_SHEET])]


async def locations(interaction: Interaction, typed: str) -> list[str]:
    """Suggest the target's known hit locations, and then the usual ones that any target has."""
    sight = await table_of(interaction).peek(interaction)
    profiles = [one.profile for one in _named(sight, interaction.namespace.target)] if sight else []
    on_armor = [x.name for profile in profiles for layer in profile.armor for x in layer.locations]
    on_body = [x.name for profile in profiles for x in profile.locations]
    return matching(typed, [*on_armor, *on_body, *_USUAL_LOCATIONS])


def _likeliest_first(interaction: Interaction, sight: Sight) -> list[Combatant]:
    """Sort combatants who must react first, then the user's own. Discord shows only 25 suggestions."""
    asked = {one.id for one in _reacting(interaction, sight)}
    return sorted(sight.combatants, key=lambda one: (one.id not in asked, not sight.viewer.owns(one.seat)))


def _reacting(interaction: Interaction, sight: Sight) -> list[Combatant]:
    """Return the combatants who must react or save now, if the command being typed is a way to do so."""
    reaction = interaction.command is not None and interaction.command.qualified_name in _REACTION_COMMANDS
    return sight.asked_out_of_turn if reaction else []


def _list_completions(typed: str, among: list[Combatant]) -> list[str]:
    """Suggest ways to complete the last name in a comma-separated list, keeping the earlier names."""
    *earlier, last = (names.tidy(part) for part in typed.split(","))
    listed = {names.fold_name(name) for name in earlier}
    offered = [name for one in among for name in (one.name, one.group) if name]
    offered += [camp for camp in camps.CAMPS if len(camps.members(among, camp)) > 1]
    return [
        ", ".join([*filter(None, earlier), name])
        for name in matching(last, offered)
        if names.fold_name(name) not in listed
    ]


async def _profiles(interaction: Interaction) -> list[Profile]:
    """Return the stats of the characters that a half-typed command is about, judging by its options."""
    table, sheet = table_of(interaction), interaction.namespace.sheet
    sight = None if sheet else await table.peek(interaction)
    if sight and not sight.ended:
        plays = any(sight.viewer.owns(one.seat) for one in sight.combatants)
        command = interaction.command
        on_sheets = isinstance(command, app_commands.Command) and (
            command.get_parameter("sheet") or command.name == "cast"
        )
        if plays or sight.viewer.gm or interaction.namespace.who or not on_sheets:
            return [one.profile for one in _subjects(interaction, sight)]
    profile = await members_of(interaction).profile(interaction, sheet)
    return [profile] if profile else []


def _subjects(interaction: Interaction, sight: Sight) -> list[Combatant]:
    """Return the combatants named in the `who` option, or else the ones that it would likely default to."""
    if who := interaction.namespace.who:
        return _named(sight, who)
    asked = _reacting(interaction, sight) or ([sight.up] if sight.up else [])
    return access.default_candidates(sight.combatants, asked, sight.viewer)


def _named(sight: Sight, typed: str | None) -> list[Combatant]:
    try:
        return access.resolve_names(sight.combatants, typed) if typed else []
    except Refusal:
        return []  # half typed; the command itself will say what is wrong
