"""A small font made for one document, from the same faces as the window's text."""

import io
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import noto_cjk_sans_otc
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from visualizer.drawing.fonts import CHINESE, FACES, SIMPLIFIED_CHINESE_INDEX, SYMBOLS, Style, font_bytes

_EM, _ASCENT, _DESCENT = 1000, 935, -265
_THICKENING = 28
_MISSING = ".notdef"


def fonts_for(characters: Mapping[Style, set[str]]) -> dict[Style, bytes]:
    """For each style, a TrueType font with just those characters.

    Handing the PDF library the whole Chinese collection would cost seconds and a great deal of memory.
    """
    open_face = cache(_Face)
    return {style: _font(used, style == "bold", open_face) for style, used in characters.items()}


def _font(characters: set[str], bold: bool, open_face: Callable[[str], "_Face"]) -> bytes:
    own = FACES["bold" if bold else "regular"]
    glyphs = {_MISSING: open_face(own).glyph(_MISSING)}
    names = {ord(char): f"u{ord(char):04X}" for char in sorted(characters)}
    for code, name in names.items():
        source = next((face for face in (own, CHINESE, SYMBOLS) if code in open_face(face).names), own)
        face = open_face(source)
        glyphs[name] = face.glyph(face.names.get(code, _MISSING), thickened=bold and source == CHINESE)

    builder = FontBuilder(_EM, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: outline for name, (outline, _) in glyphs.items()})
    builder.setupHorizontalMetrics(
        {name: (advance, getattr(outline, "xMin", 0)) for name, (outline, advance) in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    style = "Bold" if bold else "Regular"
    builder.setupNameTable({"familyName": "Document", "styleName": style, "fullName": f"Document {style}"})
    builder.setupOS2(usWeightClass=700 if bold else 400, sCapHeight=690, fsType=0)
    builder.setupPost()
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


class _Face:
    def __init__(self, face: str) -> None:
        source = noto_cjk_sans_otc.FONT_PATH.open("rb") if face == CHINESE else io.BytesIO(font_bytes(face))
        with source:
            font = TTFont(source, fontNumber=SIMPLIFIED_CHINESE_INDEX, lazy=True)
            self.names: dict[int, str] = font.getBestCmap()
            # Its own outlines know their widths, which spares reading the metrics of 65,000 glyphs.
            self._glyphs = font["CFF "].cff[0].CharStrings if "CFF " in font else font.getGlyphSet()
            self._scale = _EM / font["head"].unitsPerEm

    def glyph(self, name: str, thickened: bool = False) -> tuple[Any, int]:
        """Its outline and its advance. With no bold face to draw from, it is thickened by doubling."""
        strokes, pen = DecomposingRecordingPen(self._glyphs), TTGlyphPen(None)
        self._glyphs[name].draw(strokes)
        for shift in (0, _THICKENING) if thickened else (0,):
            strokes.replay(TransformPen(Cu2QuPen(pen, max_err=1), (self._scale, 0, 0, self._scale, shift, 0)))
        return pen.glyph(), round(self._glyphs[name].width * self._scale)
