"""What every widget shares: controls in, a scene computed, a frame out."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeAlias, cast

import ipywidgets
from matplotlib.figure import Figure

from tarlab._core import checks
from tarlab._core.collector import collector_paused
from tarlab.views.style import MAGNIFICATION
from tarlab.views.view import SomeScene, View
from tarlab.widgets import animation, player, tenancy
from tarlab.widgets import controls as traits
from tarlab.widgets.engine import Engine
from tarlab.widgets.grid import Vary, grid
from tarlab.widgets.images import compact
from tarlab.widgets.inputs import Control
from tarlab.widgets.live import Live

Mover: TypeAlias = Callable[[float, float], None]
_OPTIONS = ("controls", "panels", "style")


class Lab(ipywidgets.VBox, Generic[SomeScene]):
    """A live picture. Every control is a trait, and setting one redraws.

    Besides a value for any control, each widget takes:

    preset
        A name from `presets`. Values given beside it win.
    controls, panels
        The names of those to show. By default, all.
    style
        "notebook", or "projector" for large type and thick lines.
    vary
        What an export of this widget offers; see `to_html`.
    """

    view_class: ClassVar[type[View[Any]]]
    #: The cases worth teaching, each as changes to the default values.
    presets: ClassVar[dict[str, dict[str, Any]]] = {}
    #: The values that an export offers unless told otherwise.
    vary: ClassVar[dict[str, list[Any]]] = {}
    #: For a control that acts only in some state, that state. Using the control brings it about.
    requires: ClassVar[dict[str, dict[str, Any]]] = {}
    #: The panels in which `grab` answers the pointer.
    draggable: ClassVar[tuple[str, ...]] = ()

    children: tuple[ipywidgets.Widget, ...]
    _dom_classes: list[str]

    seed = traits.seed()
    controls = traits.names(lambda lab: lab.declared, least=0)
    panels = traits.names(lambda lab: lab.view_class.panel_names(), least=1)
    style = traits.option("notebook", list(MAGNIFICATION))

    def __init__(self, *, preset: str | None = None, vary: Vary = None, **values: Any) -> None:
        self._engine: Engine | None = None
        self._live: Live | None = None
        #: How each control is checked and shown.
        self.declared = self.declared_controls()
        #: The value of each control, when the constructor is given none.
        self.defaults = self.default_values()
        #: The controls that differ from the picture before.
        self.changed: frozenset[str] = frozenset()
        #: The control that is playing, if any.
        self.playing: str | None = None
        chosen = self._preset(preset) if preset is not None else self.defaults
        super().__init__(**self._checked(chosen | values), _dom_classes=["tarlab-lab"])
        self.chosen_vary = None if vary is None else grid(self, vary)
        self._initial = self._drawn = self.values
        tenancy.note_cell(self)
        self.observe(self._redraw, list(self.declared))
        self.observe(self.restyle, list(_OPTIONS))
        # The first widget loads numba's tables, which would set off two full collections.
        with collector_paused():
            self.restyle()

    def compute(self) -> SomeScene | Iterator[SomeScene]:
        """The scene for the current controls, or ever fuller scenes if it takes several frames.

        A DegenerateError becomes an explanation on screen.
        """
        raise NotImplementedError

    def declared_controls(self) -> dict[str, Control]:
        """The controls in the order of their declaration. Override to drop or rescale some."""
        declared = traits.declared_in(type(self))
        declared["seed"] = declared.pop("seed")
        return declared

    def default_values(self) -> dict[str, Any]:
        """Override where the defaults depend on a user's data."""
        return {name: self.trait_defaults(name) for name in self.declared}

    def data_names(self) -> list[str]:
        """What `code` calls the user's data, if the widget was given any."""
        return []

    def actions(self) -> dict[str, Callable[[], None]]:
        """The widget's own buttons, by label."""
        return {}

    def inactive(self) -> Collection[str]:
        """The controls that have no effect just now."""
        values = self.values
        return [name for name, state in self.requires.items() if values | state != values]

    def overruled(self) -> dict[str, Any]:
        """Values that the scene uses in place of a control's own, for its input to show."""
        return {}

    def grab(self, panel: str, x: float, y: float) -> Mover | None:
        """What to do with each position of a drag that starts at this point of a panel."""
        return None

    @property
    def values(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: getattr(self, name) for name in self.declared}

    @property
    def result(self) -> SomeScene:
        """The library's results behind the picture."""
        if problem := self.wait().engine.problem:
            raise problem
        return cast(SomeScene, self.engine.scene)

    @property
    def figure(self) -> Figure:
        """The picture, as a matplotlib figure."""
        return self.wait().engine.view.figure

    @property
    def code(self) -> str:
        """A line of Python that makes the widget as it is now."""
        return f"tl.widgets.{self!r}"

    @property
    def usable_presets(self) -> dict[str, dict[str, Any]]:
        """A preset describes the built-in data, so with a user's data there are none."""
        return {} if self.data_names() else self.presets

    def set(self, **values: Any) -> None:
        """Set several controls and redraw once. If one value is bad, none is set."""
        checked = self._checked(values)
        with self.hold_trait_notifications():
            for name, value in checked.items():
                setattr(self, name, value)

    def use_preset(self, name: str) -> None:
        self._start_from(self._preset(name))

    def reset(self) -> None:
        """Go back to the values with which the widget was made."""
        self.pause()
        self._start_from(self._initial)

    def resample(self) -> None:
        """Draw a new sample, by moving on to the next seed."""
        self.seed += 1

    def play(self, control: str) -> None:
        """Move `control` back and forth for as long as a page shows the widget."""
        self.playing = checks.one_of("control", control, list(self.declared))
        self.live.start_playing(control)
        self.set(**self.requires.get(control, {}))
        self.live.refresh()

    def pause(self) -> None:
        self.playing = None
        self.live.refresh()

    def wait(self) -> Self:
        """Finish any work that is still filling in, and raise any error that a callback met."""
        if self.engine.filling:
            with self.live.reporting():
                self.engine.advance(whole=True)
                self.live.refresh()
        if self.engine.failed:
            raise cast(Exception, self.engine.problem)
        return self

    def savefig(self, path: str | Path, *, dpi: float = 200) -> None:
        """Save the picture as PDF, SVG or PNG, by the suffix of `path`."""
        self.figure.savefig(path, dpi=dpi)

    def to_html(
        self, path: str | Path, vary: Vary = None, *, title: str = "", max_megabytes: float = 25
    ) -> None:
        """Write one file that works with no kernel and no network.

        `vary` maps controls to their values, or just names controls. One frame is rendered for
        each combination, and a grid expected to exceed `max_megabytes` is refused beforehand.
        """
        Path(path).write_text(player.page(self, vary, title, max_megabytes), "utf-8")

    def to_gif(self, path: str | Path, vary: Vary, *, frames_per_second: float = 4) -> None:
        """Write an animation over one control, given by its name or as {name: values}."""
        animation.write_gif(self, Path(path), vary, frames_per_second)

    def to_frames(self, prefix: str | Path, vary: Vary, *, format: str = "pdf") -> list[Path]:
        """Write that animation as `prefix`-0.pdf, `prefix`-1.pdf, …, the numbering Beamer reads."""
        return animation.write_frames(self, Path(prefix), vary, format)

    @property
    def engine(self) -> Engine:
        """The current scene and its figure, made when they are first needed."""
        tenancy.note_use(self)
        if self._engine is None:
            # Shrunk to fit a narrow page, the usual type would be too small to read.
            narrow = self._live is not None and self._live.screen.narrow
            self._engine = Engine(self.new_view(large=narrow))
            self._engine.start(self.compute)
        return self._engine

    @property
    def live(self) -> Live:
        """The dashboard and the screen, made when they are first needed."""
        if self._live is None:
            self._live = Live(self)
            self.children = (self._live.dashboard, self._live.screen)
        return self._live

    def new_view(self, *, banner: bool = False, large: bool = False) -> View[Any]:
        magnify = MAGNIFICATION["projector" if large else self.style]
        return self.view_class(self.panels, magnify, banner=banner)

    def restyle(self, change: object = None) -> None:
        """Build the figure anew, for other panels or another size of type."""
        self._engine = None
        self._dom_classes = [c for c in self._dom_classes if not c.startswith("tarlab-style")]
        self.add_class(f"tarlab-style-{self.style}")
        self.live.refresh()

    def release(self, *, keep_controls: bool = False) -> None:
        """Free the figure, and the controls. Both come back when the widget is next used."""
        tenancy.note_release(self)
        self._engine = None
        if self._live:
            self._live.screen.forget_frame()
        if self._live and not keep_controls:
            self._live.close()
            self._live, self.children = None, ()

    def close(self) -> None:
        if self.comm is not None:
            self.release()
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        usual = self.defaults | {name: self.trait_defaults(name) for name in _OPTIONS}
        unusual = [name for name, value in usual.items() if getattr(self, name) != value]
        arguments = [*self.data_names(), *(f"{name}={getattr(self, name)!r}" for name in unusual)]
        return f"{type(self).__name__}({', '.join(arguments)})"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        tenancy.note_cell(self)
        self.wait().live.refresh(sharp=True)
        # With a picture in the bundle, a notebook shows something wherever no kernel runs.
        still = {"text/plain": repr(self), "image/png": compact(self.engine.picture(960))}
        return super()._repr_mimebundle_(**kwargs) | still

    def _preset(self, name: str) -> dict[str, Any]:
        presets = self.usable_presets
        return self.defaults | presets[checks.one_of("preset", name, list(presets))]

    def _start_from(self, values: Mapping[str, Any]) -> None:
        """Set the controls, and drop the axis limits that earlier pictures stretched."""
        if values == self.values:
            self.restyle()
        else:
            for panel in self.engine.view.panels.values():
                panel.forget_limits()
            self.set(**values)

    def _checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        for name in values.keys() - {*self.declared, *_OPTIONS}:
            known = ", ".join(self.declared)
            raise TypeError(f"{type(self).__name__} has no control {name!r}; it has {known}")
        return {name: getattr(type(self), name).validate(self, v) for name, v in values.items()}

    def _redraw(self, change: object = None) -> None:
        values = self.values
        if values != self._drawn:
            self.changed = frozenset(n for n, value in self._drawn.items() if value != values[n])
            self._drawn = values
            with self.live.reporting():
                self.engine.start(self.compute)
                self.live.refresh()


def nearest(value: float, within: tuple[float, float]) -> float:
    """A dragged `value`, kept `within` the picture and rounded to about a tenth of a pixel."""
    low, high = within
    return round(min(max(value, low), high), 4 - math.floor(math.log10(high - low)))
