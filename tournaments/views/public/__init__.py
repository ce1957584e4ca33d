"""Pages that need no sign-in. They never touch the session, so that one copy can serve everyone."""
