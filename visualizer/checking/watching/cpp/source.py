"""The little that is read from a C++ program's text."""

import re

_COMMENT_OR_STRING = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"')
_READ = re.compile(r"\bcin\s*>>|\b(scanf|scanf_s|getchar|gets)\s*\(|\bgetline\s*\(\s*(std::)?cin")
_TAKE = re.compile(r"([\w.\[\]]+?)\s*(?:\.|->)\s*(?:front|pop)\s*\(")
_TAKEN_INTO = re.compile(r"(\w+|\[[\w\s,]+\])\s*=\s*[\w.\[\]>-]+\s*front\s*\(\s*\)\s*;")
_FUNCTION = re.compile(r"^[\w:<>,*&\s]*?[\w>*&]\s+[*&]?(?:\w+::)?(?!if|while|for|switch)(\w+)\s*\([^;]*$")
_CONDITION = re.compile(r"\b(if|continue|goto|switch)\b")
_LOOP = re.compile(r"\b(for|while)\b")
# dist[v] > dist[u] + w, either way round
_RELAXATION = re.compile(
    r"\]\s*[<>]=?[^;&|<>]*\+|\+[^;&|<>]*[<>]=?\s*\w+\s*\[|\b(\w+)\s*[<>]=?\s*(dis\w*|d|cost)\s*\["
)


def without_comments(text: str) -> str:
    """Strings go too, and every line keeps its number."""
    return _COMMENT_OR_STRING.sub(lambda match: "\n" * match[0].count("\n"), text)


class Source:
    def __init__(self, text: str) -> None:
        code = without_comments(text)
        self.lines = code.split("\n")
        self.has_own_queue = bool(re.search(r"\b(class|struct)\s+queue\b", code, re.IGNORECASE))
        self.has_queue = bool(re.search(r"\bqueue\s*<", code)) and not self.has_own_queue
        reads = (number for number, line in enumerate(self.lines, 1) if _READ.search(line))
        self.first_read = next(reads, None)

    def _line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def queue_name(self, line: int, position: int) -> str:
        """The queue that a line takes from. `position` counts the queues on one line."""
        names = list(dict.fromkeys(_TAKE.findall(self._line(line))))
        return str(names[position]) if position < len(names) else "queue"

    def taken_into(self, line: int) -> str:
        """The variable that a line gives the front of the queue to."""
        match = _TAKEN_INTO.search(self._line(line))
        return match[1] if match else "front"

    def function_at(self, line: int) -> str:
        matches = (_FUNCTION.match(each) for each in reversed(self.lines[:line]))
        return next((match[1] for match in matches if match), "")

    def always_expands(self, take: int, put: int) -> bool:
        """Whether nothing between the take and the loop over the neighbours could skip a node."""
        between = "\n".join(self.lines[take - 1 : put])
        after_take = between[max(between.find("front"), 0) :]
        loop = _LOOP.search(after_take)
        return loop is not None and not _CONDITION.search(after_take[: loop.start()])

    def relaxes(self, take: int, put: int) -> bool:
        return bool(_RELAXATION.search("\n".join(self.lines[min(take, put - 8) : put])))
