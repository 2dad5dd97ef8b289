"""A bubble shooter's hexagonal board: how many bubbles go."""
