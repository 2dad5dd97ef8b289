"""Draws the queue, front to back, with the node that has just left it."""

from visualizer.i18n import tr
from visualizer.search.events import DEQUEUE, ENQUEUE, GRAY, NOBODY, Node

from ..box import Box, Point, between, clamp
from ..canvas import CENTRE, Canvas
from ..scene import Scene
from ..theme import Colour
from . import Places

GAP = 7
LABEL_WIDTH = 92
_ROOM_FOR_BOTH_ENDS = 3  # tiles
_NARROWEST_TILE, _NARROW_TILE, _WIDEST_TILE = 56, 84, 116
_WIDEST_ITEM = 170
_ROOM_FOR_DOTS = 90


def tile_width(canvas: Canvas, scene: Scene) -> float:
    """Return the width of a tile. It is the same all through a search, so that the queue does not jitter."""
    own = scene.program if scene.program and scene.program.is_own else None
    names = own.sample_items if own else scene.story.puzzle.sample_names()
    widest = max((canvas.width(name, 17, "bold") for name in names), default=0)
    return clamp(widest + 18, _NARROWEST_TILE, _WIDEST_ITEM if own else _WIDEST_TILE)


def draw_tile(
    canvas: Canvas, box: Box, scene: Scene, node: Node, border: Colour | None = None, item: str = ""
) -> None:
    """Draw a node's tile.

    `item` is what a watched program queued, which takes the place of the name and d.
    """
    theme, name = canvas.theme, scene.story.puzzle.name(node)
    if node in (scene.hover, scene.selected, *scene.picked):
        canvas.rounded(box.inset(-3), 11, None, theme.path if node in scene.picked else theme.muted, 2)
    edge = border or (theme.edge if not scene.colour(node) else None)
    canvas.rounded(box, 9, scene.fill(node, theme), edge, 3 if border else 1)
    ink, size = theme.inks[scene.colour(node)], canvas.size_to_fit(name, 17, box.w - 10, "bold")
    if item:
        is_short = canvas.width(item, 14, "bold") <= box.w - 10
        lines = (item,) if is_short else canvas.lines(item, 13, box.w - 8, "bold")
        lines = lines if len(lines) <= 2 else (lines[0] + "…", lines[-1])
        size = canvas.size_to_fit(item, 17, box.w - 10, "bold") if is_short else 13
        for index, line in enumerate(lines):
            canvas.text(
                line, (box.cx, box.cy + (index * 2 + 1 - len(lines)) * 8), size, ink, "bold", CENTRE, box.w
            )
        return
    canvas.text(name, (box.cx, box.cy - 8), size, ink, "bold", CENTRE, box.w - 8)
    d = scene.story.level_name(scene.d(node)) if scene.program else scene.d_label(node)
    canvas.text(d, (box.cx, box.cy + 11), canvas.size_to_fit(d, 13, box.w - 8), ink, align=CENTRE)


def draw_row_label(canvas: Canvas, box: Box, title: str, detail: str) -> None:
    size = canvas.size_to_fit(title, 15, box.w - 4, "bold")
    canvas.text(title, (box.x, box.cy - 9), size, style="bold", room=box.w - 2)
    size = canvas.size_to_fit(detail, 13, box.w - 4)
    canvas.text(detail, (box.x, box.cy + 10), size, canvas.theme.muted, room=box.w - 2)


def draw_queue(canvas: Canvas, row: Box, scene: Scene, hand: Box, origin: Point | None) -> Places:
    """Draw the queue.

    `hand` is the place for u, and `origin` is where v is in the picture, to fly in from.
    """
    theme, state, queue = canvas.theme, scene.state, scene.state.queue
    own = scene.program if scene.program and scene.program.is_own else None
    if own:
        entries = own.queue
        queue = state.found_nodes[entries]
    label, lane = row.cut_left(LABEL_WIDTH)
    w = min(tile_width(canvas, scene), max(lane.w, _NARROWEST_TILE))
    room = max(1, int((lane.w + GAP) // (w + GAP)))
    slots = [Box(lane.x + index * (w + GAP), lane.y, w, lane.h) for index in range(room + 1)]
    is_depth_first = state.recording.is_depth_first
    title, way_out = (tr("Call stack"), tr("top →")) if is_depth_first else (tr("Queue"), tr("← front"))
    shown: list[tuple[Box, int]] = list(zip(slots, range(len(queue)), strict=False))
    if not len(queue):
        canvas.text(tr("empty"), (lane.x + 4, lane.cy), 16, theme.muted)
    elif len(queue) > room >= _ROOM_FOR_BOTH_ENDS:
        shown = _both_ends(canvas, slots[:room], len(queue))
    elif len(queue) > room:
        first = len(queue) - room if is_depth_first else 0
        shown = list(zip(slots, range(first, first + room), strict=False))
        title = f"{title} ({len(queue):,})"
    draw_row_label(canvas, label, title, way_out)

    to_go = 1 - scene.eased
    from_front = state.took_front
    places = []
    for box, index in shown:
        is_new = state.kind == (GRAY if is_depth_first else ENQUEUE) and index == len(queue) - 1
        places.append((box, int(queue[index])))
        if is_new and origin:
            box = Box.around(between(box.centre, origin, to_go), w, box.h)
        elif from_front and len(queue) < room:
            box = box.moved((w + GAP) * to_go, 0)
        item = own.item(int(entries[index])) if own else ""
        draw_tile(canvas, box, scene, int(queue[index]), theme.tree if is_new else None, item)

    if state.u == NOBODY:
        canvas.rounded(hand, 9, None, theme.line, 1.5)
    else:
        places.append((hand, state.u))
        if (
            state.kind == DEQUEUE and state.recording.event(state.step - 1)[0] != GRAY
        ):  # or it was never queued
            left_from = slots[0 if from_front else min(len(queue), room - 1)]
            hand = Box.around(between(hand.centre, left_from.centre, to_go), hand.w, hand.h)
        draw_tile(canvas, hand, scene, state.u, theme.accent, own.item_in_hand if own else "")
    return places


def _both_ends(canvas: Canvas, slots: list[Box], length: int) -> list[tuple[Box, int]]:
    """Draw the length of a queue that does not fit. Returns the slots around it, each with its index."""
    skipped = 2 if slots[0].w < _NARROW_TILE and len(slots) > _ROOM_FOR_BOTH_ENDS else 1
    back = (len(slots) - skipped) // 2
    front = len(slots) - skipped - back
    gap = slots[front]._replace(w=slots[front + skipped - 1].right - slots[front].x)
    count = f"… {length:,} …" if gap.w > _ROOM_FOR_DOTS else f"{length:,}"
    size = canvas.size_to_fit(count, 16, gap.w, "bold")
    canvas.text(count, (gap.cx, gap.cy - 8), size, None, "bold", CENTRE)
    canvas.text(tr("in all"), (gap.cx, gap.cy + 11), 13, canvas.theme.muted, align=CENTRE)
    at_front = zip(slots[:front], range(front), strict=True)
    at_back = zip(slots[front + skipped :], range(length - back, length), strict=True)
    return [*at_front, *at_back]
