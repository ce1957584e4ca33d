"""Results on their way out: spreadsheets, the event file's format and the split of a pot. Pure."""
