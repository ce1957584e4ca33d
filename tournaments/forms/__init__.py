"""Forms turn typed text into a service's arguments. They never save."""
