"""What is no puzzle is refused, as what it resembles. `¶` is a line end."""

import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.support import drawn, read, refusal, shape

NAMES = st.sampled_from(["queue", "seen", "node", "count", "x", "i", "total", "result", "visit", "path"])
STATEMENTS = [
    "import {0}",
    "from {0} import {1}",
    "def {0}({1}, {2}):",
    "    {0} = {1} + 1",
    "    {0}.append({1})",
    "    for {0} in {1}:",
    "    return {0}",
    "{0}[{1}] = [{2}]",
    "print({0}, {1})",
    "#include <{0}>",
    "int {0}, {1};",
    "public static void {0}(int {1}) {{",
    "\tif ({0} == {1}) {2}++;",
    "cout << {0} << endl;",
    "{0}->{1} = {2};",
    "const {0} = ({1}) => {2};",
    "}}",
]
TAGS = [
    "<{0}>",
    "</{0}>",
    '<{0} id="{1}">{2}</{0}>',
    "<{0}/>",
    "- {0} {1} and **{2}**",
    "[{0}]({1}.md)",
    "\\item {0}",
]
WORDS = "the a of is and to we search graph first each level finds every near start then until it ends"


def lines_of(templates):
    line = st.builds(str.format, st.sampled_from(templates), NAMES, NAMES, NAMES)
    return st.lists(line, min_size=1, max_size=8)


SENTENCES = st.lists(st.sampled_from(WORDS.split()), min_size=5, max_size=12).map(
    lambda words: " ".join(words).capitalize() + "."
)


@settings(max_examples=300, derandomize=True)
@given(st.one_of(lines_of(STATEMENTS), lines_of(TAGS), st.lists(SENTENCES, min_size=1, max_size=6)))
def test_lines_of_code_markup_or_prose_are_never_a_puzzle(lines):
    assert refusal("\n".join(lines)).line


@pytest.mark.parametrize("folder", ["visualizer/search", "visualizer/cli", "visualizer/layout"])
def test_the_projects_own_source_is_refused(folder):
    for path in (Path(__file__).parents[2] / folder).glob("*.py"):
        assert refusal(path.read_bytes()).line, path


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("class A {¶  void f() {¶    g(1);¶  }¶}", "bfsviz watch"),
        ("g = Graph()¶g.add_edge(0, 1)¶g.add_edge(1, 2)", "bfsviz watch"),
        ("g = {}¶g['a'] = ['b']¶g['b'] = []", "bfsviz watch"),
        ("moves = [(0, 1), (1, 0), (0, -1), (-1, 0)]¶def step():¶    pass", "bfsviz watch"),
        ("<html>¶<p>One</p>¶</html>", "markup"),
        ("The search starts at one vertex.¶It ends when the queue is empty.", "prose"),
        ("le chat dort sur le lit¶un chien court dans le parc", "no format fits"),
        ('{"name": "tool", "version": "1.0"}', "settings or records"),
        ("Name: Ann¶Age: 31¶Town: Ely", "no format fits"),
        ("a: b 4, c 2¶b: c 1¶c:", "a vertex “b 4”"),
        ("a,b:4,c:2¶b,c:1¶c", "a vertex “b:4”"),
        ("4 4¶1 1 1 1¶1 m 0 1¶1 0 e 1¶1 1 1 1", "the meaning of “m”"),
        ("a b 4 c 2¶b c 1¶c", "no format fits"),
        ("-1 2 3¶-2 3¶-3 1 2 4¶-4", "no format fits"),
        ("a 0 0¶b 1 2¶c 4 4¶a b 5¶b c 2", "sections"),
        ("# towns¶1 Ely¶2 Rye¶# roads¶1 2", "sections"),
        ("nodes¶a¶b¶edges¶a b", "sections"),
        ("[Nodes]¶a¶b¶[Edges]¶a b", "sections"),
        ("3¶1 2 3 -1¶2 3 -1¶3 -1", "a vertex “-1”"),
        ("1 2 3 4 0¶2 1 0¶3 1 4 0¶4 1 3 0", "a vertex “0”"),
        ("1 2 2 3 3 4 4 1", "no format fits"),
        ("3¶2¶8¶5¶9", "no format fits"),
        ("Tide Tables¶Printed by The Tide Office¶This copy was checked at¶The Tide Office", "prose"),
        ("from game import play¶¶if ready:¶    play()", "bfsviz watch"),
        ("adj[0].push_back(1);¶adj[1].push_back(2);", "bfsviz watch"),
        ("int g[9][9] = {{0}};¶int main() {¶  read(g);¶}", "bfsviz watch"),
        ("int g[3][3] = {{0,1,0},{1,0,0},{0,0,0}};¶void f() {¶  g[1][2] = 1;¶}", "by statements"),
        ("edges = [(0, 1)]¶edges.append((1, 2))", "by statements"),
        ("G.add_edges_from([(1, 2)])¶G.add_edge(2, 3)", "by statements"),
        ("back = {'N': 'S', 'S': 'N'}¶def turn(d):¶    return back[d]", "bfsviz watch"),
        ('[{"op": "add", "path": "/a"}]', "settings or records"),
        ('{"pages": {"First": {"key": "next"}}}', "settings or records"),
        ("+----+------+¶| id | name |¶+----+------+¶| 7  | Ann  |¶+----+------+", "a table"),
        ("Target,Weight¶Ann,2¶Bob,3", "a Source and a Target"),
        ("**@¶@*@¶***", "the walls from the floor"),
        ("<mxfile><diagram/></mxfile>", "draw.io"),
    ],
)
def test_a_refusal_says_what_the_file_resembles(text, words):
    assert words in str(refusal(text.replace("¶", "\n")))


def test_a_binary_file_is_refused_as_what_it_is():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("graph.txt", "a b")
    assert "archive" in str(refusal(archive.getvalue()))
    assert "picture" in str(refusal((Path(__file__).parents[2] / "assets" / "icon.png").read_bytes()))


@pytest.mark.parametrize(
    ("text", "sketch"),
    [
        ("4¶0 1¶1 2", "0~1|1~2|3"),
        ("4¶1 2¶2 3", "1~2|2~3|4"),
        ("2¶1 2¶2 3", "1~2|2~3"),
        ("4 2¶1 2 2 3", "1~2|2~3|4"),
        ("4 2 1 2 7 2 3 7", "1~2|2~3|4"),
        ("3¶a¶b¶c¶a b¶a c", "a>b|a>c"),
        ("3¶0 1 2¶1 2¶2", "0>1|0>2|1>2"),
        ("4 0 2¶0 1 0 0¶1 0 1 0¶0 1 0 0¶0 0 0 0", "1~2|2~3|4"),
        ("1 2¶2 3¶3 4¶Expected answer: 3", "1~2|2~3|3~4"),
        ("0 -> 1, 2¶1 -> 2¶2 -> 0, 1, 3", "0>1|0>2|1>2|2>0|2>1|2>3"),
        ("0 -> 1, 7¶1 -> 2, 9", "0>1|1>2"),
        ("1 2 2¶2 1 1 3¶3 2", "1>2|2>1|2>3|3>2"),
        ("Ely Rye 30¶Rye Hove 12¶END OF INPUT", "Ely~Rye|Rye~Hove"),
        ("int main() {¶  vector<vector<int>> adj {{1}, {2}, {}};¶  bfs(adj);¶}", "0>1|1>2"),
        ("(0, 0) (0, 1)¶(0, 1) (1, 1)", "0,0~0,1|0,1~1,1"),
        (
            "int n = 3;¶int adj[3][3] = {{0,1,0},{1,0,1},{0,1,0}};¶void f(int v)¶{¶  if (v) { g(v); }¶}",
            "1~2|2~3",
        ),
        (
            "class M {¶  int[][] dirs = {{0,1},{-1,0}};¶  void f() {¶"
            "    int[][] a = new int[][] {{0,1,1},{1,0,0},{1,0,0}};¶  }¶}",
            "1~2|1~3",
        ),
    ],
)
def test_what_learners_bring_is_read(text, sketch):
    assert shape(read(text.replace("¶", "\n")).puzzle()) == drawn(sketch)
