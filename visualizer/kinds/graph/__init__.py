"""A graph: the distance of every vertex from a start."""
