"""Reads a D&D creature's stats, weapons and powers from its fields and features."""
