"""The editor's tools for a graph.

A vertex that is dropped on another is joined to it, and otherwise moved.
"""

import math
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import cast

import pygame

from visualizer import layout
from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import Canvas, Stroke, draw_stroke
from visualizer.drawing.scene import Scene
from visualizer.errors import PuzzleError
from visualizer.i18n import tr
from visualizer.model.tasks import TASK_LABELS
from visualizer.search.events import NOBODY, Node
from visualizer.ui.controls import Action, Button, Control, Ui
from visualizer.ui.dialog import Prompt, sentence
from visualizer.ui.editing import EditedPuzzle, Tools, heading
from visualizer.ui.field import Field
from visualizer.ui.shell import Keys, Shell
from visualizer.ui.waiting import Job, wait_for, when_prepared

from . import edits
from .rules import Graph
from .view import GraphView
from .viewport import Edge, curve

_MOST_HOVERED_EDGES = 50_000
_SNAP_REACH = 12
_NAME_CONTROL = "vertex-name"


class NameField(Field):
    """The name of the selected vertex. Until typing begins, it leaves the editing keys to the editor."""

    def __init__(self, name: str, changed: Action, done: Action) -> None:
        super().__init__(name)
        self.is_open = False  # whether typing has begun
        self._changed, self._done = changed, done

    def insert(self, typed: str) -> None:
        if self.is_open or typed.strip():
            self.is_open = True
            super().insert(typed)
            self._changed()

    def press(self, key: str) -> bool:
        if not (self.is_open or self.composing):
            return len(key.removeprefix("shift+")) <= 1
        if super().press(key):
            return True
        if key != "escape":
            self._done()
        return key == "enter"


class GraphTools(Tools[Graph]):
    def __init__(self, shell: Shell, opened: EditedPuzzle) -> None:
        super().__init__(shell, opened)
        opened.view.shows_variant = False
        opened.use_view(opened.view.edited(opened.puzzle))
        self._name: NameField | None = None  # of the selected vertex
        self._untyped: Graph | None = None  # as it was when the typing began
        self._typed: Graph | None = None  # with the name so far
        self._name_error = ""  # why what has been typed is no name
        self.forget()
        self._before = self.puzzle  # as it was when the drag began
        self._last: Point = 0, 0

    @property
    def view(self) -> GraphView:
        return cast(GraphView, self.opened.view)

    def forget(self) -> None:
        self._end_typing()
        if self.shell.ui.focus == _NAME_CONTROL:
            self.shell.ui.focus = "stage" if self.shell.ui.by_keyboard else ""
        self._guides: list[tuple[Point, Point]] = []  # to the vertices that the held one is in line with
        self.vertex = self._held = self._target = NOBODY
        self.edge: Edge | None = None
        self._hovered_edge: Edge | None = None

    def finish(self) -> None:
        self.forget()
        self.opened.use_view(self.view.respaced())
        super().finish()

    def keys(self) -> Keys:
        keys: Keys = {"delete": self._delete, "backspace": self._delete, "f2": self._rename}
        return keys | {"escape": self._escape} if self.shell.ui.focus == _NAME_CONTROL else keys

    def pointer_stride(self) -> Point:
        return 18, 18

    def advice(self) -> str:
        if self._held != NOBODY and self.shell.ui.dragged:
            return tr("Hold Alt to place it freely, without lining it up with the others.")
        if self.shell.ui.focus == _NAME_CONTROL:
            return tr("Type to name this vertex. Enter keeps the name, and Esc leaves it as it was.")
        return tr(
            "Click to add a vertex. Drag one to move it, or onto another to join them. Right click deletes."
        )

    def _pinned(self) -> Graph:
        """Return the graph with its vertices fixed where they are, under a camera that stays put."""
        self.view.camera.hold()
        return edits.pinned(self.puzzle, self.view.plain.points.tolist())

    def _apply(self, edit: Callable[..., Graph], *arguments: object, then: Action = lambda: None) -> None:
        def arrive() -> None:
            self.opened.change(edited)
            then()

        self._end_typing()
        pinned = self._pinned()
        if (edited := edit(pinned, *arguments)) is not pinned:
            when_prepared(self.shell, edited, arrive)

    def _vertex_at(self, point: Point) -> Node:
        return self.view.node_at(point, self.opened.state())

    def _edge_at(self, point: Point) -> Edge | None:
        return self.view.viewport.edge_at(point)

    def prepare(self, scene: Scene, pointer: Point | None) -> None:
        scene.selected, self._hovered_edge = self.vertex, None
        ui = self.shell.ui
        if self.vertex != NOBODY and not self.shell.overlays and ui.focus in ("", _NAME_CONTROL):
            ui.focus = _NAME_CONTROL
            # It comes before the stage's control, so it takes the keys and leaves the mouse alone.
            field = self._name_field()
            ui.add(Control(_NAME_CONTROL, self._name_box(field), self._rename, field=field))
        else:
            self._end_typing()
        if self._held != NOBODY:
            scene.hover = self._target
        elif pointer and not self.shell.ui.held:
            scene.hover = self._vertex_at(pointer)
            if scene.hover == NOBODY and len(self.puzzle.edges) < _MOST_HOVERED_EDGES:
                self._hovered_edge = self._edge_at(pointer)

    def draw_over(self, canvas: Canvas) -> None:
        theme = canvas.theme
        joining = (self._held, self._target) if self._target != NOBODY else None
        for edge, colour in (
            (self._hovered_edge, theme.muted),
            (self.edge, theme.accent),
            (joining, theme.accent),
        ):
            if edge and (line := self.view.viewport.shape(*edge)):
                draw_stroke(canvas, line, Stroke(colour, 7), head=20 if self.puzzle.directed else 0)
        for guide in self._guides:
            draw_stroke(canvas, list(guide), Stroke(theme.accent, 1.5, (6, 5)))
        if self._name and (self._name.is_open or self._name.composing):
            self._name.draw(self.shell.ui, _NAME_CONTROL, self._name_box(self._name))

    def _snapped(self, point: Point) -> Point:
        """Return where a vertex goes for that point of the page: in line with others, unless Alt is held."""
        view, place = self.view, list(self.view.camera.to_world(point))
        others = {node: spot for node, spot in view.viewport.centres.items() if node != self._held}
        in_line = []
        for axis in () if view.far or pygame.key.get_mods() & pygame.KMOD_ALT else (0, 1):
            near = [node for node, spot in others.items() if abs(spot[axis] - point[axis]) <= _SNAP_REACH]
            if near:
                in_line.append(min(near, key=lambda node: math.dist(others[node], point)))
                place[axis] = view.world(in_line[-1])[axis]
        world = place[0], place[1]
        if any(view.world(node) == world for node in in_line):  # it would hide that vertex
            world, in_line = view.camera.to_world(point), []
        lines = (curve(view.camera.to_page(world), others[node], 0, view.radius) for node in in_line)
        self._guides = [(line[0], line[1]) for line in lines if line]
        return world

    def grab(self, point: Point) -> None:
        self._end_typing()
        self._held, self._target, self._last = self._vertex_at(point), NOBODY, point
        self._before, self._view_before = self.puzzle, self.view

    def drag(self, point: Point) -> None:
        last, self._last = self._last, point
        if self._held == NOBODY:
            self.view.camera.pan(point[0] - last[0], point[1] - last[1])
            return
        under = self._view_before.node_at(point, self.opened.state())
        self._guides = []
        self._target = NOBODY if under == self._held else under
        if self._target != NOBODY or not self.view.box.holds(point):
            self.opened.preview(self._before, same_search=True, view=self._view_before)
        else:
            graph = self._pinned() if self.puzzle is self._before else self.puzzle
            moved = edits.move_vertex(graph, self._held, self._snapped(point))
            self.opened.preview(moved, same_search=True)

    def drop(self, point: Point) -> None:
        held, target, ui = self._held, self._target, self.shell.ui
        self.forget()
        self._select(held)
        if target != NOBODY:
            self._apply(edits.add_edge, held, target)
        elif ui.dragged:
            self.opened.commit()
        elif held != NOBODY and ui.double_click:
            self._rename()
        elif held == NOBODY:
            self.edge = self._edge_at(point)
            if not self.edge:
                place, self._guides = self._snapped(point), []
                self._apply(edits.add_vertex, place, then=partial(self._select, self.puzzle.size))

    def erase(self, point: Point) -> None:
        self.forget()
        self.vertex, self.edge = self._vertex_at(point), self._edge_at(point)
        self._delete()

    def _delete(self) -> None:
        if self.vertex != NOBODY:
            self._apply(edits.delete_vertex, self.vertex)
        elif self.edge:
            self._apply(edits.delete_edge, *self.edge)
        self.forget()

    def _select(self, vertex: Node) -> None:
        """Select a vertex, and give the keyboard to its name."""
        self.vertex = vertex
        if vertex != NOBODY:
            self.shell.ui.focus = _NAME_CONTROL

    def _name_field(self) -> NameField:
        if self._name is None:
            self._name = NameField(self.puzzle.names[self.vertex], self._show_typed_name, self._end_typing)
        return self._name

    def _name_box(self, field: Field) -> Box:
        """Return the place of the field, which lies on the selected vertex and within the stage."""
        width = min(
            max(self.shell.ui.canvas.width(field.text + field.composing, 17) + 26, 56), self.view.box.w
        )
        (x, y), inside = self.view.spot(self.vertex), self.view.box.inset(width / 2, 17)
        return Box.around((clamp(x, inside.x, inside.right), clamp(y, inside.y, inside.bottom)), width, 34)

    def _rename(self) -> None:
        self._select(self.vertex)
        if self.vertex != NOBODY:
            self._name_field().is_open = True

    def _show_typed_name(self) -> None:
        """Preview each name as it is typed, so that saving or leaving never loses it."""
        self._untyped = self._untyped or self.puzzle
        self.view.camera.hold()
        try:
            graph, self._name_error = (
                edits.rename_vertex(self._untyped, self.vertex, self._name_field().text),
                "",
            )
        except PuzzleError as error:
            graph, self._name_error = self._untyped, sentence(error.message)
        self._typed = None if graph is self._untyped else graph
        self.opened.preview(graph, same_search=True)

    def _end_typing(self) -> None:
        """Make the typed name one step to undo, or say why it was refused."""
        if self._typed is self.puzzle:
            # Neighbours are examined in the order of their names, so a copy is searched anew.
            when_prepared(self.shell, self.puzzle, lambda: self.opened.change(copy(self.puzzle)))
        if self._name_error:
            self.shell.say(self._name_error)
        self._name = self._untyped = self._typed = None
        self._name_error = ""

    def _escape(self) -> None:
        """Take back what has been typed, and deselect the vertex."""
        self.opened.preview(self._untyped or self.puzzle, same_search=True)
        self._name_error = ""
        self.forget()

    def _join(self) -> None:
        def take(name: str) -> None:
            self._apply(edits.add_edge, self.vertex, self.puzzle.find(name))

        text = tr("Type the name of the other vertex. Its own name makes a loop.")
        self.shell.push(Prompt(self.shell, tr("Join to…"), text, Field(), take))

    def _reverse(self, edge: Edge) -> None:
        self._apply(edits.reverse_edge, *edge, then=partial(setattr, self, "edge", edge[::-1]))

    def _tidy(self) -> None:
        graph = self.puzzle
        job = Job(lambda: edits.pinned(graph, layout.automatic(graph).tolist()))

        def arrive() -> None:
            self.opened.preview(job.result(), same_search=True)
            self.finish()
            self.opened.commit()

        wait_for(self.shell, job, tr("Tidying the layout…"), arrive)

    def _label(self, edge: Edge) -> None:
        take = partial(self._apply, edits.label_edge, *edge)
        field = Field(self.puzzle.labels_by_edge.get(edge, ""))
        self.shell.push(Prompt(self.shell, tr("Label"), "", field, take))

    def _button(self, name: str, label: str, on: bool, edit: Callable[..., Graph], *values: object) -> Button:
        return Button(name, label, partial(self._apply, edit, *values), on=on)

    def draw_panel(self, ui: Ui, box: Box) -> None:
        box = self._draw_graph_buttons(ui, box).cut_top(8)[1]
        if self.vertex != NOBODY:
            self._draw_vertex_buttons(ui, box, self.vertex)
        elif self.edge:
            self._draw_edge_buttons(ui, box, self.edge)
        else:
            text = tr(
                "Click a vertex or an edge to rename, reverse or delete it, or to set the start and the goal."
            )
            ui.canvas.paragraph(
                text, self._draw_task_buttons(ui, box).cut_top(8)[1], 16, ui.canvas.theme.muted
            )

    def _draw_graph_buttons(self, ui: Ui, box: Box) -> Box:
        graph = self.puzzle
        ways = [
            self._button("undirected", tr("Undirected"), not graph.directed, edits.set_directed, False),
            self._button("directed", tr("Directed"), graph.directed, edits.set_directed, True),
        ]
        box = ui.buttons_across(heading(ui, box, tr("Graph")), ways)
        return ui.buttons_across(
            box, [Button("tidy", tr("Tidy the layout"), self._tidy if graph.size else None)]
        )

    def _draw_task_buttons(self, ui: Ui, box: Box) -> Box:
        graph = self.puzzle
        tasks = [
            self._button(task, str(label), task == graph.task, Graph.with_task, task)
            for task, label in TASK_LABELS.items()
        ]
        box = ui.buttons_across(heading(ui, box, tr("Task")), tasks[:2])
        box = ui.buttons_across(box, tasks[2:])
        return ui.buttons_across(box, [self._stop_button()])

    def _stop_button(self) -> Button:
        graph, stops = self.puzzle, self.puzzle.stop_at_goal
        button = self._button(
            "stop-at-goal", tr("Stop at the goal"), stops, Graph.with_stop_at_goal, not stops
        )
        return button if stops or graph.goal_node != NOBODY else button._replace(act=None)

    def _draw_vertex_buttons(self, ui: Ui, box: Box, vertex: Node) -> None:
        graph = self.puzzle
        is_goal, is_only_start = graph.goal == vertex, graph.starts == (vertex,)
        is_one_of_several = vertex in graph.starts and not is_only_start
        one_more = self._button(
            "add-start", tr("One more start"), is_one_of_several, edits.toggle_start, vertex
        )
        starts = [
            self._button("start-here", tr("The start"), is_only_start, Graph.with_start, vertex),
            one_more._replace(act=None) if is_only_start else one_more,
        ]
        goal = self._button(
            "goal-here", tr("The goal"), is_goal, Graph.with_goal, None if is_goal else vertex
        )
        naming = [
            Button("rename", tr("Rename"), self._rename, "F2"),
            Button("join", tr("Join to…"), self._join),
        ]
        box = heading(ui, box, tr("Vertex {name}", name=graph.names[vertex]))
        for row in (starts, [goal, self._stop_button()], naming, self._last_buttons()):
            box = ui.buttons_across(box, row)

    def _draw_edge_buttons(self, ui: Ui, box: Box, edge: Edge) -> None:
        graph = self.puzzle
        ends = (" → " if graph.directed else " – ").join(graph.names[end] for end in edge)
        changes = [
            Button("reverse", tr("Reverse"), partial(self._reverse, edge) if graph.directed else None),
            Button("label", tr("Label"), partial(self._label, edge)),
        ]
        box = ui.buttons_across(heading(ui, box, tr("Edge {ends}", ends=ends)), changes)
        ui.buttons_across(box, self._last_buttons())

    def _last_buttons(self) -> list[Button]:
        return [
            Button("delete", tr("Delete"), self._delete, "Del"),
            Button("deselect", tr("Deselect"), self.forget),
        ]
