"""What u looks at, in order: its neighbours, and on a grid the places that are none, each with its reason."""

from collections.abc import Sequence
from typing import Any

from visualizer.i18n import tr
from visualizer.model.grid import cell_name
from visualizer.model.puzzle import Candidate
from visualizer.search.events import NOBODY, WHITE, Node

from ..box import Box, clamp
from ..canvas import CENTRE, Canvas
from ..scene import Scene
from ..views.view import View
from . import Places
from .queue import GAP, LABEL_WIDTH, draw_row_label, tile_width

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


def draw_neighbours(canvas: Canvas, row: Box, view: View[Any], scene: Scene) -> Places:
    state = scene.state
    label, lane = row.cut_left(LABEL_WIDTH)
    draw_row_label(canvas, label, tr("Neighbours"), tr("of u, in order"))
    if state.u == NOBODY:
        return []
    if view.candidate_width is None:
        w = tile_width(canvas, scene)
        candidates, more = _some_neighbours(view.neighbours(scene), scene, int((lane.w - 60) // (w + GAP)))
    else:
        candidates, more = list(scene.story.candidates(state, state.u)), 0
        w = min(view.candidate_width, (lane.w + GAP) / max(len(candidates), 1) - GAP)
    if not candidates:
        canvas.text(tr("none"), (lane.x + 4, lane.cy), 16, canvas.theme.muted)
    places = []
    for index, candidate in enumerate(candidates):
        box = Box(lane.x + index * (w + GAP), lane.y, w, lane.h)
        _draw_candidate(canvas, box, scene, candidate)
        if candidate.node != NOBODY:
            places.append((box, candidate.node))
    if more:
        canvas.text(f"+{more:,}", (lane.x + len(candidates) * (w + GAP), lane.cy), 15, canvas.theme.muted)
    return places


def _some_neighbours(neighbours: Sequence[Node], scene: Scene, room: int) -> tuple[list[Candidate], int]:
    """Those around the one being examined, and how many are left out."""
    room = max(room, 1)
    first = int(clamp(len(scene.state.examined) - room // 2 - 1, 0, max(0, len(neighbours) - room)))
    return [Candidate(v) for v in neighbours[first : first + room]], max(0, len(neighbours) - room)


def _draw_candidate(canvas: Canvas, box: Box, scene: Scene, candidate: Candidate) -> None:
    theme, state, node = canvas.theme, scene.state, candidate.node
    way = {"go on": tr("go on:"), "turn": tr("turn:")}.get(candidate.direction) or _ARROWS.get(
        candidate.direction
    )
    if candidate.obstacle:
        canvas.rounded(box, 9, None, theme.line, 1.5)
        name = cell_name(candidate.cell or (0, 0), scene.story.puzzle.first_number)
        verdict, ink = f"× {candidate.obstacle}", theme.muted
    else:
        colour, is_now = scene.colour(node), node == state.v
        if node == scene.hover:
            canvas.rounded(box.inset(-3), 11, None, theme.muted, 2)
        if is_now:
            canvas.rounded(box, 9, scene.fill(node, theme), theme.tree, 3)
        else:
            canvas.rounded(box, 9, scene.fill(node, theme), theme.edge if colour == WHITE else None, 1)
        name, ink = scene.story.puzzle.name(node), theme.inks[colour]
        if node not in state.examined:
            verdict = "…"
        elif colour == WHITE or (state.parent(node) == state.u and node != state.u):
            verdict = tr("new")
        else:
            verdict = tr("seen")
    title, room = f"{way} {name}" if way else name, box.w - 8
    canvas.text(
        title, (box.cx, box.cy - 8), canvas.size_to_fit(title, 16, room, "bold"), ink, "bold", CENTRE, room
    )
    canvas.text(
        verdict, (box.cx, box.cy + 10), canvas.size_to_fit(verdict, 13, room), ink, align=CENTRE, room=room
    )
