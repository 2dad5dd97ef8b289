"""What a watched program's variables held, and what it had printed, at any step."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from itertools import accumulate

from .trace import Change, Reference, Shown, Trace, Value

_LONGEST_VALUE = 120
_MOST_BITS = 400
_LAST_CHARACTERS = 4000


class Variables:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._scopes: dict[int, dict[str, tuple[list[int], list[Value]]]] = {}

    @cached_property
    def _changes_by_scope(self) -> dict[int, list[Change]]:
        changes = defaultdict(list)
        scopes = self._trace.scopes
        for change in self._trace.changes.between(0, len(scopes)):
            changes[scopes[change[0]]].append(change)
        return changes

    def histories(self, scope: int) -> dict[str, tuple[list[int], list[Value]]]:
        """For each variable of one call, the steps at which it changed, and its values."""
        if scope not in self._scopes:
            histories = self._scopes[scope] = {}
            for step, name, value in self._changes_by_scope.get(scope, ()):
                steps, values = histories.get(name) or histories.setdefault(name, ([], []))
                steps.append(step)
                values.append(value)
        return self._scopes[scope]

    def at(self, step: int) -> dict[str, str]:
        """The variables of the function that is running, as that step leaves them."""
        texts = {}
        for name, (steps, values) in self.histories(self._trace.scopes[step]).items():
            if count := bisect_right(steps, step):
                texts[name] = self._text(values[count - 1])
        return texts

    def changed_at(self, step: int) -> list[str]:
        histories = self.histories(self._trace.scopes[step]).items()
        return [name for name, (steps, _) in histories if steps[bisect_right(steps, step) - 1] == step]

    def _text(self, value: Value) -> str:
        if isinstance(value, Reference):
            return str(self._trace.objects.get(value, {}).get("name", "…"))
        if isinstance(value, int) and value.bit_length() > _MOST_BITS:
            return "…"
        return (value if isinstance(value, Shown) else repr(value))[:_LONGEST_VALUE]

    @cached_property
    def _printed(self) -> tuple[str, list[int], list[int]]:
        prints = self._trace.prints
        lengths = accumulate((len(text) for _, text in prints), initial=0)
        return "".join(text for _, text in prints), [step for step, _ in prints], list(lengths)

    def printed_by(self, step: int) -> str:
        """The end of what has been printed once that step is done."""
        text, steps, lengths = self._printed
        end = lengths[bisect_right(steps, step)]
        return text[max(0, end - _LAST_CHARACTERS) : end]
