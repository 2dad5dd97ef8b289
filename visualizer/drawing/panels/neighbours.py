"""The card that lists what u looks at, with the reason for each refusal, above a line of totals."""

from visualizer.i18n import tr
from visualizer.model.grid import cell_name
from visualizer.model.puzzle import Candidate
from visualizer.search.events import NOBODY, WHITE
from visualizer.teaching.story import Totals

from ..box import Box, clamp
from ..canvas import CENTRE, RIGHT, Canvas
from ..scene import Scene
from ..views import AnyView
from . import Places

_HEAD, _TOTALS, _LOWEST_ROW, _HIGHEST_ROW = 24, 30, 20, 38
_ARROWS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "up-left": "↖",
    "up-right": "↗",
    "down-left": "↙",
    "down-right": "↘",
}


def draw_neighbours(canvas: Canvas, box: Box, view: AnyView, scene: Scene) -> Places:
    """Draw the card. A quiz gets only the totals, since the list would give its answers away."""
    canvas.card(box)
    state, body = scene.state, box.inset(14, 5)
    if totals := scene.story.totals(state):
        line, body = body.cut_bottom(min(_TOTALS, body.h) if scene.explained else body.h)
        _draw_totals(canvas, line, totals)
    if not scene.explained:
        return []
    head, body = body.cut_top(_HEAD)
    canvas.text(tr("The neighbours of u, in order"), (head.x, head.cy), 15, canvas.theme.muted, room=head.w)
    if state.u == NOBODY:
        return []
    candidates, left_out = listed_candidates(view, scene, max(1, int(body.h // _LOWEST_ROW)))
    if left_out:
        canvas.text(f"+{left_out:,}", (head.right - 24, head.cy), 15, canvas.theme.muted, align=RIGHT)
    if not candidates:
        canvas.text(tr("none"), (body.x, body.y + _LOWEST_ROW), 18, canvas.theme.muted)
    places, height = [], min(body.h / max(len(candidates), 1), _HIGHEST_ROW)
    for candidate in candidates:
        row, body = body.cut_top(height)
        _draw_candidate(canvas, row, scene, candidate)
        if candidate.node != NOBODY:
            places.append((row, candidate.node))
    return places


def _draw_totals(canvas: Canvas, box: Box, totals: Totals) -> None:
    text = " · ".join(tr("{label}: {value}", label=label, value=value) for label, value in totals.rows)
    size = min(17, 16.5 * box.w / max(canvas.width(text, 17, "bold"), 1))
    canvas.text(text, (box.x, box.cy), size, style="bold", room=box.w)


def listed_candidates(view: AnyView, scene: Scene, room: int) -> tuple[list[Candidate], int]:
    """Return as many as fit around the one being examined, and how many are left out."""
    state = scene.state
    is_grid = view.is_grid  # a graph's vertex may have millions
    listed = list(scene.story.candidates(state, state.u)) if is_grid else []
    nodes = [candidate.node for candidate in listed] if is_grid else view.neighbours(scene)
    current = nodes.index(state.v) if is_grid and state.v in nodes else len(state.examined) - 1
    first = int(clamp(current - room // 2, 0, max(0, len(nodes) - room)))
    shown = listed[first : first + room] or [Candidate(v) for v in nodes[first : first + room]]
    return shown, len(nodes) - len(shown)


def describe(scene: Scene, candidate: Candidate) -> tuple[str, str]:
    """Return the candidate's direction and name, and what u has made of it so far."""
    state, puzzle, node = scene.state, scene.story.puzzle, candidate.node
    way = (_ARROWS | {"go on": tr("go on:"), "turn": tr("turn:")}).get(candidate.direction, "")
    name = (
        cell_name(candidate.cell or (0, 0), puzzle.first_number) if candidate.obstacle else puzzle.name(node)
    )
    if candidate.obstacle:
        verdict = f"× {candidate.obstacle}"
    elif node not in state.examined:
        verdict = ""
    elif scene.colour(node) == WHITE or (state.parent(node) == state.u and node != state.u):
        verdict = tr("new")
    else:
        verdict = tr("seen")
    return f"{way} {name}".strip(), verdict


def _draw_candidate(canvas: Canvas, row: Box, scene: Scene, candidate: Candidate) -> None:
    theme, state, node = canvas.theme, scene.state, candidate.node
    tile, words = row.inset(0, 1.5).cut_left(row.w * 0.42, 12)
    ink = theme.muted if candidate.obstacle else theme.inks[scene.colour(node)]
    if not candidate.obstacle:
        border = theme.tree if node == state.v else theme.edge
        canvas.rounded(tile, 7, scene.fill(node, theme), border, 3 if node in (state.v, scene.hover) else 1)
    size, (title, verdict) = min(row.h * 0.76, 24), describe(scene, candidate)
    title_size = canvas.size_to_fit(title, size * 0.9, tile.w - 8, "bold")
    canvas.text(title, tile.centre, title_size, ink, "bold", CENTRE, tile.w - 6)
    size = canvas.size_to_fit(verdict, size, words.w, "bold")
    canvas.text(
        verdict, (words.x, words.cy), size, None if candidate.obstacle else theme.tree, "bold", room=words.w
    )
