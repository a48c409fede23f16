"""Saved characters: one in full, a list of them, their Edit buttons, and the preview of an import."""
