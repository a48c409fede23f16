"""What passing time does to a combatant between fights."""
