"""The board's pictures, drawn from plain descriptions that hold no secrets."""
