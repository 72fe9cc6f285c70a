"""The names that a library takes: its symbols, and their collisions."""
