"""/rules."""

from discord import Interaction, app_commands

from bot.combat.dice import Unit
from bot.combat.rulebook import (
    CriticalDice,
    DodgeLasts,
    EffectRounds,
    EnteredRolls,
    Gunfire,
    Losing,
    Setting,
    Steps,
    Ties,
)
from cogs.support.base import TableCog, command_group


class Rules(TableCog):
    rules = command_group("rules", "See or change this fight's house rules.")

    @rules.command()
    async def show(self, interaction: Interaction) -> None:
        """Explain the house rules in force."""
        await self.table.show_rules(interaction)

    @rules.command(name="set")
    @app_commands.describe(
        steps="How the step between a combatant's counts is rounded (chart)",
        lose_initiative="What losing initiative does (chart)",
        duel="Two lone fighters with equal actions take turns about (chart)",
        dodge_lasts="Whether a dodge answers one attack or stands against later ones",
        borrow="With no action left, a dodge may borrow from the next round",
        ranged_hit="The lowest strike that hits at range, 1 to 30",
        last_point="The last of M.D.C. armor stops the whole hit that destroys it",
        unit="The unit of damage that names none",
        criticals="Criticals double the damage",
        free_move="A round's first move costs nothing",
        reroll="Roll new initiative each round",
        pause="Take a break between rounds",
        secret_enemies="Players see enemy pools only as bands",
        entered_rolls="Who may enter a roll or an initiative from the table",
        ties="Who goes first on a tie: the higher row, or the higher initiative bonus",
        critical_dice="Whether a critical doubles its damage dice or rolls them twice (d20)",
        chart_in_turn="Show the chart in the newest message, and not only on the pinned board",
        effect_rounds="Whether this round always counts for an effect, or only if its bearer has a turn",
        death_saves="Players at 0 hit points save against death each round (d20)",
        gunfire="The penalty for dodging a ranged attack: none, by its range, or a flat -10",
        aimed_called="The actions that an aimed called shot costs, 2 or 3",
        remind_after="Minutes until whoever is asked is reminded, or 0 for never; a day is 1440",
        act_after="Minutes until the bot answers for a silent player, or 0 for never; a day is 1440",
        save="Make these the server's default for this rule set (Manage Server)",
    )
    async def amend(
        self,
        interaction: Interaction,
        steps: Steps | None = None,
        lose_initiative: Losing | None = None,
        duel: bool | None = None,
        dodge_lasts: DodgeLasts | None = None,
        borrow: bool | None = None,
        ranged_hit: int | None = None,
        last_point: bool | None = None,
        unit: Unit | None = None,
        criticals: bool | None = None,
        free_move: bool | None = None,
        reroll: bool | None = None,
        pause: bool | None = None,
        secret_enemies: bool | None = None,
        entered_rolls: EnteredRolls | None = None,
        ties: Ties | None = None,
        critical_dice: CriticalDice | None = None,
        chart_in_turn: bool | None = None,
        effect_rounds: EffectRounds | None = None,
        death_saves: bool | None = None,
        gunfire: Gunfire | None = None,
        aimed_called: int | None = None,
        remind_after: int | None = None,
        act_after: int | None = None,
        save: bool = False,
    ) -> None:
        """Change house rules (GM)."""
        options: dict[str, Setting | None] = {
            "steps": steps,
            "lose_initiative": lose_initiative,
            "duel": duel,
            "dodge_lasts": dodge_lasts,
            "borrow": borrow,
            "ranged_hit": ranged_hit,
            "last_point": last_point,
            "unit": unit,
            "criticals": criticals,
            "free_move": free_move,
            "reroll": reroll,
            "pause": pause,
            "secret_enemies": secret_enemies,
            "entered_rolls": entered_rolls,
            "ties": ties,
            "critical_dice": critical_dice,
            "chart_in_turn": chart_in_turn,
            "effect_rounds": effect_rounds,
            "death_saves": death_saves,
            "gunfire": gunfire,
            "aimed_called": aimed_called,
            "remind_after": remind_after,
            "act_after": act_after,
        }
        changes = {rule: value for rule, value in options.items() if value is not None}
        await self.table.set_rules(interaction, changes, save)
