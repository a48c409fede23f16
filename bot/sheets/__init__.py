"""Saved characters, and reading them from stat blocks, rosters and exports."""
