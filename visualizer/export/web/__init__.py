"""One HTML file that steps through the search. Its frames are drawn here, and its script only shows them."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import BinaryIO

from visualizer import i18n
from visualizer.drawing.canvas import PAGE
from visualizer.drawing.icons import ICONS
from visualizer.drawing.shapes import Clipped, Image, Placed, Shape
from visualizer.drawing.theme import Theme
from visualizer.errors import printable
from visualizer.i18n import tr
from visualizer.search.arrays import Ints
from visualizer.teaching import chapters

from ..context import ExportContext
from ..vector.canvas import MOST_SHAPES_A_PAGE, VectorCanvas
from ..vector.svg import SvgMarkup, as_markup, hex_colour
from .changes import FrameEncoder

MOST_FRAMES = 600
_MOST_SHAPES = 240_000  # in all frames, which keeps a page to a few megabytes
_WIDE = PAGE[0], 580
_PHONE_WIDTH, _TALLEST_ON_A_PHONE = 440, 4400
_USUAL_SPEED = 1.5
_COLOURS = "background", "card", "ink", "muted", "line", "accent", "accent_ink", "soft"


def write(context: ExportContext, file: BinaryIO) -> None:
    steps, remark = context.selection(_most_frames(context))
    markup, encoder = SvgMarkup(), FrameEncoder()
    wide, narrow, frames = [], [], []
    narrow_height = 0.0
    for step in context.progress_through(steps):
        wide.append(encoder.encode("wide", markup.elements(_draw_wide(context, step).shapes)))
        canvas = VectorCanvas(context.theme, (_PHONE_WIDTH, _TALLEST_ON_A_PHONE), MOST_SHAPES_A_PAGE)
        narrow_height = max(narrow_height, context.draw_narrow(canvas, step))
        narrow.append(encoder.encode("narrow", markup.elements(canvas.shapes)))
        frames.append(_words(context, step))
    data = {
        "elements": encoder.elements,
        "layouts": {
            "wide": {"size": _WIDE, "frames": wide},
            "narrow": {"size": (_PHONE_WIDTH, round(narrow_height)), "frames": narrow},
        },
        "frames": frames,
        "stops": {
            "dequeue": _frames_at(steps, chapters.dequeues(context.recording)),
            "level": _frames_at(steps, chapters.chapters(context.recording)),
        },
        "speed": context.request.speed or _USUAL_SPEED,
        "words": {
            "play": tr("Play"),
            "pause": tr("Pause"),
            "speed": tr("{speed} / s", speed="{speed}"),
            "go": tr("Go to a step"),
        },
    }
    before, after = _page_around_data(context, markup.definitions(), str(remark or ""))
    file.write(before.encode())
    _write_json(data, file)
    file.write(after.encode())


def _write_json(data: object, file: BinaryIO) -> None:
    """Piece by piece, since a large page would otherwise be in memory several times over."""
    for piece in json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).iterencode(data):
        # No text of a puzzle's can end the script, since the data holds no "<".
        file.write(piece.replace("<", "\\u003c").encode())


def _most_frames(context: ExportContext) -> int:
    shapes = _draw_wide(context, context.last_step // 2).shapes
    return min(MOST_FRAMES, _MOST_SHAPES // _weight(shapes))


def _weight(shapes: Sequence[Shape]) -> int:
    """Roughly what a frame adds to the page, in shapes. Tiles and icons seldom change, so they are free."""
    weight = 0
    for shape in shapes:
        if isinstance(shape, Clipped):
            weight += _weight(shape.shapes)
        elif not isinstance(shape, Placed):
            weight += MOST_SHAPES_A_PAGE if isinstance(shape, Image) else 1
    return max(weight, 1)


def _draw_wide(context: ExportContext, step: int) -> VectorCanvas:
    canvas = VectorCanvas(context.theme, _WIDE, MOST_SHAPES_A_PAGE)
    context.draw_bare(canvas, step)
    return canvas


def _words(context: ExportContext, step: int) -> dict[str, object]:
    shows_sentence = "sentence" not in context.hidden
    return {
        "step": step,
        "count": tr("step {step:,} of {steps:,}", step=step, steps=context.last_step),
        "tag": context.tag(step) if shows_sentence else "",
        "sentence": printable(context.sentence(step)) if shows_sentence else "",
        "note": "\n".join(map(printable, context.teachers_note(step).splitlines())),
        "halts": step in context.landmarks,
    }


def _frames_at(steps: Sequence[int], stops: list[Ints]) -> list[int]:
    """The indices of the frames whose steps are among the stops."""
    return [index for index, step in enumerate(steps) if chapters.after(stops, step - 1, -1) == step]


def _page_around_data(context: ExportContext, definitions: str, remark: str) -> tuple[str, str]:
    def read(name: str) -> str:
        return files(__package__).joinpath(name).read_text("utf-8")

    labels = {
        "first": tr("The first step"),
        "previous": tr("Step back"),
        "play": tr("Play"),
        "next": tr("Step forward"),
        "last": tr("The last step"),
    }
    fields = {
        "language": i18n.language(),
        "title": as_markup(context.story.title()),
        "subtitle": as_markup(context.subtitle),
        "remark": as_markup(remark),
        "colours": _css_variables(context.theme),
        "style": read("page.css"),
        "definitions": definitions,
        "buttons": "".join(_button(name, label) for name, label in labels.items()),
        "slider_label": escape(tr("step")),
        "speed_label": escape(tr("steps a second")),
        "no_script": escape(tr("This page needs JavaScript. Open the file in a web browser.")),
        "script": read("page.js"),
    }
    before, after = read("page.html").split("$data")
    return Template(before).substitute(fields), Template(after).substitute(fields)


def _css_variables(theme: Theme) -> str:
    return "".join(f"--{name}:{hex_colour(getattr(theme, name))};" for name in _COLOURS)


def _button(name: str, label: str) -> str:
    icons = _icon(name) + (_icon("pause") if name == "play" else "")
    return f'<button id="{name}" title="{escape(label)}" aria-label="{escape(label)}">{icons}</button>'


def _icon(name: str) -> str:
    outlines = (" ".join(f"{x:.2f},{y:.2f}" for x, y in outline) for outline in ICONS[name])
    polygons = "".join(f'<polygon points="{points}"/>' for points in outlines)
    return f'<svg class="{name}-icon" viewBox="-1 -1 2 2" aria-hidden="true">{polygons}</svg>'
