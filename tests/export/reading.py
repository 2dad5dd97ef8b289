"""Exports, made and then read back with other libraries."""

import csv

from pypdf import PdfReader

import visualizer
from visualizer.export import ExportRequest, export

KINDS = ("textbook", "big-drop", "lost-child", "maze")
LANGUAGES = ("en", "zh")


def exported(puzzle, path, **options):
    """The notes, as text. `puzzle` may be the name of a bundled one."""
    puzzle = visualizer.load(puzzle) if isinstance(puzzle, str) else puzzle
    return [str(note) for note in export(ExportRequest(puzzle=puzzle, path=path, **options))]


def squeezed(text):
    """Without its spaces, since a PDF breaks lines where it must."""
    return "".join(text.split())


def pages(path):
    return [squeezed(page.extract_text()) for page in PdfReader(path).pages]


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))
