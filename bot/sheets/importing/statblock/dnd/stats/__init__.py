"""Makes a profile from the fields and features of a D&D creature."""

from bot.sheets.importing.statblock.dnd.stats.profile import build_profile

__all__ = ["build_profile"]
