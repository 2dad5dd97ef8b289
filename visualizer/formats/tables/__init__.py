"""Readers of rows and columns: edge lists, CSV, matrices and adjacency lists."""
