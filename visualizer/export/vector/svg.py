"""Writes shapes as SVG markup."""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape

from visualizer.drawing import fonts
from visualizer.drawing.box import Box, Point
from visualizer.drawing.canvas import CENTRE, RIGHT
from visualizer.drawing.fonts import Style, with_direction
from visualizer.drawing.recording_canvas import (
    Circle,
    Clipped,
    Image,
    Placed,
    Polygon,
    Polyline,
    Rectangle,
    Shape,
    Text,
)
from visualizer.drawing.theme import Colour
from visualizer.errors import printable

from .font_subsets import subsets

_SANS = "'Fira Sans',Helvetica,Arial,'Liberation Sans','Noto Sans CJK SC',sans-serif"
_MONO = "'Fira Mono',Menlo,Consolas,'Liberation Mono','Noto Sans CJK SC',monospace"
_ANCHORS = {CENTRE: ' text-anchor="middle"', RIGHT: ' text-anchor="end"'}
_NOT_IN_XML = re.compile("[\ufffe\uffff]")
# Hebrew, Arabic and the Indic scripts need tables that a subset lacks, so the reader's own fonts set them.
_NEEDS_SHAPING = re.compile("[\u0590-\u0fff]")


def as_markup(text: str) -> str:
    return escape(_in_xml(text))


def _in_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", printable(text))


def hex_colour(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


class SvgMarkup:
    """Turns any number of drawings into SVG elements, and gathers the fonts and symbols that they share."""

    def __init__(self) -> None:
        self._characters: dict[Style, set[str]] = defaultdict(set)
        self._ids: dict[object, str] = {}
        self._definitions: list[str] = []
        self._cache: dict[Shape, str] = {}

    def document(self, shapes: Iterable[Shape], box: Box, title: str, scale: float = 1) -> str:
        """Return a whole file, which shows that box of the drawing."""
        elements = list(self.elements(shapes))
        size = f'width="{_number(box.w * scale)}" height="{_number(box.h * scale)}"'
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'{size} viewBox="{" ".join(map(_number, box))}" xml:space="preserve">',
            f"<title>{as_markup(title)}</title>",
            self.definitions(),
            *elements,
            "</svg>\n",
        ]
        return "\n".join(lines)

    def definitions(self) -> str:
        """Return what the elements so far refer to.

        A reader that ignores the embedded fonts uses similar ones.
        """
        rules = ["text{white-space:pre}"]
        for style, font in subsets(self._characters, keep_missing=False).items():
            name = _class_name(style)
            weight = "bold" if "bold" in style else "normal"
            source = f"url(data:font/ttf;base64,{b64encode(font).decode()})"
            family = f"'bfsviz-{name}',{_MONO if 'mono' in style else _SANS}"
            rules.append(f".{name}{{font-family:{family};font-weight:{weight}}}")
            rules.append(f"@font-face{{font-family:'bfsviz-{name}';font-weight:{weight};src:{source}}}")
        return "\n".join(["<defs>", "<style>", *rules, "</style>", *self._definitions, "</defs>"])

    def embed_letters(self, texts: Iterable[str]) -> None:
        """Add to the regular font the letters of these texts that a reader's own fonts may lack."""
        letters = "".join(
            {char for text in texts if not text.isascii() for char in text if not char.isascii()}
        )
        self._characters["regular"].update(_NEEDS_SHAPING.sub("", letters))

    def elements(self, shapes: Iterable[Shape]) -> Iterator[str]:
        """Yield an element for each shape. A clipped group's two tags are items of their own."""
        for shape in shapes:
            if isinstance(shape, Clipped):
                yield f'<g clip-path="url(#{self._clip_id(shape.box)})">'
                yield from self.elements(shape.shapes)
                yield "</g>"
            elif isinstance(shape, Placed):
                yield self._use(shape)
            else:
                markup = self._cache.get(shape)
                if markup is None:
                    markup = self._text(shape) if isinstance(shape, Text) else _plain(shape)
                    self._cache[shape] = markup
                yield markup

    def _clip_id(self, box: Box) -> str:
        if box not in self._ids:
            name = self._ids[box] = f"clip{len(self._ids)}"
            self._definitions.append(f'<clipPath id="{name}"><rect {_extent(box)}/></clipPath>')
        return self._ids[box]

    def _use(self, placed: Placed) -> str:
        if (name := self._ids.get(placed.shapes)) is None:
            content = "".join(self.elements(placed.shapes))
            name = self._ids[placed.shapes] = f"symbol{len(self._ids)}"
            self._definitions.append(f'<g id="{name}">{content}</g>')
        transform = f"translate({_pair(placed.centre)}) scale({placed.scale:.4g})"
        return f'<use xlink:href="#{name}" transform="{transform}"/>'

    def _text(self, text: Text) -> str:
        self._characters[text.style].update(_NEEDS_SHAPING.sub("", printable(text.text)))
        x, y = text.at[0], text.at[1] + text.size * fonts.BASELINE
        # Its length keeps it in its place, whatever font it is set in.
        length = f' textLength="{_number(text.width)}" lengthAdjust="spacingAndGlyphs"'
        return (
            f'<text x="{_number(x)}" y="{_number(y)}" class="{_class_name(text.style)}" '
            f'font-size="{_number(text.size)}" fill="{hex_colour(text.colour)}"'
            f"{_ANCHORS.get(text.align, '')}{length if len(text.text) > 2 else ''}>"
            f"{escape(with_direction(_in_xml(text.text)))}</text>"
        )


def _plain(shape: Rectangle | Circle | Polygon | Polyline | Image) -> str:
    if isinstance(shape, Image):
        source = f"data:image/png;base64,{b64encode(shape.png).decode()}"
        return f'<image {_extent(shape.box)} preserveAspectRatio="none" xlink:href="{source}"/>'
    if isinstance(shape, Polyline):
        ends = ' stroke-linecap="round"' if shape.round_ends else ""
        paint = _paint(None, shape.colour, shape.thickness)
        return f'<polyline points="{_pairs(shape.points)}" {paint} stroke-linejoin="round"{ends}/>'
    paint = _paint(shape.fill, shape.border, shape.thickness)
    if isinstance(shape, Polygon):
        return f'<polygon points="{_pairs(shape.corners)}" {paint}/>'
    if isinstance(shape, Circle):
        x, y = shape.centre
        return f'<circle cx="{_number(x)}" cy="{_number(y)}" r="{_number(shape.radius)}" {paint}/>'
    corners = f' rx="{_number(shape.radius)}"' if shape.radius else ""
    return f"<rect {_extent(shape.box)}{corners} {paint}/>"


def _paint(fill: Colour | None, border: Colour | None, thickness: float) -> str:
    inside = f'fill="{hex_colour(fill) if fill else "none"}"'
    return f'{inside} stroke="{hex_colour(border)}" stroke-width="{_number(thickness)}"' if border else inside


def _class_name(style: Style) -> str:
    return style.replace(" ", "-")


def _extent(box: Box) -> str:
    return 'x="{}" y="{}" width="{}" height="{}"'.format(*map(_number, box))


def _pairs(points: Iterable[Point]) -> str:
    return " ".join(map(_pair, points))


def _pair(point: Point) -> str:
    return f"{_number(point[0])},{_number(point[1])}"


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
