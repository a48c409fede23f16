"""Handles the More… button, the panel that it opens, and the Join button."""
