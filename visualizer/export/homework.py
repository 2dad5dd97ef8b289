"""Numbered worksheets for a whole class, and their keys."""

from dataclasses import replace
from typing import BinaryIO

from visualizer.i18n import Message, tr
from visualizer.teaching.homework import exercise_title, sheets

from .context import ExportContext
from .request import HomeworkRequest, Progress, Request
from .vector.canvas import PdfPage
from .vector.pdf import write_pdf
from .worksheet import Worksheet
from .worksheet.paper import Paper

_DRAWN = 0.6  # the share of the progress at which the last sheet has been drawn


def write(
    request: HomeworkRequest, on_progress: Progress, file: BinaryIO, key_file: BinaryIO
) -> list[Message]:
    exercises, keys = [], []
    for index, sheet in enumerate(sheets(request.kind, request.difficulty, request.count, request.seed), 1):
        on_progress(_DRAWN * index / request.count)
        puzzle = replace(sheet.puzzle, title=tr("Sheet {number}", number=sheet.number))
        one = Request(puzzle=puzzle, path=request.path, worksheet=True, theme=request.theme)
        worksheet = Worksheet(ExportContext(one, lambda share: None))
        in_the_quiz = tr(
            "To open this puzzle in bfsviz, choose Quiz, then {choices}.",
            choices=exercise_title(request.kind, request.difficulty, sheet.number),
        )
        place = {"index": index, "count": request.count}
        exercises.append(worksheet.exercise(tr("Worksheet {index} of {count}", **place), in_the_quiz))
        keys += worksheet.key(tr("Answer key {index} of {count}", **place)).pages()
    title = exercise_title(request.kind, request.difficulty, request.seed)
    write_pdf(_of_equal_length(exercises), title, file)
    write_pdf(keys, title, key_file)
    return []


def _of_equal_length(papers: list[Paper]) -> list[PdfPage]:
    """So that no student's sheet is printed on the back of another's."""
    longest = max(len(paper.pages()) for paper in papers)
    for paper in papers:
        while len(paper.pages()) < longest:
            paper.new_page()
            paper.write(tr("This page is for your working."))
    return [page for paper in papers for page in paper.pages()]
