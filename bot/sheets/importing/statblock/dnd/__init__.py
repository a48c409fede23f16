"""Reads creatures in the D&D style, from text or from the parts of another tool's file.

reader.py       the entry point, which makes a profile from text or from a `Creature`
layout.py       rewrites tables as plain lines
splitting.py    splits a text into one named block for each creature
labels.py       lists the labels, and splits text into labelled fields
features.py     finds the named traits and actions
creature.py     holds a creature's fields and features
stats/          turns fields and features into a sheet's stats, weapons and powers
actions/        reads the sentences of an action
leftovers.py    keeps what isn't automated as the sheet's notes
"""
