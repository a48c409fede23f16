"""What stays on a combatant for a while: effects, holds and concentration."""
