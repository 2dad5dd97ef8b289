"""Changes the values of a TOML text, while its comments, layout and other keys stay.

tomlkit is not used for this: it misplaces commas beside comments, and takes minutes over a large graph.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from . import spelling
from .spelling import TomlSection, Values
from .syntax import TomlEntry, comments, entries_inside, entries_of

# Marks a removed entry until the space around it is tidied. No TOML text can hold it.
_HOLE = "\0"
_EMPTIED_LINE = re.compile(r"\n[ \t]*+\0[\0 \t]*+(?=\n)")
_HOLE_AND_SPACE = re.compile(r"(?<=\S)[ \t]++\0|\0[\0 \t]*+")
# Another spelling of a pinned note's key.
_ALIASES = {"name": "node"}
_LONG_ARRAY = 1000


class _Editor:
    """Edits the entries of a file, of an array or of an inline table.

    A table is passed as the entries that write it, and `depth` is the length of its own route.
    """

    def __init__(self, entries: Iterable[TomlEntry]) -> None:
        *self.entries, self._end = entries
        self._inserted: dict[int, list[str]] = defaultdict(list)  # by the index of the entry that follows

    def text(self, separator: str) -> str:
        """Return the edited entries as text."""
        entries: list[TomlEntry] = []
        for index, entry in enumerate([*self.entries, self._end]):
            entries += [self._new_entry(text, index, entry) for text in self._inserted.get(index, ())]
            entries.append(entry)
        kept = [entry for entry in entries[:-1] if entry.value != _HOLE]
        bare = kept[-1] if kept and not self.entries[-1].comma else None  # a last comma is a matter of style
        for entry in entries[:-1]:
            if entry is bare or entry.value == _HOLE:
                entry.comma = entry.comma.removesuffix(",")
            else:
                entry.comma = entry.comma or separator
        text = "".join(map(str, entries))
        return _HOLE_AND_SPACE.sub("", _EMPTIED_LINE.sub("", text)) if _HOLE in text else text

    def _new_entry(self, text: str, index: int, following: TomlEntry) -> TomlEntry:
        """Return an entry with its space. Between lines, it is indented like its neighbour."""
        if "\n" not in following.before:
            return TomlEntry(" ", "", text) if index else TomlEntry("", "", text, after=" ")
        _, line_break, indent = self.entries[max(index - 1, 0)].before.rpartition("\n")
        return TomlEntry("\n" + (indent if line_break else spelling.INDENT), "", text)

    def update_table(
        self,
        table: list[TomlEntry],
        depth: int,
        old: Mapping[str, Any],
        new: Mapping[str, Any],
        any_case: bool,
    ) -> None:
        """Change, rename, remove and add keys. `any_case` is for the format's own keys, not for names."""
        children = _children(table, depth, any_case)
        renamed = {} if any_case else _renamed_keys(old, new)
        new_names = set(renamed.values())
        for name in {**new, **old}:
            written = children.get(name, [])
            if name in renamed:
                for entry in written:
                    entry.key = _key(entry, depth, renamed[name])
            elif name in new_names or old.get(name) == new.get(name):
                continue
            elif name not in new:
                _remove(written)
            elif not (written and self._update(written, depth + 1, old.get(name), new[name])):
                _remove(written)
                self._add(table, depth, name, new[name])

    def _update(self, written: list[TomlEntry], depth: int, old: Any, new: Any) -> bool:
        """Return whether the new value could take the old one's place."""
        first = written[0]
        if len(first.route) == depth and not first.is_header:
            if isinstance(new, TomlSection) and first.value[0] != "{":
                return False
            first.value = _edited_value(first, old, new, any_case=False)
        elif isinstance(new, Mapping) and new:
            self.update_table(written, depth, old if isinstance(old, Mapping) else {}, new, any_case=False)
        elif isinstance(new, list) and isinstance(old, list):
            self._update_sections(written, depth, old, new)
        else:
            return False
        return True

    def _update_sections(self, written: list[TomlEntry], depth: int, old: list[Any], new: list[Any]) -> None:
        name, tables = str(written[0].route[0]), _children(written, depth)
        for index, is_gone, value in _differences(old, new):
            if is_gone and value is not None:
                self.update_table(tables[index], depth + 1, old[index], value, any_case=True)
            elif is_gone:
                _remove(tables[index])
            elif index in tables:
                self._inserted[tables[index][0].index].append(spelling.sections(name, [value]).rstrip())
            else:
                self._end.after += spelling.sections(name, [value])

    def update_array(self, old: Sequence[Any], new: Sequence[Any]) -> None:
        for index, is_gone, value in _differences(old, new):
            if is_gone and value is not None:
                item = self.entries[index]
                item.value = _edited_value(item, old[index], value, any_case=True)
            elif is_gone:
                _remove([self.entries[index]])
            else:
                self._inserted[index].append(spelling.inline(value))

    def _add(self, table: list[TomlEntry], depth: int, name: str, value: Any) -> None:
        if spelling.has_header(value):
            self._end.after += spelling.sections(name, value)
            return
        last = next(entry for entry in reversed(table) if len(entry.section) <= depth)
        self._inserted[last.index + 1].append(_key(last, depth, name) + spelling.spread(value))


class TomlEditor(_Editor):
    """Edits a valid TOML file that ends in a line break."""

    def __init__(self, text: str) -> None:
        super().__init__(entries_of("\n" + text))  # so that the first line begins like any other

    def outline(self) -> Values:
        """Return the values as they are written, by their keys in lower case. Arrays are left empty."""
        lines = [entry.key + ("[]" if entry.is_array else entry.value) for entry in self.entries]
        return {key.lower(): value for key, value in tomllib.loads("\n".join(lines)).items()}

    def changed(self, old: Values, new: Values) -> str:
        """Return the text edited from the `old` values to the `new` ones."""
        values_before = [entry.value for entry in self.entries]
        self.update_table(self.entries, 0, old, new, any_case=True)
        for entry, value_before in zip(self.entries, values_before, strict=True):
            if entry.value != value_before:
                # Each comment inside what was removed moves up to a line of its own.
                lost = Counter(comments(value_before)) - Counter(comments(entry.value))
                entry.before += "".join(f"{comment}\n" for comment in lost.elements())
        return self.text(separator="")[1:]


def _edited_value(entry: TomlEntry, old: Any, new: Any, any_case: bool) -> str:
    """Return the entry's value, edited inside its brackets where that keeps something of it."""
    text = entry.value
    is_table = text[0] == "{" and isinstance(old, Mapping) and isinstance(new, Mapping)
    is_array = entry.is_array and _are_alike(old, new) and not _is_long_and_as_saved(text, old)
    if not (old and (is_table or is_array)):
        return spelling.spread(new)
    editor = _Editor(entries_inside(entry))
    if is_table:
        editor.update_table(editor.entries, 0, old, new, any_case)
    elif len(editor.entries) == len(old):
        editor.update_array(old, new)
    else:
        return spelling.spread(new)
    return text[0] + editor.text(separator=",") + text[-1]


def _children(table: Iterable[TomlEntry], depth: int, any_case: bool = False) -> dict[Any, list[TomlEntry]]:
    """Group the entries of a table by its keys, or those of an array of tables by their indexes."""
    children: dict[Any, list[TomlEntry]] = {}
    for entry in table:
        if len(entry.route) > depth:
            step = entry.route[depth]
            children.setdefault(str(step).lower() if any_case else step, []).append(entry)
    if any_case:
        children |= {name: children[alias] for alias, name in _ALIASES.items() if alias in children}
    return children


def _remove(entries: list[TomlEntry]) -> None:
    for entry in entries:
        entry.key, entry.value = "", _HOLE


def _key(neighbour: TomlEntry, depth: int, name: str) -> str:
    """Return `name = ` for the neighbour's table, with the dotted parts that lead there from its header."""
    parts = [*neighbour.route[len(neighbour.section) : depth], name]
    return ".".join(spelling.key(str(part)) for part in parts) + " = "


def _are_alike(old: Any, new: Any) -> bool:
    """Whether one array is better edited into the other than replaced by it."""
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and any(part in new for part in old)
    return isinstance(old, list) and isinstance(new, list)


def _is_long_and_as_saved(text: str, items: Sequence[Any]) -> bool:
    """Whether an array may be written anew, which is far quicker than editing a million edges."""
    if len(items) <= _LONG_ARRAY:
        return False
    beginning = spelling.spread(items[:_LONG_ARRAY]).removesuffix("]")
    return text.startswith(beginning) and not comments(text)


def _renamed_keys(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, str]:
    """Find renamed keys: one that goes is renamed if one that comes has its value."""
    comers = {repr(value): name for name, value in new.items() if name not in old}
    goers = {repr(value): name for name, value in old.items() if name not in new}
    return {name: comers[value] for value, name in goers.items() if value in comers}


def _differences(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[int, bool, Any]]:
    """Yield each change to a list: its index, whether the item there goes, and the value that comes or None.

    difflib is too slow for a long list of edges.
    """
    before, after = _hashable(old), _hashable(new)
    old_items, new_items = set(before), set(after)
    i = j = 0
    while i < len(old) and j < len(new):
        if before[i] == after[j]:
            i, j = i + 1, j + 1
            continue
        goes, comes = before[i] not in new_items, after[j] not in old_items
        if not (goes or comes):  # the items have moved, so go by which list has more left
            goes, comes = len(old) - i >= len(new) - j, len(old) - i <= len(new) - j
        yield i, goes, new[j] if comes else None
        i, j = i + goes, j + comes
    yield from ((index, True, None) for index in range(i, len(old)))
    yield from ((len(old), False, value) for value in new[j:])


def _hashable(items: Sequence[Any]) -> Sequence[Hashable]:
    return items if all(isinstance(item, Hashable) for item in items[:1]) else list(map(repr, items))
