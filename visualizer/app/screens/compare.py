"""A wrong search beside the right one, in step."""

from functools import partial

from visualizer.drawing.box import Box
from visualizer.drawing.page import GUTTER, draw_stage, draw_work
from visualizer.drawing.panels.code import draw_code
from visualizer.drawing.panels.words import draw_sentence, draw_title
from visualizer.drawing.scene import Scene
from visualizer.i18n import language, tr
from visualizer.limits import END
from visualizer.model.mistakes import Mistake
from visualizer.search.events import NOBODY
from visualizer.search.state import State
from visualizer.teaching.compared_run import ComparedRun
from visualizer.teaching.comparison import SHOWN_BY, Comparison
from visualizer.teaching.story import AnyStory
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Ui
from visualizer.ui.layer import Keys
from visualizer.ui.shell import Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..parts import transport
from ..parts.header import keyed, split_page
from ..parts.presenting import PresentingBar, split_full_screen
from ..parts.stage import Stage
from ..playback import Playback, Track
from ..puzzle_source import PuzzleSource
from .screen import PuzzleScreen

_KNEE = 0.7  # the share of the timeline that the right search gets beside one that runs on and on


def _is_at_limit(state: State) -> bool:
    return state.is_last and state.recording.cut_short


class _BothTracks(Track):
    def __init__(self, opened: OpenPuzzle, comparison: Comparison) -> None:
        self._comparison = comparison
        super().__init__(opened.puzzle, comparison.right)

    @property
    def steps(self) -> int:
        both = self._comparison.right, self._comparison.wrong
        unfinished = [recording.steps for recording in both if not recording.finished]
        return min(unfinished) if unfinished else max(recording.steps for recording in both)

    @property
    def finished(self) -> bool:
        return self._comparison.finished

    @property
    def runs_on(self) -> bool:
        return self.finished and self.steps > 4 * self.recording.steps

    @property
    def verdict_step(self) -> int:
        """Nobody should have to play through a runaway search to learn what it cost."""
        return self.recording.steps if self.runs_on else self.steps

    def share(self, step: int) -> float:
        knee = self.recording.steps
        if not self.runs_on:
            return super().share(step)
        return (
            _KNEE * step / knee if step <= knee else _KNEE + (1 - _KNEE) * (step - knee) / (self.steps - knee)
        )

    def step_at(self, share: float) -> int:
        knee = self.recording.steps
        if not self.runs_on:
            return super().step_at(share)
        beyond = (share - _KNEE) / (1 - _KNEE)
        return round(share / _KNEE * knee if beyond <= 0 else knee + beyond * (self.steps - knee))

    def landmarks(self) -> list[int]:
        parting = self._comparison.parting
        return ([parting] if parting else []) + [self.verdict_step] * self.runs_on


class CompareScreen(PuzzleScreen):
    def __init__(
        self, shell: Shell, navigator: Navigator, opened: OpenPuzzle, compared_run: ComparedRun
    ) -> None:
        super().__init__(shell, navigator, opened)
        self.compared_run = compared_run
        self.comparison = Comparison(opened.puzzle, opened.recording, compared_run)
        self.comparison.advance(0.02)
        self._track = _BothTracks(opened, self.comparison)
        self.playback = Playback(self._track)
        self.playback.speed = opened.playback.speed
        self.playback.go(0 if compared_run.events else END)
        self._stage = Stage(*(opened.view.twin(opened.puzzle) for _ in range(2)))
        for view in self._stage.views:
            view.shows_variant |= bool(view.variant and view.variant.compact)
        self._transport = transport.Transport(shell, self.playback, self._describe)
        self._presenting_bar = PresentingBar(shell, self._transport, self._all_commands)
        self._cost: tuple[object, list[str]] = None, []
        self._worked = False

    def keys(self) -> Keys:
        return self._stage.keys() | self._transport.keys() | {"c": self.ask_for_mistake}

    def close(self) -> None:
        self.navigator.play()

    def show_again(self, reloaded: OpenPuzzle) -> None:
        mistake, puzzle = self.compared_run.mistake, reloaded.puzzle
        if mistake and mistake.suits(puzzle) and not puzzle.missing_part():
            self.navigator.compare(ComparedRun.making(mistake, puzzle))
        else:
            self.navigator.play()

    def tick(self, seconds: float) -> bool:
        worked, self._worked = self._worked, False
        changes = self.playback.tick(seconds), self._stage.tick(seconds), self._presenting_bar.tick()
        return worked or any(changes)

    def work(self, seconds: float) -> bool:
        if self.comparison.finished:
            return False
        self.comparison.advance(seconds)
        self._worked = True
        return True

    def _both_are_over(self, step: int) -> bool:
        return self._track.is_end(step) and self.comparison.is_whole

    def _describe(self, step: int) -> str:
        story, parting = self.opened.story(self.shell.theme), self.comparison.parting
        right, wrong = self.comparison.states(step)
        if step == parting:
            return self.comparison.what_went_wrong(story)
        if self._both_are_over(step):
            return tr("Both searches are over. The right one says: {result}", result=story.verdict(right))
        if _is_at_limit(right):
            return tr("The right search was stopped at the limit of {steps:,} steps.", steps=right.step)
        if _is_at_limit(wrong) and self._track.is_end(step):
            return tr("The other search was stopped at the limit of {steps:,} steps.", steps=wrong.step)
        if right.step < step:
            return tr("The right search is over, and the wrong one goes on.")
        if parting and step > parting:
            return tr("In the right search: {sentence}", sentence=story.sentence(right))
        return story.sentence(right)

    def _costs(self, story: AnyStory) -> list[str]:
        if self._cost[0] != (key := (story, language())):
            self._cost = key, self.comparison.cost(story)
        return self._cost[1]

    def _open_example(self, mistake: Mistake) -> None:
        from visualizer.formats import bundled_puzzles

        opener = self.navigator.opener

        def compare() -> None:
            assert opener.opened
            self.navigator.compare(ComparedRun.making(mistake, opener.opened.puzzle))

        opener.open(PuzzleSource(str(bundled_puzzles()[SHOWN_BY[mistake.name]])), compare)

    def _back_button(self) -> Button:
        return Button("back", "", self.navigator.play, keyed(tr("Back to stepping"), "Esc"), "left")

    def _commands(self) -> list[Button]:
        return [Button("compare", tr("Another mistake"), self.ask_for_mistake)]

    def _all_commands(self) -> list[Button]:
        return [self._back_button(), *self._commands(), *self.common_buttons()]

    def _draw_controls(self, ui: Ui) -> Box:
        """Returns the room that is left."""
        title, mistake = self.opened.title, str(self.compared_run.title)
        if self.shell.preferences.presenting:
            bar, body = split_full_screen(ui)
            self._presenting_bar.draw(ui, bar, f"{title} · {mistake}")
            return body
        header, body = split_page(ui)
        draw_title(
            ui.canvas, self.draw_header(ui, header, self._back_button(), self._commands()), title, mistake
        )
        bar, body = body.cut_bottom(transport.HEIGHT, 6)
        self._transport.draw(ui, bar)
        return body

    def draw(self, ui: Ui) -> None:
        canvas, step = ui.canvas, self.playback.step
        story, (right, wrong) = self.opened.story(canvas.theme), self.comparison.states(step)
        body = self._draw_controls(ui)
        line, body = body.cut_bottom(52, 6)
        is_parting = step == self.comparison.parting
        tag = tr("difference") if is_parting else story.tag(wrong if right.step < step else right)
        draw_sentence(canvas, line.inset(4, 0), tag, self._describe(step))

        side, body = body.cut_right(min(320, body.w * 0.27), GUTTER)
        at_verdict = self._track.finished and step >= self._track.verdict_step
        scenes = [
            Scene(story, state, self.playback.progress if state.step == step else 1)
            for state in (right, wrong)
        ]
        if self._both_are_over(step):
            scenes[1].faults = self.comparison.faults(story)
            scenes[1].claimed = self.compared_run.distances
        elif is_parting and wrong.node != NOBODY:
            scenes[1].faults = {wrong.node}
        headings = tr("Right"), tr("Your program") if self.compared_run.verdict else tr("Wrong")
        for index, column in enumerate(body.columns(2, GUTTER)):
            self._draw_side(ui, column, index, headings[index], scenes[index])
        if self.compared_run.events:
            code, side = side.cut_top(min(236, side.h * 0.5), GUTTER)
            draw_code(
                canvas,
                code,
                scenes[1],
                self.compared_run.mistake.changed_lines if self.compared_run.mistake else None,
            )
        self._draw_verdict(ui, side, story, at_verdict)

    def _draw_side(self, ui: Ui, box: Box, index: int, heading: str, scene: Scene) -> None:
        canvas, view, state = ui.canvas, self._stage.views[index], scene.state
        queue, stage = box.cut_bottom(62, 8)
        head, stage = stage.cut_top(26, 4)
        pill, head = head.cut_left(canvas.width(heading, 15, "bold") + 28, 10)
        canvas.pill(
            heading, pill, 15, canvas.theme.accent_ink if index else canvas.theme.path, canvas.theme.card
        )
        if _is_at_limit(state):
            canvas.text(tr("stopped at the limit"), (head.x, head.cy), 17, room=head.w)
        elif state.node != NOBODY:
            event = f"{scene.story.tag(state)} {scene.story.label(state.node)}"
            canvas.text(event, (head.x, head.cy), 17, room=head.w)
        draw_stage(canvas, stage, view, scene, tools=True)
        self._stage.control(ui, f"stage-{index}", view)
        if index and self._presenting_bar.shows_tools:
            self._stage.draw_tools(ui, stage)
        draw_work(canvas, queue, view, scene)

    def _draw_verdict(self, ui: Ui, box: Box, story: AnyStory, at_verdict: bool) -> None:
        parting, mistake, offer = self.comparison.parting, self.compared_run.mistake, None
        checked = [str(self.compared_run.verdict)] if self.compared_run.verdict else []
        if at_verdict and checked:
            has_result = self.compared_run.distances is not None or self.compared_run.is_classic
            title, lines = tr("Your program"), self._costs(story) if has_result else []
        elif at_verdict:
            title, lines = tr("What it cost"), self._costs(story)
            if not lines:
                title, lines = (
                    tr("No harm here"),
                    [tr("This puzzle hides the mistake: the answer comes out right.")],
                )
            if mistake and not self.comparison.spoils_result(story):
                offer = Button(
                    "example", tr("Open one that shows it"), partial(self._open_example, mistake), on=True
                )
        elif parting and self.playback.step >= parting:
            title = tr("They parted at step {step:,}", step=parting)
            lines = [self.comparison.what_went_wrong(story)]
            offer = Button("cost", tr("See what it costs"), partial(self.playback.go, END))
        else:
            title, lines = tr("The same so far"), [tr("Press play. It stops at the first difference.")]
            if parting:
                offer = Button(
                    "parting", tr("Go to the first difference"), partial(self.playback.go, parting)
                )
        ui.canvas.card(box)
        head, body = box.inset(14, 10).cut_top(26, 2)
        ui.canvas.text(title, (head.x, head.cy), 17, style="bold", room=head.w)
        if offer:
            foot, body = body.cut_bottom(BUTTON_HEIGHT, 4)
            ui.button(foot, offer)
        if (note := self.compared_run.note) and not any(str(note) in line for line in checked):
            lines = [*lines, str(note)]
        ui.canvas.paragraph("\n".join([*checked, *lines]), body, 16)
