import pytest

import visualizer
from tests.app.driver import Driver
from visualizer.i18n import Message
from visualizer.model.mistakes import mistakes_by_name
from visualizer.teaching.comparison import ComparedRun
from visualizer.teaching.quiz import Quiz
from visualizer.teaching.story import story_of


def test_a_wrong_answer_gets_its_reason_and_another_order_is_right():
    driver = Driver("textbook").press("q").settle()
    screen = driver.app.screen
    driver.click(driver.spot("7"))
    assert "7 is white" in screen.feedback
    assert "waited longest" in driver.click("hint").app.screen.feedback
    driver.click(driver.spot("2")).click(driver.spot("6"), driver.spot("1"), "check").settle()
    assert (screen.feedback, screen.quiz.score) == ("Question 2: right!", 1)
    assert [driver.opened.puzzle.name(node) for node in screen.quiz.recording.visiting_order()[:3]] == [
        "2",
        "6",
        "1",
    ]


@pytest.mark.parametrize("kind", ["graph", "bubbles", "city", "maze"])
def test_a_fresh_exercise_is_answered_by_typing_to_a_full_score(kind):
    driver = Driver().click("quiz", kind, "medium").answer("42").settle()
    screen, puzzle = driver.app.screen, driver.opened.puzzle
    while question := screen.quiz.question:
        name = str if question.form == "number" else puzzle.name
        driver.answer(" ".join(map(name, question.solution)))
        assert screen.feedback.endswith("right!")
        driver.app.work(1)
    assert screen.quiz.score == screen.quiz.asked > 4
    assert driver.settle().click("fresh").answer("42").opened.puzzle == puzzle


@pytest.mark.parametrize("name", mistakes_by_name())
def test_a_comparison_stops_at_the_first_difference_and_ends_with_a_cost(name):
    driver = Driver(mistakes_by_name()[name].example).click("compare", name).settle()
    puzzle = driver.opened.puzzle
    pairs = enumerate(zip(puzzle.events(), mistakes_by_name()[name].events(puzzle), strict=False), 1)
    driver.press(*["up"] * 9, "space").wait(20)
    assert driver.step == next(step for step, (right, wrong) in pairs if right != wrong)
    assert not driver.click("cost").app.shell.ui.named("example")
    assert driver.app.screen.comparison.cost(driver.opened.story(driver.app.shell.theme))


@pytest.mark.parametrize("name", ["late-mark", "no-mark"])
def test_a_wrong_path_through_a_wide_state_space_is_drawn_to_its_end(name):
    driver = Driver("catch-the-cow", size=(1024, 600)).click("compare", name).settle().press("end").settle()
    assert driver.step == driver.app.screen.comparison.wrong.steps


def test_a_puzzle_that_hides_the_mistake_offers_one_that_shows_it():
    driver = Driver("textbook").click("compare", "stack").press("end").click("example").settle()
    assert (driver.top, driver.opened.puzzle) == (
        "CompareScreen",
        visualizer.load(mistakes_by_name()["stack"].example),
    )


def test_a_program_whose_steps_are_unknown_is_compared_by_its_results():
    driver = Driver("textbook")
    driver.app.compare(ComparedRun(Message("Your program"), None, {1: 0, 0: 5}))
    assert driver.settle().step == 52
    assert (
        len(driver.app.screen.comparison.nodes_with_wrong_d(driver.opened.story(driver.app.shell.theme))) == 7
    )


def test_a_quiz_can_be_finished_early():
    screen = Driver("textbook").press("q").answer("2").click("finish").settle().app.screen
    whole = Quiz(story_of(visualizer.load("textbook")))
    while whole.ask():
        whole.give_up()
    assert (
        screen.score_line() == f"Unfinished: 1 of {whole.asked} questions answered, 1 right at the first try"
    )
    assert screen.things_to_remember() == ["The quiz is unfinished, so it has not tested everything."]


def test_show_me_gives_the_reason_beside_its_own_question_and_is_remembered():
    driver = Driver("textbook").press("q").click("give-up").settle()
    screen = driver.app.screen
    assert screen.feedback == "The answer: 2. 2 is at the front of the queue: it has waited longest."
    assert screen.quiz.asked == 1
    driver.press("enter").settle()
    assert (screen.quiz.asked, screen.feedback) == (2, "")
    while not screen.over:
        driver.click("give-up", "next")
    assert screen.score_line() == f"0 of {screen.quiz.asked} right at the first try"
    assert sum(screen.quiz.misunderstandings.values()) == screen.quiz.asked
    assert "first in, first out" in " ".join(screen.things_to_remember())


def test_a_second_try_is_not_called_right_beside_a_score_of_none():
    screen = Driver("textbook").press("q").answer("7").answer("2").app.screen
    assert (screen.feedback, screen.quiz.score) == ("Question 1: solved. Only a first try scores.", 0)
