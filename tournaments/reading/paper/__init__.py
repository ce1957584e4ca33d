"""What goes on each printed page, and what comes back from one."""
