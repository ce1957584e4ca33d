"""One match's scoresheet. It knows sides a and b, never teams."""
