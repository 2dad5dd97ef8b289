"""Telling program text, markup and prose from a puzzle, so that a refusal can say what a file looks like."""

import re
from collections.abc import Callable
from itertools import islice

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.notes import Alternative

from .source import Line, Source

OTHER_FORMAT = Alternative(Message("another format"), format=None)
AS_GRID = Alternative(Message("a grid"), wall=None)
PROGRAM = Message(
    "this looks like a program, and it writes out no graph or grid as a list. "
    "To see its search, run “bfsviz watch” on it in a terminal."
)
SECTIONS = Message(
    "this file lists vertices and then edges, in sections. Keep only the edges, one on each line."
)
_MARKUP = Message("this looks like markup, such as HTML, XML or Markdown. Save just the graph or the maze.")
_PROSE = Message("this looks like prose. Write each edge on a line, such as “a b”, or draw a maze.")

_LINES_LOOKED_AT = 200
_CHARACTERS_LOOKED_AT = 300
_PROGRAM_FILE = r".*\.(py|java|c|cc|cpp|h|hpp|js|ts|go|rs|cs|kt|rb|php|sh|sql)"
_COMMENT = r"\s*(#(?!include|define|!)|//|%)"
_KEYWORDS = (
    "import|from|package|using|namespace|def|class|function|func|fn|return|public|private|static|void|int"
    "|let|var|const|for|while|if|elif|else|print|puts|echo|pass|break|continue"
    "|use|yield|extern|long|double|bool|typename|struct|char|template|inline"
    "|my|sub|SELECT|FROM|WHERE|make|cd|sudo|pip|git|npm"
)
_STATEMENT = "|".join(
    [
        rf"^\s*({_KEYWORDS})( |\(|:$|;$|$)",
        r"^\s*#(include|define|!)",
        r"^\s*[{}]\W*$|\{\s*$",  # a block opens or closes
        r"^\s*[\w.]+\((?:[^()]|\([^()]*\))*\)[;:]?\s*$",  # a call
        r"\s--?[a-z][\w-]+\s.*\w|\\$",  # a shell command
        r"\{ *[\w-]+:.*\}",  # CSS
        r"^\s+\w{3,}\s+[\w*]{3,};|\w_\w+\s.*;$|/\*|\*/",  # a declaration or a comment in C
        r"^\s*[\w.$\[\]\"']+ *[-+*/:]?= *[^>=\s]",  # an assignment
        r"(\+\+|<<.*|>>.*|\w\(.*\));\s*$",
    ]
)
_TAG = "|".join(
    [
        r"</?[A-Za-z][\w:-]*(\s+[\w:-]+=[^<>]*)?/?>|^\s*<[!?]",
        r"^\s*\\[a-z]+",  # LaTeX
        r"\*\*\w.*\*\*|\]\(\S+\)|^\s*([-*+]|\d+\.) [^\W\d]{2}",  # Markdown
    ]
)
_SENTENCE = r"([^\W\d]{2}[,;]? .*){2}[^\W\d]{2}[.!?][\"”)]?\s*$|[\u4e00-\u9fff]{5}[.!?]\s*$"
_FUNCTION_WORDS = r"\b(?:the|an|is|are|was|of|and|to|in|it|that|this|for|with|from|you|we|not|be|by|on|or)\b"
_TABLE_ROW = r"\S\t|\w[,;|]\w|->"


def _is_statement(text: str) -> bool:
    return re.search(_STATEMENT, text) is not None


def _is_markup(text: str) -> bool:
    return re.search(_TAG, text) is not None


def is_wordy(text: str) -> bool:
    """Whether it has several of the little words that hold an English sentence together.

    >>> is_wordy("this is not a graph"), is_wordy("Oak Elm Ash Fir Yew")
    (True, False)
    """
    return len(set(re.findall(_FUNCTION_WORDS, text.lower()))) > 1 and len(text.split()) > 4


def _is_prose(text: str) -> bool:
    is_table_row = text.isascii() and re.search(_TABLE_ROW, text) is not None
    return not is_table_row and (is_wordy(text) or re.search(_SENTENCE, text) is not None)


_TESTS: list[tuple[Callable[[str], bool], Message]] = [
    (_is_prose, _PROSE),
    (_is_markup, _MARKUP),
    (_is_statement, PROGRAM),
]


def resemblance(source: Source, share: float) -> PuzzleError | None:
    """A refusal, if at least this share of the lines are statements, markup or sentences."""
    lines = [
        line._replace(text=line.text[:_CHARACTERS_LOOKED_AT])
        for line in islice(source.lines(), _LINES_LOOKED_AT)
        if not re.match(_COMMENT, line.text)
    ]
    matches: dict[Message, list[Line]] = {message: [] for _, message in _TESTS}
    for line in lines:
        if message := next((message for test, message in _TESTS if test(line.text)), None):
            matches[message].append(line)
    found = sum(map(len, matches.values()))
    is_program_file = matches[PROGRAM] and re.fullmatch(_PROGRAM_FILE, source.name.lower())
    if not is_program_file and (not found or found < share * len(lines)):
        return None
    message = PROGRAM if is_program_file else max(matches, key=lambda message: len(matches[message]))
    return matches[message][0].error(message)
