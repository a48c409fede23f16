"""Handles the card of a power or a weapon, in a fight or on a sheet."""
