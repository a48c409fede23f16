"""Reads rosters: tables with a header row, and one sheet in each row below it."""
