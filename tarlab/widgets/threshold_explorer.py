"""The ThresholdExplorer widget."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from tarlab._core import data, timeline
from tarlab._core.checks import DegenerateError
from tarlab.threshold import fit_tar
from tarlab.views.threshold.explorer import ExplorerScene, ExplorerView
from tarlab.widgets import controls
from tarlab.widgets.base import Lab, Mover, nearest
from tarlab.widgets.inputs import Control, Slider

_LONGEST_NAME = 24


class ThresholdExplorer(Lab[ExplorerScene]):
    """Two regimes fitted to a series `y` of your own, by default log₁₀ of the lynx counts.

    Drag the threshold in the series, the lag plot or the profile. That switches `best` off;
    switch it on again for the least-squares threshold.

    Examples
    --------
    >>> lab = ThresholdExplorer(order=2, delay=2)
    >>> round(lab.result.fit.threshold, 2), lab.result.skeleton.period
    (3.32, 8)
    """

    view_class = ExplorerView
    draggable = ("series", "lag", "profile")
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "One lag": {"order": 1, "delay": 1},
        "A longer delay": {"order": 2, "delay": 3},
        "Many lags": {"order": 7, "delay": 2},
    }
    requires: ClassVar[dict[str, dict[str, Any]]] = {"threshold": {"best": False}}
    vary: ClassVar[dict[str, list[Any]]] = {"order": [1, 2, 3, 4, 7], "delay": [1, 2, 3, 4]}

    order = controls.integer("order", 2, 1, 12)
    delay = controls.integer("delay", 2, 1, 12)
    threshold = controls.slider("threshold", 0, 0, 1, 0.01)
    best = controls.switch("use the best threshold", True)
    trim = controls.slider("trim", 0.15, 0.05, 0.45, 0.01, limits=(0, 0.49))

    def __init__(self, y: ArrayLike | None = None, **values: Any) -> None:
        given: Any = y
        if y is None:
            from tarlab.datasets import lynx  # Only here, since it loads pandas.

            given = lynx().apply(np.log10).rename("log10 lynx")
        (series,), index, _ = data.stretch(y=given)
        # Refuses, with the cause, a series that no setting of the controls could fit.
        fit_tar(series, order=0, trim=0)
        self._y = given.copy() if hasattr(given, "copy") else series.copy()
        name = getattr(given, "name", None)
        self._name = "y" if name is None else " ".join(str(name).split())[:_LONGEST_NAME]
        self._times = timeline.positions(index, len(series))
        self._extent = float(series.min()), float(series.max())
        self._own, self._median = y is not None, float(np.median(series))
        if "threshold" in values:
            values.setdefault("best", False)
        super().__init__(**values)

    def default_values(self) -> dict[str, Any]:
        return super().default_values() | {"threshold": nearest(self._median, self._extent)}

    def data_names(self) -> list[str]:
        return ["y"] * self._own

    def declared_controls(self) -> dict[str, Control]:
        declared = super().declared_controls()
        del declared["seed"]
        return declared | {"threshold": Slider.over("threshold", *self._extent)}

    def inactive(self) -> list[str]:
        # The threshold's slider stays live, since moving it switches `best` off.
        return []

    def overruled(self) -> dict[str, Any]:
        scene = self._engine and self._engine.scene
        if self.best and isinstance(scene, ExplorerScene):
            return {"threshold": scene.fit.threshold}
        return {}

    def compute(self) -> ExplorerScene:
        options: dict[str, Any] = {"order": self.order, "delay": self.delay, "trim": self.trim}
        try:
            fit = fit_tar(self._y, **options)
        except ValueError as error:
            raise DegenerateError(f"{error}.") from error
        best, edges, cut_short = fit, fit.profile.edges, False
        if not self.best:
            cut_short = not edges[0] < self.threshold <= edges[-1]
            end = edges[:2] if self.threshold <= edges[0] else edges[-2:]
            fit = fit_tar(self._y, threshold=end.mean() if cut_short else self.threshold, **options)
        return ExplorerScene(
            fit, best, fit.skeleton(), self._name, self._times[-fit.n :], cut_short
        )

    def grab(self, panel: str, x: float, y: float) -> Mover:
        def move(x: float, y: float) -> None:
            self.set(best=False, threshold=nearest(y if panel == "series" else x, self._extent))

        return move

    def _redraw(self, change: object = None) -> None:
        # Moving the threshold alone is a choice of it. Switching `best` off then redraws.
        moved = self.threshold not in (self._drawn["threshold"], self.defaults["threshold"])
        if moved and self.best and self.values == self._drawn | {"threshold": self.threshold}:
            self.best = False
        else:
            super()._redraw(change)
