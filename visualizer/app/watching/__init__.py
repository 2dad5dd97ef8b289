"""The window on a student's own program."""
