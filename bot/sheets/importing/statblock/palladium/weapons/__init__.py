"""Reads weapons in a Palladium block, where one weapon's name, damage and payload may be lines apart.

attacks.py   reads a name and its dice, in either order
details.py   reads range, payload, cost in actions and other details
arsenal.py   tracks which weapon the text is describing
building.py  builds weapons, fire modes and powers from what was found
"""
