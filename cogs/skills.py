"""/skill and /check."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.model.combatant import RollOptions
from bot.combat.notation.grants import Advantage
from cogs.support.base import TableCog, command_group
from cogs.support.options import SHEET, WHO, CombatantList, OwnSkill, SheetName, SkillName


class Skills(TableCog):
    """The /skill and /check commands."""

    skill = command_group("skill", "Give a character skills, to roll with /check.")

    @skill.command(name="set")
    @app_commands.describe(skills="Like Prowl 55%, Climbing 60%/50%, Perception +3", who=WHO, sheet=SHEET)
    async def define(
        self,
        interaction: Interaction,
        skills: str,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Add or change skills. Those that you don't name stay as they are."""
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, moves.SetSkills(who, skills))

    @skill.command()
    @app_commands.describe(name="Which skill", who=WHO, sheet=SHEET)
    async def remove(
        self,
        interaction: Interaction,
        name: OwnSkill,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Remove a skill."""
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, moves.RemoveSkill(who, name))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        skill="One of the character's skills, or perception",
        bonus="Added to the percentage or to the d20, -100 to 100",
        against="The number for a d20 to reach. Palladium's perception: 4 easy, 8, 14, or 17 difficult",
        advantage="Roll twice and keep the better or the worse",
        roll="What you rolled at the table: a D100, or a natural d20",
        secret="Only the GM sees the result",
        who="Who rolls (default: you). The GM can name players or party, to ask them",
        sheet="Roll for one of your sheets instead",
    )
    async def check(
        self,
        interaction: Interaction,
        skill: SkillName,
        bonus: int = 0,
        against: int | None = None,
        advantage: Advantage | None = None,
        roll: int | None = None,
        secret: bool = False,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Roll a skill, or as the GM ask others to."""
        move = moves.Check(who, skill, against, RollOptions(bonus, advantage, roll), secret)
        await self.members.play_alone_or_in_fight(interaction, sheet, who, move)
