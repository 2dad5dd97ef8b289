"""What is saved reads back as the same puzzle, apart from what `loses` names."""

import tomllib
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.support import arcs, meaning, read, refusal
from visualizer.errors import printable
from visualizer.formats import bundled_puzzles, read_source
from visualizer.formats.files import files_of
from visualizer.formats.writing import SAVE_FORMATS, NotSaved, SaveFormat
from visualizer.kinds import KINDS
from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.city.rules import COMPASS, City
from visualizer.kinds.graph.rules import ORDERS, Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.model.puzzle import Pause

TOML, JUDGE, DOT = (SAVE_FORMATS[name] for name in ("toml", "judge", "dot"))
AWKWARD = [
    *"aA1 \"'\\#=.,;:[]{}<>-é学１，“”\xa0\u3000😀",
    *("->", "\\n", "\\N", '"""', "//", "/*", "node", "start", "True", "&amp;", "kind = 'city'"),
]
NAMES = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map("".join).filter(str.strip)
TEXTS = st.lists(st.sampled_from([*AWKWARD, "\n", "\r", "\t", "\x1b"]), max_size=5).map("".join)
PLACES = st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2)


@st.composite
def graphs(draw, names=NAMES):
    vertices = draw(st.lists(names, min_size=1, max_size=6, unique=True))
    vertex = st.sampled_from(vertices)
    return Graph.of(
        draw(st.lists(st.tuples(vertex, vertex), max_size=8)),
        vertices,
        directed=draw(st.booleans()),
        start=draw(vertex),
        goal=draw(st.none() | vertex),
        order=draw(st.sampled_from(list(ORDERS))),
        positions=draw(st.dictionaries(st.integers(0, len(vertices) - 1), PLACES)),
        title=draw(TEXTS),
        note=draw(TEXTS | st.fixed_dictionaries({"en": TEXTS, "zh": TEXTS})),
        pauses=tuple(
            draw(st.lists(st.builds(Pause, st.just("examine"), TEXTS, vertex, vertex, st.none()), max_size=2))
        ),
    )


@st.composite
def grids(draw):
    height, width = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    kind, letters = draw(st.sampled_from([(Bubbles, "abexE"), (City, ".X"), (Maze, ".#")]))
    widths = [width - row % 2 * (kind is Bubbles) for row in range(height)]
    rows = [draw(st.lists(st.sampled_from(letters), min_size=size, max_size=size)) for size in widths]
    cells = st.sampled_from([(row, column) for row, size in enumerate(widths) for column in range(size)])
    start, goal = draw(cells), draw(cells)
    for row, column in (start, goal):
        rows[row][column] = letters[0]
    more = {
        Bubbles: {"shot": start},
        City: {"home": start, "signals": tuple(draw(st.lists(st.sampled_from(list(COMPASS)), max_size=3)))},
        Maze: {"start": start, "goal": draw(st.sampled_from([goal, None]))},
    }
    return kind(rows=tuple(map("".join, rows)), **more[kind])


def saved(puzzle, how):
    return read(how.draft(puzzle).data).puzzle()


def saved_over(original, puzzle):
    draft = TOML.draft(puzzle, read(original))
    assert not draft.lost_comments
    return draft.data.decode()


@given(graphs() | grids())
def test_toml_loses_nothing(puzzle):
    assert meaning(saved(puzzle, TOML)) == meaning(puzzle)
    assert not TOML.loses(puzzle)


@given(graphs() | grids(), graphs() | grids())
def test_toml_written_over_another_puzzle_loses_nothing(before, after):
    text = saved_over("# mine\n" + TOML.write(before), after)
    assert meaning(read(text).puzzle()) == meaning(after)
    assert text.startswith("# mine\n")


@given(graphs())
def test_dot_loses_only_translations_and_pinned_notes(graph):
    kept = replace(graph, pauses=(), note=graph.note if isinstance(graph.note, str) else graph.note["en"])
    assert meaning(saved(graph, DOT)) == meaning(kept)
    assert bool(DOT.loses(graph)) == (kept != graph)


@given(grids())
def test_a_judges_grid_loses_nothing(puzzle):
    assert saved(puzzle, JUDGE) == puzzle
    assert not JUDGE.loses(puzzle)
    assert not DOT.suits(puzzle)


@given(graphs())
def test_a_judges_graph_keeps_its_shape_under_numbers(graph):
    number = {graph.names[node]: str(rank) for rank, node in enumerate(graph.natural_order, 1)}
    again = saved(graph, JUDGE)
    assert arcs(again) == {(number[tail], number[head]) for tail, head in arcs(graph)}
    assert (again.size, again.names[again.start]) == (graph.size, number[graph.names[graph.start]])
    assert bool(JUDGE.loses(graph)) == (meaning(again) != meaning(graph) or graph.order != "ascending")


def test_each_loss_is_named():
    graph = Graph.of([("a", "b")], goal="b", title="T", positions={0: (0, 0)})
    losses = " ".join(map(str, JUDGE.loses(graph)))
    assert all(word in losses for word in ("title", "names", "undirected", "goal", "positions"))
    assert "diagonal" in str(JUDGE.loses(Maze(rows=("..",), start=(0, 0), moves="diagonal")))


@pytest.mark.parametrize("how", [TOML, DOT])
def test_control_characters_come_back_spelt_out(how):
    graph = Graph.of([("a\x1b", "b\n"), ("b\n", "c\0"), ("c\0", "c")], start="b\n", goal="c\0")
    again = saved(graph, how)
    assert arcs(again) == {tuple(map(printable, arc)) for arc in arcs(graph)}
    assert (again.names[again.start], again.names[again.goal]) == ("b\\n", "c\\x00")
    assert "control characters" in str(how.loses(graph))


def test_toml_keeps_loose_accents_and_dot_says_that_it_does_not():
    graph = Graph.of([("e\u0301", "é")])
    assert saved(graph, TOML) == graph
    assert "accents" in str(DOT.loses(graph))


COMMENTED = """\
# Week 3
format = 1
kind = "graph"   # not a maze
start = "A"      # where we begin
room = 12
edges = [
    # the upper way
    ["A", "B"],  # first
    ["B", "D"],
    # the lower way
    ["A", "C"],  # third
]

# Places
[vertices]
A = [0, 1]  # far left

# Ask the class
[[pause]]
event = "dequeue"  # not enqueue
node = "A"
note = "Why?"
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_toml_keeps_comments_through_an_edit(end):
    original = COMMENTED.replace("\n", end)
    assert saved_over(original, read(original).puzzle()) == original
    edited = Graph.of(
        [("A", "B"), ("A", "C"), ("C", "E")],
        start="C",
        directed=True,
        title="New",
        positions={0: (5, 5), 1: (1, 2)},
        pauses=(Pause("gray", "So?", "B"), Pause("black", "Done.")),
    )
    text = saved_over(original, edited)
    assert meaning(read(text).puzzle()) == meaning(edited)
    comments = [line[line.index("#") :] for line in COMMENTED.splitlines() if "#" in line]
    assert [kept for kept in [*comments, "room = 12"] if kept + end not in text] == []


@pytest.mark.parametrize("name", bundled_puzzles())
def test_a_bundled_puzzle_is_saved_unchanged(name):
    document = read_source(name)
    assert saved_over(document.text, document.puzzle()) == document.text
    assert meaning(saved(document.puzzle(), TOML)) == meaning(document.puzzle())


@pytest.mark.parametrize("how", [TOML, JUDGE, DOT])
@pytest.mark.parametrize("fault", ["an edge is lost", "the text is cut short"])
def test_a_text_that_does_not_read_back_the_same_is_refused(how, fault, monkeypatch):
    graph = Graph.of([(1, 2), (2, 3), (3, 1)])
    other = Graph.of([(1, 2), (2, 3)])
    text = how.write(other) if fault == "an edge is lost" else how.write(graph)[:-4]
    monkeypatch.setattr(SaveFormat, "write", lambda *_: text)
    with pytest.raises(NotSaved, match="would"):
        how.draft(graph)


def test_a_field_that_a_kind_forgets_to_write_stops_the_save(monkeypatch):
    files = files_of("maze")
    values = files.values
    monkeypatch.setattr(type(files), "values", lambda _, maze: {"map": values(maze)["map"]})
    with pytest.raises(NotSaved, match="different puzzle"):
        TOML.draft(read("S.\n.G", diagonal=True).puzzle())


def test_a_kind_without_files_is_offered_no_format(monkeypatch):
    document = read(COMMENTED)
    monkeypatch.setitem(KINDS, "graph", replace(KINDS["graph"], files=None))
    graph = Graph.of([(1, 2)])
    for how in SAVE_FORMATS.values():
        assert not how.suits(graph)
        with pytest.raises(NotSaved):
            how.draft(graph, document)


@pytest.mark.parametrize("rewrite", [lambda *_: "edges = [", lambda puzzle, _: TOML.write(puzzle)])
def test_a_clean_file_is_made_if_the_comments_cannot_be_kept(rewrite):
    graph = Graph.of([("A", "B")])
    draft = TOML._replace(rewrite=rewrite).draft(graph, read(COMMENTED))
    assert draft.lost_comments
    assert read(draft.data).puzzle() == graph


@pytest.mark.parametrize("odd_name", ["plain", 'a "quoted" one'])
def test_a_long_list_of_edges_reads_as_tomllib_reads_it(odd_name):
    text = TOML.write(Graph.of([(f"站 {k}", k % 7) for k in range(1500)] + [(odd_name, 1)], title="T"))
    graph = read(text).puzzle()
    edges = [[graph.names[u], graph.names[v]] for u, v in zip(graph.tails, graph.heads, strict=True)]
    assert edges == tomllib.loads(text)["edges"]
    assert refusal(text + "oops\n").line == text.count("\n") + 1


@pytest.mark.parametrize("directed", [False, True])
def test_a_dense_graph_that_is_too_large_for_a_puzzle_file_fits_a_matrix(directed, monkeypatch):
    monkeypatch.setattr("visualizer.kinds.graph.writers._FEWEST_EDGES", 100)
    monkeypatch.setattr("visualizer.limits.FILE_BYTES", 5000)
    graph = Graph.of(combinations([f'Station "{k}", east' for k in range(30)], 2), directed=directed)
    assert [key for key, how in SAVE_FORMATS.items() if how.fits(graph)] == ["judge", "matrix"]
    assert meaning(saved(graph, SAVE_FORMATS["matrix"])) == meaning(graph)
    assert not SAVE_FORMATS["matrix"].loses(graph)
    assert not SAVE_FORMATS["matrix"].suits(replace(graph, names=("=1+1", *graph.names[1:])))
