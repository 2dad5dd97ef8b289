"""The queue, front to back, with the node that has just left it."""

from visualizer.i18n import tr
from visualizer.search.events import DEQUEUE, ENQUEUE, NOBODY, Node

from ..box import Box, Point, between, clamp
from ..canvas import CENTRE, Canvas
from ..scene import Scene
from ..theme import Colour
from . import Places

GAP = 7
LABEL_WIDTH = 92


def tile_width(canvas: Canvas, scene: Scene) -> float:
    """The same all through a search, so that the queue does not jitter."""
    widths = [canvas.width(name, 17, "bold") for name in scene.story.puzzle.sample_names()]
    return clamp(max(widths, default=0) + 18, 56, 116)


def draw_tile(canvas: Canvas, box: Box, scene: Scene, node: Node, border: Colour | None = None) -> None:
    theme, name = canvas.theme, scene.story.puzzle.name(node)
    if node in (scene.hover, scene.selected, *scene.picked):
        canvas.rounded(box.inset(-3), 11, None, theme.path if node in scene.picked else theme.muted, 2)
    edge = border or (theme.edge if not scene.colour(node) else None)
    canvas.rounded(box, 9, scene.fill(node, theme), edge, 3 if border else 1)
    ink, size = theme.inks[scene.colour(node)], canvas.size_to_fit(name, 17, box.w - 10, "bold")
    canvas.text(name, (box.cx, box.cy - 8), size, ink, "bold", CENTRE, box.w - 8)
    d = f"d = {scene.d_text(node)}"
    canvas.text(d, (box.cx, box.cy + 11), canvas.size_to_fit(d, 13, box.w - 8), ink, align=CENTRE)


def draw_row_label(canvas: Canvas, box: Box, title: str, detail: str) -> None:
    canvas.text(title, (box.x, box.cy - 9), 15, style="bold", room=box.w - 2)
    size = canvas.size_to_fit(detail, 13, box.w - 4)
    canvas.text(detail, (box.x, box.cy + 10), size, canvas.theme.muted, room=box.w - 2)


def draw_queue(canvas: Canvas, row: Box, scene: Scene, hand: Box, origin: Point | None) -> Places:
    """`hand` is the place for u, and `origin` is where v is in the picture, to fly in from."""
    theme, state, queue = canvas.theme, scene.state, scene.state.queue
    label, lane = row.cut_left(LABEL_WIDTH)
    if state.recording.is_stack:
        draw_row_label(canvas, label, tr("Stack"), tr("top →"))
    else:
        draw_row_label(canvas, label, tr("Queue"), tr("← front"))
    w = tile_width(canvas, scene)
    room = max(1, int((lane.w + GAP) // (w + GAP)))
    slots = [Box(lane.x + index * (w + GAP), lane.y, w, lane.h) for index in range(room + 1)]
    shown: list[tuple[Box, int]] = list(zip(slots, range(len(queue)), strict=False))
    if not len(queue):
        canvas.text(tr("empty"), (lane.x + 4, lane.cy), 16, theme.muted)
    elif len(queue) > room:
        skipped = 2 if w < 84 and room > 3 else 1
        back = max(0, (room - skipped) // 2)
        front = room - skipped - back
        shown = [
            *shown[:front],
            *zip(slots[room - back : room], range(len(queue) - back, len(queue)), strict=True),
        ]
        middle = slots[front].x + (skipped * (w + GAP) - GAP) / 2
        count = f"… {len(queue):,} …" if skipped * w > 90 else f"{len(queue):,}"
        canvas.text(
            count,
            (middle, lane.cy - 8),
            canvas.size_to_fit(count, 16, skipped * w, "bold"),
            None,
            "bold",
            CENTRE,
        )
        canvas.text(tr("in all"), (middle, lane.cy + 11), 13, theme.muted, align=CENTRE)

    to_go = 1 - scene.eased
    from_front = state.took_front
    places = []
    for box, index in shown:
        is_new = state.kind == ENQUEUE and index == len(queue) - 1
        places.append((box, int(queue[index])))
        if is_new and origin:
            box = Box.around(between(box.centre, origin, to_go), w, box.h)
        elif from_front and len(queue) < room:
            box = box.moved((w + GAP) * to_go, 0)
        draw_tile(canvas, box, scene, int(queue[index]), theme.tree if is_new else None)

    if state.u == NOBODY:
        canvas.rounded(hand, 9, None, theme.line, 1.5)
    else:
        places.append((hand, state.u))
        if state.kind == DEQUEUE:
            left_from = slots[0 if from_front else min(len(queue), room - 1)]
            hand = Box.around(between(hand.centre, left_from.centre, to_go), hand.w, hand.h)
        draw_tile(canvas, hand, scene, state.u, theme.accent)
    return places
