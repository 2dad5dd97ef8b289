"""The card that explains the selected node, with what can be done with it."""

from functools import partial

from visualizer.drawing.box import Box
from visualizer.i18n import language, tr
from visualizer.search.events import NOBODY, Node
from visualizer.search.state import State
from visualizer.teaching.story import AnyStory
from visualizer.teaching.why import Reason, why
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Ui

from ..choice import Choice
from ..open_puzzle import OpenPuzzle
from .header import keyed

LEAST_HEIGHT = 215


class WhyCard:
    def __init__(self, opened: OpenPuzzle) -> None:
        self.node: Node = NOBODY
        self.opened = opened
        self._known: tuple[object, Reason] = None, Reason([], [])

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
        self.node = NOBODY

    def start_at(self, node: Node) -> None:
        name = self.opened.puzzle.name(node)
        self.opened.choose(Choice("start", name))
        self.close()

    def add_start(self, node: Node) -> None:
        name = self.opened.puzzle.name(node)
        self.opened.choose(Choice("add_start", (name,)))
        self.close()

    def toggle_goal(self, node: Node) -> None:
        opened, step = self.opened, self.opened.playback.step
        name = None if node == opened.puzzle.goal_node else opened.puzzle.name(node)
        opened.choose(Choice("goal", name))
        opened.playback.go(step)

    def draw(self, ui: Ui, box: Box, story: AnyStory, state: State) -> None:
        canvas, node, playback = ui.canvas, self.node, self.opened.playback
        reason, breakpoints = self.reason(story, state), playback.track.breakpoints.nodes
        canvas.rounded(box, 14, canvas.theme.card, canvas.theme.path, 2)
        head, body = box.inset(14, 10).cut_top(28, 2)
        close, head = head.cut_right(28, 4)
        if story.offers_more_starts and not story.is_blocked(node) and node not in story.puzzle.starts:
            add = Button("add-start", tr("Add as a start"), partial(self.add_start, node))
            place, head = head.cut_right(canvas.width(add.label, 15) + 24, 6)
            ui.button(place, add)
        title = tr("Why? {name}", name=story.label(node))
        canvas.text(title, (head.x, head.cy), 18, style="bold", room=head.w)
        ui.button(close, Button("close-why", "", self.close, keyed(tr("Close"), "Esc"), "cross"), plain=True)

        turns = (
            ("to-gray", story.colours.gray, reason.gray_at),
            ("to-black", story.colours.black, reason.black_at),
        )
        jumps = [
            Button(name, tr("{colour} at step {step:,}", colour=word, step=step), partial(playback.go, step))
            for name, word, step in turns
            if step
        ]
        actions = [
            Button("start-here", str(story.start_label), partial(self.start_at, node), tr("Double click"))
        ]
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
