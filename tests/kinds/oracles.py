"""Second solvers, which share no code and no method with the product's."""

from itertools import combinations
from math import dist

import networkx as nx

from tests.kinds.samples import cells_of

STEPS = {"NORTH": (-1, 0), "SOUTH": (1, 0), "EAST": (0, 1), "WEST": (0, -1)}


def as_networkx(graph):
    network = nx.DiGraph() if graph.directed else nx.Graph()
    network.add_nodes_from(graph.names)
    network.add_edges_from(
        (graph.names[a], graph.names[b]) for a, b in zip(graph.tails, graph.heads, strict=True)
    )
    return network


def _within(places, reach):
    """The keys, joined where their places are near."""
    network = nx.empty_graph(places)
    network.add_edges_from((a, b) for a, b in combinations(places, 2) if dist(places[a], places[b]) < reach)
    return network


def touching_bubbles(rows, shifted=1):
    """By geometry: bubbles touch if their centres are one diameter apart."""
    bubbles = cells_of(rows, set("".join(rows)) - {"E"})
    return _within({(r, c): (0.866 * r, c + (r % 2 == shifted) / 2) for r, c in bubbles}, 1.01)


def unheld(touching):
    return {cell for part in nx.connected_components(touching) if min(part)[0] > 0 for cell in part}


def popped_and_dropped(board, least=3, shifted=1):
    touching = touching_bubbles(board.rows, shifted)
    alike = touching.subgraph(cells_of(board.rows, board.at(board.shot)))
    group = nx.node_connected_component(alike, board.shot)
    popped = group if len(group) >= least else set()
    touching.remove_nodes_from(popped)
    return popped, unheld(touching)


def child_positions(city):
    """For each signal from 0, where the child can be: every walk is simply walked."""
    streets, layers = set(cells_of(city.rows, ".")), [{city.home}]
    for down, across in map(STEPS.get, city.signals):
        ends = set()
        for r, c in layers[-1]:
            while (r := r + down, c := c + across) in streets:
                ends.add((r, c))
        layers.append(ends)
    return layers


def maze_network(maze):
    return _within(
        {cell: cell for cell in cells_of(maze.rows, ".")}, 1.5 if maze.moves == "diagonal" else 1.1
    )
