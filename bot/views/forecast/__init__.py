"""Showing a forecast to the GM as text, a picture and a JSON file."""
