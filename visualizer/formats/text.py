"""Normalises the text of a file, and quotes it in messages."""

import re
import unicodedata

NUMBER = r"[-+−]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"

_LONGEST_COUNT = 18
_LONGEST_QUOTE = 40
_SHORT_TEXT = 200
_WHOLE_LINES = r"(?s:.{1,100000}).*"

# Each table maps one character to one, so that columns stay true.
_SPACES = dict.fromkeys([0xA0, 0x1680, *range(0x2000, 0x200C), 0x202F, 0x205F, 0x3000, 0xFEFF], " ")
_WIDE_DIGITS = {ord("０") + digit: str(digit) for digit in range(10)}
_WIDE_ASCII = {wide: chr(wide - ord("！") + ord("!")) for wide in range(ord("！"), ord("～") + 1)}
_WIDE_SIGNS = {ord(wide): plain for wide, plain in zip("、。−【】", ",.-[]", strict=True)}
_DIGITS_AND_SPACES = _SPACES | _WIDE_DIGITS
_NARROW = _SPACES | _WIDE_ASCII | _WIDE_SIGNS


def narrow(text: str) -> str:
    """Return the text with full-width signs and unusual spaces as their plain forms.

    >>> narrow("１，２")
    '1,2'
    """
    return _translated(text, _NARROW)


def narrow_digits(text: str) -> str:
    """Narrow like `narrow`, but leave the letters and punctuation that a name may hold.

    >>> narrow_digits("１，２")
    '1，2'
    """
    return _translated(text, _DIGITS_AND_SPACES)


def _translated(text: str, table: dict[int, str]) -> str:
    """Translate characters.

    Outside ASCII `translate` is slow, so a long text is searched for each instead.
    """
    if text.isascii():
        return text
    if len(text) < _SHORT_TEXT:
        return text.translate(table)
    for code, plain in table.items():
        text = text.replace(chr(code), plain)
    return text


def composed(text: str) -> str:
    """Return the text with each accent joined to its letter, so that a name is one name however it was typed.

    >>> composed("e\\u0301") == "é"
    True
    """
    if text.isascii():
        return text
    # In pieces, so that a reading thread never holds up the window.
    return "".join(unicodedata.normalize("NFC", piece[0]) for piece in re.finditer(_WHOLE_LINES, text))


def is_count(word: str) -> bool:
    """Whether the word is a whole number of a sane length.

    >>> is_count("12"), is_count("-1")
    (True, False)
    """
    return word.isdecimal() and len(word) <= _LONGEST_COUNT


def is_number(word: str) -> bool:
    """Whether the word is a number, with a decimal point or a decimal comma.

    >>> is_number("-2,5"), is_number("2a")
    (True, False)
    """
    return word.isdecimal() or re.fullmatch(NUMBER, word) is not None


def quoted(value: object) -> str:
    """Return a piece of the user's file, short enough for a message.

    >>> quoted(12)
    '“12”'
    """
    text = str(value)
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[: _LONGEST_QUOTE - 1]}…”"
