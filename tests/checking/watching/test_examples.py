"""A judge's `class Solution`, run on the example from its page."""

import pytest

from tests.checking.watching.support import watch_file
from tests.checking.watching.test_command import SEARCH
from visualizer.checking.watching.example import ExampleError, read_example

HOPS = """\
class Solution:
    def reach(self, links, k):
        q, seen = deque([(0, 0)]), {0}
        while q:
            u, far = q.popleft()
            for v in links[u]:
                if v not in seen and far < min(k, math.inf):
                    seen.add(v)
                    q.append((v, far + 1))
        return sorted(seen)

    def within(self, links: List[List[int]], k: int) -> int:
        return pow(len(self.reach(links, k)), 1, 100)

    def degree(self, links, vertex):
        return Counter(chain(*links))[vertex]
"""
LEVELS = """\
class Solution:
    def levels(self, {parameter}):
        {docstring}
        level, rows, seen = [root] if root else [], [], {{root}}
        while level:
            rows.append([node.val for node in level])
            level = [v for node in level for v in {children} if v and v not in seen and not seen.add(v)]
        return rows
"""


@pytest.mark.parametrize(
    "text",
    [
        'grid = [["1",null],[true,-2.5]], k = 1',
        'Example 1:\n\nInput: grid = [["1",null],[true,-2.5]], k = 1\nOutput: 2\nExplanation: it\'s k = 3',
        "示例 1：\n输入：grid = [\n  ['1',null],\n  [true,-2.5]\n]，k = 1\n输出：2\n输入：grid = [], k = 0",
        'Input\ngrid =\n[["1",null],[true,-2.5]]\nk =\n1\nOutput\n2',
        '**Input:** grid = [["1", None], [True, -2.5]],\xa0k = 1 **Output:** 2',
    ],
)
def test_the_ways_to_paste_an_example(text):
    assert read_example(text) == [("grid", [["1", None], [True, -2.5]]), ("k", 1)]


def test_bare_values_and_strings_that_look_like_syntax():
    assert read_example('["null","Output: ]"]\n""\n"a = 1"\n-3') == [
        ("", ["null", "Output: ]"]),
        ("", ""),
        ("", "a = 1"),
        ("", -3),
    ]


@pytest.mark.parametrize(
    "text", ["a = [1, 2", "a = ]", "a = [1 2]", "a = __import__('os')", "[" * 999 + "]" * 999]
)
def test_what_is_no_value_is_refused(text):
    with pytest.raises(ExampleError):
        read_example(text)


@pytest.mark.parametrize(
    ("example", "returned"),
    [
        ("Input: links = [[1],[2],[]], k = 1", "2"),
        ("k = 2, links = [[1],[2],[]]", "3"),
        ("[[1],[2],[]]\n1", "2"),
        ("graph = [[1],[2],[]], k = 1", "2"),
        ("links = [[1],[2],[]], vertex = 2", "1"),
    ],
)
def test_the_method_that_the_example_names_is_called(tmp_path, example, returned):
    assert watch_file(tmp_path, HOPS, example).as_json()["returned"] == returned


@pytest.mark.parametrize(
    ("example", "words"), [(None, "needs an example"), ("k = 1", "does not fit"), ("links = [[1,", "“[[1,”")]
)
def test_a_missing_or_bad_example_is_told_the_parameters(tmp_path, example, words):
    message = str(watch_file(tmp_path, HOPS, example).error.message)
    assert words in message
    assert message.endswith("links = …, k = …")


@pytest.mark.parametrize(
    ("parameter", "docstring", "children", "example", "rows"),
    [
        ("root: Optional[TreeNode]", "", "(node.left, node.right)", "[1,null,2,3,4]", [[1], [2], [3, 4]]),
        ("root", "", "(node.right, node.left)", "[0,1,2,null,3]", [[0], [2, 1], [3]]),
        ("root", "':type root: TreeNode'", "(node.left, node.right)", "[]", []),
        ("root: 'Node'", "", "node.children", "[1,null,3,2,4,null,5,6]", [[1], [3, 2, 4], [5, 6]]),
        (
            "root: Optional['Node']",
            "",
            "node.neighbors",
            "adjList = [[2,4],[1,3],[2,4],[1,3]]",
            [[1], [2, 4], [3]],
        ),
    ],
)
def test_trees_and_graphs_are_built(tmp_path, parameter, docstring, children, example, rows):
    source = LEVELS.format(parameter=parameter, docstring=docstring, children=children)
    assert watch_file(tmp_path, source, example).trace.returned == str(rows)


def test_a_node_is_given_by_its_value_and_has_the_program_s_own_class(tmp_path):
    source = """
        class TreeNode:
            def __init__(self, x):
                self.val, self.left, self.right, self.own = x, None, None, True
        class Solution:
            def find(self, root: TreeNode, target: TreeNode):
                return target is root.right and target.own
    """
    assert watch_file(tmp_path, source, "root = [3,5,1], target = 1").trace.returned == "True"


def test_a_file_that_calls_its_class_runs_as_it_is_unless_it_gets_an_example(tmp_path):
    source = HOPS + "print(Solution().within([[1], []], 1))"
    watched = watch_file(tmp_path, source)
    assert (watched.output, watched.trace.returned, watched.error) == ("2\n", None, None)
    watched = watch_file(tmp_path, source, "links = [[1],[2],[]], k = 2")
    assert (watched.trace.returned, len(watched.searches)) == ("3", 1)


def test_what_a_call_returns_is_kept(tmp_path):
    assert watch_file(tmp_path, SEARCH, call="bfs('A') or 'done'").trace.returned == "done"
