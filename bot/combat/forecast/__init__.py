"""Forecasting the outcome of a fight by playing it many times.

request.py  checks that a forecast is allowed, and lists what it assumes
series.py   plays the fight, and its variants with more or fewer enemies
tally.py    counts the outcomes
results.py  holds the resulting figures
"""
