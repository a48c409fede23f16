"""Reads sheets from what people paste or upload. Start at `reading.py`, which picks the right reader."""
