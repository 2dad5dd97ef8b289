"""`check mine.py`: finds the search in a Python file, calls it on graphs, and judges its answer."""
