"""A power or a weapon while it is being edited on its card, and the ordinary words that its boxes take."""
