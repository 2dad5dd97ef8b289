"""A maze: the shortest walk between cells of a grid."""
