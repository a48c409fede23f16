"""/roll, /help, /undo, /redo and /privacy."""

from discord import Interaction, app_commands

from bot.combat.dice.command import read_command
from bot.views.help import Topic, help_post
from bot.views.rolls import roll_post
from cogs.support.base import TableCog, command_group, command_ids


class General(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        dice="Like 2D6+3, 1D4x10, 4D6kh3, 6#3D6, 1D20+5 adv or prowl 55%",
        secret="Show the result only to you",
        label="What the roll is for",
    )
    async def roll(
        self, interaction: Interaction, dice: str, secret: bool = False, label: str | None = None
    ) -> None:
        """Roll any dice."""
        command = read_command(dice, label)
        post = roll_post(command, command.roll(self.table.die))
        await (self.table.answer if secret else self.table.answer_in_public)(interaction, post)

    @app_commands.command(name="help")
    @app_commands.guild_only()
    @app_commands.describe(topic="What to read about (default: your first fight)")
    async def manual(self, interaction: Interaction, topic: Topic | None = None) -> None:
        """Learn how to run a fight or play in one."""
        await self.table.answer(interaction, help_post(topic, command_ids(interaction)))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(steps="How many steps, 1 to 200 (default: 1)")
    async def undo(self, interaction: Interaction, steps: int = 1) -> None:
        """Take back the last step of the fight."""
        await self.table.undo(interaction, steps)

    @app_commands.command()
    @app_commands.guild_only()
    async def redo(self, interaction: Interaction) -> None:
        """Put back a step that was undone (GM)."""
        await self.table.redo(interaction)

    privacy = command_group("privacy", "Your stored data")

    @privacy.command()
    async def show(self, interaction: Interaction) -> None:
        """See what the bot stores about you in this server, and for how long."""
        await self.members.privacy.show(interaction)

    @privacy.command()
    async def delete(self, interaction: Interaction) -> None:
        """Delete your sheets and your member id from this server's data. It asks first."""
        await self.members.privacy.ask_to_forget(interaction)
