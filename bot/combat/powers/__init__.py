"""What a power costs its caster, and what it does to a target that fails to avoid it."""
