"""Holds an import that has been read but not yet saved, so that the member can check and correct it."""
