"""Rewrite docs/reference.md, and the gallery of docs/widgets.md with its screenshots."""

import inspect
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

import tarlab as tl
from tarlab.widgets.images import compact

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT))
from tests.browser.jupyter import Notebook, chromium, serve, write_notebook  # noqa: E402

NAMES = [
    *("KalmanFilter", "LikelihoodStaircase", "EstimatorRace", "PoissonLimitSimulator"),
    *("ThresholdExplorer", "RegenerationBlocks", "SplitChain", "OccupationLaw"),
    *("ConcaveMajorant", "CubeRootRate"),
]
ARGUMENTS = {"LikelihoodStaircase": "zoom=0.5, candidate=0.9"}


def entry(name: str) -> str:
    lab = getattr(tl.widgets, name)()
    lists = {
        "Controls": [f"`{control}`" for control in lab.declared],
        "Panels": [f"`{panel}`" for panel in lab.view_class.panel_names()],
        "Presets": [f'"{preset}"' for preset in lab.presets],
    }
    rows = "".join(f"- {label}: {', '.join(items)}\n" for label, items in lists.items())
    return (
        f"\n### {name}\n\n{lab.__doc__.splitlines()[0]}\n\n![{name}](images/{name}.png)\n\n{rows}"
    )


def reference(module: object) -> str:
    rows = []
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.isfunction(thing) or inspect.isclass(thing) or hasattr(thing, "rvs"):
            sentence = " ".join(inspect.getdoc(thing).partition("\n\n")[0].split()).split(". ")[0]
            rows.append(f"| `{name}` | {sentence.rstrip('.').replace('|', '&#124;')} |\n")
    return f"\n## {module.__name__}\n\n| Name | What it is |\n|---|---|\n{''.join(rows)}"


heading = """# Reference

Every public name. `help(name)` gives its arguments, its mathematics and an example. Randomness
comes only through `rng=`. A result is frozen, prints a summary, and has `.plot(ax=None)`. The
widgets are in the [gallery](widgets.md), and the commands in [running](running.md).
"""
modules = tl, tl.threshold, tl.chains, tl.monotone, tl.studies, tl.datasets
(ROOT / "docs/reference.md").write_text(heading + "".join(map(reference, modules)), "utf-8")

(ROOT / "docs/images").mkdir(exist_ok=True)
with tempfile.TemporaryDirectory() as folder, serve(folder) as address, chromium() as browser:
    cells = [f"tl.widgets.{name}({ARGUMENTS.get(name, '')})" for name in NAMES]
    write_notebook(Path(folder) / "gallery.ipynb", "import tarlab as tl", *cells)
    with Notebook(browser, address, "gallery.ipynb") as notebook:
        notebook.run_all()
        for index, name in enumerate(NAMES):
            shot = Image.open(BytesIO(notebook.widget(index).root.screenshot()))
            (ROOT / f"docs/images/{name}.png").write_bytes(compact(shot))

page = ROOT / "docs/widgets.md"
manual = page.read_text("utf-8").partition("\n## Gallery")[0]
page.write_text(f"{manual}\n## Gallery\n{''.join(map(entry, NAMES))}", "utf-8")
