"""The arithmetic of ratings, seasons and statistics. Pure: it knows ids and numbers, and nothing of Django."""
