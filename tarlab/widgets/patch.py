"""The tiles in which a picture differs from the one that the page already has.

Each byte and each pixel takes time on the way to the screen, and most of a figure holds still.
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
_WHITE = 0xFFFFFFFF


def patch(pixels: Pixels, frame: Pixels) -> dict[str, Any]:
    """What turns `frame` into `pixels`: runs of tiles that are `erased`, and runs that are `drawn`.

    A run is a left, a top and a width in the picture, as three little-endian 16-bit numbers. The
    drawn tiles fill the JPEG `sheet` in reading order.
    """
    tops, lefts = _changed_corners(pixels, frame)
    tiles = sliding_window_view(pixels, (SIDE, SIDE))[tops, lefts]
    white = tiles.min(axis=(1, 2)) == _WHITE
    return {
        "side": SIDE,
        "erased": _runs(tops[white], lefts[white]),
        "drawn": _runs(tops[~white], lefts[~white]),
        "sheet": None if white.all() else jpeg(_sheet(tiles[~white])),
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


def _runs(tops: Indices, lefts: Indices) -> bytes:
    """Join the tiles that lie side by side both in the picture and on a sheet."""
    begins = np.arange(len(tops)) % TILES_ACROSS == 0
    begins[1:] |= (lefts[1:] != lefts[:-1] + SIDE) | (tops[1:] != tops[:-1])
    widths = SIDE * np.bincount(begins.cumsum() - 1)
    return np.array([lefts[begins], tops[begins], widths], "<u2").T.tobytes()


def _sheet(tiles: Pixels) -> Pixels:
    sheet = np.zeros((-(-len(tiles) // TILES_ACROSS), SIDE, TILES_ACROSS, SIDE), tiles.dtype)
    row, column = np.divmod(np.arange(len(tiles)), TILES_ACROSS)
    sheet[row, :, column] = tiles
    return sheet.reshape(-1, TILES_ACROSS * SIDE)
