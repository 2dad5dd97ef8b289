"""Which classic mistake a program behaves as, if any.

One matching answer can be chance, so the program must also go wrong in the same way on other inputs,
and be right where the mistake is hidden.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any

from visualizer.model.mistakes import MISTAKES, Mistake
from visualizer.model.puzzle import Puzzle

from .judge import Attempt, Judge
from .outcome import Case, Outcome

# Past this, a wrong search of a small input is taken to be endless.
_MOST_STEPS = 20_000
_PROBES_HIDING = 4
_PROBES_SHOWING = 15
_PROBES_SHOWING_ENDLESS = 2  # each endless run costs a wait


def diagnose(judge: Judge[Any], failing: Case, attempt: Attempt) -> Mistake | None:
    """`failing` must show the mistake too, unless it is empty."""
    probes = judge.probes()
    if not probes:
        return None

    @cache
    def outcome_of(place: int) -> Outcome:
        return attempt((probes[place],))

    orders = list(zip(*map(judge.reorderings, probes), strict=True))
    for mistake in judge.suspects(probes[0]):
        if failing and showing(judge, mistake, failing) is None:
            continue
        for reordered in orders:
            places = _places_to_compare(judge, mistake, reordered)
            if all(_behaves_as(judge, mistake, reordered[place], outcome_of(place)) for place in places):
                return MISTAKES[mistake.name]
    return None


def showing(judge: Judge[Any], mistake: Mistake, case: Case) -> Puzzle | None:
    """The case's puzzle on which the mistake gives a wrong answer, with its neighbours in such an order."""
    puzzles = (reordered for puzzle in case for reordered in judge.reorderings(puzzle))
    return next((puzzle for puzzle in puzzles if _shows(judge, mistake, puzzle)), None)


def _places_to_compare(judge: Judge[Any], mistake: Mistake, probes: Iterable[Puzzle]) -> Iterator[int]:
    """The first few probes that hide the mistake, and the first few that show it."""
    is_endless = mistake.name == "no-mark"
    wanted = {False: _PROBES_HIDING, True: _PROBES_SHOWING_ENDLESS if is_endless else _PROBES_SHOWING}
    for place, probe in enumerate(probes):
        shows = _shows(judge, mistake, probe)
        if wanted[shows]:
            wanted[shows] -= 1
            yield place
        if not any(wanted.values()):
            return


def _answer_of(judge: Judge[Any], mistake: Mistake, puzzle: Puzzle) -> str | None:
    """None if the wrong search never ends."""
    events = list(islice(mistake.events(puzzle), _MOST_STEPS))
    return None if len(events) == _MOST_STEPS else judge.answer(puzzle, events)


def _shows(judge: Judge[Any], mistake: Mistake, puzzle: Puzzle) -> bool:
    return _answer_of(judge, mistake, puzzle) != judge.answer(puzzle)


def _behaves_as(judge: Judge[Any], mistake: Mistake, puzzle: Puzzle, outcome: Outcome) -> bool:
    answer = _answer_of(judge, mistake, puzzle)
    if answer is None:
        return outcome.verdict in ("endless", "crash")  # a fixed queue overflows
    return outcome.verdict in ("right", "wrong") and judge.tokens(outcome.output) == judge.tokens(answer)
