"""The moves that change or use what a combatant carries: armor, weapons, suits, powers and resources."""
