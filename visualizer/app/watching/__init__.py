"""The window's screen for a student's own program."""
