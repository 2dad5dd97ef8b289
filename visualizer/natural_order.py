"""The order in which people sort names."""

import re
from typing import Any

NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")
_DIGITS = re.compile(r"([0-9]{1,200})")


def natural_key(name: str) -> tuple[Any, ...]:
    """Sorts numbers by value and before words, and v2 before v10.

    >>> sorted(["v10", "v2", "10", "9"], key=natural_key)
    ['9', '10', 'v2', 'v10']
    """
    if match := NUMBER.fullmatch(name):
        return 0, float(name) if match[1] else int(name), name
    parts = _DIGITS.split(name.casefold())
    return 1, [int(part) if index % 2 else part for index, part in enumerate(parts)], name
