"""The tiles in which a picture differs from the one that the page already has.

Every 15 kB adds about a millisecond on the way to the screen, and most of a figure holds still.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tarlab._core.types import Indices
from tarlab.views.painter import Pixels
from tarlab.widgets.images import jpeg

# A whole number of JPEG's blocks, so that no tile colors its neighbor on the sheet.
SIDE = 16
TILES_ACROSS = 32


def patch(pixels: Pixels, frame: Pixels) -> dict[str, Any]:
    """What turns `frame` into `pixels`; empty if they are the same.

    The tiles fill the `sheet` in reading order. They are cut from it again in runs, each with a
    `left`, a `top` and a `width` in the picture.
    """
    tops, lefts = _changed_corners(pixels, frame)
    count = len(tops)
    if not count:
        return {}
    begins = np.arange(count) % TILES_ACROSS == 0
    begins[1:] |= (lefts[1:] != lefts[:-1] + SIDE) | (tops[1:] != tops[:-1])
    starts = np.flatnonzero(begins)
    return {
        "sheet": jpeg(_sheet(pixels, tops, lefts)),
        "side": SIDE,
        "left": lefts[starts].tolist(),
        "top": tops[starts].tolist(),
        "width": (SIDE * np.diff(starts, append=count)).tolist(),
    }


def _changed_corners(pixels: Pixels, frame: Pixels) -> tuple[Indices, Indices]:
    height, width = pixels.shape
    rows, columns = -(-height // SIDE), -(-width // SIDE)
    differs = np.zeros((rows * SIDE, columns * SIDE), bool)
    np.not_equal(pixels, frame, out=differs[:height, :width])
    changed = differs.reshape(rows, SIDE, -1).any(axis=1).reshape(rows, columns, SIDE).any(axis=2)
    row, column = np.nonzero(changed)
    # A tile that would overhang the picture moves inward.
    return np.minimum(SIDE * row, height - SIDE), np.minimum(SIDE * column, width - SIDE)


def _sheet(pixels: Pixels, tops: Indices, lefts: Indices) -> Pixels:
    sheet = np.zeros((-(-len(tops) // TILES_ACROSS), SIDE, TILES_ACROSS, SIDE), pixels.dtype)
    row, column = np.divmod(np.arange(len(tops)), TILES_ACROSS)
    sheet[row, :, column] = sliding_window_view(pixels, (SIDE, SIDE))[tops, lefts]
    return sheet.reshape(-1, TILES_ACROSS * SIDE)
