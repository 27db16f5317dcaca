"""A widget as HTML that needs no kernel: sliders over frames rendered beforehand."""

import json
import math
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tarlab._core import checks
from tarlab.widgets.engine import Engine
from tarlab.widgets.grid import Vary, frames, grid
from tarlab.widgets.images import compact, data_uri
from tarlab.widgets.screen import CAPTION_CSS, CAPTION_JS

if TYPE_CHECKING:
    from tarlab.widgets.base import Lab

_HERE = Path(__file__).parent
# One and a half times the width on screen: sharp enough when enlarged, at half the bytes of 2×.
_FRAME_WIDTH = 1440


def page(lab: "Lab[Any]", vary: Vary, title: str, max_megabytes: float) -> str:
    """A whole document. Pasted into another page, it works there too."""
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        # An empty icon stops the browser from asking the server for one.
        f'<link rel="icon" href="data:,">\n<title>{escape(title or type(lab).__name__)}</title>\n'
        f"{fragment(lab, vary, title, max_megabytes)}\n</html>\n"
    )


def fragment(lab: "Lab[Any]", vary: Vary = None, title: str = "", max_megabytes: float = 25) -> str:
    """One custom element and the script that defines it, once for the page."""
    limit, values = checks.positive("max_megabytes", max_megabytes), grid(lab, vary)
    count = math.prod(map(len, values.values()))
    expected = count * len(_source(lab.wait().engine)) / 1e6
    if expected > limit:
        shape = " × ".join(str(len(stops)) for stops in values.values())
        raise ValueError(
            f"vary makes {shape} = {count:,} frames, about {expected:,.1f} MB, which is over "
            f"max_megabytes={limit:g}. Give fewer values, or raise that limit."
        )
    sliders = [
        {
            "name": name,
            "label": lab.declared[name].label,
            "texts": [lab.declared[name].text(value) for value in stops],
            "start": stops.index(lab.values[name]) if lab.values[name] in stops else 0,
        }
        for name, stops in values.items()
    ]
    data = {
        "title": title,
        "style": lab.style,
        "aspect": lab.view_class.size[0] / lab.view_class.size[1],
        "sliders": sliders,
        "frames": [
            engine.caption() | {"source": _source(engine)} for engine in frames(lab, values)
        ],
    }
    css = json.dumps(CAPTION_CSS + (_HERE / "player.css").read_text("utf-8"))
    script = f"const STYLE = {css};\n{CAPTION_JS}{(_HERE / 'player.js').read_text('utf-8')}"
    return (
        f'<tarlab-player data-player="{escape(json.dumps(data))}"></tarlab-player>\n'
        f'<script>if (!customElements.get("tarlab-player")) {{\n{script}}}</script>'
    )


def _source(engine: Engine) -> str:
    return data_uri(compact(engine.picture(_FRAME_WIDTH)), "png")
