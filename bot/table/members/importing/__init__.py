"""Imports sheets from pasted text, a file or a message, with a preview before anything is saved."""
