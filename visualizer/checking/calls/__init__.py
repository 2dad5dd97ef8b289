"""Finds the search in a Python file, works out the ways in which it might be called, and calls it."""
