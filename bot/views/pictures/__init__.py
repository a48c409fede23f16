"""Drawing the turn chart and the map from the descriptions in `specs.py`."""
