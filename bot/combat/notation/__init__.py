"""Reads the short notations that people type, which are then stored as text in a standard spelling."""
