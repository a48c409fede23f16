"""Reads the JSON that other tools export. `reader` recognizes the format, and each other file reads one."""
