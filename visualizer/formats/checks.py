"""The general tests of every reading, and the refusal of a file that looks like code, markup or prose.

A reading must account for the whole file, and make sense as its format. Every course invents its own file,
so these tests stand in for a rule about each one.
"""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, islice

from visualizer import limits
from visualizer.errors import Alternative, OtherReading, PuzzleError
from visualizer.i18n import Listing, Message, plural

from .source import Line, Source
from .text import is_count, is_number, quoted

AS_MAZE = OtherReading(Message("a maze"), format="maze")
AS_MATRIX = OtherReading(Message("an adjacency matrix"), format="matrix")
AS_EDGES = OtherReading(Message("an edge list"), format="edges")
AS_LISTS = OtherReading(Message("lists of neighbours"), format="adjacency")
SECTIONS = Message(
    "this file lists vertices and then edges, in sections. Keep only the edges, one on each line."
)
ID = r"[^\W\d]?|\w{0,8}?[-_.,]?\d+\w?|[^\x00-\u024f]{1,8}"  # a name such as A, 12 or v3

Rows = Sequence[Sequence[str]]

_HEADINGS = "nodes|vertices|edges|arcs|links|顶点|节点|边"
_START_LABELS = "start|source|root|origin|起点"
_LABELS = (
    f"{_HEADINGS}|{_START_LABELS}|goals?|end|target|destination|终点|node|vertex|edge|arc|link|add(_?edge)?"
    "|size|count|rows|cols|columns|width|height|walls?|obstacles?|directed|undirected"
)
_NO_NAME = re.compile(
    r"""^[!-/:-@\[-`{-~\s]+$             # only punctuation
      | [={}<>";`] | \(\) | ^[^(]*\) | \([^)]*$ | ^[\[\\$*] | ^[^\[]*\]   # code
      | [,:]$ | :\s | ^[-*+]\s | ^\d+[.)]$   # a piece of a sentence or of a list
      | ^[-\d.]+[\s,][-\d.\s,]+$         # several numbers""",
    re.VERBOSE,
)
_NAMES_LOOKED_AT = 2000
_MARKS_AT_ONCE = 500
_MOST_DOORS = 2  # in the outer wall of a maze
_MOST_UNKNOWN_COLUMNS = 2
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
    r"|^\s*(import [\w.*]+;|\w+(\[\])+ \w|[A-Z][\w<>, ]* \w+ = new )"  # Java and C#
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


def check_edge_count(source: Source, promised: int, found: int) -> None:
    """Note a count that disagrees. If the format was a guess, rows well past the count may be no edges."""
    if promised == found:
        return
    message = Message("the count gives {n:,} edges, but the file has {found:,}.", n=promised, found=found)
    if source.is_guess and promised + 2 < found != 2 * promised:
        advice = Message("{cause} Remove the rows that are no edges, or fix the count.", cause=message)
        raise PuzzleError(advice)
    source.note(message)


def check_vertex_count(source: Source, promised: int, found: int) -> None:
    if promised != found:
        facts = {"n": promised, "found": found}
        source.note(Message("the count gives {n:,} vertices, but the file has {found:,}.", **facts))


def edges_below_counted_vertices(rows: Rows) -> int | None:
    """Return the first row of edges, if the counts show that vertices come first, and then pairs of indexes.

    >>> edges_below_counted_vertices([["3"], ["Oak", "Elm", "Ash"], ["1"], ["0", "2"]])
    3
    """
    for top in (1, 2):
        counts = [int(cell) for cell in chain(*rows[:top]) if is_count(cell)]
        if len(rows) < top + 2 or not top <= len(counts) == sum(map(len, rows[:top])) <= 2:
            break
        size = max(counts[0], 1)
        for first in (top + size, top + 1) if len(rows[top]) == size != len(rows[-1]) else (top + size,):
            vertices, edges = rows[top:first], rows[first:]
            if edges and list(edges[0]) == [str(len(edges) - 1)]:
                agrees, edges = not _joins_indexes(vertices[-1], size), edges[1:]
            elif counts[1:]:
                agrees = size > 2 and counts[1] == len(edges)
            else:
                agrees = not any(is_number(row[0]) for row in vertices)
            if agrees and edges and all(_joins_indexes(row, size) for row in edges):
                return len(rows) - len(edges)
    return None


def _joins_indexes(row: Sequence[str], size: int) -> bool:
    return len(row) > 1 and all(is_count(end) and int(end) <= size for end in row[:2])


def is_symmetric(rows: Rows) -> bool:
    return all(tuple(row) == column for row, column in zip(rows, zip(*rows, strict=False), strict=False))


def diagonal(rows: Rows) -> set[str]:
    return {row[index] for index, row in enumerate(rows) if index < len(row)}


def outer_wall(rows: Rows) -> str | None:
    """Return the cell that runs all round the rows, but for a door or two.

    >>> outer_wall(["SWWW", "W  W", "WWWG"]), outer_wall(["abc", "def", "ghi"])
    ('W', None)
    """
    border = [*rows[0], *rows[-1], *(cell for row in rows[1:-1] for cell in (row[0], row[-1]))]
    wall, count = Counter(border).most_common(1)[0]
    return wall if count >= len(border) - _MOST_DOORS else None


def is_adjacency_matrix(source: Source, rows: Rows, name: str = "") -> bool:
    """Tell a square of numbers from a grid, with a note. `name` is that of a literal.

    A matrix has no outer wall. It is symmetric, has one value on its diagonal, or is named as a graph.
    """
    has_floor = any("0" in row[1:-1] for row in rows[1:-1])
    is_walled = len(rows) > 3 and has_floor and outer_wall(rows) == "1"
    is_named_so = re.search("adj|graph", name or os.path.basename(source.name), re.IGNORECASE)
    if is_walled or not (is_named_so or len(diagonal(rows)) == 1 or is_symmetric(rows)):
        cells = list(chain(*rows))
        if set(cells) <= {"0", "1"} or 3 * cells.count("0") > len(cells):
            source.note(Message("this square was read as a grid."), AS_MATRIX)
        return False
    if diagonal(rows) != {"0"} or set(rows[0]) <= {"0", "1"}:
        source.note(Message("this square was read as an adjacency matrix."), AS_MAZE)
    return True


def check_columns(source: Source, header: Line, unknown: list[str], guessed_ends: Rows) -> None:
    """Name the columns that have no known meaning, or refuse a table of records.

    `guessed_ends` are the pairs that were taken for edges, if the header does not say which they are.
    """
    if not unknown:
        return
    tails, heads = ({row[end] for row in guessed_ends if row[1:]} for end in (0, 1))
    has_values = tails.isdisjoint(heads) and all(map(is_number, heads)) and not any(map(is_number, tails))
    names = Listing(list(map(quoted, unknown)), most=6)
    if guessed_ends and (has_values or len(unknown) > _MOST_UNKNOWN_COLUMNS):
        message = Message(
            "this looks like a table of records, as no two columns are named as the ends of an edge. "
            "Write one edge on each row, below the header Source,Target."
        )
        raise header.error(message)
    source.note(
        plural(
            len(unknown), "the column {names} is ignored.", "the columns {names} are ignored.", names=names
        )
    )


def check_labels(source: Source, tails: Collection[str], heads: Collection[str]) -> None:
    """Refuse a word that labels a line, such as `Nodes:` or `wall`. No edge leads to such a word."""
    leaders = [name for name in dict.fromkeys(tails) if name not in heads and name.rstrip(":").isalpha()]
    labels = [name for name in leaders if re.fullmatch(f"({_LABELS}):?", name, re.IGNORECASE)]
    are_ids = all(re.fullmatch(ID, name) for name in islice(heads, _NAMES_LOOKED_AT))
    are_numbers = any(map(is_number, tails)) and all(map(is_number, heads))
    for name in leaders if are_numbers else labels:
        is_heading = re.fullmatch(_HEADINGS, name, re.IGNORECASE)
        is_unlike_the_rest = are_ids and len(name) > 2 and not re.match(_START_LABELS, name, re.IGNORECASE)
        if is_heading or is_unlike_the_rest or name in labels[1:]:
            message = Message(
                "{name} labels this line, and bfsviz reads no labelled lines or sections. "
                "Keep only the edges, one on each line, or draw a grid with # and dots.",
                name=quoted(name),
            )
            raise source.error(message, max(source.text.find(name), 0))


def check_names(source: Source, names: Collection[str], edges: int) -> None:
    """Refuse a vertex that looks like a piece of code, of a sentence or of a row."""
    first = list(islice(names, _NAMES_LOOKED_AT))
    is_disjoint = len(names) == 2 * edges
    # `b 4` or `b:4` is a vertex and its weight, where `b` is a vertex too.
    stems = {name: re.sub(r"^[\d.]+[ ,]|[ ,:][\d.]+$", "", name) for name in first}
    glued = {name for name, stem in stems.items() if stem != name and stem in names}
    for name in first:
        is_clause = len(re.findall(r"(?<!\S)[a-z]\w+", name)) > (2 if is_disjoint else 4)
        is_odd = _NO_NAME.search(name) or is_clause or (name in glued and 3 * len(glued) >= len(first))
        in_quotes = rf"""["'“] *{re.escape(name).replace('"', '""')} *["'”]"""
        if is_odd and "://" not in name and not re.search(in_quotes, source.text):
            raise no_format(source, name)
    if (
        is_disjoint
        and edges > 1
        and all(map(str.isalpha, first))
        and re.search(r"\b[a-z]{3}", " ".join(first))
    ):
        source.note(Message("no name comes twice, so these words may be no graph."))


def no_format(source: Source, vertex: str = "") -> PuzzleError:
    """Return the refusal of rows that are no graph. `vertex` is the name that shows it, if one does."""
    lines = list(islice(source.lines(), _NAMES_LOOKED_AT))
    widths = Counter(len(re.findall(r"[^\s,;|]+", line.text)) for line in lines)
    cause = plural(
        widths.most_common(1)[0][0],
        "It looks like a column of single values, and bfsviz cannot tell what they stand for.",
        "It looks like rows of about {n} values, and bfsviz cannot tell what they stand for.",
    )
    if vertex:
        cause = Message("As a graph, it would have a vertex {name}.", name=quoted(vertex))
    message = Message(
        "no format fits this file. {cause} Write each edge on a line, such as “a b”, or draw a maze.",
        cause=cause,
    )
    lengths = [len(line.text.rstrip()) for line in lines]
    size = lines[0].counts()
    has_height = len(lengths) - 1 in size if size else lengths[0] == lengths[-1]
    is_rectangle = len(lengths) > 2 and has_height and len(set(lengths[1:])) == 1
    as_grid = [Alternative(Message("a grid"), wall=None)] if is_rectangle else []
    return source.error(message, max(source.text.find(vertex, source.opening_offset), 0), *as_grid)


def note_twins(source: Source, names: Sequence[str]) -> None:
    """Note two names that differ only in case, width or a final full stop."""
    seen: dict[str, str] = {}
    for name in () if all(map(str.isdecimal, names)) else names:
        twin = seen.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip(".。"), name)
        if twin != name:
            facts = {"one": quoted(twin), "other": quoted(name)}
            source.note(
                Message(
                    "{one} and {other} were read as two vertices. If they are one, spell them alike.", **facts
                )
            )
            return


def _is_wordy(text: str) -> bool:
    """Whether it has several of the little words that hold an English sentence together.

    >>> _is_wordy("this is not a graph"), _is_wordy("Oak Elm Ash Fir Yew")
    (True, False)
    """
    return len(set(re.findall(_FUNCTION_WORDS, text.lower()))) > 1 and len(text.split()) > 4


def _line_type(text: str) -> Message | None:
    is_table_row = text.isascii() and re.search(_TABLE_ROW, text) is not None
    if not is_table_row and (_is_wordy(text) or re.search(_SENTENCE, text)):
        return _PROSE
    return _MARKUP if re.search(_TAG, text) else NO_LITERAL if re.search(_STATEMENT, text) else None


def program_advice(source: Source, cause: Message = NO_LITERAL) -> Message:
    """Return the cause with a way forward. Only Python, C and C++ can be watched."""
    name = source.name.lower()
    is_other = re.fullmatch(_OTHER_PROGRAM_FILE, name) or re.search(_OTHER_LANGUAGE, source.opening)
    advice = _WATCH if re.fullmatch(_WATCHED_FILE, name) or not is_other else _COPY_EDGES
    return Message("{cause} {advice}", cause=cause, advice=advice)


def resemblance(source: Source, share: float) -> PuzzleError | None:
    """Return a refusal, if at least this share of the lines are statements, markup or sentences."""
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


def check_counts(vertices: int, edges: int, line: int | None = None, column: int | None = None) -> None:
    if vertices > limits.VERTICES:
        message = Message(
            "this graph is past the limit of {limit:,} vertices. Use a part of it.", limit=limits.VERTICES
        )
    elif edges > limits.EDGES:
        message = Message(
            "this graph is past the limit of {limit:,} edges. Use a part of it.", limit=limits.EDGES
        )
    else:
        return
    raise PuzzleError(message, line, column)


def check_marks(source: Source, vertex: str = "", edge: str = "") -> None:
    """Refuse a huge file before the slow work, by counting the patterns that mark a vertex and an edge.

    What the groups of `edge` capture are the names of vertices.
    """
    if len(source.text) < 4 * limits.VERTICES:
        return
    for pattern in filter(None, (vertex, edge)):
        marks, count, names = re.finditer(pattern, source.text), 0, set[str]()
        while batch := list(islice(marks, _MARKS_AT_ONCE)):
            count += len(batch)
            names.update(chain.from_iterable(map(re.Match.groups, batch)))
            counts = (count, 0) if pattern == vertex else (len(names), count)
            if counts[0] > limits.VERTICES or counts[1] > limits.EDGES:
                check_counts(*counts, *source.place(batch[-1].start()))
