"""Slider to pixels, and frames a second in a drag, in JupyterLab and Chromium.

python -m benchmarks.browser [--stock] [WIDGET ...]
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

import tarlab as tl
from benchmarks.bare_browser import bare_page
from benchmarks.peers import sliders
from tests.browser.jupyter import TOKEN, serve, write_notebook

PROBE = (Path(__file__).parent / "probe.js").read_text()
SETUP = f"""
import sys; sys.path.append({str(Path(__file__).parents[1])!r})
import tarlab as tl
from benchmarks.peers import with_interact, with_ipympl"""
ONE_SERIES = ("LikelihoodStaircase", "RegenerationBlocks", "ConcaveMajorant")
# This one changes only where a simulation ends, so two moves in a row can begin with one picture.
FROM_REST = "draws"
# Times interact and ipympl, for a slider that holds the axis limits and for one that moves them.
GOALS = {False: (5, 3), True: (3.5, 2)}
# A shared machine's speed drifts by a third within seconds, so tarlab and the peers take turns.
MOVES, MOVES_A_TURN = 36, 6


class Timing(NamedTuple):
    control: str
    moves_limits: bool
    ours: float
    peers: list[float]

    @property
    def ratios(self):
        return [peer / self.ours for peer in self.peers]

    @property
    def margin(self):
        """Below 1 if a goal is missed."""
        goals = GOALS[self.moves_limits]
        return min(ratio / goal for ratio, goal in zip(self.ratios, goals, strict=True))

    def __str__(self):
        ratios = ", ".join(f"{ratio:.1f}×" for ratio in self.ratios)
        return f"`{self.control}`{'†' * self.moves_limits}, {self.ours:.0f}: {ratios}"


def walk(slider):
    """Out from the default on its roomier side, and back to it."""
    home, last = slider.index, len(slider.options) - 1
    first = home[0] if isinstance(home, tuple) else home
    step = max(1, round(last / 120)) * (-1 if first > last / 2 else 1)
    reach = next(r for r in (6, 3, 2, 1) if 0 <= first + r * step <= last)
    phases = (move % (2 * reach) for move in range(1, MOVES + 1))
    stops = [first + step * min(phase, 2 * reach - phase) for phase in phases]
    return [(stop, home[1]) for stop in stops] if isinstance(home, tuple) else stops


def moves_limits(name, control):
    """Whether at least half of the moves change the limits of an axis."""
    lab = getattr(tl.widgets, name)().wait()
    slider, changes = lab.live.dashboard.inputs[control], 0
    for move, stop in enumerate(walk(slider), 1):
        before = [ax.axis() for ax in lab.engine.view.figure.axes]
        slider.index = stop
        changes += before != [ax.axis() for ax in lab.engine.view.figure.axes]
        if control == FROM_REST or move % MOVES_A_TURN == 0:
            lab.wait()
    return changes >= MOVES / 2


def median_times(run, cells, control, stops):
    """For each cell, in milliseconds."""
    times = {cell: [] for cell in cells}
    for first in range(0, MOVES, MOVES_A_TURN):
        for cell in cells:
            turn = [cell, control, stops[first : first + MOVES_A_TURN], control == FROM_REST]
            times[cell] += run(f"timeMoves(...{json.dumps(turn)})")
    return [median(times[cell]) for cell in cells]


def row(address, folder, name):
    """Each slider in turn, behind tarlab and then behind each peer. The first is also dragged."""
    inputs = sliders(getattr(tl.widgets, name)())
    moving = {control: moves_limits(name, control) for control in inputs}
    cells = [SETUP, f"lab = tl.widgets.{name}()\nlab", "with_interact(lab)", "with_ipympl(lab)"]
    cells += [f"tl.widgets.{name}(n=100_000)"] * (name in ONE_SERIES)
    write_notebook(folder / f"{name}.ipynb", *cells)
    timings, rates, growth = [], [], ""
    with bare_page(f"{address}/lab/tree/{name}.ipynb?token={TOKEN}&reset") as run:
        run(f"{PROBE}\nrunAll({len(cells) - 1})")
        for control, slider in inputs.items():
            stops = walk(slider)
            timed = range(1, 4 if timings else len(cells))
            ours, interact, ipympl, *large = median_times(run, timed, control, stops)
            if not timings:
                rates = [run(f"dragRate(...{json.dumps([c, control, stops])})") for c in (1, 2, 3)]
                growth = "".join(f"{ms / ours:.1f}×" for ms in large)
            timings.append(Timing(control, moving[control], ours, [interact, ipympl]))
        run("jupyterapp.serviceManager.sessions.shutdownAll()")
    print(name, *timings, sep="\n    ", file=sys.stderr)
    worst = min(timings, key=lambda timing: timing.margin)
    return [
        f"`{name}`",
        f"{median(timing.ours for timing in timings):.0f}",
        *(f"{median(timing.ratios[peer] for timing in timings):.1f}×" for peer in (0, 1)),
        f"{sum(timing.margin >= 1 for timing in timings)} of {len(timings)}",
        str(worst),
        " / ".join(f"{rate:.0f}" for rate in rates),
        growth,
    ]


def main(argv=()):
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=[n for n in tl.widgets.__all__ if n != "Lab"])
    parser.add_argument("--stock", action="store_true", help="plain JupyterLab, not `tarlab lab`")
    arguments = parser.parse_args(argv)
    command = [
        sys.executable,
        "-m",
        *(["jupyterlab"] if arguments.stock else ["tarlab", "lab", "."]),
    ]
    print(
        "| Widget | ms | `interact` | ipympl | Sliders at goal | Worst slider, ms: ratios "
        "| Frames a second | n = 10⁵ |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(folder, [*command, "--LabApp.expose_app_in_browser=True"]) as address,
    ):
        for name in arguments.names:
            print("|", " | ".join(row(address, Path(folder), name)), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
