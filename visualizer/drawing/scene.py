"""The scene: the state, the selection and the marks that one picture shows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from visualizer.model.program_data import ProgramData
from visualizer.search.events import BLACK, GRAY, NOBODY, UNREACHED, WHITE, Node
from visualizer.search.state import State
from visualizer.teaching.chapters import Breakpoints
from visualizer.teaching.listing import CodeListing
from visualizer.teaching.story import AnyStory

from .theme import Colour, Theme, mix


@dataclass
class Scene:
    story: AnyStory
    state: State
    progress: float = 1.0  # of the animation that leads to this step
    hover: Node = NOBODY
    selected: Node = NOBODY
    selected_edge: tuple[Node, Node] | None = None
    path: Sequence[Node] = ()  # to the selected node
    picked: Sequence[Node] = ()  # a student's answer, in order
    faults: Collection[Node] = ()
    claimed: Mapping[Node, int] | None = None  # a program's distances, shown in place of the search's
    breakpoints: Breakpoints = field(default_factory=Breakpoints)
    listing: CodeListing | None = None  # for the code panel; None is the pseudocode
    explained: bool = True  # a quiz does not mark what u cannot reach
    editing: bool = False  # the board is shown whole, with what would go only marked
    blank: bool = False  # on a worksheet, every d is left for the student to write
    program: ProgramData | None = field(init=False)  # a watched program's own data

    def __post_init__(self) -> None:
        self.program = self.story.program_state(self.state)

    @property
    def eased(self) -> float:
        return 1 - (1 - self.progress) ** 3

    @property
    def solved(self) -> bool:
        """Whether the answer is on show."""
        return self.state.is_last and self.state.step > 0 and not self.program

    def d(self, node: Node) -> int:
        return self.state.d(node) if self.claimed is None else self.claimed.get(node, UNREACHED)

    def d_text(self, node: Node) -> str:
        if self.blank:
            return ""
        d = self.d(node)
        return "∞" if d == UNREACHED else str(d)

    def d_label(self, node: Node, form: str = "d = {}") -> str:
        """Return the node's d in that form, or in a depth-first search its times, as "discovery/finish"."""
        if not self.state.recording.is_depth_first:
            return form.format(self.d_text(node))
        discovery, finish, *_ = *self.state.times(node), "–", "–"
        return f"{discovery}/{finish}"

    def colour(self, node: Node) -> int:
        if self.claimed is None:
            return self.state.colour(node)
        return BLACK if node in self.claimed else WHITE

    @property
    def changing(self) -> Node:
        """The node that is fading from one colour to the next."""
        state = self.state
        if self.progress >= 1 or state.kind not in (GRAY, BLACK):
            return NOBODY
        if self.program and State(state.recording, state.step - 1).colour(state.subject) == state.colour(
            state.subject
        ):
            return NOBODY  # a node that is queued again may keep its colour
        return state.subject

    def fill(self, node: Node, theme: Theme) -> Colour:
        colour = self.colour(node)
        if node != self.changing:
            return theme.fills[colour]
        # In a few stages only, since each shade is a sprite of its own.
        return mix(theme.fills[colour - 1], theme.fills[colour], round(self.eased * 6) / 6)
