"""Meleebot: everything but the slash commands, which live in `cogs`."""
