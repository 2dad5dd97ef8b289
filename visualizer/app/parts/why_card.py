"""The card that explains the selected node or edge, with what can be done with it."""

from functools import partial

from visualizer.drawing.box import Box
from visualizer.i18n import language, tr
from visualizer.search.events import EXAMINE, NOBODY, Node
from visualizer.search.state import State
from visualizer.teaching.story import AnyStory, Reason, why
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Ui
from visualizer.ui.dialog import Prompt
from visualizer.ui.field import Field
from visualizer.ui.shell import Shell

from ..open_puzzle import Choice, OpenPuzzle
from .header import keyed

LEAST_HEIGHT = 215


def _draw_title(ui: Ui, box: Box, name: str) -> None:
    ui.canvas.text(tr("Why? {name}", name=name), (box.x, box.cy), 18, style="bold", room=box.w)


class WhyCard:
    def __init__(self, shell: Shell, opened: OpenPuzzle) -> None:
        self._shell = shell
        self.node: Node = NOBODY
        self.edge: tuple[Node, Node] | None = None
        self.opened = opened
        self._known: tuple[object, Reason] = None, Reason([], [])

    @property
    def is_open(self) -> bool:
        return self.node != NOBODY or self.edge is not None

    def ask_about(self, node: Node = NOBODY, edge: tuple[Node, Node] | None = None) -> None:
        self.node, self.edge = node, edge

    def ask_by_name(self) -> None:
        story = self.opened.story(self._shell.theme)

        def take(name: str) -> None:
            if edge := story.typed_edge(name):
                self.ask_about(edge=edge)
            else:
                self.ask_about(story.typed_node(name, [story.puzzle.size - 1]))

        example = story.puzzle.name(max(self.opened.state().node, 0))
        text = tr("Type the name of a node, such as {name}. A click on a node asks the same.", name=example)
        if story.explains_edges:
            text += "\n" + tr("For an edge, type both of its ends, or click it.")
        Prompt(self._shell, tr("Why?"), text, Field(), take).open()

    def reason(self, story: AnyStory, state: State) -> Reason:
        if self.node >= self.opened.puzzle.size:
            self.node = NOBODY
        if self.node == NOBODY:
            return Reason([], [])
        key = self.node, story, state.recording, state.phase, state.recording.steps, language()
        if self._known[0] != key:
            self._known = key, why(story, state, self.node)
        return self._known[1]

    def close(self) -> None:
        self.ask_about(NOBODY)

    def start_at(self, node: Node, keeps_others: bool = False) -> None:
        name = self.opened.puzzle.name(node)
        self.opened.choose(Choice("add_start", (name,)) if keeps_others else Choice("start", name))
        self.close()

    def toggle_goal(self, node: Node) -> None:
        opened, step = self.opened, self.opened.playback.step
        name = None if node == opened.puzzle.goal_node else opened.puzzle.name(node)
        opened.choose(Choice("goal", name))
        opened.playback.go(step)

    def draw(self, ui: Ui, box: Box, story: AnyStory, state: State) -> None:
        ui.canvas.rounded(box, 14, ui.canvas.theme.card, ui.canvas.theme.path, 2)
        head, body = box.inset(14, 10).cut_top(28, 2)
        close, head = head.cut_right(28, 4)
        ui.button(close, Button("close-why", "", self.close, keyed(tr("Close"), "Esc"), "cross"), plain=True)
        if self.edge:
            _draw_title(ui, head, story.edge_label(*self.edge))
            self._draw_edge(ui, body, story, state, self.edge)
        else:
            self._draw_node(ui, head, body, story, state)

    def _draw_edge(self, ui: Ui, body: Box, story: AnyStory, state: State, edge: tuple[Node, Node]) -> None:
        recording, go, (tail, head) = state.recording, self.opened.playback.go, edge
        if not story.knows_result(recording):
            ui.canvas.paragraph(tr("That is known only when the whole search has been recorded."), body, 16)
            return
        steps = {recording.step_of(state.phase, EXAMINE, v, u) for u, v in story.ways_along(tail, head)}
        jumps = [
            Button(f"to-examine-{index}", tr("examined at step {step:,}", step=step), partial(go, step))
            for index, step in enumerate(sorted(filter(None, steps)))
        ]
        if jumps:
            foot, body = body.cut_bottom(BUTTON_HEIGHT, 4)
            ui.buttons_across(foot, jumps)
        ui.canvas.paragraph("\n".join(story.why_edge(state.at_end(), tail, head)), body, 16)

    def _draw_node(self, ui: Ui, head: Box, body: Box, story: AnyStory, state: State) -> None:
        canvas, node, playback = ui.canvas, self.node, self.opened.playback
        reason, breakpoints = self.reason(story, state), playback.track.breakpoints.nodes
        if story.offers_more_starts and not story.is_blocked(node) and node not in story.puzzle.starts:
            add = Button("add-start", tr("Add as a start"), partial(self.start_at, node, keeps_others=True))
            place, head = head.cut_right(canvas.width(add.label, 15) + 24, 6)
            ui.button(place, add)
        _draw_title(ui, head, story.label(node))

        turns = (
            ("to-gray", story.colours.gray, reason.gray_at),
            ("to-black", story.colours.black, reason.black_at),
        )
        jumps = [
            Button(name, tr("{colour} at step {step:,}", colour=word, step=step), partial(playback.go, step))
            for name, word, step in turns
            if step
        ]
        start = Button("start-here", str(story.start_label), partial(self.start_at, node), tr("Double click"))
        actions = [start] if story.offers_start else []
        if story.offers_goal:
            is_goal = node == story.puzzle.goal_node
            toggle = partial(self.toggle_goal, node)
            actions.append(Button("goal-here", tr("Goal here"), toggle, tr("Right click"), on=is_goal))
        toggle = partial(breakpoints.symmetric_difference_update, [node])
        tip = tr("Pause when this node is found or dequeued")
        actions.append(Button("breakpoint", tr("Breakpoint"), toggle, tip, on=node in breakpoints))
        rows = [row for row in (jumps, actions) if row]
        foot, body = body.cut_bottom(len(rows) * (BUTTON_HEIGHT + 6) - 6, 4)
        canvas.paragraph("\n".join(reason.sentences), body, 16)
        for row in rows:
            foot = ui.buttons_across(foot, row)
