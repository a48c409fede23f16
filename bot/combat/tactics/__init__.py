"""Playing for anyone who isn't being asked. Tactics only choose moves; the ordinary rules carry them out.

playing.py    who is played, and when to stop
turns.py      the move for a turn: the one that is worth the most for its actions
targeting.py  whom to attack
options.py    the weapons and powers that may be used
uses.py       on whom, and from where, each of them could be used
defending.py  whether a defence is worth an action
worth.py      what one use would do to the strength of the two sides
outlook.py    that strength, from what one side knows
estimates.py  the harm that an attack can be expected to do
playout.py    a whole fight, for a forecast
deadlines.py  when a silent player is reminded, and when played for
"""
