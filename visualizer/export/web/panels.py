"""The panels of the web page as HTML. Each is a list of pieces, most of which recur from step to step."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby

from visualizer.drawing.fonts import with_direction
from visualizer.drawing.panels.code import indent_of, roles_of
from visualizer.drawing.panels.neighbours import describe, listed_candidates
from visualizer.drawing.panels.table import tables_of
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Theme
from visualizer.drawing.views import AnyView
from visualizer.errors import printable
from visualizer.i18n import tr
from visualizer.search.events import ENQUEUE, GRAY, NOBODY, Node
from visualizer.teaching.listing import CodeListing, CodeStep, Span

from ..vector.svg import as_markup

COLOUR_CLASSES = "white", "gray", "black"
_FRONT_TILES, _BACK_TILES = 7, 3  # that stand for a long queue
_MOST_ROWS = 100


def text(words: str) -> str:
    """Return the words as HTML text, with their line breaks and with Hebrew and Arabic in order."""
    return "\n".join(escape(with_direction(printable(line))) for line in words.splitlines())


def queue(scene: Scene) -> Iterator[str]:
    """Yield u and the queue, or the call stack of a depth-first search."""
    state, is_stack = scene.state, scene.state.recording.is_depth_first
    own = scene.program if scene.program and scene.program.is_own else None
    entries = own.queue if own else state.queue
    nodes, length = state.found_nodes[entries] if own else entries, len(entries)
    yield "<p><b>u</b></p>"
    if state.u == NOBODY:
        yield '<div class="tile">–</div>'
    else:
        yield _tile("div", scene, state.u, " now", own.item_in_hand if own else "")
    title, way_out = (tr("Call stack"), tr("top →")) if is_stack else (tr("Queue"), tr("← front"))
    yield f"<p><b>{title}</b> <small>{way_out}</small></p><ol>"
    left_out = range(_FRONT_TILES, length - _BACK_TILES) if length > _FRONT_TILES + _BACK_TILES + 1 else None
    for index in [*range(left_out.start + 1), *range(left_out.stop, length)] if left_out else range(length):
        if left_out and index in left_out:
            yield f"<li>{tr('{n:,} more', n=len(left_out))}</li>"
        else:
            is_new = state.kind == (GRAY if is_stack else ENQUEUE) and index == length - 1
            item = own.item(int(entries[index])) if own else ""
            yield _tile("li", scene, int(nodes[index]), " new" * is_new, item)
    yield "</ol>" if length else f"<li>{tr('empty')}</li></ol>"


def _tile(tag: str, scene: Scene, node: Node, classes: str, item: str) -> str:
    """Return a node's tile.

    `item` is what a watched program queued, which takes the place of the name and d.
    """
    d = scene.story.level_name(scene.d(node)) if scene.program else scene.d_label(node)
    words = f"<b>{text(item or scene.story.puzzle.name(node))}</b>" + ("" if item else f" <small>{d}</small>")
    return f'<{tag} class="tile {COLOUR_CLASSES[scene.colour(node)]}{classes}">{words}</{tag}>'


def code(listing: CodeListing, step: CodeStep) -> Iterator[str]:
    for number, line in enumerate(_lines_with_roles(listing.text, listing.language), 1):
        classes = " lit" * (number in step.lines) + " changed" * (number in listing.changed)
        refused = " ".join(what for at, what in step.refusals if at == number)
        yield _code_line(*line, classes, refused, tuple(span for span in step.spans if span.line == number))


@lru_cache(maxsize=8)
def _lines_with_roles(source: str, language: str) -> Sequence[tuple[str, Sequence[str]]]:
    roles, start, lines = roles_of(source, language), 0, []
    for line in source.split("\n"):
        lines.append((line, tuple(roles[start : start + len(line)])))
        start += len(line) + 1
    return lines


@lru_cache(maxsize=4096)
def _code_line(line: str, roles: Sequence[str], classes: str, refused: str, spans: Sequence[Span]) -> str:
    """Return a line of code.

    The style sheet adds the line's number and what it refused, so that neither is copied with the code.
    """
    indent = indent_of(line)
    styles = ["indent"] * indent + list(roles[indent:])
    for span in spans:
        styles[span.start : span.end] = ["refused" if span.is_refused else "chosen"] * (span.end - span.start)
    runs = groupby(zip(line, styles, strict=False), key=lambda pair: pair[1])
    tokens = (
        f'<span class="{style}">{as_markup("".join(char for char, _ in run))}</span>' for style, run in runs
    )
    refusal = f'<span data-refused="{as_markup(refused)}"></span>' if refused else ""
    return f'<span class="line{classes}" style="--indent:{indent}">{"".join(tokens)}{refusal}\n</span>'


def values(step: CodeStep) -> list[str]:
    return [f"<li>{text(name)} = <b>{text(value)}</b></li>" for name, value in step.values]


def table(view: AnyView, scene: Scene, theme: Theme) -> Iterator[str]:
    """Yield a row for each vertex, or the neighbours of u, and then the totals."""
    if scene.program:
        yield from _program_table(scene)
    elif tables := tables_of(scene.story.puzzle):
        rows = tables[0]
        cells = ((node, _vertex_cells(scene, node, theme)) for node in _rows_around(rows.nodes(scene), scene))
        yield from _node_table(scene, rows.headings(scene), cells)
    else:
        yield from _neighbours(view, scene)
    if not scene.program and (totals := scene.story.totals(scene.state)):
        counts = (tr("{label}: {value}", label=label, value=value) for label, value in totals.rows)
        yield f'<p id="totals"><b>{text(" · ".join(counts))}</b></p>'


def _rows_around(nodes: Sequence[Node], scene: Scene) -> Sequence[Node]:
    """Return the hundred rows among which the current node is."""
    current = scene.state.last_found if scene.state.node == NOBODY else scene.state.node
    first = 0 if current == NOBODY else nodes.index(current) // _MOST_ROWS * _MOST_ROWS
    return nodes[first : first + _MOST_ROWS]


def _node_table(scene: Scene, headings: Iterable[str], rows: Iterable[tuple[Node, str]]) -> Iterator[str]:
    puzzle = scene.story.puzzle
    yield "<table>"
    if puzzle.size > _MOST_ROWS:
        caption = tr("Up to {n} of the {total:,} vertices", n=_MOST_ROWS, total=puzzle.size)
        yield f"<caption>{caption}</caption>"
    yield f"<thead><tr>{''.join(f'<th>{text(heading)}</th>' for heading in headings)}</tr></thead>"
    for node, cells in rows:
        lit = ' class="lit"' * (node == scene.state.node)
        yield f'<tr{lit}><th scope="row">{text(puzzle.name(node))}</th>{cells}</tr>'
    yield "</table>"


def _vertex_cells(scene: Scene, node: Node, theme: Theme) -> str:
    story, colour, parent = scene.story, scene.colour(node), scene.state.parent(node)
    cells = [
        f'<span class="swatch {COLOUR_CLASSES[colour]}"></span>{theme.words[colour]}',
        scene.d_text(node),
        "–" if parent == NOBODY else text(story.puzzle.name(parent)),
    ]
    if (groups := story.groups(scene.state, slice(node, node + 1))) is not None:
        cells.append("–" if groups[0] < 0 else text(story.group_name(int(groups[0]))))
    return "".join(f"<td>{cell}</td>" for cell in cells)


def _program_table(scene: Scene) -> Iterator[str]:
    """Yield a watched program's own lists and dicts by vertex, if it has any."""
    program = scene.program
    assert program
    columns = [choice for choice in program.choices if choice.is_table]
    if not columns or not program.has_graph:
        return

    def cell(node: Node, index: int) -> str:
        value, new = (
            program.value(node, columns[index]),
            ' class="new"' * program.is_new(node, columns[index]),
        )
        true_count = f" ≠{value.moves}" if value and value.moves is not None else ""
        return f"<td{new}>{text(value.text) if value else ''}{true_count}</td>"

    nodes = _rows_around(range(scene.story.puzzle.size), scene)
    rows = ((node, "".join(cell(node, index) for index in range(len(columns)))) for node in nodes)
    yield from _node_table(scene, [tr("vertex"), *(str(column.name) for column in columns)], rows)


def _neighbours(view: AnyView, scene: Scene) -> Iterator[str]:
    yield f'<table class="neighbours"><caption>{tr("The neighbours of u, in order")}</caption>'
    candidates, left_out = ([], 0) if scene.state.u == NOBODY else listed_candidates(view, scene, _MOST_ROWS)
    for candidate in candidates:
        title, verdict = describe(scene, candidate)
        colour = "" if candidate.obstacle else COLOUR_CLASSES[scene.colour(candidate.node)]
        lit = ' class="lit"' * (candidate.node == scene.state.v != NOBODY)
        yield f'<tr{lit}><th scope="row" class="{colour}">{text(title)}</th><td>{text(verdict)}</td></tr>'
    if left_out:
        yield f'<tr><td colspan="2">{tr("{n:,} more", n=left_out)}</td></tr>'
    yield "</table>"


def result(scene: Scene) -> Iterator[str]:
    """Yield the answer, at the last step. A watched program's comes with what it printed or returned."""
    story, state, program = scene.story, scene.state, scene.program
    if scene.solved or (program and program.is_over):
        is_answer = scene.solved and story.ends_well(state)
        yield f'<p class="{"answer" * is_answer}">{text(story.verdict(state))}</p>'
        if program:
            heading, printed = program.answer
            yield f"<p>{text(heading)} <samp>{text(printed.expandtabs())}</samp></p>"
