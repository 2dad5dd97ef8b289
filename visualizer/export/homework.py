"""Exports numbered worksheets for a whole class, and their keys."""

from dataclasses import replace
from typing import BinaryIO

from visualizer.i18n import Message, tr
from visualizer.teaching.exercises import exercise_title, sheets

from .context import ExportContext
from .request import ExportRequest, HomeworkRequest, Progress
from .vector.canvas import PdfPage
from .vector.pdf import write_pdf
from .worksheet import Worksheet
from .worksheet.table import Paper

_DRAWN = 0.6  # the share of the progress at which the last sheet has been drawn


def write_homework(
    request: HomeworkRequest, on_progress: Progress, file: BinaryIO, key_file: BinaryIO
) -> list[Message]:
    """Write the sheets and their keys.

    A puzzle's seed opens its solution, so only the keys and practice sheets show it.
    """
    exercises, keys = [], []
    for index, sheet in enumerate(sheets(request.kind, request.difficulty, request.count, request.seed), 1):
        on_progress(_DRAWN * index / request.count)
        puzzle = replace(sheet.puzzle, title=tr("Sheet {number}", number=index))
        one = ExportRequest(puzzle=puzzle, path=request.path, worksheet=True, theme=request.theme)
        worksheet = Worksheet(ExportContext(one, lambda share: None))
        in_the_quiz = tr(
            "To open this puzzle in bfsviz, choose Quiz, then {choices}.",
            choices=exercise_title(request.kind, request.difficulty, sheet.number),
        )
        place = {"index": index, "count": request.count}
        heading = tr("Worksheet {index} of {count}", **place)
        exercises.append(worksheet.exercise(heading, in_the_quiz if request.is_practice else ""))
        keys += worksheet.key(tr("Answer key {index} of {count}", **place), in_the_quiz).pages()
    # The seed of the set gives away those of its puzzles, so it stays out of the sheets' title too.
    write_pdf(_of_equal_length(exercises), tr("Worksheet"), file)
    write_pdf(keys, exercise_title(request.kind, request.difficulty, request.seed), key_file)
    return []


def _of_equal_length(papers: list[Paper]) -> list[PdfPage]:
    """Pad the sheets to one length, so that no student's is printed on the back of another's."""
    longest = max(len(paper.pages()) for paper in papers)
    for paper in papers:
        while len(paper.pages()) < longest:
            paper.new_page()
            paper.write(tr("This page is for your working."))
    return [page for paper in papers for page in paper.pages()]
