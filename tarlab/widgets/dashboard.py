"""The stock ipywidgets that show a widget's traits, and its toolbar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets

if TYPE_CHECKING:
    from tarlab.widgets.base import Lab


class Action(ipywidgets.Button):
    """A button whose errors reach the caller. A stock button's callbacks only log theirs."""

    def __init__(self, description: str, action: Callable[[], None]) -> None:
        super().__init__(description=description)
        self._action = action

    def click(self) -> None:
        self._action()


class Dashboard(ipywidgets.VBox):
    """One input for each control of `lab`, kept in step with its trait both ways."""

    def __init__(self, lab: "Lab[Any]") -> None:
        self._lab, self._showing = lab, False
        self.inputs = {name: control.make() for name, control in lab.declared.items()}
        for name, widget in self.inputs.items():
            widget.description, widget.tooltip = lab.declared[name].label, name
            self._wire(widget, f"control-{name}", partial(self._moved, name))

        self.new_sample, self.reset = Action("New sample", lab.resample), Action("Reset", lab.reset)
        self.presets = ipywidgets.Dropdown(options=["Presets…", *lab.usable_presets])
        self.played = ipywidgets.Dropdown(tooltip="The control to play")
        self.play = ipywidgets.ToggleButton(description="Play")
        self.projector = ipywidgets.ToggleButton(description="Projector")
        self.show_code = ipywidgets.ToggleButton(description="Code")
        self._wire(self.presets, "presets", self._choose_preset)
        self._wire(self.played, "played", lambda name: lab.play(name) if lab.playing else None)
        self._wire(self.play, "play", lambda on: lab.play(self.played.value) if on else lab.pause())
        self._wire(self.projector, "projector", self._choose_style)
        self._wire(self.show_code, "code", lambda on: lab.live.present(sharp=True))
        self.actions = {label: Action(label, action) for label, action in lab.actions().items()}
        self._tools = [*self.actions.values(), self.new_sample, self.presets, self.reset]
        self._tools += [self.play, self.played, self.projector, self.show_code]

        self._grid, self._toolbar = ipywidgets.Box(), ipywidgets.Box()
        self._grid.add_class("tarlab-controls")
        self._toolbar.add_class("tarlab-toolbar")
        super().__init__([self._grid, self._toolbar])
        self._arranged: object = None

    def show(self) -> None:
        """Bring the inputs up to date, and gray out those that have no effect."""
        lab, inactive = self._lab, self._lab.inactive()
        values = lab.values | lab.overruled()
        # Stretching a slider passes through values that nobody chose.
        self._showing = True
        try:
            self._arrange()
            for name, widget in self.inputs.items():
                if widget.value != (value := lab.declared[name].shown(values[name])):
                    lab.declared[name].display(widget, value)
                widget.disabled = name in inactive
            self.play.value = bool(lab.playing)
            self.play.description = "Pause" if lab.playing else "Play"
            if lab.playing in (name for _, name in self.played.options):
                self.played.value = lab.playing
            self.projector.value = lab.style == "projector"
            chosen = lab.usable_presets.get(self.presets.value)
            if chosen is not None and lab.values != lab.defaults | chosen:
                self.presets.index = 0
        finally:
            self._showing = False

    def parts(self) -> list[ipywidgets.Widget]:
        """Every child, on screen or not."""
        return [*self.inputs.values(), *self._tools, self._grid, self._toolbar]

    def _arrange(self) -> None:
        lab = self._lab
        names = list(lab.declared if lab.controls is None else lab.controls)
        if self._arranged == (names, lab.controls is None):
            return
        self._arranged = names, lab.controls is None
        self._grid.children = [self.inputs[name] for name in names]
        self.played.options = [(lab.declared[name].label, name) for name in names]
        self.played.index = 0 if names else None
        # A widget cut down for a slide keeps only the tools that its controls call for.
        wanted = {self.new_sample: "seed" in names, self.play: names, self.played: len(names) > 1}
        wanted[self.presets] = lab.controls is None and lab.usable_presets
        self._toolbar.children = [t for t in self._tools if wanted.get(t, lab.controls is None)]

    def _wire(self, widget: Any, css_name: str, respond: Callable[[Any], object]) -> None:
        widget.add_class(f"tarlab-{css_name}")
        widget.observe(lambda change: self._showing or respond(change["new"]), "value")

    def _moved(self, name: str, reported: Any) -> None:
        lab = self._lab
        value = lab.declared[name].chosen(reported, getattr(lab, name))
        lab.set(**lab.requires.get(name, {}), **{name: value})

    def _choose_preset(self, name: str) -> None:
        if self.presets.index:
            self._lab.use_preset(name)

    def _choose_style(self, projector: bool) -> None:
        self._lab.style = "projector" if projector else "notebook"


def close_all(widget: ipywidgets.Widget) -> None:
    """Close a widget with its parts, layout and style, which ipywidgets would keep forever."""
    parts = widget.parts() if isinstance(widget, Dashboard) else []
    for part in [*parts, getattr(widget, "layout", None), getattr(widget, "style", None)]:
        if isinstance(part, ipywidgets.Widget):
            close_all(part)
    widget.close()
