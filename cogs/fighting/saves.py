"""/save."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.model.combatant import RollOptions
from bot.combat.model.profiles.stat_options import given
from bot.combat.notation.grants import Advantage
from bot.combat.refusal import Refusal
from cogs.support.base import TableCog, command_group
from cogs.support.options import (
    ADVANTAGE,
    BONUS,
    ROLL,
    WHO_LIST,
    CombatantList,
    ConditionName,
    PowerTargets,
    SaveKind,
)


class Saves(TableCog):
    """The /save commands."""

    save = command_group("save", "Call for saving throws, and roll them.")

    @save.command()
    @app_commands.describe(
        who=WHO_LIST,
        kind="Like magic, psionics, poison, dex or any other word",
        against="The number to reach (default: each saver's own, or the usual one)",
        damage="What a failure takes, like 4D6 fire",
        half="A success takes half the damage",
        condition="What a failure causes",
        duration="Of the condition, like 1D4 rounds, 2 minutes or until saved (default: until removed)",
    )
    async def call(
        self,
        interaction: Interaction,
        who: PowerTargets,
        kind: SaveKind,
        against: int | None = None,
        damage: str | None = None,
        half: bool = False,
        condition: ConditionName | None = None,
        duration: str | None = None,
    ) -> None:
        """Have combatants save (GM). Players roll their own."""
        stakes = {"damage": damage, "half": half, "condition": condition, "duration": duration}
        await self.table.play(
            interaction, moves.CallSave(who, given({"save": kind, "against": against, **stakes}))
        )

    @save.command()
    @app_commands.describe(
        bonus=BONUS,
        advantage=ADVANTAGE,
        roll=ROLL,
        who="Who saves (default: yours that are being asked)",
        kind="For a save that nobody called: its kind, like magic or dex",
        against="For a save that nobody called: the number to reach (default: your own, or the usual one)",
    )
    async def roll(
        self,
        interaction: Interaction,
        bonus: int = 0,
        advantage: Advantage | None = None,
        roll: int | None = None,
        who: CombatantList | None = None,
        kind: SaveKind | None = None,
        against: int | None = None,
    ) -> None:
        """Roll the save that is waiting, as the Save button does, or any other."""
        options = RollOptions(bonus, advantage, roll)
        if kind is not None:
            move = moves.RollOwnSave(who, kind, against, options)
            await self.members.play_alone_or_in_fight(interaction, None, who, move)
        elif against is not None:
            raise Refusal("A number to reach is for a save that nobody called. Give its kind too.")
        else:
            await self.table.play(interaction, moves.RollSave(who, options))
