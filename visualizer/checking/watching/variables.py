"""Looks up a watched program's variables, and its output so far, at any step."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from .items import label
from .trace import STEPS_WITH_CONTENTS, Omitted, Record, Reference, ShortRepr, Trace, Value

_LONGEST_VALUE = 120
_MOST_BITS = 400
_LAST_CHARACTERS = 4000


class Variables:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        changes = trace.changes
        self._names = list(dict.fromkeys(changes.names))
        numbers = {name: number for number, name in enumerate(self._names)}
        self._name_numbers = np.fromiter(
            map(numbers.__getitem__, changes.names), np.int32, len(changes.names)
        )
        self._scopes = np.append(trace.scopes, -1)[np.array(changes.steps, np.int64)]
        self._histories: dict[int, dict[str, NDArray[np.intp]]] = {}

    def _latest(self, step: int) -> dict[str, int]:
        """Return the position among the changes of the latest value of each variable that is in scope."""
        scope = self._trace.scopes[step]
        if scope not in self._histories:
            own = np.flatnonzero(self._scopes == scope)
            names = self._name_numbers[own]
            self._histories[scope] = {
                self._names[each]: own[names == each] for each in np.unique(names).tolist()
            }
        end = bisect_right(self._trace.changes.steps, step)
        counts = ((name, own, own.searchsorted(end)) for name, own in self._histories[scope].items())
        return {name: int(own[count - 1]) for name, own, count in counts if count}

    def at(self, step: int) -> dict[str, str]:
        """Return the variables of the function that is running, as that step leaves them."""
        changes, texts = self._trace.changes, {}
        for name, position in self._latest(step).items():
            value, since = changes.values[position], changes.steps[position]
            may_have_changed = (
                step >= STEPS_WITH_CONTENTS and since < step and isinstance(value, ShortRepr | list)
            )
            texts[name] = "…" if may_have_changed else self._text(value)
        return texts

    def changed_at(self, step: int) -> list[str]:
        return [
            name
            for name, position in self._latest(step).items()
            if self._trace.changes.steps[position] == step
        ]

    def _text(self, value: Value) -> str:
        if self._trace.language == "cpp":
            return self._as_in_c(value)[:_LONGEST_VALUE]
        if isinstance(value, Reference):
            return str(self._trace.objects.get(value, {}).get("name", "…"))
        if isinstance(value, int) and value.bit_length() > _MOST_BITS:
            return "…"
        return (value if isinstance(value, ShortRepr) else repr(value))[:_LONGEST_VALUE]

    def _as_in_c(self, value: Value) -> str:
        if isinstance(value, Reference):
            return f"→{label(value, self._trace.objects)}"
        if isinstance(value, Record):
            parts = [f"{name}={self._as_in_c(each)}" for name, each in zip(value.names, value, strict=True)]
        elif isinstance(value, dict):
            parts = [f"{self._as_in_c(key)}: {self._as_in_c(each)}" for key, each in value.items()]
        elif isinstance(value, tuple | frozenset):
            parts = [self._as_in_c(each) for each in sorted(value, key=lambda each: type(each) is Omitted)]
        elif isinstance(value, str) and len(value) != 1:
            return f'"{value}"'
        else:
            return {"None": "NULL", "True": "true", "False": "false"}.get(repr(value), repr(value))
        if "{…}" in parts:  # the rows that there was no room for
            parts[parts.index("{…}") :] = ["…"]
        return "{" + ", ".join(parts) + "}"

    @cached_property
    def _printed(self) -> tuple[str, list[int], list[int]]:
        prints = self._trace.prints
        lengths = accumulate((len(text) for _, text in prints), initial=0)
        return "".join(text for _, text in prints), [step for step, _ in prints], list(lengths)

    def printed_by(self, step: int) -> str:
        """Return the end of what has been printed once that step is done."""
        text, steps, lengths = self._printed
        end = lengths[bisect_right(steps, step)]
        return text[max(0, end - _LAST_CHARACTERS) : end]
