"""From a widget's `compute` to a picture and its caption, on screen or for an export."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PIL import Image

from tarlab._core.checks import DegenerateError
from tarlab.views.painter import Painter, Pixels
from tarlab.views.view import Scene, View
from tarlab.widgets.images import as_image


class Engine:
    """Holds the current scene, the chunks still to come, and the error that stopped them."""

    def __init__(self, view: View[Any]) -> None:
        self.view, self._painter = view, Painter(view)
        #: How many computations have been started. The chunks of one share a revision.
        self.revision = 0
        self.scene: Scene | None = None
        self.problem: Exception | None = None
        self._chunks: Iterator[Scene] | None = None

    @property
    def filling(self) -> bool:
        return self._chunks is not None

    @property
    def failed(self) -> bool:
        """Whether the problem is a fault, and not just a case with no answer."""
        return self.problem is not None and not isinstance(self.problem, DegenerateError)

    def start(self, compute: Callable[[], Scene | Iterator[Scene]], *, whole: bool = False) -> None:
        """Drop any work in progress, and compute the first chunk or the `whole` scene."""
        self.scene = self.problem = self._chunks = None
        self.revision += 1
        with self.recording():
            computed = compute()
            if isinstance(computed, Iterator):
                self._chunks = computed
                self.advance(whole=whole)
            else:
                self.scene = computed
                self.view.show(computed)

    def advance(self, *, whole: bool = False) -> None:
        """Compute the next chunk, or all that remain."""
        with self.recording():
            before = self.scene
            for self.scene in self._chunks or ():  # noqa: B020
                if not whole:
                    break
            else:
                self._chunks = None
            if self.scene is not before:
                self.view.show(self.scene)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Keep any error for the caption. A case with no answer is explained, and not raised."""
        try:
            yield
        except Exception as error:
            self.problem, self.scene, self._chunks = error, None, None
            if self.failed:
                raise
            self.view.explain("nothing to draw:\nsee the note below")

    def pixels(self, width: int) -> Pixels:
        return self._painter.paint(width)

    def picture(self, width: int) -> Image.Image:
        return as_image(self.pixels(width))

    def caption(self) -> dict[str, Any]:
        """The readings, the note and the alt text, all as plain text."""
        if self.scene is None:
            readings = {}
            note = f"{type(self.problem).__name__}: " * self.failed + str(self.problem)
        else:
            readings, note = self.scene.summary(), self.scene.note
        sentences = [panel.title for panel in self.view.shown.values()]
        sentences += [f"{label}: {value}" for label, value in readings.items()]
        alt = f"{'. '.join(sentences)}. {note}".strip()
        return {"readings": list(readings.items()), "note": note, "alt": alt}
