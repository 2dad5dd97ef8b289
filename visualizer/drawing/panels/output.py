"""What a watched program has printed or returned."""

from visualizer.errors import printable

from ..box import Box
from ..canvas import Canvas

_SIZE, _ROW = 14, 19


def draw_output(canvas: Canvas, box: Box, heading: str, printed: str) -> None:
    """As in a terminal: long lines wrap, and the last ones stay in sight."""
    canvas.card(box)
    head, body = box.inset(14, 6).cut_top(24)
    columns = max(1, int(body.w / canvas.width("0", _SIZE, "mono")))
    count = max(1, int(body.h // _ROW))
    lines = [printable(line.expandtabs()) for line in printed.splitlines()[-count - 1 :]]
    rows = [line[first : first + columns] for line in lines for first in range(0, len(line) or 1, columns)]
    canvas.text(heading + " …" * (len(rows) > count), (head.x, head.cy), 14, canvas.theme.muted)
    for number, row in enumerate(rows[-count:]):
        canvas.text(row, (body.x, body.y + (number + 0.5) * _ROW), _SIZE, None, "mono", room=body.w + 8)
