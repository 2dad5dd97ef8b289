"""Reads puzzles from files. `writing` saves them.

`document` is the way in, and `registry` finds the format. Each kind has its readers in its own folder.
`checks` holds the tests of every reading.
"""

from .document import STDIN, Document, bundled_puzzles, read_bytes, read_source, standard_input
from .legend import Legend, UnknownCharacters
from .options import ReadOptions
from .registry import Format, all_formats

__all__ = [
    "STDIN",
    "Document",
    "Format",
    "Legend",
    "ReadOptions",
    "UnknownCharacters",
    "all_formats",
    "bundled_puzzles",
    "read_bytes",
    "read_source",
    "standard_input",
]
