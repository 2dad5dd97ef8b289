"""Bytes to text."""

import re

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.notes import Alternative

from .options import ReadOptions
from .source import Source
from .text import composed, quoted

UTF8 = "UTF-8"
OTHER_ENCODING = Alternative(Message("another encoding"), encoding=None)

_UTF8_NAMES = ("ascii", "utf-8", "utf-8-sig")
_CANDIDATES = (*_UTF8_NAMES, "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "windows-1252")
_EXCERPT_BYTES = 200
# A declaration of UTF-8 is often left in a file that was saved otherwise, so only the others count.
_XML_ENCODING = rb"""(?i)\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w.-]+)"""
_BINARY_FILES = {
    "^image/": Message(
        "this is a picture, not a text file. Type its graph or maze as text, or draw it in the editor."
    ),
    "pdf$": Message("this is a PDF, not a text file. Copy the graph or maze out of it as text."),
    "sheet|excel": Message("this is a workbook, not a text file. Save its sheet as CSV."),
    "zip|tar|7z|rar|xz|zstd": Message(
        "this is an archive, not a text file. Unpack it, and open a file from it."
    ),
}


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, without a byte-order mark, and the name of its encoding."""
    media_type = None
    if not encoding and (declared := re.match(_XML_ENCODING, data)):
        encoding = declared[1].decode()
    if not encoding:
        import chardet  # imported on use, since it takes as long as solving a small puzzle

        found = chardet.detect(data, include_encodings=_CANDIDATES, max_bytes=len(data) + 1)
        encoding = found["encoding"] or UTF8
        media_type = None if found["encoding"] else found["mime_type"]
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise _not_text(media_type) if media_type else _undecodable(data, encoding, error.start) from None
    except (LookupError, ValueError):
        message = Message(
            "there is no encoding {name}. Try utf-8, utf-16, gbk or windows-1252.", name=quoted(encoding)
        )
        raise PuzzleError(message) from None
    if "\0" in text:
        raise _not_text(media_type)
    return composed(text), UTF8 if encoding.lower() in _UTF8_NAMES else encoding


def _not_text(media_type: str | None) -> PuzzleError:
    for pattern, message in _BINARY_FILES.items():
        if re.search(pattern, media_type or ""):
            return PuzzleError(message, 1, 1, excerpt="")
    message = Message("this is not a text file. Save the graph or maze as plain text.")
    return PuzzleError(message, 1, 1, excerpt="", alternatives=[OTHER_ENCODING])


def _undecodable(data: bytes, encoding: str, offset: int) -> PuzzleError:
    message = Message("the bytes here are not {encoding}. Save the file as UTF-8.", encoding=encoding)
    before = Source(data[:offset].decode(encoding, "ignore").removeprefix("\ufeff"), "", ReadOptions())
    line, column = before.place(len(before.text))
    rest = data[offset : offset + _EXCERPT_BYTES].decode(encoding, "replace")
    excerpt = before.text.rpartition("\n")[2] + "".join(rest.splitlines()[:1])
    return PuzzleError(message, line, column, excerpt=excerpt, alternatives=[OTHER_ENCODING])
