"""A puzzle as the project's own file. Over an older text, only what changed is touched."""

from visualizer.formats.document import Document
from visualizer.formats.files import Writer, files_of
from visualizer.formats.options import ReadOptions
from visualizer.formats.source import Source
from visualizer.formats.toml.editing import Editor
from visualizer.formats.toml.spelling import Section, Values, document
from visualizer.formats.toml.syntax import tidy
from visualizer.i18n import Message
from visualizer.model.puzzle import Pause, Puzzle


class TomlWriter(Writer[Puzzle]):
    def write(self, puzzle: Puzzle) -> str:
        return document(_values(puzzle))

    def loses(self, puzzle: Puzzle) -> list[Message]:
        return files_of(puzzle.kind).loses(puzzle)

    def keeps(self, puzzle: Puzzle) -> Puzzle:
        kept: Puzzle = files_of(puzzle.kind).keeps(puzzle)
        return kept


def rewrite(puzzle: Puzzle, original: Document) -> str:
    """The original's text, changed to hold the puzzle."""
    text = tidy(Source(original.text, original.name, ReadOptions()).text)
    editor = Editor(text if text.endswith("\n") else text + "\n")
    old, new = _values(original.as_written[0]), _values(puzzle)
    files, written = files_of(puzzle.kind), editor.written_keys()
    files.align(puzzle, old, new, written)
    old["format"] = editor.whole_number("format") or 1
    if any(key in written and old.get(key) == new.get(key) for key in files.format_2_keys):
        new["format"] = max(old["format"], new["format"])  # such a key stays, if only with its default
    text = editor.changed(old, new)
    return text.replace("\n", "\r\n") if "\r\n" in original.text else text


def _values(puzzle: Puzzle) -> Values:
    """The keys of a puzzle's file, in the order in which they are written."""
    files = files_of(puzzle.kind)
    own = files.values(puzzle)
    values: Values = {"format": files.format(puzzle, own), "kind": puzzle.kind}
    values |= {"title": puzzle.title or None, "note": puzzle.note or None}
    values |= own
    values["pause"] = list(map(_pause_values, puzzle.pauses)) or None
    return _present(values)


def _present(values: Values) -> Values:
    return {key: value for key, value in values.items() if value is not None}


def _pause_values(pause: Pause) -> Section:
    place = {"event": pause.event, "node": pause.node, "from": pause.origin, "phase": pause.phase}
    return Section(_present({**place, "note": pause.note}))
