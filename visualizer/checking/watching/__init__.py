"""Watches a student's own program: runs it once, finds its queue, and works out what its search did."""
