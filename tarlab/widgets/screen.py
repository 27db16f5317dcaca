"""The anywidget that displays frames and reports the pointer."""

from pathlib import Path

import anywidget
import traitlets

from tarlab.views.painter import Pixels
from tarlab.widgets.images import data_uri, jpeg, png
from tarlab.widgets.patch import patch

_HERE = Path(__file__).parent
CAPTION_JS = (_HERE / "caption.js").read_text("utf-8")
CAPTION_CSS = (_HERE / "caption.css").read_text("utf-8")


class Screen(anywidget.AnyWidget):
    # Read here, since anywidget would watch a path for changes on a thread of its own.
    _esm = CAPTION_JS + "".join((_HERE / f).read_text("utf-8") for f in ("frames.js", "screen.js"))
    _css = CAPTION_CSS + (_HERE / "screen.css").read_text("utf-8")

    frame = traitlets.Unicode().tag(sync=True)
    # Always against `frame`, never an earlier patch, so a view that opens late needs only the two.
    patch = traitlets.Dict().tag(sync=True)
    caption = traitlets.Dict().tag(sync=True)
    # These two are traits, not messages, so that ipywidgets drops the stale values of a drag.
    pointer = traitlets.Dict().tag(sync=True, echo_update=False)
    narrow = traitlets.Bool().tag(sync=True, echo_update=False)
    pixels = traitlets.Int(960).tag(sync=True, echo_update=False)

    _framed: Pixels | None = None

    def show(self, picture: Pixels, *, moving: bool) -> None:
        """Send the whole picture at rest, and only what differs from that while it moves."""
        if moving and self._framed is not None and self._framed.shape == picture.shape:
            self.patch = patch(picture, self._framed)
        else:
            image, kind = (jpeg(picture), "jpeg") if moving else (png(picture), "png")
            self.frame, self.patch, self._framed = data_uri(image, kind), {}, picture.copy()

    def forget_frame(self) -> None:
        """Free the kernel's copy of the frame. The page keeps showing its own."""
        self._framed = None
