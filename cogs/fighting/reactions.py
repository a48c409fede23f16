"""The commands for reactions, and for ending an entangle."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.combat import moves
from bot.combat.model.combatant import RollOptions
from bot.combat.model.reactions import REACTIONS, Reaction, command_name
from bot.combat.notation.grants import Advantage
from cogs.support.base import TableCog, table_of
from cogs.support.options import (
    ADVANTAGE,
    BONUS,
    ROLL,
    WHO,
    WHO_REACTS,
    CombatantList,
    CombatantName,
    WeaponName,
)

_ROLL_OPTIONS = {"bonus": BONUS, "advantage": ADVANTAGE, "roll": ROLL, "who": WHO_REACTS}


class Reactions(TableCog):
    """The reaction commands with special options, such as /dodge, and also /break-free and /let-go."""

    @app_commands.command(description=REACTIONS["dodge"].command)
    @app_commands.guild_only()
    @app_commands.describe(**_ROLL_OPTIONS, paid="Spend an action on a full dodge, even with an auto-dodge")
    async def dodge(
        self,
        interaction: Interaction,
        bonus: int = 0,
        advantage: Advantage | None = None,
        roll: int | None = None,
        who: CombatantList | None = None,
        paid: bool = False,
    ) -> None:
        roll_options = RollOptions(bonus, advantage, roll)
        await self.table.play(interaction, moves.React("dodge", who, roll_options, free_if_possible=not paid))

    @app_commands.command(description=REACTIONS["counter"].command)
    @app_commands.guild_only()
    @app_commands.describe(
        **_ROLL_OPTIONS,
        weapon="One of your weapons (default: the one in hand)",
        parry="Parry as well, with a paired weapon",
        damage="Damage to use instead, like 2D6+3",
    )
    async def counter(
        self,
        interaction: Interaction,
        weapon: WeaponName | None = None,
        damage: str | None = None,
        bonus: int = 0,
        advantage: Advantage | None = None,
        roll: int | None = None,
        who: CombatantList | None = None,
        parry: bool = False,
    ) -> None:
        reaction: Reaction = "parry_strike" if parry else "counter"
        roll_options = RollOptions(bonus, advantage, roll)
        await self.table.play(interaction, moves.React(reaction, who, roll_options, weapon, damage))

    @app_commands.command(name=command_name("shoot_down"), description=REACTIONS["shoot_down"].command)
    @app_commands.guild_only()
    @app_commands.describe(
        weapon="One of your ranged weapons (default: a gun, else a missile)",
        bonus=BONUS,
        roll=ROLL,
        who=WHO_REACTS,
    )
    async def shoot_down(
        self,
        interaction: Interaction,
        weapon: WeaponName | None = None,
        bonus: int = 0,
        roll: int | None = None,
        who: CombatantList | None = None,
    ) -> None:
        await self.table.play(
            interaction, moves.React("shoot_down", who, RollOptions(bonus, None, roll), weapon)
        )

    @app_commands.command(description=REACTIONS["block"].command)
    @app_commands.guild_only()
    @app_commands.describe(who=WHO_REACTS)
    async def block(self, interaction: Interaction, who: CombatantList | None = None) -> None:
        await self.table.play(interaction, moves.React("block", who))

    @app_commands.command(description=REACTIONS["take"].command)
    @app_commands.guild_only()
    @app_commands.rename(for_round="round")
    @app_commands.describe(
        who=WHO_REACTS, for_round="Take every hit you can't defend for free this round; false stops that"
    )
    async def take(
        self, interaction: Interaction, who: CombatantList | None = None, for_round: bool | None = None
    ) -> None:
        await self.table.play(interaction, moves.React("take", who, for_round=for_round))

    @app_commands.command(name="break-free")
    @app_commands.guild_only()
    @app_commands.describe(bonus=BONUS, roll=ROLL, who=WHO)
    async def break_free(
        self,
        interaction: Interaction,
        bonus: int = 0,
        roll: int | None = None,
        who: CombatantName | None = None,
    ) -> None:
        """Spend an action on breaking free of whoever has entangled you."""
        await self.table.play(interaction, moves.BreakFree(who, RollOptions(bonus, None, roll)))

    @app_commands.command(name="let-go")
    @app_commands.guild_only()
    @app_commands.describe(who=WHO)
    async def let_go(self, interaction: Interaction, who: CombatantList | None = None) -> None:
        """Let go of whoever you have entangled."""
        await self.table.play(interaction, moves.LetGo(who))


def _plain_command(reaction: Reaction) -> app_commands.Command[commands.Cog, ..., None]:
    """Build the slash command for a reaction that takes only `bonus`, `advantage`, `roll` and `who`."""

    @app_commands.command(name=command_name(reaction), description=REACTIONS[reaction].command)
    @app_commands.guild_only()
    @app_commands.describe(**_ROLL_OPTIONS)
    async def react(
        interaction: Interaction,
        bonus: int = 0,
        advantage: Advantage | None = None,
        roll: int | None = None,
        who: CombatantList | None = None,
    ) -> None:
        move = moves.React(reaction, who, RollOptions(bonus, advantage, roll))
        await table_of(interaction).play(interaction, move)

    return react


def add_plain_reactions(bot: commands.Bot) -> None:
    """Add a command for each reaction that doesn't have one yet."""
    for reaction, rule in REACTIONS.items():
        if rule.command and bot.tree.get_command(command_name(reaction)) is None:
            bot.tree.add_command(_plain_command(reaction))
