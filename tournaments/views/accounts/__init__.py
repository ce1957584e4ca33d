"""Signing in, joining by link, and an account's own page."""
