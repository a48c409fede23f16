"""The rules, as pure functions: no Discord, no I/O, no clock, no global random."""
