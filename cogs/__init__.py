"""Slash commands, buttons and forms: read the options, call the table, nothing else."""
