"""The editor: the card of a power or a weapon, and the form behind each of its buttons."""
