"""/attack."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.model.combatant import Range, RollOptions, Style
from bot.combat.notation.grants import Advantage
from cogs.support.base import TableCog
from cogs.support.options import (
    ADVANTAGE,
    BONUS,
    ROLL,
    WHO_LIST,
    CombatantList,
    LocationName,
    PowerTargets,
    TargetList,
    WeaponName,
)


class Attacks(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.rename(range_="range")
    @app_commands.describe(
        target=f"{WHO_LIST}; up to 25 targets",
        weapon="One of the attacker's weapons (default: the one in hand)",
        damage="Damage to use instead, like 2D6+3 or 1D4x10 MD",
        ranged="Whether it is a ranged attack (default: as the weapon)",
        blunt="Whether the target can roll with it (default: as the weapon)",
        style="A special attack; power, aimed and called ones and a death blow cost 2 actions",
        location="Where a called shot is aimed",
        actions="What it costs, 1 to 30 (default: as the style and the weapon)",
        bonus=BONUS,
        advantage=ADVANTAGE,
        roll=ROLL,
        range_="How far off a shot's target is, if dodging depends on it (default: the map, or as last time)",
        volley="How many missiles to fire, 1 to 100 (default: as last time)",
        blast="Who else takes half the damage if the volley hits",
        who="The attacker, or the group that is up (default: yours, or for the GM whoever is up)",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: TargetList,
        weapon: WeaponName | None = None,
        damage: str | None = None,
        ranged: bool | None = None,
        blunt: bool | None = None,
        style: Style | None = None,
        location: LocationName | None = None,
        actions: int | None = None,
        bonus: int = 0,
        advantage: Advantage | None = None,
        roll: int | None = None,
        who: CombatantList | None = None,
        range_: Range | None = None,
        volley: int | None = None,
        blast: PowerTargets | None = None,
    ) -> None:
        """Attack one target or several."""
        roll_options = RollOptions(bonus, advantage, roll)
        attack = moves.Attack(
            target, who, weapon, damage, ranged, blunt, style, location, actions, roll_options,
            range=range_, volley=volley, blast=blast,
        )  # fmt: skip
        await self.table.play(interaction, attack)
