"""Makes subsets of the window's fonts, with only the characters that one document uses."""

import io
from collections.abc import Mapping
from functools import cache
from typing import Any

import noto_cjk_sans_otc
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from visualizer.drawing.fonts import CHINESE, FACES, SIMPLIFIED_CHINESE_INDEX, Style, face_of, font_bytes

_EM, _ASCENT, _DESCENT, _CAPITAL_HEIGHT = 1000, 935, -265, 690
_THICKENING = 28  # how far a Chinese glyph is drawn again to make it bold
_DATE = 3_786_912_000  # any fixed one, so that the same export gives the same bytes
_MISSING = ".notdef"


def subsets(characters: Mapping[Style, set[str]], keep_missing: bool = True) -> dict[Style, bytes]:
    """Return, for each style, a TrueType font with just those characters.

    Embedding from the whole Chinese collection would cost seconds and a great deal of memory.
    A character that no face has is an empty box, or is left to the reader's own fonts.
    """
    return {style: _subset(used | {" "}, style, keep_missing) for style, used in characters.items()}


def _subset(characters: set[str], style: Style, keep_missing: bool) -> bytes:
    bold = "bold" in style
    glyphs = {_MISSING: _open_face(FACES[style]).glyph(_MISSING)}
    names = {}
    for char in sorted(characters):
        source = face_of(char, FACES[style])
        face = _open_face(source)
        if keep_missing or ord(char) in face.names:
            name = names[ord(char)] = f"u{ord(char):04X}"
            glyphs[name] = face.glyph(face.names.get(ord(char), _MISSING), bold and source == CHINESE)

    builder = FontBuilder(_EM, isTTF=True)
    builder.updateHead(created=_DATE, modified=_DATE)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: outline for name, (outline, _) in glyphs.items()})
    builder.setupHorizontalMetrics(
        {name: (advance, getattr(outline, "xMin", 0)) for name, (outline, advance) in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    family, weight = "Document Mono" if "mono" in style else "Document", "Bold" if bold else "Regular"
    builder.setupNameTable({"familyName": family, "styleName": weight, "fullName": f"{family} {weight}"})
    builder.setupOS2(usWeightClass=700 if bold else 400, sCapHeight=_CAPITAL_HEIGHT, fsType=0)
    builder.setupPost()
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


class _Face:
    def __init__(self, face: str) -> None:
        source = noto_cjk_sans_otc.FONT_PATH.open("rb") if face == CHINESE else io.BytesIO(font_bytes(face))
        with source:
            font = TTFont(source, fontNumber=SIMPLIFIED_CHINESE_INDEX, lazy=True)
            if "CFF " not in font:  # numbering its glyphs is much quicker than reading their names
                font.setGlyphOrder([_MISSING, *map(str, range(1, font["maxp"].numGlyphs))])
            self.names: dict[int, str] = font.getBestCmap()
            # Its own outlines know their widths, which spares reading the metrics of 65,000 glyphs.
            self._glyphs = font["CFF "].cff[0].CharStrings if "CFF " in font else font.getGlyphSet()
            self._scale = _EM / font["head"].unitsPerEm

    def glyph(self, name: str, thickened: bool = False) -> tuple[Any, int]:
        """Return a glyph's outline and advance.

        With no bold face to draw from, it is thickened by doubling.
        """
        strokes, pen = DecomposingRecordingPen(self._glyphs), TTGlyphPen(None)
        self._glyphs[name].draw(strokes)
        for shift in (0, _THICKENING) if thickened else (0,):
            strokes.replay(TransformPen(Cu2QuPen(pen, max_err=1), (self._scale, 0, 0, self._scale, shift, 0)))
        return pen.glyph(), round(self._glyphs[name].width * self._scale)


_open_face = cache(_Face)
