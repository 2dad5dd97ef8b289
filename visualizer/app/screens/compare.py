"""A wrong search beside the right one, in step."""

from functools import partial

from visualizer.drawing.box import Box
from visualizer.drawing.comparison import (
    code_scene,
    draw_side_heading,
    draw_verdict,
    scenes_of,
)
from visualizer.drawing.page import COMPARISON, Page, draw_stage, draw_work
from visualizer.drawing.panels.words import draw_sentence, draw_title
from visualizer.i18n import language, tr
from visualizer.limits import END
from visualizer.model.mistakes import Mistake
from visualizer.teaching.compared_run import ComparedRun
from visualizer.teaching.comparison import Comparison
from visualizer.teaching.comparison_story import ComparisonStory
from visualizer.teaching.contrast import comparison_of
from visualizer.ui.controls import Button, Ui
from visualizer.ui.layer import Keys
from visualizer.ui.shell import Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..parts import transport
from ..parts.code_panel import CodePanel
from ..parts.header import keyed, split_page
from ..parts.presenting import PresentingBar, split_full_screen
from ..parts.stage import Stage
from ..playback import Playback, Track
from ..puzzle_source import PuzzleSource
from .screen import PuzzleScreen

_KNEE = 0.7  # the share of the timeline that the right search gets beside one that runs on and on


class _BothTracks(Track):
    def __init__(self, opened: OpenPuzzle, comparison: Comparison) -> None:
        self._comparison = comparison
        super().__init__(opened.puzzle, comparison.right)

    @property
    def steps(self) -> int:
        return self._comparison.steps

    @property
    def finished(self) -> bool:
        return self._comparison.finished

    def share(self, step: int) -> float:
        knee = self.recording.steps
        if not self._comparison.runs_on:
            return super().share(step)
        if step <= knee:
            return _KNEE * step / knee
        return _KNEE + (1 - _KNEE) * (step - knee) / (self.steps - knee)

    def step_at(self, share: float) -> int:
        knee = self.recording.steps
        if not self._comparison.runs_on:
            return super().step_at(share)
        beyond = (share - _KNEE) / (1 - _KNEE)
        return round(share / _KNEE * knee if beyond <= 0 else knee + beyond * (self.steps - knee))

    def landmarks(self) -> list[int]:
        comparison = self._comparison
        steps = [comparison.first_difference] if comparison.first_difference else []
        if comparison.runs_on:
            steps.append(comparison.verdict_step)
        return steps


class CompareScreen(PuzzleScreen):
    def __init__(
        self, shell: Shell, navigator: Navigator, opened: OpenPuzzle, compared_run: ComparedRun
    ) -> None:
        super().__init__(shell, navigator, opened)
        self.compared_run = compared_run
        self.comparison = comparison_of(opened.puzzle, opened.recording, compared_run)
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
        self.code = CodePanel(shell, compared_run.mistake, has_breakpoints=False)
        self._stories: dict[object, ComparisonStory] = {}
        self._worked = False

    def keys(self) -> Keys:
        code_keys = self.code.keys(self._words.story)
        return self._stage.keys() | self._transport.keys() | code_keys | {"c": self.ask_for_mistake}

    def close(self) -> None:
        self.navigator.play()

    def show_again(self, reloaded: OpenPuzzle) -> None:
        mistake, puzzle = self.compared_run.mistake, reloaded.puzzle
        if mistake and mistake.suits(puzzle) and not puzzle.missing_part():
            self.navigator.compare(ComparedRun.of_mistake(mistake, puzzle))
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

    @property
    def _words(self) -> ComparisonStory:
        story = self.opened.story(self.shell.theme)
        if (key := (story, language())) not in self._stories:
            self._stories = {key: ComparisonStory(self.comparison, story)}
        return self._stories[key]

    def _describe(self, step: int) -> str:
        return self._words.sentence(step)

    def _open_menu(self) -> None:
        from ..overlays.exporting import ExportMenu

        shows_variant = self._stage.views[0].shows_variant
        exports = ExportMenu(self.shell, self.opened, self.playback, shows_variant, self.compared_run)
        self.ask_for_mistake(*exports.sections())

    def _open_example(self, mistake: Mistake) -> None:
        from visualizer.formats import bundled_puzzles

        opener = self.navigator.opener

        def compare() -> None:
            assert opener.opened
            self.navigator.compare(ComparedRun.of_mistake(mistake, opener.opened.puzzle))

        opener.open(PuzzleSource(str(bundled_puzzles()[mistake.example])), compare)

    def _back_button(self) -> Button:
        return Button("back", "", self.navigator.play, keyed(tr("Back to stepping"), "Esc"), "left")

    def _commands(self) -> list[Button]:
        return [Button("compare", tr("Mistakes and export"), self._open_menu)]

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
        bar, body = body.cut_bottom(transport.HEIGHT / ui.zoom)
        self._transport.draw(ui, bar)
        return body

    def draw(self, ui: Ui) -> None:
        canvas, step, words = ui.canvas, self.playback.step, self._words
        hidden = () if self.compared_run.events else {"code"}
        page = Page.divide(
            self._draw_controls(ui), hidden, COMPARISON.with_code(self.code.size(words.story)), ui.zoom
        )
        assert page.sentence and page.table
        draw_sentence(canvas, page.sentence.inset(4, 0), words.tag(step), words.sentence(step))
        scenes = scenes_of(words, step, self.playback.progress)
        for side, ((column, queue), view) in enumerate(zip(page.tracks(2), self._stage.views, strict=True)):
            stage = draw_side_heading(canvas, column, words, side, scenes[side])
            draw_stage(canvas, stage, view, scenes[side], tools=True, zoom=ui.zoom)
            if queue:
                draw_work(canvas, queue, view, scenes[side])
            self._stage.control(ui, f"stage-{side}", view)
            if side and self._presenting_bar.shows_tools:
                self._stage.draw_tools(ui, stage)
        if page.code:
            self.code.draw(ui, page.code, code_scene(scenes[1]), has_header=self._presenting_bar.shows_tools)
        verdict = words.verdict(step, tr("Press play. It stops at the first difference."))
        offer = self._offer(words, step)
        foot = draw_verdict(canvas, page.table, verdict, bool(offer))
        if offer:
            ui.button(foot, offer)

    def _offer(self, words: ComparisonStory, step: int) -> Button | None:
        """What to do next, below the verdict."""
        run, first_difference = self.compared_run, self.comparison.first_difference
        if words.is_decided(step):
            if run.mistake and not run.verdict and not self.comparison.spoils_result(words.story):
                return Button(
                    "example", tr("Open one that shows it"), partial(self._open_example, run.mistake), on=True
                )
            return None
        if words.has_differed(step):
            label = tr("See both trees") if run.is_contrast else tr("See what it costs")
            return Button("cost", label, partial(self.playback.go, END))
        if first_difference:
            return Button(
                "difference", tr("Go to the first difference"), partial(self.playback.go, first_difference)
            )
        return None
