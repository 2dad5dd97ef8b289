"""Exports the events as a CSV table that Excel opens rightly."""

import codecs
import csv
import re
from pathlib import Path
from typing import BinaryIO

from visualizer import i18n
from visualizer.errors import printable
from visualizer.i18n import Message, tr
from visualizer.search.arrays import Ints
from visualizer.search.events import DROP, EXAMINE, GRAY, NOBODY, PHASE, POP, Node
from visualizer.search.state import State

from .context import ExportContext

MOST_ROWS = 1_000_000  # Excel holds a few more
MOST_NARRATED = 20_000
_MOST_NAMES = 50
_LONGEST_HEADER = 1_000  # in bytes
_LONGEST_NAME = 500  # so that a cell full of names stays within Excel's 32,767 characters

# A short whole number, or a cell such as 2,3.
_KEPT_AS_IT_IS = re.compile(r"0|-?[1-9]\d{0,10}|\d+,\d{1,2}")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
_ERROR_VALUE = re.compile(r"\s*#(\w/\w|NV|GETTING_DATA|\S+[!?])\s*", re.IGNORECASE)  # #N/A, #REF!, #NAME?
# What Excel turns into a number, a sum of money, a date, a time or a truth value.
_VALUE = re.compile(
    rf"[\s(.$¥€£]*\d[-\d\s.,/:%)年月日]*(e[-+]?\d+|[ap]m)?|{_MONTH}[-/ ]?\d+|\d+[-/ ]?{_MONTH}|true|false",
    re.IGNORECASE,
)


def as_text(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula, or would not keep as text."""
    text = printable(text)
    if _KEPT_AS_IT_IS.fullmatch(text):
        return text
    is_changed = _FORMULA.match(text) or _VALUE.fullmatch(text.strip()) or _ERROR_VALUE.fullmatch(text)
    return f"'{text}" if is_changed else text


def write(context: ExportContext, file: BinaryIO) -> None:
    """Write the table. In a comparison, each step has a row for either search, named in a first column."""
    searches = context.searches()
    steps, remark = context.selection(MOST_ROWS // len(searches))
    if steps[0] == 0:  # no event, and so no row
        steps = steps[1:]
    remarks = [remark] if remark else []
    narrated = len(steps) * len(searches) <= MOST_NARRATED
    if not narrated:
        remarks.append(Message("Above {n:,} rows, the queue and the sentence are left out.", n=MOST_NARRATED))
        context.notes.append(remarks[-1])
    # Without the byte order mark that this encoding writes, Excel assumes the system's code page.
    rows = csv.writer(codecs.getwriter("utf-8-sig")(file))
    rows.writerow(_header(is_comparison=len(searches) > 1))
    for step in context.progress_through(steps):
        note = " ".join([*map(str, remarks), context.teachers_note(step)]).strip()
        for name, recording in searches:
            if step > recording.steps:
                continue
            state = State(recording, step)
            queue = sentence = ""
            if narrated:
                queue = _names(context, state.queue)
                if recording is context.narrated_search(step):
                    sentence = as_text(context.sentence(step))
            whose = [name] if name else []
            rows.writerow([*whose, *_facts(context, state), queue, sentence, note and as_text(note)])
            note = ""
        remarks = []


def _header(is_comparison: bool) -> list[str]:
    whose = [tr("search")] if is_comparison else []
    facts = [tr("step"), tr("event"), tr("node"), tr("from"), "d", tr("parent")]
    return [*whose, *facts, tr("queue"), tr("sentence"), tr("note")]


def is_exported(path: Path) -> bool:
    """Whether the file begins with the header that `write` gives it, in any language."""
    try:
        with path.open("rb") as file:
            first_line = file.readline(_LONGEST_HEADER).decode("utf-8-sig")
        names = next(csv.reader([first_line]))
    except (OSError, ValueError, csv.Error):
        return False
    current = i18n.language()
    headers = []
    for language in i18n.languages():
        i18n.set_language(language)
        headers += [_header(is_comparison=False), _header(is_comparison=True)]
    i18n.set_language(current)
    return names in headers


def _facts(context: ExportContext, state: State) -> list[object]:
    start = [state.step, context.story.tag(state)]
    if state.kind == PHASE:
        return [*start, state.subject + 1, "", "", ""]
    if state.kind in (POP, DROP):
        return [*start, _names(context, state.removed(state.kind)), "", "", ""]
    node = state.subject
    origin = state.u if state.kind == EXAMINE else NOBODY
    start += [_name(context, node), _name(context, origin)]
    if state.kind != GRAY:
        return [*start, "", ""]
    return [*start, state.d(node), _name(context, state.parent(node))]


def _name(context: ExportContext, node: Node) -> str:
    return "" if node == NOBODY else as_text(context.puzzle.name(node)[:_LONGEST_NAME])


def _names(context: ExportContext, nodes: Ints) -> str:
    names = [context.puzzle.name(node)[:_LONGEST_NAME] for node in nodes[:_MOST_NAMES].tolist()]
    if len(nodes) > _MOST_NAMES:
        names.append(tr("{n:,} more", n=len(nodes) - _MOST_NAMES))
    return as_text(" | ".join(names))
