import gc
import tracemalloc
from types import SimpleNamespace

import ipywidgets
import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_array_equal

from tarlab.widgets import (
    LikelihoodStaircase,
    PoissonLimitSimulator,
    RegenerationBlocks,
    tenancy,
)


def ask(lab):
    """What the page does once it has shown a frame."""
    screen = lab.live.screen
    screen._handle_custom_msg({"after": screen.caption["serial"]}, [])
    return screen.caption["state"]


class Fragile(RegenerationBlocks):
    def compute(self):
        if self.seed == 1:
            raise RuntimeError("<b>broken</b>")
        return super().compute()


def test_an_error_in_a_button_shows_and_raises_until_it_is_cured():
    lab = Fragile()
    with pytest.raises(RuntimeError, match="broken"):
        lab.live.dashboard.new_sample.click()
    assert lab.live.screen.caption["failed"]
    assert lab.live.screen.caption["note"] == "RuntimeError: <b>broken</b>"
    assert lab.live.dashboard.inputs["seed"].value == 1
    with pytest.raises(RuntimeError, match="broken"):
        _ = lab.result
    lab.resample()
    assert not lab.live.screen.caption["failed"]
    assert lab.result.blocks.x[0] == 0


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ({"n": 100, "a": 1.5}, ValueError, "a must be from"),
        ({"n": 2.5}, ValueError, "n must be a whole number"),
        ({"theta": "1"}, TypeError, "theta must be a number"),
        ({"bounds": (1, 0)}, ValueError, "bounds must be"),
        ({"alpha": 1}, TypeError, "no control 'alpha'"),
        ({"panels": ["stairs"]}, ValueError, "each of panels must be one of"),
        ({"style": "large"}, ValueError, "style must be one of"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(values, error, message):
    lab = LikelihoodStaircase()
    with pytest.raises(error, match=message):
        lab.set(**values)
    assert repr(lab) == "LikelihoodStaircase()"


def test_values_beyond_a_slider_stretch_it():
    lab = LikelihoodStaircase(n=1e3)
    lab.set(theta=7.123, n=np.int64(1234), bounds=[7, 9])
    inputs = lab.live.dashboard.inputs
    assert [inputs[name].value for name in ("theta", "n", "bounds")] == [7.1, 1234, (7, 9)]
    assert (lab.theta, len(lab.result.x)) == (7.123, 1235)


def test_setting_several_controls_draws_once():
    lab = LikelihoodStaircase()
    serial = lab.live.screen.caption["serial"]
    lab.set(a=0.1, n=100, theta=1)
    assert lab.live.screen.caption["serial"] == serial + 1


def test_limits_hold_still_under_a_small_move():
    lab = LikelihoodStaircase()
    before = [ax.axis() for ax in lab.figure.axes[:2]]
    lab.a = 0.89
    assert [ax.axis() for ax in lab.figure.axes[:2]] == before


def test_motion_is_jpeg_and_rest_is_png_at_the_pages_resolution():
    lab = LikelihoodStaircase()
    lab.a = 0.5
    assert lab.live.screen.patch["sheet"].startswith(b"\xff\xd8")
    lab.live.screen.pixels = 1600
    assert lab.live.screen.frame.startswith("data:image/png;base64,iVBOR")
    assert lab.live.screen.patch == {}
    assert lab.figure.canvas.get_width_height()[0] == 1600


def test_chunks_fill_in_and_a_change_cancels_them():
    lab = PoissonLimitSimulator(draws=20_000)
    sizes = [len(lab.engine.scene.draws) for _ in range(3) if ask(lab) == "filling"]
    assert sizes[0] < sizes[1] < sizes[2] < 20_000
    lab.draws = 3_000
    assert_array_equal(
        lab.result.draws.bayes, PoissonLimitSimulator(draws=3_000).result.draws.bayes
    )
    assert ask(lab) == "rest"


def test_playing_goes_back_and_forth_until_paused():
    lab = LikelihoodStaircase(a=0.85)
    lab.live.dashboard.played.value = "a"
    lab.live.dashboard.play.value = True
    assert [lab.a for _ in range(4) if ask(lab) == "playing"] == [0.9, 0.95, 0.9, 0.85]
    lab.pause()
    assert (ask(lab), lab.a, lab.live.dashboard.play.value) == ("rest", 0.85, False)


def test_links_and_reset():
    first, second = LikelihoodStaircase(a=0.2), PoissonLimitSimulator()
    ipywidgets.link((first, "a"), (second, "a"))
    second.live.dashboard.inputs["a"].value = -0.5
    assert first.result.model.a == -0.5
    first.reset()
    assert second.result.model.a == 0.2


def test_running_a_cell_again_frees_the_widget_before(monkeypatch):
    history = []  # IPython keeps every output.

    def run_cell(cell="first"):
        request = {"metadata": {"cellId": cell}, "msg_id": str(len(history))}
        monkeypatch.setattr(tenancy, "get_ipython", lambda: SimpleNamespace(parent_header=request))
        history.append(RegenerationBlocks(panels=["count"]))
        history[-1]._repr_mimebundle_()

    def held():
        gc.collect()
        figures = sum(type(thing) is Figure for thing in gc.get_objects())
        return figures, tracemalloc.get_traced_memory()[0]

    run_cell("second")
    tracemalloc.start()
    run_cell()
    figures, memory = held()
    for _ in range(8):
        run_cell()
    assert held()[0] <= figures
    # A shell stays behind. The controls and the frame alone would be several times this.
    assert held()[1] - memory < 8 * 80_000
    tracemalloc.stop()
    assert history[0].children
    assert not history[1].children
    history[1].n = 100
    assert history[1].children
