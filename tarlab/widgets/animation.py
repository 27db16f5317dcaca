"""An animation over one control, as a GIF or as numbered frames."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from tarlab._core import checks
from tarlab.widgets.grid import Grid, Vary, frames, grid
from tarlab.widgets.images import few_colors

if TYPE_CHECKING:
    from tarlab.widgets.base import Lab

_MOST_FRAMES = 500


def write_gif(lab: "Lab[Any]", path: Path, vary: Vary, frames_per_second: float) -> None:
    duration = 1000 / checks.positive("frames_per_second", frames_per_second)
    shown = frames(lab, _one_control(lab, vary), banner=True)
    first, *rest = (few_colors(engine.picture(960)) for engine in shown)
    first.save(path, "GIF", save_all=True, append_images=rest, duration=duration, loop=0)


def write_frames(lab: "Lab[Any]", prefix: Path, vary: Vary, format: str) -> list[Path]:
    checks.one_of("format", format, ["pdf", "png", "svg"])
    values = _one_control(lab, vary)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    paths = []
    for number, engine in enumerate(frames(lab, values, banner=True)):
        paths.append(prefix.with_name(f"{prefix.name}-{number}.{format}"))
        engine.view.figure.savefig(paths[-1], dpi=200)
    return paths


def _one_control(lab: "Lab[Any]", vary: Vary) -> Grid:
    values = grid(lab, vary)
    if len(values) != 1:
        raise ValueError(f"vary must name one control for an animation, not {list(values)}")
    if (count := len(*values.values())) > _MOST_FRAMES:
        raise ValueError(f"vary has {count:,} values; an animation takes {_MOST_FRAMES} at most")
    return values
