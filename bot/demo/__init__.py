"""The demo, which runs the real bot on a simulated server. No other package imports simcord."""
