"""Reads the sentences of a creature's actions, from any source, into weapons and powers.

reading.py      the entry point for one action's text
action.py       what was read from it, and what wasn't
attack.py       the clauses of an attack: bonus, reach and damage
damage.py       damage with its types
aim.py          the clauses that say whom a saving throw is for
results.py      the clauses that say what a hit or a failed save does
multiattack.py  reads a Multiattack into the sets of attacks that it allows
whom.py         the words that limit an action to targets of some size, kind or condition
building.py     makes the weapons and powers, and leaves the rest as text for notes
"""
