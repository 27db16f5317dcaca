"""Repaints only what changed in a view."""

from typing import Any, TypeAlias

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text
from numpy.typing import NDArray

from tarlab.views.ticks import TickStamps
from tarlab.views.view import View

#: Rows from the top, with the four bytes of each pixel (RGBA) as one number.
Pixels: TypeAlias = NDArray[np.uint32]


class Painter:
    """Keeps three layers: the still parts, the ticks, and the moving marks."""

    def __init__(self, view: View[Any]) -> None:
        self._view = view
        axes = [panel.ax for panel in view.shown.values()]
        self._axes: list[Axis] = [axis for ax in axes for axis in (ax.xaxis, ax.yaxis)]
        self._moving = [artist for panel in view.shown.values() for artist in panel.moving]
        self._moving.append(view.banner)
        texts: list[Text] = [axis.label for axis in self._axes]
        for ax in axes:
            legend = ax.get_legend()
            texts += [*ax.texts, *(legend.get_texts() if legend else [])]
        self._texts = [text for text in texts if text not in self._moving]
        self._still_key: object = None
        self._limits: object = None

    def paint(self, width: int) -> Pixels:
        """The picture, `width` pixels wide. It shares its memory with the next one."""
        figure = self._view.figure
        # The half pixel keeps rounding from dropping a column.
        dpi = (width + 0.5) / figure.get_figwidth()
        if figure.dpi != dpi:
            figure.set_dpi(dpi)
        renderer = self._view.canvas.get_renderer()
        key = (width, [text.get_text() for text in self._texts])
        if key != self._still_key:
            self._paint_still(renderer)
            self._still_key = key
        limits = [tuple(axis.get_view_interval()) for axis in self._axes]
        if limits != self._limits:
            renderer.restore_region(self._still)
            for axis in self._axes:
                self._stamps.stamp(axis, renderer)
            self._background, self._limits = renderer.copy_from_bbox(figure.bbox), limits
        else:
            renderer.restore_region(self._background)
        for artist in self._moving:
            artist.draw(renderer)
        return np.asarray(renderer.buffer_rgba()).view(np.uint32)[..., 0]

    def _paint_still(self, renderer: RendererAgg) -> None:
        skipped: list[Artist] = [*self._moving, *self._axes]
        # Only for now, so that the figure stays an ordinary one for whoever else draws it.
        for artist in skipped:
            artist.set_animated(True)
        try:
            self._view.canvas.draw()
        finally:
            for artist in skipped:
                artist.set_animated(False)
        for axis in self._axes:
            axis.label.draw(renderer)
        self._still = renderer.copy_from_bbox(self._view.figure.bbox)
        self._stamps, self._limits = TickStamps(), None
