"""What a table sees: its pad, and the ways to reach it."""
