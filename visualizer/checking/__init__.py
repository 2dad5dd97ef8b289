"""A student's own program: running it, watching its search, and checking its answers."""
