"""Option types with autocomplete, and the descriptions that several commands share."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import Interaction
from discord.app_commands import Choice, Transform, Transformer

from bot.combat.model.profiles.conditions import SUMMARIES
from bot.combat.rulebook import RULE_SETS
from bot.views.ui.components import MENU_OPTIONS
from bot.views.wording.text import OPTION
from cogs.support import suggestions

WHO = "Which combatant (default: yours, or for the GM whoever is up)"
WHO_LIST = "A name, a group, party, enemies, or several with commas"
WHO_REACTS = "Who reacts (default: your combatant that is being asked)"
SHEET = "Work on one of your sheets instead"
BONUS = "Added to this roll, -100 to 100"
ADVANTAGE = "Roll two d20s and keep the higher or the lower"
ROLL = "A natural d20 that you rolled at the table, 1 to 20"

RULES = "The rule set (default: this channel's last, else chart)"
RULE_SET_CHOICES = [Choice(name=f"{name}: {x.title}", value=str(name)) for name, x in RULE_SETS.items()]


class _Suggested(Transformer):
    """A text option with autocomplete. The text is passed on as typed, and validated later."""

    def __init__(self, suggest: Callable[[Interaction, str], Awaitable[list[str]]]) -> None:
        self._suggest = suggest

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[Choice[int | float | str]]:
        fitting = [text for text in await self._suggest(interaction, str(value)) if len(text) <= OPTION]
        return [Choice(name=text, value=text) for text in fitting[:MENU_OPTIONS]]


class _DescribedCondition(Transformer):
    """A choice among the conditions, in which each says in a few words what it does."""

    @property
    def choices(self) -> list[Choice[int | float | str]]:
        return [Choice(name=f"{name}: {summary}", value=name) for name, summary in SUMMARIES.items()]

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value


ConditionName = Transform[str, _DescribedCondition]
CombatantName = Transform[str, _Suggested(suggestions.combatants)]
CombatantList = Transform[str, _Suggested(suggestions.combatant_lists)]
TargetList = Transform[str, _Suggested(suggestions.targets)]
WeaponName = Transform[str, _Suggested(suggestions.weapons)]
ArmorName = Transform[str, _Suggested(suggestions.worn_armor)]
NewArmorName = Transform[str, _Suggested(suggestions.armor_presets)]
EffectName = Transform[str, _Suggested(suggestions.effects)]
NewEffectName = Transform[str, _Suggested(suggestions.effects_in_play)]
SheetName = Transform[str, _Suggested(partial(suggestions.sheets, "tend"))]
OwnSheet = Transform[str, _Suggested(partial(suggestions.sheets, "own"))]
SheetToRead = Transform[str, _Suggested(partial(suggestions.sheets, "read"))]
SheetToBring = Transform[str, _Suggested(partial(suggestions.sheets, "add"))]
SheetToAdd = Transform[str, _Suggested(partial(suggestions.sheets_and_opponents, "add"))]
SheetToCopy = Transform[str, _Suggested(partial(suggestions.sheets_and_opponents, "read"))]
SheetToShare = Transform[str, _Suggested(suggestions.sheets_to_share)]
LocationName = Transform[str, _Suggested(suggestions.locations)]
PowerName = Transform[str, _Suggested(suggestions.powers)]
PowerTargets = Transform[str, _Suggested(suggestions.visible_lists)]
ResourceName = Transform[str, _Suggested(suggestions.resources)]
ModeName = Transform[str, _Suggested(suggestions.modes)]
OrdersTarget = Transform[str, _Suggested(suggestions.orders_targets)]
WeaponOrPower = Transform[str, _Suggested(suggestions.weapons_and_powers)]
SaveKind = Transform[str, _Suggested(suggestions.save_kinds)]
SkillName = Transform[str, _Suggested(suggestions.skills)]
OwnSkill = Transform[str, _Suggested(suggestions.own_skills)]
