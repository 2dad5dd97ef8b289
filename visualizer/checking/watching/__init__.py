"""Watching a student's own program: run it once, find its queue, and say what its search did."""
