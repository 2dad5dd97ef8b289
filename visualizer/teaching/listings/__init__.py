"""The code that is shown beside a search: the pseudocode, or a kind's whole solution in Python or C++."""

from typing import Any

from visualizer.i18n import tr
from visualizer.model.mistake import Mistake
from visualizer.model.registry import part

from ..listing import PSEUDO, CodeListing
from ..story import AnyStory
from .pseudo import PseudocodeListing
from .solution import Solution

LANGUAGE_NAMES = {"python": "Python", "cpp": "C++"}


def solution_of(story: AnyStory) -> Solution[Any]:
    solution: Solution[Any] = part(story.puzzle.kind, "listing").SOLUTION(story)
    return solution


def listing_for(story: AnyStory, language: str, mistake: Mistake | None = None) -> CodeListing:
    """A search with no listing in that language keeps the pseudocode, with a note that says so."""
    solution = solution_of(story)
    if listing := solution.listing(language, mistake):
        return listing
    listing = PseudocodeListing(solution, mistake)
    if language != PSEUDO:
        listing.note = tr(
            "This search has no {language} listing, so here is the pseudocode.",
            language=LANGUAGE_NAMES[language],
        )
    return listing
