"""`meleebot doctor`, which checks a host's set-up without changing it and says how to fix each fault."""
