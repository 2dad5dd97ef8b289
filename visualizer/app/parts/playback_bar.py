"""The playback bar: its buttons, the timeline with its chapters, the stride and the speed."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import RIGHT
from visualizer.i18n import tr
from visualizer.limits import END
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Control, Ui, choice_buttons
from visualizer.ui.dialog import ask_number
from visualizer.ui.keys import REMOTE_BUTTON
from visualizer.ui.menu import open_menu
from visualizer.ui.shell import Keys, Shell

from ..playback import Playback
from .header import keyed

HEIGHT = 48
_SNAP = 4


def _speed_text(speed: float) -> str:
    return tr("{speed} / s", speed=f"{speed:,.0f}" if speed >= 100 else f"{speed:g}")


class PlaybackBar:
    def __init__(
        self,
        shell: Shell,
        playback: Playback,
        describe: Callable[[int], str],
        go_beyond: Callable[[int], object],
    ) -> None:
        """`describe` says what happens at a step. `go_beyond` gets 1 past the end, or -1 before step 0."""
        self._shell = shell
        self.playback = playback
        self._describe = describe
        self._go_beyond = go_beyond

    def keys(self) -> Keys:
        playback = self.playback
        return {
            **dict.fromkeys(("space", *REMOTE_BUTTON), playback.toggle),
            **dict.fromkeys(("right", "pagedown"), self._forward),
            **dict.fromkeys(("left", "pageup"), self._back),
            "shift+right": partial(playback.forward, "dequeue"),
            "shift+left": partial(playback.back, "dequeue"),
            "]": partial(playback.forward, "level"),
            "[": partial(playback.back, "level"),
            "home": partial(playback.go, 0),
            "end": partial(playback.go, END),
            "up": playback.faster,
            "down": playback.slower,
            "g": self._ask_step,
        }

    def _forward(self) -> None:
        if not self.playback.track.is_end(self.playback.step):
            self.playback.forward()
        elif not self._shell.ui.key_is_held:
            self._go_beyond(1)

    def _back(self) -> None:
        if self.playback.step or self.playback.playing:
            self.playback.back()
        elif not self._shell.ui.key_is_held:
            self._go_beyond(-1)

    def _ask_step(self) -> None:
        playback = self.playback
        ask_number(self._shell, tr("Go to a step"), playback.step, (0, playback.track.length), playback.go)

    def _menu(self, setting: str, heading: str, labels: Mapping[Any, object]) -> None:
        now, choose = getattr(self.playback, setting), partial(setattr, self.playback, setting)
        open_menu(self._shell, setting, choice_buttons(labels, now, choose, f"{setting}-"), heading)

    def draw(self, ui: Ui, box: Box) -> None:
        playback, track = self.playback, self.playback.track
        redraw_key = track, track.steps, track.length, playback.playing, playback.speed, playback.stride
        timeline, counter = ui.part("bar", box, redraw_key, partial(self._draw_bar, ui, box))
        canvas, theme = ui.canvas, ui.canvas.theme
        canvas.fill(counter.inset(-3, 4), theme.card)
        self._draw_track(ui, timeline)
        count = f"{track.steps:,}" + ("" if track.finished else "…")
        canvas.text(f"{playback.step:,} / {count}", (counter.right - 5, counter.cy), 16, None, "mono", RIGHT)
        if ui.hovered == "timeline" and not ui.held:
            step = self._step_at(timeline, ui.mouse, snap=True)
            text = tr("Step {step:,}: {what}", step=step, what=self._describe(step))
            ui.later = partial(ui.tooltip, text, Box(self._x_of(timeline, step), box.y + 4, 0, box.h))

    def _x_of(self, timeline: Box, step: int) -> float:
        return timeline.x + timeline.w * min(self.playback.track.share(step), 1)

    def _step_at(self, timeline: Box, point: Point, snap: bool) -> int:
        track = self.playback.track
        marks = [*track.landmarks(), *dict(track.marks())]
        near = [step for step in marks if abs(self._x_of(timeline, step) - point[0]) <= _SNAP]
        if near and snap and timeline.x < point[0] < timeline.right:
            return near[0]
        return min(track.step_at(clamp((point[0] - timeline.x) / timeline.w, 0, 1)), track.steps)

    def _draw_bar(self, ui: Ui, box: Box) -> tuple[Box, Box]:
        """Draw all that stays the same from step to step.

        Return the places of the timeline and the counter.
        """
        canvas, playback, track = ui.canvas, self.playback, self.playback.track
        canvas.card(box)
        left, rest = box.inset(10, 0).cut_left(196, 14)
        self._draw_buttons(ui, left)
        speeds = {speed: _speed_text(speed) for speed in playback.speeds}
        choose_stride = partial(self._menu, "stride", tr("Step and play by"), playback.strides)
        choose_speed = partial(self._menu, "speed", tr("Steps a second"), speeds)
        speed, rest = rest.cut_right(max(72, canvas.width(_speed_text(playback.speeds[-1]), 16) + 16), 6)
        stride, rest = rest.cut_right(124, 6)
        counter, rest = rest.cut_right(canvas.width(f"{track.length:,} / {track.length:,}…", 16, "mono"), 16)
        self._draw_timeline(ui, rest.inset(4, 0))
        counter, stride, speed = (
            Box.around(part.centre, part.w, BUTTON_HEIGHT) for part in (counter, stride, speed)
        )
        ui.add(Control("go-to", counter, self._ask_step, keyed(tr("Go to a step"), "G")))
        label = str(playback.strides[playback.stride])
        ui.button(stride, Button("stride", label, choose_stride, tr("Step and play by")))
        tip = keyed(tr("Steps a second"), "↑ ↓")
        ui.button(speed, Button("speed", _speed_text(playback.speed), choose_speed, tip))
        return rest.inset(4, 0), counter

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        playback, theme = self.playback, ui.canvas.theme

        def plain(x: float, button: Button) -> None:
            ui.button(Box.around((box.x + x, box.cy), 34, 32), button._replace(icon=button.name), plain=True)

        plain(17, Button("first", "", partial(playback.go, 0), keyed(tr("The first step"), "Home")))
        plain(53, Button("previous", "", self._back, keyed(tr("Back"), "←")))
        play = Box.around((box.x + 98, box.cy), 44, box.h)
        hovered = ui.add(Control("play", play, playback.toggle, keyed(tr("Play or pause"), tr("Space"))))
        ui.canvas.disc(play.centre, box.h / 2 - 4, theme.tree if hovered else theme.ink)
        ui.canvas.icon("pause" if playback.playing else "play", play.centre, box.h * 0.44, theme.card)
        plain(143, Button("next", "", self._forward, keyed(tr("Forward"), "→")))
        plain(179, Button("last", "", partial(playback.go, END), keyed(tr("The last step"), "End")))

    def _draw_timeline(self, ui: Ui, box: Box) -> None:
        canvas, theme, track = ui.canvas, ui.canvas.theme, self.playback.track

        def seek(point: Point) -> None:
            self.playback.go(self._step_at(box, point, snap=not ui.dragged))

        ui.add(Control("timeline", box.inset(-10, 4), grab=seek, drag=seek))
        taken: list[tuple[float, float]] = []
        for step, label in track.marks():
            x, w = self._x_of(box, step), canvas.width(label, 12)
            if label == tr("pop"):
                x -= w + 4  # the next search begins just after it
            x = min(x, box.right - w)
            gap = 10 if label.startswith("d =") else 3  # a phase is worth crowding for
            is_clear = all(x > end + gap or x + w < start - gap for start, end in taken)
            if is_clear and x >= box.x:
                taken.append((x, x + w))
                canvas.text(label, (x, box.cy - 10), 12, theme.muted)

    def _draw_track(self, ui: Ui, box: Box) -> None:
        """Draw the timeline's bar and knob, over whatever was there."""
        canvas, theme, playback = ui.canvas, ui.canvas.theme, self.playback
        y = box.cy + 7
        bar = Box(box.x, y - 3, box.w, 6)
        canvas.fill(bar.inset(-11, -6), theme.card)
        canvas.rounded(bar, 3, None, theme.line)
        for step, colour in ((playback.track.steps, theme.line), (playback.step, theme.tree)):
            canvas.fill(bar.cut_left(self._x_of(box, step) - box.x)[0], colour)
        for step, _ in playback.track.marks():
            canvas.fill(Box(self._x_of(box, step) - 1, y - 6, 2, 12), theme.muted)
        for step in playback.track.landmarks():
            canvas.disc((self._x_of(box, step), y), 6, theme.accent, theme.card, 1.5)
        canvas.disc((self._x_of(box, playback.step), y), 8, theme.tree)
