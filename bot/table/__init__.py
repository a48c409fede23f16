"""Running the bot's fights. Every change is locked, loaded, decided, committed and then published."""
