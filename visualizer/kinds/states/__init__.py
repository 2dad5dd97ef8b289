"""A state space: nobody lists the graph, and it appears as the search finds it."""
