"""The screens. One is on show at a time."""
