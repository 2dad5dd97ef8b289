"""The quiz: the search stops and asks."""

from visualizer.drawing.box import Box, Point
from visualizer.drawing.canvas import RIGHT
from visualizer.drawing.page import GUTTER, Page, PanelSizes, draw_stage, draw_work
from visualizer.drawing.panels import Places
from visualizer.drawing.panels.table import tables_of
from visualizer.drawing.panels.words import draw_title
from visualizer.drawing.scene import Scene
from visualizer.errors import PuzzleError
from visualizer.i18n import tr
from visualizer.search.events import NOBODY, Node
from visualizer.search.state import State
from visualizer.teaching.quiz import Question, Quiz
from visualizer.teaching.story import story_of
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Control, Ui
from visualizer.ui.dialog import sentence
from visualizer.ui.field import Field
from visualizer.ui.shell import Keys, Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..parts.code_panel import CodePanel
from ..parts.header import keyed, split_page
from ..parts.stage import Stage, node_in, node_under_mouse
from ..parts.table_panel import TablePanel
from .screen import PuzzleScreen

_SECONDS_A_STEP, _MOST_STEPS_SHOWN = 0.16, 14


class QuizScreen(PuzzleScreen):
    first_focus = "answer"
    allows_reload = False

    def __init__(self, shell: Shell, navigator: Navigator, opened: OpenPuzzle) -> None:
        super().__init__(shell, navigator, opened)
        self.quiz = Quiz(story_of(opened.puzzle, shell.theme.words), opened.recording)
        self.over = False
        self.feedback, self._verdict = "", "hint"
        self.view = opened.view.twin(opened.puzzle)
        self._stage = Stage(self.view)
        self.view.shows_variant = False  # rows by distance would give the answers away
        self._table, self._field = TablePanel(shell, self._click_panel), Field()
        self._code = CodePanel(shell, is_plain=True)
        self._places: Places = []
        self._picked: list[Node] = []
        self._revealed: Question | None = None  # it stays, with its answer, until the student goes on
        self._step, self._progress = 0, 1.0
        self.work(0.02)

    @property
    def _question(self) -> Question | None:
        return self._revealed or self.quiz.question

    @property
    def _target(self) -> int:
        """The step that the picture is on its way to."""
        if self._question:
            return self._question.state.step
        return self.quiz.recording.steps if self.over else self._step

    def keys(self) -> Keys:
        return self._stage.keys(searching=False) | {
            "enter": self.ask_for_exercise if self.over else self._check
        }

    def work(self, seconds: float) -> bool:
        if self._question or self.over:
            return False
        self.quiz.recording.advance(seconds)
        if self.quiz.recording.finished:
            self.over = self.quiz.ask() is None
            if self.quiz.kept_usual_order:
                self.feedback += " " + tr("Your order would end the quiz early, so the search keeps its own.")
        self.shell.invalidate()
        return True

    def tick(self, seconds: float) -> bool:
        changed = self._progress < 1
        self._progress = min(1, self._progress + seconds / _SECONDS_A_STEP)
        if self._progress == 1 and self._step != self._target:
            self._step = min(max(self._step + 1, self._target - _MOST_STEPS_SHOWN), self._target)
            self._progress, changed = 0, True
        return changed | self._stage.tick(seconds)

    def _catch_up(self) -> None:
        self._step, self._progress = self._target, 1

    def _tell(self, verdict: str, feedback: str) -> None:
        self._verdict, self.feedback = verdict, feedback

    def _click_panel(self, point: Point) -> None:
        self._pick(node_in(self._places, point))

    def _pick(self, node: Node) -> None:
        question = self.quiz.question
        self._catch_up()
        if not question or node == NOBODY or question.form == "number":
            return
        node = question.node_for_click(node)
        if question.form == "node":
            self._picked = [node]
            self._field.clear()
            self._check()
        elif node in self._picked:
            self._picked = [other for other in self._picked if other != node]
        else:
            self._picked = [*self._picked, node]

    def _check(self) -> None:
        self._catch_up()
        if self._revealed:
            self._next()
            return
        if not self.quiz.question:
            return
        try:
            fault = self.quiz.answer(self.quiz.understand(self._field.text, self._picked))
        except PuzzleError as error:
            self._tell("hint", sentence(error.message))
            return
        if fault:
            self._tell("wrong", tr("{reason} Try again.", reason=fault.reason))
        elif self.quiz.is_first_try:
            self._tell("right", tr("Question {number}: right!", number=self.quiz.asked))
        else:
            self._tell(
                "right",
                tr("Question {number}: solved. Only a first try scores.", number=self.quiz.asked),
            )
        self._go_on()

    def _hint(self) -> None:
        self._catch_up()
        if self.quiz.question:
            self._tell("hint", self.quiz.question.hint())

    def _give_up(self) -> None:
        self._catch_up()
        question = self.quiz.question
        if not question:
            return
        if question.form == "number":
            answer, self._picked = str(question.solution[0]), []
        else:
            answer = str(self.quiz.story.labels(question.solution, most=8)) or tr("none")
            self._picked = list(question.solution)
        self._tell("hint", tr("The answer: {answer}. {reason}", answer=answer, reason=question.explanation()))
        self._revealed = question
        self.quiz.give_up()

    def _next(self) -> None:
        self._revealed, self.feedback = None, ""
        self._go_on()

    def _go_on(self) -> None:
        self._picked = []
        self._field.clear()
        self.shell.ui.focus = "answer"
        self.work(0.02)

    def _finish(self) -> None:
        self.quiz.stop()
        self._revealed, self._picked = None, []
        self.over = True

    def close(self) -> None:
        self.navigator.play()

    def draw(self, ui: Ui) -> None:
        shell, canvas, quiz, view = self.shell, ui.canvas, self.quiz, self.view
        quiz.story.colours = canvas.theme.words
        header, body = split_page(ui)
        back = Button("back", "", self.navigator.play, keyed(tr("Back to stepping"), "Esc"), "left")
        finish = Button("finish", tr("Finish now"), self._finish if self._question else None)
        another = Button(
            "another", tr("Another one"), self.ask_for_exercise, tr("A fresh exercise"), on=self.over
        )
        draw_title(
            canvas, self.draw_header(ui, header, back, [finish, another]), tr("Quiz"), self.opened.title
        )
        card, body = body.cut_bottom(128, GUTTER)
        needs = PanelSizes.of(view, quiz.story).with_code(self._code.size(quiz.story))
        if not tables_of(quiz.story.puzzle):
            needs = needs._replace(table_rows=None)
        hidden = {"code"} if self.over else shell.settings.hidden_panels & {"code", "table"}
        page = Page.divide(body, hidden | {"sentence"}, needs, ui.zoom)
        assert page.queue

        # While the search is being recorded in the student's order, the picture stays as it was.
        if self._step <= quiz.recording.steps:
            self._state = State(quiz.recording, self._step)
        scene = Scene(quiz.story, self._state, self._progress, picked=self._picked, explained=False)
        scene.hover = node_under_mouse(ui, view, self._state, self._places)
        if self._question and self._step == self._target:
            scene.selected = self._question.subject
        draw_stage(canvas, page.stage, view, scene, tools=True, zoom=ui.zoom)
        self._stage.control(ui, "stage", view, lambda at: self._pick(view.node_at(at, self._state)))
        self._places = draw_work(canvas, page.queue, view, scene)
        ui.add(Control("queue-panel", page.queue, drop=self._click_panel))
        if page.code:
            self._code.draw(ui, page.code, scene)
        if page.table and self.over:
            self._draw_reminders(ui, page.table)
        elif page.table:
            self._places += self._table.draw(ui, page.table, view, scene)
        (self._draw_score if self.over else self._draw_question)(ui, card)
        self._stage.draw_tools(ui, page.stage, searching=False)

    def _draw_question(self, ui: Ui, box: Box) -> None:
        canvas, theme, question = ui.canvas, ui.canvas.theme, self._question
        canvas.card(box)
        answer, words = box.inset(18, 10).cut_right(350, 20)
        prompt, feedback = words.cut_top(56, 2)
        canvas.paragraph(
            question.prompt() if question else tr("Recording…"), prompt, 21, style="bold", middle=True
        )
        self._draw_feedback(ui, feedback)
        if not question:
            return
        score, answer = answer.cut_top(26, 4)
        text = tr(
            "Question {number} of {total} · {score} right at the first try",
            number=self.quiz.asked,
            total=self.quiz.total,
            score=self.quiz.score,
        )
        canvas.text(text, (score.right, score.cy), 15, theme.muted, align=RIGHT)
        line, answer = answer.cut_top(36, 6)
        if self._revealed:
            ui.buttons_across(answer, [Button("next", tr("Go on"), self._next, on=True)])
            return
        self._field.placeholder = {
            "node": tr("Click it, or type its name"),
            "nodes": tr("Click them, or type their names"),
            "number": tr("Type a number"),
        }[question.form]
        self._field.draw(ui, "answer", line)
        is_none = question.form == "nodes" and not (self._picked or self._field.text.strip())
        buttons = [
            Button("hint", tr("Hint"), self._hint),
            Button("give-up", tr("Show me"), self._give_up),
            Button("check", tr("There are none") if is_none else tr("Check"), self._check, on=True),
        ]
        ui.buttons_across(answer, buttons)

    def _draw_feedback(self, ui: Ui, box: Box) -> None:
        theme = ui.canvas.theme
        looks = {
            "right": ("tick", theme.path),
            "wrong": ("cross", theme.accent_ink),
            "hint": ("right", theme.tree),
        }
        if self.feedback:
            icon, colour = looks[self._verdict]
            ui.canvas.icon(icon, (box.x + 10, box.cy), 20, colour)
            ui.canvas.paragraph(self.feedback, box.cut_left(28)[1], 18, colour, middle=True)

    def score_line(self) -> str:
        quiz = self.quiz
        if quiz.is_complete:
            return tr("{score} of {asked} right at the first try", score=quiz.score, asked=quiz.total)
        return tr(
            "Unfinished: {answered} of {total} questions answered, {score} right at the first try",
            answered=quiz.answered,
            total=quiz.total,
            score=quiz.score,
        )

    def things_to_remember(self) -> list[str]:
        lines = [f"• {rule} (×{times})" for rule, times in self.quiz.misunderstandings.most_common()]
        if not self.quiz.is_complete:
            return [*lines, tr("The quiz is unfinished, so it has not tested everything.")]
        return lines or [tr("No misunderstanding was seen.")]

    def _draw_score(self, ui: Ui, box: Box) -> None:
        canvas, quiz = ui.canvas, self.quiz
        canvas.card(box)
        score, rest = box.inset(18, 12).cut_top(40)
        text = self.score_line()
        canvas.text(text, (score.x, score.cy), 24, style="bold", room=score.w)
        buttons = [
            Button("again", tr("This one again"), self.navigator.quiz),
            Button("fresh", tr("Another one"), self.ask_for_exercise, on=True),
        ]
        rest = ui.buttons_at_right(rest, buttons)
        canvas.paragraph(
            quiz.story.verdict(State(quiz.recording, quiz.recording.steps)), rest, 18, middle=True
        )

    def _draw_reminders(self, ui: Ui, box: Box) -> None:
        ui.canvas.card(box)
        head, body = box.inset(18, 12).cut_top(BUTTON_HEIGHT)
        ui.canvas.text(tr("To remember"), (head.x, head.cy), 18, style="bold")
        ui.canvas.paragraph("\n".join(self.things_to_remember()), body, 17)
