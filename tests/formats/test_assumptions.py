"""Whatever is assumed gets a note, whose alternative gives the other reading. `¶` is a line end."""

import pytest

from tests.formats.support import drawn, notes, read, shape
from visualizer.cli import main
from visualizer.formats import read_bytes


def opened(text, **options):
    return read(text.replace("¶", "\n"), **options)


def other_reading(document, option):
    """The file read again as the note that names this option offers."""
    (other,) = [other for note in document.notes for other in note.alternatives if option in str(other)]
    return read_bytes(document.text.encode(), document.name, other.apply(document.options))


@pytest.mark.parametrize(
    ("text", "option", "first", "second"),
    [
        ("a b¶b c", "--directed", "a~b|b~c", "a>b|b>c"),
        ("3 2¶1 2¶2 3", "--directed", "1~2|2~3", "1>2|2>3"),
        ("a-b¶b-c", "--directed", "a~b|b~c", "a>b|b>c"),
        ("edges = [[0, 1]]", "--directed", "0~1", "0>1"),
        ('{"links": [{"source": 1, "target": 2}]}', "--directed", "1~2", "1>2"),
        ('<graphml><graph><edge source="a" target="b"/></graph></graphml>', "--directed", "a~b", "a>b"),
        ("a: b¶b: c", "--undirected", "a>b|b>c", "a~b|b~c"),
        ("{'a': ['b']}", "--undirected", "a>b", "a~b"),
        ("0 1 0¶0 0 1¶0 0 0", "--undirected", "1>2|2>3", "1~2|2~3"),
        ("[[1,2],[0,2],[0,1]]", "--format", "0~1|0~2|1~2", "0>1|0>2|1>0|1>2|2>0|2>1"),
        ("3 3¶1 2¶2 3", "--format", "3~3|1~2|2~3", "1~2|2~3"),
    ],
)
def test_a_graph_can_be_read_the_other_way(text, option, first, second):
    document = opened(text)
    again = other_reading(document, option)
    assert [shape(each.puzzle()) for each in (document, again)] == [drawn(first), drawn(second)]
    assert option not in notes(again)


@pytest.mark.parametrize(
    "text",
    [
        "a -> b",
        "a -- b",
        "# undirected¶a b",
        "Source,Target,Type¶a,b,Directed",
        "2¶1 2¶0 0¶1",
        "graph { a -- b }",
    ],
)
def test_a_file_that_gives_its_direction_gets_no_note(text):
    assert opened(text).notes == ()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a b¶b a¶b c", "though some pairs are listed both ways"),
        ("a: b¶b: a", "though each is listed both ways"),
        ("Source,Target,Type¶a,b,Gerichtet", "the type “Gerichtet” is not understood"),
    ],
)
def test_evidence_for_the_other_direction_is_named(text, words):
    assert words in notes(opened(text))


@pytest.mark.parametrize("text", ["1 1 0¶0 1 0¶0 1 1", "int m[3][3] = {{1,1,0},{0,1,0},{0,1,1}};"])
def test_a_square_is_two_clicks_from_a_maze_with_0_as_its_wall(text):
    matrix = opened(text)
    maze = other_reading(matrix, "--format maze")
    swapped = other_reading(maze, "--wall 0")
    assert matrix.puzzle().kind == "graph"
    assert [each.puzzle().rows for each in (maze, swapped)] == [("##.", ".#.", ".##"), ("..#", "#.#", "#..")]
    assert swapped.notes == ()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#E##¶#..X¶####", "“X” was read as a wall, “E” as the goal"),
        ("#####¶#A-B#¶#####", "“-” was read as a wall, “A” as the start, “B” as the goal"),
        ("type octile¶height 1¶width 3¶map¶.W.", "water"),
        ("2 3¶1 2¶2 3¶#..¶#..", "counted from 1"),
        ("0 1 9999 0¶1 0 1 0¶9999 1 0 1¶9999 9999 1 0", "“9999” was read as no edge"),
        ("#.#¶#.#¶¶#..¶###", "one grid"),
    ],
)
def test_what_a_character_or_a_number_was_taken_for_is_said(text, words):
    assert words in notes(opened(text))


def test_a_note_names_options_only_in_the_terminal():
    for text in ("a b", "0 1 0¶0 0 1¶0 0 0", "#E#¶#.X", "+--+--+¶|S    |¶+--+--+"):
        for note in opened(text).notes:
            assert "--" in str(note)
            assert "--" not in str(note.message) + "".join(str(other.label) for other in note.alternatives)


def test_the_assumptions_share_one_line(tmp_path, capsys):
    (tmp_path / "square.txt").write_text("0 1 0\n0 0 1\n0 0 0\n")
    assert main(["solve", str(tmp_path / "square.txt")]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert "--format maze" in line and "--undirected" in line


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 2¶1 2¶2 3¶2", "line 4 was read as the start. For other ends"),
        ("3 2 2¶1 2¶2 3", "after the counts on line 1. For other ends"),
        ("4 0 3¶0 1 0 0¶0 0 1 0¶0 0 0 1¶0 0 0 0", "as an adjacency matrix"),
        ("1 1 1 1¶E 0 0 1¶1 0 0 X¶1 1 1 1", "“E” as the goal"),
        ("good morning¶sleep well", "may be no graph"),
        ("+--+--+¶|A   B|¶+--+--+", "“A” was read as the start, “B” as the goal. For other meanings"),
        ("+--+--+¶|S   E|¶+--+--+", "“E” was read as the goal. For other meanings"),
        ("3 3¶110¶011¶001", "--wall 0"),
        ("EASY¶####¶#SG#¶####", "“EASY”, was skipped as a title"),
        ("2 5¶xx xx¶x   x", "“x” was read as a wall"),
    ],
)
def test_what_is_taken_for_an_end_a_wall_or_a_title_is_named(text, words):
    assert words in notes(opened(text))


def test_a_case_of_two_columns_is_not_taken_for_numbers():
    document = opened("2¶2 3¶000¶110¶2 2¶01¶00")
    assert [maze.rows for maze in document.as_written] == [("...", "##."), (".#", "..")]
