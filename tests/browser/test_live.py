"""The widgets in real JupyterLab, started by `tarlab lab`."""

import json
import os
import sys
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image

import tarlab as tl
from tests.browser.jupyter import TOKEN, Notebook, Widget, serve, write_notebook

NAMES = [name for name in tl.widgets.__all__ if name != "Lab"]
SETUP = "import tarlab as tl"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def address(browser, folder):
    with serve(folder) as running:
        yield running


@pytest.fixture(scope="module")
def gallery(browser, address, folder):
    write_notebook(folder / "gallery.ipynb", SETUP, *(f"tl.widgets.{name}()" for name in NAMES))
    with Notebook(browser, address, "gallery.ipynb") as notebook:
        yield notebook.run_all()


@pytest.mark.parametrize("name", NAMES)
def test_a_slider_and_a_drag_change_the_picture_and_move_nothing_else(gallery, name):
    kind, widget = getattr(tl.widgets, name), gallery.widget(NAMES.index(name))
    before, box = widget.pixels(), widget.root.bounding_box()
    with widget.changing():
        widget.root.locator(".noUi-target:not([disabled]) .noUi-handle").first.press("ArrowLeft")
    assert widget.pixels() != before
    for panel in kind.draggable[-1:]:
        before = widget.pixels()
        widget.drag(panel, (0.5, 0.5), (0.3, 0.3))
        assert widget.pixels() != before
    assert widget.root.bounding_box()["height"] == box["height"]
    assert all(value in widget.picture.get_attribute("alt") for value in widget.readings().values())
    assert not gallery.errors


def test_a_slider_lands_exactly_on_zero_and_the_case_is_explained(gallery):
    widget = gallery.widget(NAMES.index("PoissonLimitSimulator"))
    widget.slide("theta", 0.5)
    assert "two lines meet" in widget.note()


def test_a_drag_by_keyboard(gallery):
    widget = gallery.widget(NAMES.index("LikelihoodStaircase"))
    with widget.changing():
        for key in ("ArrowRight", "Space", "ArrowRight", "ArrowRight", "Space", "ArrowRight"):
            widget.root.locator(".tarlab-grip[data-panel=lag]").press(key)
    # Each press is a fiftieth of the range from -4 to 4, and the last came after letting go.
    assert widget.readings()["candidate"] == "0.4800"


def test_play_reset_and_code(gallery):
    widget = gallery.widget(NAMES.index("LikelihoodStaircase"))
    with widget.changing():
        widget.root.get_by_role("button", name="Reset").click()
    widget.root.get_by_role("button", name="Code").click()
    line = widget.root.locator(".tarlab-line")
    line.filter(has_text="tl.widgets.LikelihoodStaircase()").wait_for()
    widget.root.get_by_role("button", name="Play").click()
    line.filter(has_text="theta=2.").wait_for()
    widget.root.get_by_role("button", name="Pause").click()
    widget.rest()
    assert not gallery.errors


def test_values_between_a_sliders_steps_survive_the_page(browser, address, folder):
    exact = "theta=1.523, a=0.3, zoom=1, n=100_000, bounds=(-1.234, 3.21)"
    shown = f"lab = tl.widgets.LikelihoodStaircase({exact})\nlab"
    beyond = "if lab.candidate != 0.5: lab.set(n=1_234, theta=-7.77, bounds=(-9, lab.bounds[1]))"
    cells = shown, "lab.rho_plus = 0.777", beyond, "print(lab.code)"
    write_notebook(folder / "exact.ipynb", SETUP, *cells)
    with Notebook(browser, address, "exact.ipynb") as notebook:
        widget = notebook.run_all().widget()
        # The picture spans 0.003, a third of one step of the candidate's slider.
        widget.drag("staircase", (0.1, 0.5), (0.7, 0.5))
        assert widget.readings()["candidate"] == "1.5236"
        widget.slide("bounds", 0.25)
        with widget.changing():
            notebook.run_cell(3)
        notebook.run_cell(4, wait=True)
        printed = notebook.page.locator(".jp-OutputArea-output pre").last.text_content()
    assert "theta=-7.77, rho_plus=0.777, a=0.3, n=1234, candidate=1.5236" in printed
    assert "bounds=(-9.0, 3.21)" in printed


FRAGILE = """
class Fragile(tl.widgets.RegenerationBlocks):
    def compute(self):
        if self.seed:
            raise RuntimeError("<img src=x onerror=alert(1)>")
        return super().compute()
Fragile()"""

BUSY = """
import time
import matplotlib.pyplot as plt
end = time.monotonic() + 4
while time.monotonic() < end:
    plt.plot(range(9))[0].figure.canvas.draw()
    plt.close()
    assert lab.figure.axes"""

REFERENCE = """
import numpy as np
fresh = tl.widgets.LikelihoodStaircase(**lab.values)
for ours, theirs in zip(fresh.figure.axes, lab.figure.axes):
    ours.axis(theirs.axis())
same = np.array_equal(lab.engine.picture(960), fresh.engine.picture(960))
print("moved:", lab.candidate != 0.5, "intact:", same)"""


def test_an_error_shows_as_text_and_dragging_beside_a_busy_cell_is_safe(browser, address, folder):
    shown = "lab = tl.widgets.LikelihoodStaircase()\nlab"
    write_notebook(folder / "rough.ipynb", SETUP, FRAGILE, shown, BUSY, REFERENCE)
    with Notebook(browser, address, "rough.ipynb", size=(1400, 2400)) as notebook:
        fragile = notebook.run_all().widget(0)
        fragile.root.get_by_role("button", name="New sample").click()
        fragile.root.locator(".tarlab-failed").wait_for()
        assert fragile.note() == "RuntimeError: <img src=x onerror=alert(1)>"

        widget = notebook.widget(1)
        notebook.run_cell(3)
        widget.drag("lag", (0.2, 0.5), (0.8, 0.5))
        notebook.run_cell(4)
        notebook.page.get_by_text("moved: True intact: True").wait_for()


def test_running_a_cell_again_leaves_one_figure(browser, address, folder):
    count = (
        "import gc, matplotlib.figure as m; gc.collect()\n"
        "print('figures', sum(isinstance(o, m.Figure) for o in gc.get_objects()))"
    )
    write_notebook(folder / "again.ipynb", SETUP, "tl.widgets.RegenerationBlocks()", count)
    with Notebook(browser, address, "again.ipynb") as notebook:
        notebook.run_all()
        for _ in range(3):
            notebook.run_cell(1, wait=True)
        notebook.run_cell(2, wait=True)
        notebook.page.get_by_text("figures 1").wait_for()
        notebook.widget().slide("n", 0.2)
        assert not notebook.errors


def test_sharp_and_fitting_in_half_a_retina_screen(browser, address, folder):
    write_notebook(folder / "small.ipynb", SETUP, "tl.widgets.ConcaveMajorant()")
    with Notebook(browser, address, "small.ipynb", size=(900, 1000), ratio=2) as notebook:
        widget = notebook.run_all().widget()
        sharp = "image => Math.abs(image.naturalWidth - 2 * image.clientWidth) <= 2"
        notebook.page.wait_for_function(sharp, arg=widget.picture.element_handle())
        assert widget.root.evaluate("root => root.scrollWidth <= root.clientWidth + 1")


@pytest.mark.parametrize("host", ["notebook", "voila"])
def test_live_in_other_hosts(browser, tmp_path, host):
    if not os.environ.get("CI"):
        pytest.importorskip(host)
    write_notebook(tmp_path / "one.ipynb", SETUP, "tl.widgets.LikelihoodStaircase()")
    command = [sys.executable, "-m", host] + ["one.ipynb"] * (host == "voila")
    with serve(tmp_path, command, as_root=host != "voila") as address:
        if host == "voila":
            page = browser.new_page()
            page.goto(address)
        else:
            page = Notebook(browser, address, "one.ipynb", route="notebooks").run_all().page
        widget = Widget(page, page.locator(".tarlab-lab"))
        before = widget.readings()
        widget.slide("a", 0.3)
        assert widget.readings() != before
        page.close()


def test_the_server_wants_a_token_even_if_the_users_settings_say_otherwise(tmp_path):
    (tmp_path / ".jupyter").mkdir()
    settings = {"IdentityProvider": {"token": ""}, "ServerApp": {"token": ""}}
    (tmp_path / ".jupyter/jupyter_server_config.json").write_text(json.dumps(settings))
    with serve(tmp_path) as address, pytest.raises(HTTPError, match="403"):
        urlopen(f"{address}/api/contents?token={TOKEN}")
    assert "?token=" in (tmp_path / ".jupyter/server.log").read_text()


SLOW = """
import time
lab = tl.widgets.RegenerationBlocks()
lab.observe(lambda change: time.sleep(1.5), "seed")
lab"""

WATCH_STATUS = """indicator => {
    window.seen = [];
    new MutationObserver(() => seen.push(indicator.dataset.status))
        .observe(indicator, { attributeFilter: ["data-status"] });
}"""


def test_only_a_slow_callback_shows_the_kernel_as_busy(browser, address, folder):
    write_notebook(folder / "slow.ipynb", SETUP, SLOW)
    with Notebook(browser, address, "slow.ipynb") as notebook:
        widget, page = notebook.run_all().widget(), notebook.page
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").evaluate(WATCH_STATUS)
        for _ in range(8):
            with widget.changing():
                widget.handle("half_width").press("ArrowRight")
        # On a loaded machine, a quick callback can be slow now and then.
        assert page.evaluate("seen").count("busy") < 4
        page.evaluate("seen.length = 0")
        widget.root.get_by_role("button", name="New sample").click()
        page.wait_for_function("seen.includes('busy') && seen.at(-1) === 'idle'")


NEVER_RESTING = """
from tarlab.widgets import live
live._REST_MS = 10**7
lab = tl.widgets.LikelihoodStaircase()
lab"""


@pytest.mark.parametrize("ratio", [1, 2])
def test_the_picture_in_motion_matches_the_one_at_rest(browser, address, folder, ratio):
    cells = NEVER_RESTING, "lab.set(theta=0.7, n=2_000)", "lab.live.present(sharp=True)"
    cells += ("lab.pause()",)
    write_notebook(folder / f"moving{ratio}.ipynb", SETUP, *cells)
    size = (1100, 1400)
    with Notebook(browser, address, f"moving{ratio}.ipynb", size=size, ratio=ratio) as notebook:
        notebook.run_cell(0, wait=True)
        notebook.run_cell(1, wait=True)
        widget = notebook.widget()

        def seen(state):
            widget.root.locator(f".tarlab-screen[data-state={state}]").wait_for()
            return np.array(Image.open(BytesIO(widget.pixels())).convert("L"), int)

        sharp = f"image => Math.abs(image.naturalWidth - {ratio} * image.clientWidth) <= 2"
        notebook.page.wait_for_function(sharp, arg=widget.picture.element_handle())
        before = seen("rest")
        notebook.run_cell(2, wait=True)
        moving = seen("moving")
        notebook.run_cell(3, wait=True)
        after = seen("rest")
        # This changes no pixel, so its patch is empty.
        notebook.run_cell(4, wait=True)
        assert np.array_equal(seen("moving"), after)
        assert not notebook.errors
    # JPEG's ripples are faint. A tile that is stale or misplaced has a mark on bare ground.
    assert np.abs(moving - after).max() < 80 < np.abs(before - after).max()


FAILING_SLOWLY = """
import time
class Failing(tl.widgets.RegenerationBlocks):
    def compute(self):
        if self.seed == 1:
            time.sleep(1)
            raise RuntimeError("no picture")
        return super().compute()
lab = Failing()
lab"""


def test_a_released_widget_comes_back_before_it_has_a_picture(browser, address, folder):
    cells = FAILING_SLOWLY, "lab.release()", "lab.seed = 1", "lab.seed = 2"
    write_notebook(folder / "back.ipynb", SETUP, *cells)
    with Notebook(browser, address, "back.ipynb", size=(1400, 2400)) as notebook:
        for cell in range(4):
            notebook.run_cell(cell, wait=True)
        notebook.page.locator(".tarlab-note", has_text="no picture").wait_for(timeout=10_000)
        notebook.run_cell(4, wait=True)
        notebook.page.locator(".tarlab-value").first.wait_for()
        assert notebook.widget().note() == ""
