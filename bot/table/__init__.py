"""The one path of a change: lock, load, decide, commit, publish."""
