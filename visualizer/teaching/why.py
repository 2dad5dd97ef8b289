"""The answer to "why is that one 3?", and to "why was that one never found?"."""

from typing import NamedTuple

from visualizer.i18n import tr
from visualizer.search.events import BLACK, GRAY, WHITE, Node
from visualizer.search.state import State

from .story import AnyStory


class Reason(NamedTuple):
    sentences: list[str]
    path: list[Node]
    gray_at: int | None = None
    black_at: int | None = None


def why(story: AnyStory, state: State, node: Node) -> Reason:
    """What becomes of a node in the search that `state` belongs to, be that before or after its step."""
    recording, final = state.recording, state.at_end()
    if final.colour(node) == WHITE:
        if (
            not story.knows_result(recording)
            and not story.is_blocked(node)
            and final.phase == recording.phases - 1
        ):
            return Reason([tr("It has not been found in the steps recorded so far.")], [])
        return Reason(story.why_not(final, node), [])
    path = final.path_to(node)
    sentences = story.why_found(final, node)
    if len(path) > 1:
        sentences.append(story.route(path))
    return Reason(
        sentences,
        path,
        recording.step_of(state.phase, GRAY, node),
        recording.step_of(state.phase, BLACK, node),
    )
