"""Getting replies, live messages and boards to Discord, and retrying when that fails."""
