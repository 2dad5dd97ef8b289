"""Telling program text, markup and prose from a puzzle, so that a refusal can say what a file looks like."""

import re
from itertools import islice

from visualizer.errors import PuzzleError
from visualizer.i18n import Message

from .source import Source

NO_LITERAL = Message("this looks like a program, and it writes out no graph or grid as a list.")
_WATCH = Message("To see its search, run “bfsviz watch” on it in a terminal.")
_COPY_EDGES = Message("Copy its edges into a file, one on each line, such as “a b”.")
_MARKUP = Message("this looks like markup, such as HTML, XML or Markdown. Save just the graph or the maze.")
_PROSE = Message("this looks like prose. Write each edge on a line, such as “a b”, or draw a maze.")

_LINES_LOOKED_AT = 200
_CHARACTERS_LOOKED_AT = 300
_WATCHED_FILE = r".*\.(py|c|cc|cpp|cxx)"
_OTHER_PROGRAM_FILE = r".*\.(java|h|hpp|js|ts|go|rs|cs|kt|rb|php|sh|sql|swift|scala|dart|lua|pl|r|hs)"
_OTHER_LANGUAGE = (
    r"(?m)^\s*(func|fn|fun|function|package|let|var|my|puts|echo|SELECT|public \w+) |System\b|=>|\w := "
)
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


def is_wordy(text: str) -> bool:
    """Whether it has several of the little words that hold an English sentence together.

    >>> is_wordy("this is not a graph"), is_wordy("Oak Elm Ash Fir Yew")
    (True, False)
    """
    return len(set(re.findall(_FUNCTION_WORDS, text.lower()))) > 1 and len(text.split()) > 4


def _line_type(text: str) -> Message | None:
    is_table_row = text.isascii() and re.search(_TABLE_ROW, text) is not None
    if not is_table_row and (is_wordy(text) or re.search(_SENTENCE, text)):
        return _PROSE
    return _MARKUP if re.search(_TAG, text) else NO_LITERAL if re.search(_STATEMENT, text) else None


def program_advice(source: Source, cause: Message = NO_LITERAL) -> Message:
    """Return the cause with a way forward. Only Python, C and C++ can be watched."""
    name = source.name.lower()
    is_other = re.fullmatch(_OTHER_PROGRAM_FILE, name) or re.search(_OTHER_LANGUAGE, source.opening)
    advice = _WATCH if re.fullmatch(_WATCHED_FILE, name) or not is_other else _COPY_EDGES
    return Message("{cause} {advice}", cause=cause, advice=advice)


def resemblance(source: Source, share: float) -> PuzzleError | None:
    """A refusal, if at least this share of the lines are statements, markup or sentences."""
    lines = [line for line in islice(source.lines(), _LINES_LOOKED_AT) if not re.match(_COMMENT, line.text)]
    types = [_line_type(line.text[:_CHARACTERS_LOOKED_AT]) for line in lines]
    found = len(types) - types.count(None)
    is_program_file = re.fullmatch(f"{_WATCHED_FILE}|{_OTHER_PROGRAM_FILE}", source.name.lower())
    if is_program_file and NO_LITERAL in types:
        message = NO_LITERAL
    elif found and found >= share * len(lines):
        message = max((_PROSE, _MARKUP, NO_LITERAL), key=types.count)
    else:
        return None
    return lines[types.index(message)].error(program_advice(source) if message is NO_LITERAL else message)
