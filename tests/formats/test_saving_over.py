"""A hand-written file that is edited and saved holds the edited puzzle, and every comment."""

import random
import tomllib
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.formats.hand_written import Writer
from tests.formats.support import meaning, read
from visualizer.errors import PuzzleError
from visualizer.formats.writing import SAVE_FORMATS
from visualizer.kinds.bubbles import rules as bubbles
from visualizer.kinds.city import tools as city
from visualizer.kinds.graph import edits as graph
from visualizer.kinds.maze import tools as maze
from visualizer.kinds.maze.rules import MOVES
from visualizer.model.puzzle import TASKS, Pause

NAMES = ["A", "B", "C", "D", "7", "a.b", "x # y", "学校", "it's", "start", "name"]
WORDS = ["NORTH", "EAST", "SOUTH", "WEST"]


def some_of(rng, values):
    return {key: value for key, value in values.items() if rng.random() < 0.5}


def graph_values(rng):
    names = rng.sample(NAMES, 5)
    edges = [
        [*rng.sample(names[:4], 2), *rng.choice([[], [], [], [2.5], ["bus"]])]
        for _ in range(rng.randint(1, 6))
    ]
    places = {name: rng.choice([[], [rng.randint(0, 9), 0.5]]) for name in rng.sample(names, 3)}
    optional = {
        "vertices": rng.choice([places, places, list(places)]),
        "start": edges[0][0],
        "starts": rng.sample(edges[-1][:2], rng.randint(0, 2)),
        "task": rng.choice(["path", "components"]),
        "stop_at_goal": rng.random() < 0.5,
        "goal": edges[0][1],
        "directed": rng.random() < 0.5,
        "order": rng.choice(["ascending", "listed"]),
    }
    return {"edges": edges, **some_of(rng, optional)}, edges[0][0]


def city_values(rng):
    signals = rng.choices([*WORDS, "N", "west"], k=rng.randint(0, 5))
    return {"map": "..X\n.*.\n", **some_of(rng, {"signals": signals})}, "2,2"


def maze_values(rng):
    drawing = rng.choice(["S.#\n..G\n", "..#\n...\n"])
    return {"map": drawing, **some_of(rng, {"goal": rng.choice([[1, 1], "2,1"]), "diagonal": True})}, "1,2"


def bubbles_values(rng):
    return {"board": "aab\nba\n", "shot": rng.choice([[1, 1], "2,2"])}, "1,1"


def graph_edits(rng, puzzle):
    u, v = rng.choices(range(puzzle.size), k=2)
    tail, head = rng.choice([*zip(puzzle.tails, puzzle.heads, strict=True), (u, v)])
    return [
        lambda: graph.add_edge(puzzle, u, v),
        lambda: graph.delete_edge(puzzle, tail, head),
        lambda: graph.reverse_edge(puzzle, tail, head),
        lambda: graph.add_vertex(puzzle, (1, 2)),
        lambda: graph.move_vertex(puzzle, u, (rng.random(), 0.5)),
        lambda: graph.rename_vertex(puzzle, u, rng.choice(NAMES)),
        lambda: graph.delete_vertex(puzzle, u).with_start(0) if puzzle.size > 1 else puzzle,
        lambda: graph.label_edge(puzzle, tail, head, rng.choice(["", "tram", "A"])),
        lambda: graph.toggle_start(puzzle, u) if puzzle.starts != (u,) else puzzle,
        lambda: puzzle.with_task(rng.choice(puzzle.tasks)).with_stop_at_goal(rng.random() < 0.5),
        lambda: graph.set_directed(puzzle, not puzzle.directed),
        lambda: puzzle.with_start(u).with_goal(rng.choice([v, None])),
    ]


def city_edits(rng, puzzle):
    first, second = (rng.randrange(len(puzzle.signals) or 1) for _ in range(2))
    edits = [
        lambda: city.paint(puzzle, (0, rng.randrange(3)), rng.random() < 0.5),
        lambda: city.add_signal(puzzle, rng.choice(WORDS)),
        lambda: city.remove_signal(puzzle, first),
        lambda: city.move_signal(puzzle, first, second),
    ]
    return edits if puzzle.signals else edits[:2]


def maze_edits(rng, puzzle):
    cell = rng.randrange(2), rng.randrange(3)
    return [
        lambda: maze.move_start(puzzle, cell),
        lambda: maze.move_goal(puzzle, rng.choice([cell, None])),
        lambda: puzzle.with_moves(rng.choice(list(MOVES))),
        lambda: puzzle.with_task(rng.choice(TASKS)),
    ]


def bubbles_edits(rng, puzzle):
    return [lambda: bubbles.place_shot(puzzle, (rng.randrange(2), rng.randrange(2)), rng.choice("abc"))]


def text_edits(rng, puzzle):
    text = rng.choice(["", "New # one", {"en": "One"}, {"en": "Two", "zh": "二"}, {"de": "Old"}])
    pauses, at = list(puzzle.pauses), rng.randint(0, len(puzzle.pauses))
    added = [Pause("black", text)] * rng.randint(0, 1)
    pauses[at : at + rng.randint(0, 1)] = added
    return [
        lambda: replace(puzzle, **{rng.choice(["title", "note"]): text}),
        lambda: replace(puzzle, pauses=tuple(pauses)),
    ]


KINDS = {
    "graph": (graph_values, graph_edits),
    "city": (city_values, city_edits),
    "maze": (maze_values, maze_edits),
    "bubbles": (bubbles_values, bubbles_edits),
}


def hand_written(rng, kind):
    values, node = KINDS[kind][0](rng)
    texts = ["Old", {"en": "Old", "zh": "旧"}]
    pauses = [{"event": "gray", rng.choice(["node", "name"]): node, "note": note} for note in texts]
    optional = {"format": 1, "title": rng.choice(texts), "note": rng.choice(texts), "pause": pauses}
    writer = Writer(rng)
    text = writer.file({"kind": kind, "room": {"seats": [[12]]}, **values, **some_of(rng, optional)})
    return text, writer.comments


def save(text, puzzle):
    draft = SAVE_FORMATS["toml"].draft(puzzle, read(text, format="toml"))
    assert not draft.lost_comments, SAVE_FORMATS["toml"].rewrite(puzzle, read(text))
    return draft.data.decode()


@pytest.mark.parametrize(("kind", "files"), [("graph", 250), ("city", 80), ("maze", 40), ("bubbles", 20)])
def test_any_style_and_any_edits(kind, files):
    for seed in range(files):
        rng = random.Random(seed)
        text, comments = hand_written(rng, kind)
        puzzle = read(text, "mine.toml").puzzle()
        for _ in range(3):
            for _ in range(rng.randint(1, 4)):
                with suppress(PuzzleError):
                    puzzle = rng.choice(KINDS[kind][1](rng, puzzle) + text_edits(rng, puzzle))()
            text = save(text, puzzle)
            assert meaning(read(text, "mine.toml").puzzle()) == meaning(puzzle), seed
            assert [comment for comment in comments if comment not in text] == [], seed
            assert {"seats": [[12]]} in tomllib.loads(text).values(), seed


def join(puzzle):
    return graph.add_edge(puzzle, puzzle.find("A"), puzzle.find("C"))


def without(name):
    return lambda puzzle: graph.delete_vertex(puzzle, puzzle.find(name))


def rename(puzzle):
    return graph.rename_vertex(puzzle, puzzle.find("B"), "Z")


GRAPH = 'kind = "graph"\nstart = "A"\n'
CITY = 'kind = "city"\nmap = "*."\n'


@pytest.mark.parametrize(
    ("before", "edits", "after"),
    [
        (
            GRAPH + 'edges = [\n  ["A", "B"],\n  ["B", "C"]\n  # ["A", "D"]\n]\n',
            [join],
            GRAPH + 'edges = [\n  ["A", "B"],\n  ["B", "C"],\n  ["A", "C"]\n  # ["A", "D"]\n]\n',
        ),
        (
            GRAPH + 'edges = [["A", "B"], ["B", "C"],  # left\n  ["A", "D"]]\n',
            [without("D"), join],
            GRAPH + 'edges = [["A", "B"], ["B", "C"],  # left\n    ["A", "C"]\n  ]\n',
        ),
        (
            GRAPH + "edges = []\nvertices.A = [0, 0]\nvertices.B = [1, 0]\nvertices.C = [2, 0]\n",
            [lambda puzzle: without("B")(without("C")(puzzle))],
            GRAPH + "edges = []\nvertices.A = [0, 0]\n",
        ),
        (
            GRAPH + 'edges = [["A", "B", 2.5]]\n[vertices]\nB = [1, 0]  # right\nA = [0, 0]\n',
            [rename],
            GRAPH + 'edges = [["A", "Z", 2.5]]\n[vertices]\nZ = [1, 0]  # right\nA = [0, 0]\n',
        ),
        (
            GRAPH + 'edges = [\n  ["A", "B"], ["B", "C"],\n  ["A", "D"],\n]\n',
            [without("C")],
            GRAPH + 'edges = [\n  ["A", "B"],\n  ["A", "D"],\n]\n',
        ),
        (
            CITY + 'signals = ["N", "W"]\n',
            [lambda puzzle: replace(puzzle, signals=("EAST", *puzzle.signals))],
            CITY + 'signals = ["EAST", "N", "W"]\n',
        ),
        (
            CITY + 'signals = [\n  "N"  # first\n  # "S"\n]\n',
            [lambda puzzle: city.add_signal(puzzle, "EAST")],
            CITY + 'signals = [\n  "N",  # first\n  "EAST"\n  # "S"\n]\n',
        ),
    ],
)
def test_only_what_was_edited_changes(before, edits, after):
    text = before
    for edit in edits:
        text = save(text, edit(read(text).puzzle()))
    assert text == after


@pytest.mark.parametrize("count", [31, 32, 64, 150])
def test_a_long_list_keeps_each_comment_by_its_edge(count):
    def file(numbers):
        return GRAPH + "edges = [\n" + "".join(f'  ["A", "{n}"],  # to {n}\n' for n in numbers) + "]\n"

    puzzle = read(file(range(count))).puzzle()
    gone = {0, 30, count // 2, count - 1}
    for number in gone:
        puzzle = without(str(number))(puzzle)
    lines = [line for line in save(file(range(count)), puzzle).splitlines(True) if line[:4] != "  # "]
    assert "".join(lines) == file(n for n in range(count) if n not in gone)


@pytest.mark.parametrize("remark", ["", "  # the last"])
def test_a_long_list_that_save_wrote_changes_only_where_it_is_edited(remark):
    def file(numbers):
        edges = "".join(f'    ["A", "{n}"],\n' for n in numbers)
        return f'{GRAPH}edges = [\n{edges}    ["A", "Z"],{remark}\n]\n'

    puzzle = without("0")(read(file(range(1500))).puzzle())
    assert save(file(range(1500)), puzzle) == file(range(1, 1500))
