"""The project's own puzzle file. What is particular to a kind is in that kind's `files.py`."""
