"""The only code that writes: one file a verb. `write.py` is the path that each of them takes."""
