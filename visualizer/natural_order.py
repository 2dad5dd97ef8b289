"""Natural sort order, in which v2 comes before v10."""

import re
from typing import Any

NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")
_DIGITS = re.compile(r"([0-9]{1,200})")
_NUMBERS_FIRST, _THEN_WORDS = 0, 1


def natural_key(name: str) -> tuple[Any, ...]:
    """Return a sort key that puts numbers by value and before words, and v2 before v10.

    >>> sorted(["v10", "v2", "10", "9"], key=natural_key)
    ['9', '10', 'v2', 'v10']
    """
    if match := NUMBER.fullmatch(name):
        return _NUMBERS_FIRST, float(name) if match[1] else int(name), name
    parts = _DIGITS.split(name.casefold())  # words and numbers in turn
    return _THEN_WORDS, [int(part) if index % 2 else part for index, part in enumerate(parts)], name
