"""Pages for an event's owner and staff."""
