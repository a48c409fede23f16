"""Playing for anyone who isn't being asked. Tactics only choose moves; the ordinary rules carry them out.

playing.py    who is played, how they react to attacks, and when to stop
turns.py      the move for a turn: whom to attack, and how to get next to them
options.py    what to attack with
worth.py      the damage that an attack can be expected to do
playout.py    a whole fight, for a forecast
deadlines.py  when a silent player is reminded, and when played for
"""
