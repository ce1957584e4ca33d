"""All data in one file, which restores into either database and into any later release."""
