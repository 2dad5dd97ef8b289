"""The bundled puzzles by topic, in an order in which they can be taught."""

from functools import cache

from visualizer.formats import bundled_puzzles
from visualizer.i18n import Message

from .lesson import Entry, Topic
from .puzzle_source import PuzzleSource

TOPICS = [
    (Message("The search"), ["textbook", "tree", "out-of-reach", "detour"]),
    (Message("Shortest paths"), ["two-ways", "metro", "stop-early", "grid"]),
    (Message("Grids and mazes"), ["maze", "flood", "corners", "knight"]),
    (Message("Sources, components"), ["two-stations", "wildfire", "friend-groups", "islands"]),
    (Message("Two colours"), ["two-teams", "odd-cycle"]),
    (Message("The bubble shooter"), ["big-drop", "pair-stays", "odd-even"]),
    (Message("A node is a state"), ["lost-child", "same-corner", "town"]),
    (Message("State spaces"), ["jugs", "word-ladder", "catch-the-cow", "eight-puzzle"]),
]


@cache
def course() -> list[Topic]:
    """A bundled puzzle that no topic names comes last."""
    unplaced = {name: Entry.read(name, PuzzleSource(str(path))) for name, path in bundled_puzzles().items()}
    topics = [Topic(title, [unplaced.pop(n) for n in names if n in unplaced]) for title, names in TOPICS]
    topics.append(Topic(Message("More puzzles"), list(unplaced.values())))
    return [topic for topic in topics if topic.entries]
