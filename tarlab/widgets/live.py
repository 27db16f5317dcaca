"""A widget's conversation with the page: frames out; the pointer and requests in."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from tarlab.widgets.dashboard import Dashboard, close_all
from tarlab.widgets.screen import Screen

if TYPE_CHECKING:
    from tarlab.widgets.base import Lab, Mover

# How long the page waits before it asks for the first chunk, for later ones, and for the sharp
# frame. The first wait outlasts the gaps in a drag, whose next move would queue behind a chunk.
_FIRST_FILL_MS, _FILL_MS, _REST_MS = 150, 20, 400
# While playing, a long simulation gets this many seconds to fill in at each value.
_FILL_WHILE_PLAYING = 1.0


class Live:
    """The dashboard and the screen of one widget.

    Nothing here runs on a timer or a thread. Each frame tells the page when to ask for the next,
    so filling and playing stop with the page, and a slider's message never waits behind them.
    """

    def __init__(self, lab: "Lab[Any]") -> None:
        self._lab, self._serial = lab, 0
        self._drag: tuple[object, Mover | None] = (None, None)
        self._playlist: Iterator[Any] = iter(())
        self._stepped_at = 0.0
        self.dashboard, self.screen = Dashboard(lab), Screen()
        self.dashboard.show()
        self.screen.on_msg(self._on_request)
        self.screen.observe(self._on_pointer, "pointer")
        self.screen.observe(lambda change: lab.restyle(), "narrow")
        self.screen.observe(lambda change: self.present(sharp=True), "pixels")

    def close(self) -> None:
        close_all(self.dashboard)
        close_all(self.screen)

    def start_playing(self, name: str) -> None:
        self._playlist = self._lab.declared[name].tour(getattr(self._lab, name))

    def refresh(self, *, sharp: bool = False) -> None:
        """Bring both the screen and the inputs up to date."""
        self.present(sharp=sharp)
        self.dashboard.show()

    def present(self, *, sharp: bool = False) -> None:
        """Send the current picture and caption."""
        lab, engine = self._lab, self._lab.engine
        state, wait = "moving", _REST_MS
        if engine.failed or (sharp and not engine.filling and not lab.playing):
            state = "rest"
        elif engine.filling:
            state, wait = "filling", _FILL_MS if sharp else _FIRST_FILL_MS
        elif lab.playing:
            state, wait = "playing", lab.declared[lab.playing].dwell_ms
        self._serial += 1
        shown = engine.view.shown
        boxes = {name: shown[name].ax.get_position() for name in lab.draggable if name in shown}
        with self.screen.hold_sync():
            if not engine.failed:
                with engine.recording():
                    picture = engine.pixels(min(max(self.screen.pixels, 320), 3840))
                    self.screen.show(picture, moving=state != "rest")
            self.screen.caption = engine.caption() | {
                "serial": self._serial,
                "revision": engine.revision,
                "state": state,
                "wait": wait,
                "failed": engine.failed,
                "code": lab.code if self.dashboard.show_code.value else "",
                "aspect": engine.view.size[0] / engine.view.size[1],
                "grips": {name: [b.x0, 1 - b.y1, b.width, b.height] for name, b in boxes.items()},
            }

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Put any error on screen, and keep it for `wait` to raise as well."""
        try:
            yield
        except Exception as error:
            engine = self._lab.engine
            engine.problem, engine.scene = error, None
            self.refresh()
            raise

    def _on_request(self, screen: Screen, message: dict[str, Any], buffers: object) -> None:
        """The page has shown the frame `after`, and asks for what follows."""
        if message.get("after") != self._serial:
            return
        lab, engine = self._lab, self._lab.engine
        due = not engine.filling or time.monotonic() > self._stepped_at + _FILL_WHILE_PLAYING
        with self.reporting():
            if lab.playing and due:
                self._stepped_at = time.monotonic()
                setattr(lab, lab.playing, next(self._playlist))
            else:
                engine.advance()
            if message["after"] == self._serial:
                self.present(sharp=True)

    def _on_pointer(self, change: dict[str, Any]) -> None:
        pointer, view = change["new"], self._lab.engine.view
        panel = pointer["panel"]
        if self._lab.engine.scene is None:
            return
        with self.reporting():
            if pointer["id"] != self._drag[0]:
                start = view.data_point(panel, *pointer["start"])
                self._drag = pointer["id"], self._lab.grab(panel, *start)
            if move := self._drag[1]:
                move(*view.data_point(panel, *pointer["now"]))
