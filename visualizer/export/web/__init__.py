"""Exports one HTML file that steps through the search.

Every step is written here; its script only shows them.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import fields
from html import escape
from importlib.resources import files
from string import Template
from typing import BinaryIO

from visualizer import i18n
from visualizer.drawing.page import DrawnSearch, event_text
from visualizer.drawing.panels.words import legend_of, legend_of_values
from visualizer.drawing.recording_canvas import Clipped, Image, Placed, Shape
from visualizer.drawing.theme import Colour, Theme
from visualizer.drawing.views.view import LegendEntry
from visualizer.i18n import tr
from visualizer.search.arrays import Ints
from visualizer.teaching import chapters
from visualizer.teaching.listing import PSEUDO

from ..context import ExportContext, smallest_stage
from ..vector import MOST_SHAPES_A_PAGE, VectorCanvas
from ..vector.svg import SvgMarkup, as_markup, hex_colour
from . import panels
from .panels import COLOUR_CLASSES, text

MOST_FRAMES = 600
_MOST_SHAPES = 240_000  # in all frames, which keeps a page to a few megabytes
_STAGE_WIDTHS = 480, 640, 860  # the narrower it is drawn, the larger its labels are on a phone
_LEGIBLE_RADIUS = 22
_USUAL_SPEED = 1.5

Regions = dict[str, Iterable[str]]  # the HTML that fills the element with each id, in pieces

Run = list[int]  # a position in the previous frame, and how many elements to copy from there


def write(context: ExportContext, file: BinaryIO) -> None:
    page, encoder = _WebPage(context), FrameEncoder()
    steps, remark = context.selection(page.most_frames())
    regions: dict[str, list[list[int | Run]]] = defaultdict(list)
    for step in context.progress_through(steps):
        for name, pieces in page.regions(step).items():
            regions[name].append(encoder.encode(name, pieces))
    data = {
        "elements": encoder.elements,
        "regions": regions,
        "steps": list(steps),
        "stops": {
            "dequeue": _frames_at(steps, chapters.dequeues(context.recording)),
            "level": _frames_at(steps, chapters.chapters(context.recording)),
            "pause": [index for index, step in enumerate(steps) if step in context.landmarks],
        },
        "speed": context.request.speed or _USUAL_SPEED,
        "words": {
            "play": tr("Play"),
            "pause": tr("Pause"),
            "speed": tr("{speed} / s", speed="{speed}"),
            "go": tr("Go to a step"),
            "leftOut": tr(
                "Step {step} is not in this page. This is the nearest, step {nearest}.",
                step="{step}",
                nearest="{nearest}",
            ),
        },
    }
    before, after = _read("page.html").split("$data")
    parts = page.fixed_parts(regions, encoder.elements, str(remark or ""))
    file.write(Template(before).substitute(parts).encode())
    # Piece by piece, since a large page would otherwise be in memory several times over.
    for piece in json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).iterencode(data):
        # Only these two could end the script early, or keep it from ending.
        file.write(piece.replace("</", "<\\/").replace("<!", "\\u003c!").encode())
    file.write(Template(after).substitute(parts).encode())


class _WebPage:
    """The parts of the page: those that change with the step, and those around them."""

    def __init__(self, context: ExportContext) -> None:
        self._context = context
        self._markup = SvgMarkup()
        self._tracks = context.drawn_searches(context.last_step // 2)
        self._size = smallest_stage(self._tracks[0], context.theme, _STAGE_WIDTHS, _LEGIBLE_RADIUS)

    def most_frames(self) -> int:
        return min(MOST_FRAMES, _MOST_SHAPES // sum(_weight(self._picture(track)) for track in self._tracks))

    def regions(self, step: int) -> Regions:
        context, tracks = self._context, self._context.drawn_searches(step)
        count = tr("step {step:,} of {steps:,}", step=step, steps=context.last_step)
        regions: Regions = {
            "count": [count],
            "tag": [text(context.tag(step))],
            "sentence": [text(context.sentence(step))],
            "note": [text(context.teachers_note(step))],
        }
        for side, track in enumerate(tracks):
            regions[f"picture{side}"] = self._markup.elements(self._picture(track))
            regions[f"legend{side}"] = self._legend(track)
            if track.heading:
                regions[f"event{side}"] = [text(event_text(track.scene))]
            if "queue" not in context.hidden:
                regions[f"queue{side}"] = panels.queue(track.scene)
        view, scene, _ = tracks[-1]
        if verdict := context.verdict(step):
            lines = (f"<p>{text(line)}</p>" for line in verdict.lines)
            regions["verdict"] = [f"<h2>{text(verdict.title)}</h2>", *lines]
        else:
            regions["result"] = panels.result(scene)
            if not context.request.figure and "table" not in context.request.hidden:
                regions["table"] = panels.table(view, scene, context.theme)
        if "code" not in context.hidden:
            listing = context.listing.during(scene.state)
            code_step = listing.at(scene.state)
            if verdict:  # the listing knows only the right search's values
                code_step = code_step._replace(values=(), spans=(), refusals=())
            regions |= {"code": panels.code(listing, code_step), "values": panels.values(code_step)}
        return regions

    def _picture(self, track: DrawnSearch) -> list[Shape]:
        canvas = VectorCanvas(self._context.theme, self._size, MOST_SHAPES_A_PAGE)
        track.view.draw(canvas, canvas.box, track.scene)
        return canvas.shapes

    def _legend(self, track: DrawnSearch) -> Iterator[str]:
        for entry in legend_of(self._context.theme, track.view, legend_of_values(track.scene, True)):
            yield f"<li>{self._sample(entry)}{text(entry.text)}</li>"

    def _sample(self, entry: LegendEntry) -> str:
        if not entry.draw_sample:
            return ""
        canvas = VectorCanvas(self._context.theme, (entry.sample_width, 20))
        entry.draw_sample(canvas, canvas.box.centre)
        shapes = "".join(self._markup.elements(canvas.shapes))
        return f'<svg viewBox="0 0 {entry.sample_width} 20" aria-hidden="true">{shapes}</svg>'

    def fixed_parts(self, regions: Collection[str], elements: Iterable[str], remark: str) -> dict[str, str]:
        """Return the values of the template's fields, once every step has been written."""
        context, is_comparison = self._context, len(self._tracks) > 1
        labels = {
            "first": tr("The first step"),
            "previous": tr("Step back"),
            "play": tr("Play"),
            "next": tr("Step forward"),
            "last": tr("The last step"),
            "slider_label": tr("step"),
            "speed_label": tr("steps a second"),
            "keys_label": tr("Keys"),
            "words_label": tr("What happens"),
            "no_script": tr("This page needs JavaScript. Open the file in a web browser."),
        }
        classes = {
            "comparison": is_comparison,
            "figure": context.request.figure,
            "no-sentence": "sentence" in context.hidden,
            "narrow-indents": context.listing.language != PSEUDO,
        }
        parts = {name: escape(label) for name, label in labels.items()} | {
            "language": i18n.language(),
            "classes": " ".join(name for name, holds in classes.items() if holds),
            "title": as_markup(context.story.title()),
            "subtitle": text(" · ".join(filter(None, (context.subtitle, remark)))),
            "keys": "".join(f"<div><dt>{keys}</dt><dd>{action}</dd></div>" for keys, action in _keys()),
            "tracks": "".join(self._track_markup(side, regions) for side in range(len(self._tracks))),
            "panels": "".join(self._panel_markup(regions)),
            "colours": _css_variables(context.theme),
            "style": _read("page.css"),
            "script": _read("page.js"),
        }
        self._markup.embed_letters([*elements, *parts.values()])
        return parts | {"definitions": self._markup.definitions()}

    def _track_markup(self, side: int, regions: Collection[str]) -> str:
        heading, (width, height) = self._tracks[side].heading, self._size
        name = as_markup(
            tr("Picture: {title}", title=heading.text if heading else self._context.story.title())
        )
        parts = [
            f'<div class="stage card"><svg id="picture{side}" class="picture" role="img" ',
            f'viewBox="0 0 {width} {height}" aria-label="{name}" aria-describedby="sentence"></svg>',
            f'<ul id="legend{side}" class="legend"></ul></div>',
            f'<div id="queue{side}" class="queue card"></div>' if f"queue{side}" in regions else "",
        ]
        if heading:
            pill = f'<b style="background:{hex_colour(heading.colour)}">{text(heading.text)}</b>'
            parts.insert(0, f'<h2>{pill} <span id="event{side}"></span></h2>')
        return f'<div class="track">{"".join(parts)}</div>'

    def _panel_markup(self, regions: Collection[str]) -> Iterator[str]:
        if "verdict" in regions:
            yield '<div id="verdict" class="card" role="status"></div>'
        if "code" in regions:
            listing = self._context.listing
            yield f'<div id="listing" class="card"><p id="code-note">{text(listing.note)}</p>'
            yield f'<pre id="code" role="region" tabindex="0" aria-label="{tr("Code")}"></pre>'
            yield '<ul id="values"></ul></div>'
        if "table" in regions:
            yield f'<div id="table" class="card" role="region" tabindex="0" aria-label="{tr("Table")}"></div>'


def _keys() -> list[tuple[str, str]]:
    return [
        (tr("Space"), tr("Play or pause")),
        ("→ ← PgDn PgUp", tr("One step forward or back")),
        ("Shift+→ Shift+←", tr("The next or the previous dequeue")),
        ("] [", tr("The next or the previous level")),
        ("Home End G", tr("The first, the last or any step")),
        ("+ −", tr("Faster or slower")),
        ("↑ ↓", tr("Scroll")),
    ]


def _weight(shapes: Sequence[Shape]) -> int:
    """Estimate what a frame adds to the page, in shapes. Tiles and icons seldom change, so they are free."""
    weight = 0
    for shape in shapes:
        if isinstance(shape, Clipped):
            weight += _weight(shape.shapes)
        elif not isinstance(shape, Placed):
            weight += MOST_SHAPES_A_PAGE if isinstance(shape, Image) else 1
    return max(weight, 1)


def _frames_at(steps: Sequence[int], stops: list[Ints]) -> list[int]:
    """Return the indices of the frames whose steps are among the stops."""
    return [index for index, step in enumerate(steps) if chapters.after(stops, step - 1, -1) == step]


def _css_variables(theme: Theme) -> str:
    colours = {field.name: getattr(theme, field.name) for field in fields(theme) if field.type == Colour}
    for name, fill, ink in zip(COLOUR_CLASSES, theme.fills, theme.inks, strict=True):
        colours |= {name: fill, f"on-{name}": ink}
    colours["frame"] = theme.line if theme.framed else theme.background
    return "".join(f"--{name}:{hex_colour(colour)};" for name, colour in colours.items())


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


class FrameEncoder:
    """Keeps a page small by writing each frame as its changes from the one before.

    A frame is a list of runs and of indices into `elements`. The page's script decodes it.
    """

    def __init__(self) -> None:
        self._indices: dict[str, int] = {}
        self._previous: dict[str, list[int]] = {}

    @property
    def elements(self) -> list[str]:
        return list(self._indices)

    def encode(self, region: str, elements: Iterable[str]) -> list[int | Run]:
        """Return the next frame of that region of the page."""
        frame = [self._indices.setdefault(element, len(self._indices)) for element in elements]
        previous, self._previous[region] = self._previous.get(region, []), frame
        positions = {index: position for position, index in enumerate(previous)}
        encoded: list[int | Run] = []
        run: Run | None = None
        for index in frame:
            if run and _continues(run, previous, index):
                run[1] += 1
            else:
                run = [positions[index], 1] if index in positions else None
                encoded.append(run or index)
        return encoded


def _continues(run: Run, previous: list[int], index: int) -> bool:
    start, length = run
    return start + length < len(previous) and previous[start + length] == index
