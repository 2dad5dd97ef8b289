"""What the source of a search says of its purpose, where that bears on what may be held against it."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

from . import syntax
from .inputs import MARKS_NAME
from .layouts import Vertex
from .outline import Function, Outline
from .syntax import find_all

_IS_EMPTY_TEST = re.compile(r"^not \w+$|len\(|(?i:empty)|== \[\]")
_QUEUED_PATH = re.compile(r"[(,] ?(\w+) \+ \[\w+\]")  # the p of `append((v, p + [v]))`
_IS_PARENT_TEST = re.compile(r"if [a-z]\w* [!=]= (p|par\w*|prev\w*)(\[\w+\])?:")
_CONTAINER = re.compile(r"[\[{]|[\w.]*(set|list|dict|deque)\(")
_TREE_WORD = re.compile(r"tree|child", re.IGNORECASE)
_LIMIT_NAME = re.compile(r"^k$|depth|level|limit|max|dist|radius|steps|hops", re.IGNORECASE)
_PLAUSIBLE_SIZES = range(4, 13)


class Intent:
    def __init__(self, outline: Outline, search: Function) -> None:
        self._outline = outline
        self._search = search
        self._code = outline.code_of(search)

    @property
    def has_classic_signature(self) -> bool:
        """Whether it is `bfs` with two arguments."""
        search = self._search
        takes_two = len(search.required) <= 2 <= len(search.parameters)
        return search.name == "bfs" and not search.owner and takes_two

    @cached_property
    def result_names(self) -> str:
        """The variables in what it returns."""
        returns = [each.value for each in find_all(self._search.node, ast.Return) if each.value]
        inner = set().union(*map(syntax.identifiers, returns))
        return " ".join(sorted(inner - {"self", "graph"}))

    @cached_property
    def member_names(self) -> dict[object, str]:
        """The parts of a tuple that it returns, by their places."""
        returns = (each.value for each in find_all(self._search.node, ast.Return))
        tuples = [value for value in returns if isinstance(value, ast.Tuple)]
        return {place: syntax.last_name(part) for each in tuples for place, part in enumerate(each.elts)}

    @cached_property
    def may_stop_early(self) -> bool:
        """Whether it leaves its loop on some condition, as a search for a goal does."""
        return any(True for _ in self._stopping_tests())

    @cached_property
    def has_depth_limit(self) -> bool:
        orderings = (
            test
            for test in find_all(self._code, ast.Compare)
            if isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        )
        sides = (side for test in orderings for side in (test.left, *test.comparators))
        return any(isinstance(syntax.literal(side), int) and syntax.literal(side) > 1 for side in sides)

    @property
    def shares_a_default(self) -> bool:
        """Whether a default argument is a list, set or dict, which Python keeps from call to call."""
        return any(_CONTAINER.match(ast.unparse(value)) for value in self._search.defaults.values())

    @cached_property
    def speaks_of_trees(self) -> bool:
        search = self._search
        words = {search.name, *search.parameters, *syntax.globals_read(search.node)}
        words |= {search.owner.name} if search.owner else set()
        words |= {attribute.attr for attribute in find_all(search.node, ast.Attribute)}
        return self._avoids_only_the_parent or any(map(_TREE_WORD.search, words))

    @cached_property
    def has_marks(self) -> bool:
        """Whether it ever asks if a vertex has been met before."""
        questions = (ast.In, ast.NotIn, ast.Sub, ast.IfExp)
        if any(find_all(self._code, *questions)):
            return True
        tests = [branch.test for branch in find_all(self._code, ast.If)]
        tests += [test for each in find_all(self._code, ast.comprehension) for test in each.ifs]
        looks_up = any(any(find_all(test, ast.Subscript, ast.Attribute)) for test in tests)
        return looks_up or "difference" in syntax.called_names(self._code)

    @cached_property
    def lists_all_paths(self) -> bool:
        """Whether it only keeps a vertex out of its own path, and so meets it once for each way there."""
        if self._names_marks:
            return False
        text = ast.unparse(self._code)
        paths = {"path", "route", *_QUEUED_PATH.findall(text)}
        return any(re.search(rf"(not in |if \w+ in |- set\()\w*{path}\b", text) for path in paths)

    @cached_property
    def _names_marks(self) -> bool:
        return any(map(MARKS_NAME.search, syntax.identifiers(self._code)))

    @cached_property
    def _avoids_only_the_parent(self) -> bool:
        """Whether the one neighbour that it skips is the one that it came from."""
        has_other_marks = self._names_marks or any(find_all(self._code, ast.In, ast.NotIn))
        return not has_other_marks and bool(_IS_PARENT_TEST.search(ast.unparse(self._code)))

    def stops_at(self, name: str) -> bool:
        """Whether it leaves its loop on meeting the vertex in this variable."""
        is_tested = any(name in syntax.names_read(test) for test in self._stopping_tests())
        return is_tested and not _LIMIT_NAME.search(name)

    def goals(self) -> list[Vertex]:
        """The constants at which it stops."""
        return [value for test in self._stopping_tests() for value in _names_among(syntax.constants(test))]

    def starts(self) -> list[Vertex]:
        """The constants that could be a start which is written into it."""
        before = [each for each in self._search.before if not isinstance(each, syntax.DEFINITIONS)]
        code = [*self._search.node.body, *reversed(before)]
        return _names_among([value for part in code for value in syntax.constants(part)])

    def sizes(self) -> list[int]:
        """The numbers of vertices that it could be written for."""
        tree = self._outline.tree
        lengths = [len(each.elts) for each in find_all(tree, ast.List)]
        lengths += [len(each.keys) for each in find_all(tree, ast.Dict)]
        numbers = [value for value in (*syntax.constants(tree), *lengths) if type(value) is int]
        sizes = {size for number in numbers for size in (number, number - 1)}
        return sorted(sizes.intersection(_PLAUSIBLE_SIZES), reverse=True)

    def is_undefined(self, name: str) -> bool:
        """Whether nothing in the file could define this name."""
        bound = syntax.names_bound(self._outline.tree)
        return name not in bound and "*" not in bound

    def _stopping_tests(self) -> Iterator[ast.expr]:
        loops = [loop for loop in ast.walk(self._code) if isinstance(loop, syntax.LOOPS)]
        for branch in {branch: None for loop in loops for branch in find_all(loop, ast.If)}:
            test = ast.unparse(branch.test)
            is_routine = _IS_EMPTY_TEST.search(test) or MARKS_NAME.search(test) or " in dist" in test
            if not is_routine and any(map(_leaves, (*branch.body, *branch.orelse))):
                yield branch.test


def _leaves(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Return | ast.Break) or bool(
        syntax.called_names(statement) & {"exit", "quit"}
    )


def _names_among(values: list[object]) -> list[Vertex]:
    is_name = re.compile(r"[0-9]{1,2}|[A-Za-z]").fullmatch
    return list(
        dict.fromkeys(value for value in values if isinstance(value, int | str) and is_name(str(value)))
    )
