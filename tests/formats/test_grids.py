"""Any grid: its characters, what stands round it, and thin walls. `¶` is a line end."""

import random

import networkx as nx
import pytest

import visualizer
from tests.formats.support import notes, places, read, refusal
from visualizer.formats import Legend, UnknownCharacters


def opened(text, **options):
    return read(text.replace("¶", "\n"), **options)


def summary(maze):
    return "/".join(maze.rows), list(maze.start_cells), list(maze.goal_cells)


WRITERS = {
    "lines": lambda rows: "\n".join(map("".join, rows)),
    "sized": lambda rows: f"{len(rows)} {len(rows[0])}\n" + "\n".join(map("".join, rows)),
    "spaced": lambda rows: "\n".join(map(" ".join, rows)),
    "commas": lambda rows: "\n".join(map(",".join, rows)),
    "lists": lambda rows: f"board = {rows}",
    "strings": lambda rows: str(list(map("".join, rows))),
    "C": lambda rows: (
        f"char a[9][9] = {rows};\nint main() {{\n  return 0;\n}}".replace("[[", "{{", 1)
        .replace("], [", "}, {")
        .replace("]];", "}};")
    ),
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("characters", ["0123", "WLab", "*.@$", "%oPF", "SG#X", "墙路起终"])
def test_the_options_explain_any_characters(writer, characters):
    wall, _, start, goal = characters
    chance = random.Random(writer + characters)
    for _ in range(10):
        height, width = chance.randint(2, 6), chance.randint(3, 6)
        cells = [start, goal, *chance.choices(characters, [3, 6, 1, 1], k=height * width - 2)]
        chance.shuffle(cells)
        rows = [cells[row * width : (row + 1) * width] for row in range(height)]
        text = WRITERS[writer](rows)
        maze = read(text, wall=wall, start_on=start, goal_on=goal).puzzle()
        starts, goals = (
            [divmod(k, width) for k, cell in enumerate(cells) if cell == mark] for mark in (start, goal)
        )
        drawn = "/".join("".join("#" if cell == wall else "." for cell in row) for row in rows)
        assert summary(maze) == (drawn, starts, goals), text


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("#S.F#", {"goal_on": "F"}, ("#...#", [(0, 1)], [(0, 3)])),
        ("S#G", {"wall": ""}, ("...", [(0, 0)], [(0, 2)])),
        ("[[99,-1,0],[99,99,-1]]", {"wall": "-1", "start_on": "0"}, (".#./..#", [(0, 2)], [])),
        ("10 -1 0¶10 10 -1", {"wall": "-1", "start_on": "0"}, (".#./..#", [(0, 2)], [])),
        ("%%%%%¶%.oP%¶%G%.%¶%%%%%", {}, ("#####/#...#/#.#.#/#####", [(1, 3)], [(1, 1), (2, 3)])),
        ("=== level 2 ===¶S.#¶..G", {}, ("..#/...", [(0, 0)], [(1, 2)])),
        ("S.#¶..G¶shortest: 3", {}, ("..#/...", [(0, 0)], [(1, 2)])),
        ('maze = """¶#S G#¶#####¶"""', {}, ("#...#/#####", [(0, 1)], [(0, 3)])),
    ],
)
def test_a_grid_is_read_as_it_was_meant(text, options, expected):
    assert summary(opened(text, **options).puzzle()) == expected


def test_the_options_are_keywords_of_load(tmp_path):
    (tmp_path / "oranges.txt").write_text("[[2,1,1],[1,1,0],[0,1,1]]")
    answer = visualizer.solve(visualizer.load(tmp_path / "oranges.txt", wall="0", start_on="2"))
    assert (answer["length"], answer["unreached"]) == (4, 0)


@pytest.mark.parametrize(
    "text",
    ["2¶1 3¶010¶2 4¶0000¶1110", "1 3¶.#.¶2 4¶....¶###.¶0 0", "S#.¶.#.¶¶S...¶###."],
)
def test_each_grid_of_a_file_is_a_case(text):
    document = opened(text)
    assert (document.cases, document.puzzle(2).rows) == (2, ("....", "###."))


@pytest.mark.parametrize(
    "text", ["2 3¶*@@¶@*@", "LLW¶WLL", "2 1 1¶1 1 0¶0 1 1", "[[2,2,1],[0,1,1]]", "#S.F#¶#####"]
)
def test_unknown_characters_are_listed_with_the_options(text):
    error = refusal(text.replace("¶", "\n"))
    assert isinstance(error, UnknownCharacters)
    assert all(f"“{char}”" in str(error.message) for char in error.legend.roles)
    assert "--wall, --start-on and --goal-on" in str(error)


def test_a_character_is_given_another_role_through_the_legend():
    text = "#S.F#\n#####"
    legend = Legend(refusal(text).legend.roles | {"F": "goal"})
    document = read(text, **legend.options())
    assert document.legend.roles == {"#": "wall", "S": "start", ".": "floor", "F": "goal"}
    assert (document.puzzle().solve().data["length"], document.notes) == (2, ())


def test_a_mark_that_no_cell_has_is_refused():
    assert "no cell of this grid is “Q”" in str(refusal("#S.G#", start_on="Q"))


def thin_walls(passages, height, width, post, room):
    def wall(a, b, closed):
        return " " * len(closed) if passages.has_edge(a, b) else closed

    lines = []
    for row in range(height + 1):
        lines.append(post + "".join(wall((row - 1, k), (row, k), "-" * room) + post for k in range(width)))
        lines.append((" " * room).join(wall((row, k - 1), (row, k), "|") for k in range(width + 1)))
    return "\n".join(lines[:-1])


@pytest.mark.parametrize(("post", "room"), [("+", 1), ("+", 2), ("+", 3), ("o", 3)])
def test_a_thin_wall_maze_is_its_graph_of_rooms(post, room):
    chance = random.Random(room)
    for _ in range(15):
        height, width = chance.randint(2, 6), chance.randint(2, 6)
        passages = nx.grid_2d_graph(height, width)
        passages.remove_edges_from([edge for edge in passages.edges if chance.random() < 0.4])
        graph = read(thin_walls(passages, height, width, post, room)).puzzle()
        distances = nx.single_source_shortest_path_length(passages, (0, 0))
        names = {(row, column): f"{row + 1},{column + 1}" for row, column in passages}
        assert graph.solve().data["distance"] == {name: distances.get(room) for room, name in names.items()}
        assert places(graph) == {name: room[::-1] for room, name in names.items()}


@pytest.mark.parametrize(
    "text",
    [
        "+--+--+¶|S    |¶+--+  +¶|G    |¶+--+--+",
        "Round one¶+  +--+¶|     |¶+--+  +¶|     |¶+  +--+¶three moves",
        "┌───┬───┐¶│ S     │¶├───┼   ┤¶│ E     │¶└───┴───┘",
        "   _¶|_  |¶|  _|",
    ],
)
def test_the_ends_of_a_thin_wall_maze_are_its_marks_or_its_gaps(text):
    document = opened(text)
    assert document.puzzle().solve().data["path"] == ["1,1", "1,2", "2,2", "2,1"]
    assert "--format maze" in notes(document)


def test_a_character_cannot_be_the_start_and_the_goal():
    assert "two meanings" in str(refusal("xoa", wall="x", start_on="a", goal_on="a"))
