"""The editor's tools: one set for each kind of puzzle."""

from typing import TYPE_CHECKING, Any

from visualizer.app.lesson import Lesson
from visualizer.model.registry import part

from .tools import Tools

if TYPE_CHECKING:
    from visualizer.app.application import App


def tools_for(app: "App", lesson: Lesson) -> Tools[Any]:
    tools: Tools[Any] = part(lesson.puzzle.kind, "tools").TOOLS(app, lesson)
    return tools
