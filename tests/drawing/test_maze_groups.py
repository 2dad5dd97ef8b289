"""What a maze's picture shows of regions, components and sides is what networkx finds."""

import networkx as nx
import pytest

import visualizer
from tests.drawing.inspecting import InspectedCanvas
from tests.kinds.oracles import maze_network
from visualizer.drawing.box import Box
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import view_of
from visualizer.kinds.maze.rules import Maze
from visualizer.search.state import State
from visualizer.teaching.story import story_of

THEME = THEMES["light"]


def drawn_at_end(maze, canvas):
    view = view_of(maze)
    view.draw(canvas, Box(0, 0, 900, 600), Scene(story_of(maze), State.final(maze.record().finish())))
    return view


def group_shown(canvas, view, cell):
    """By the colour at the left edge of the cell."""
    x, y = view.spot(view.puzzle.node(cell))
    edge = [(round(x - view.radius * share), round(y + view.radius / 2)) for share in (0.9, 0.85, 0.8, 0)]
    colours = [canvas.surface.get_at(point)[:3] for point in edge]
    return next(THEME.groups.index(colour) for colour in colours if colour in THEME.groups)


def test_each_cell_has_the_number_of_its_component():
    maze, canvas = visualizer.load("islands"), InspectedCanvas(THEME)
    view = drawn_at_end(maze, canvas)
    for number, cells in enumerate(sorted(nx.connected_components(maze_network(maze)), key=min), 1):
        for cell in cells:
            (label,) = canvas.texts(Box.around(view.spot(maze.node(cell)), 4, 4))
            assert label.text == f"#{number}"


def test_regions_are_filled_at_the_end():
    maze, canvas = visualizer.load("wildfire"), InspectedCanvas(THEME)
    view = drawn_at_end(maze, canvas)
    final = State.final(maze.record().finish())
    for node in set(final.found_nodes.tolist()) - set(maze.starts):
        assert canvas.fills_at(view.spot(node))[-1] == THEME.group_colour(final.origin(node))


@pytest.mark.parametrize(("height", "width"), [(7, 12), (60, 90)], ids=["near", "from afar"])
def test_each_cell_has_the_colour_of_a_nearest_start(height, width):
    starts = [(1, 1), (height - 2, width // 2), (2, width - 3)]
    maze = Maze(rows=("." * width,) * height).with_ends(starts, [])
    canvas = PixelCanvas.blank((1280, 720), THEME)
    view = drawn_at_end(maze, canvas)
    distances = [nx.shortest_path_length(nx.grid_2d_graph(height, width), start) for start in starts]
    nearest = {cell: min(d[cell] for d in distances) for cell in distances[0]}
    farthest = max(nearest.values())
    for cell, d in nearest.items():
        is_under_a_mark = d <= farthest // 10 or d >= farthest - farthest // 5  # an S, or the ring round u
        if not is_under_a_mark:
            assert distances[group_shown(canvas, view, cell)][cell] == d
