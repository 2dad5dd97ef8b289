"""The Compare screen: a wrong search beside the right one, in step."""

from functools import partial

from visualizer.drawing.box import Box
from visualizer.drawing.page import Page, PanelSizes, draw_verdict, tracks_of
from visualizer.drawing.panels import Places
from visualizer.drawing.views import AnyView
from visualizer.formats import bundled_puzzles
from visualizer.i18n import language, tr
from visualizer.limits import END
from visualizer.model.mistakes import Mistake
from visualizer.model.puzzle import Pause
from visualizer.teaching.comparison import ComparedRun, Comparison, ComparisonStory
from visualizer.teaching.contrast import comparison_of
from visualizer.ui.controls import Button, Ui
from visualizer.ui.shell import Keys, Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..parts.code_panel import CodePanel
from ..parts.header import keyed
from ..playback import Playback, Track
from ..puzzle_source import PuzzleSource
from .search import SearchScreen, ShownSearch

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

    @property
    def notes(self) -> dict[int, Pause]:
        return {}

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


class CompareScreen(SearchScreen):
    def __init__(
        self, shell: Shell, navigator: Navigator, opened: OpenPuzzle, compared_run: ComparedRun
    ) -> None:
        self.compared_run = compared_run
        self.comparison = comparison_of(opened.puzzle, opened.recording, compared_run)
        self.comparison.advance(0.02)
        super().__init__(shell, navigator, opened, Playback(_BothTracks(opened, self.comparison)))
        self.playback.speed = opened.playback.speed
        self.playback.go(0 if compared_run.events else END)
        self.code = CodePanel(shell, compared_run.mistake, is_plain=True)
        self._views = [opened.view.compact_twin(), opened.view.compact_twin()]
        self._stories: dict[object, ComparisonStory] = {}

    def views(self) -> list[AnyView]:
        return self._views

    def lanes(self) -> list[ShownSearch]:
        tracks = tracks_of(
            self._words, self._views, self.shell.theme, self.playback.step, self.playback.progress
        )
        lanes = [ShownSearch(view, scene, heading=heading) for view, scene, heading in tracks]
        lanes[1].code = self.code if self.compared_run.events else None
        return lanes

    def words(self, step: int) -> tuple[str, str]:
        return self._words.tag(step), self._words.sentence(step)

    def titles(self) -> tuple[str, str]:
        return self.opened.title, str(self.compared_run.title)

    def keys(self) -> Keys:
        return super().keys() | self.code.keys(self.story) | {"c": self.ask_for_mistake}

    def leave(self) -> None:
        self.navigator.play()

    def show_again(self, reloaded: OpenPuzzle) -> None:
        mistake, puzzle = self.compared_run.mistake, reloaded.puzzle
        if mistake and mistake.suits(puzzle) and not puzzle.missing_part():
            self.navigator.compare(ComparedRun.of_mistake(mistake, puzzle))
        else:
            self.navigator.play()

    def work(self, seconds: float) -> bool:
        if self.comparison.finished:
            return False
        self.comparison.advance(seconds)
        self.shell.invalidate()
        return True

    @property
    def _words(self) -> ComparisonStory:
        if (key := (self.story, language())) not in self._stories:
            self._stories = {key: ComparisonStory(self.comparison, self.story)}
        return self._stories[key]

    def _open_example(self, mistake: Mistake) -> None:
        opener = self.navigator.opener

        def compare() -> None:
            assert opener.opened
            self.navigator.compare(ComparedRun.of_mistake(mistake, opener.opened.puzzle))

        opener.open(PuzzleSource(str(bundled_puzzles()[mistake.example])), compare)

    def back_button(self) -> Button:
        return Button("back", "", self.navigator.play, keyed(tr("Back to stepping"), "Esc"), "left")

    def commands(self) -> list[Button]:
        def export() -> None:
            self.exports(self.playback).open(compared=self.compared_run)

        tip = tr("Pictures, slides or a web page")
        return [self.compare_button(), Button("export", tr("Export"), export, tip)]

    def divide(self, body: Box, hidden: set[str], needs: PanelSizes) -> Page:
        return super().divide(body, hidden, needs.with_verdict())

    def draw_card(self, ui: Ui, box: Box, lane: ShownSearch) -> Places:
        step = self.playback.step
        verdict = self._words.verdict(step, tr("Press play. It stops at the first difference."))
        offer = self._offer(self._words, step)
        foot = draw_verdict(ui.canvas, box, verdict, bool(offer))
        if offer:
            ui.button(foot, offer)
        return []

    def _offer(self, words: ComparisonStory, step: int) -> Button | None:
        """Return the button below the verdict, which suggests what to do next."""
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
