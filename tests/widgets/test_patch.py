"""A frame with its patch laid over it is the picture."""

from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tarlab.widgets import LikelihoodStaircase, OccupationLaw, patch
from tarlab.widgets.images import png


def decoded(image):
    return np.array(Image.open(BytesIO(image)).convert("RGBA"))


def runs(packed_runs):
    return np.frombuffer(packed_runs, "<u2").reshape(-1, 3).astype(int)


def laid_over(frame, tiles):
    """What the page does, from the patch's description of itself."""
    picture, side = frame.copy(), tiles["side"]
    for left, top, width in runs(tiles["erased"]):
        picture[top : top + side, left : left + width] = 255
    if tiles["sheet"]:
        sheet = decoded(tiles["sheet"])
        strip = np.hstack(np.split(sheet, len(sheet) // side))
        for left, top, width in runs(tiles["drawn"]):
            picture[top : top + side, left : left + width], strip = np.hsplit(strip, [width])
    return picture


def packed(picture):
    return picture.view(np.uint32)[..., 0]


@pytest.mark.parametrize("seed", range(25))
def test_with_a_lossless_sheet_any_change_at_any_size_is_restored_exactly(seed, monkeypatch):
    monkeypatch.setattr(patch, "jpeg", png)
    rng = np.random.default_rng(seed)
    height, width = rng.integers(patch.SIDE, [120, 1_200])
    frame = rng.integers(256, size=(height, width, 4), dtype=np.uint8) | np.uint8([0, 0, 0, 255])
    picture = frame.copy()
    picture[rng.random((height, width)) < 10 ** rng.uniform(-4, -1), seed % 3] ^= 1
    picture[rng.integers(height) :, rng.integers(width) : rng.integers(2 * width)] = 255
    picture[-1, -1, 0] ^= seed % 2
    tiles = patch.patch(packed(picture), packed(frame))
    assert np.array_equal(laid_over(frame, tiles), picture)
    # The page cuts each run from one row of the sheet.
    ends = np.cumsum(runs(tiles["drawn"])[:, 2])
    across = patch.SIDE * patch.TILES_ACROSS
    assert set(range(across, int(ends.max(initial=0)), across)) <= set(ends)


def test_a_flat_color_is_not_tinted_by_its_neighbor_on_the_sheet():
    frame = np.full((64, 1_024, 4), 255, np.uint8)
    picture = frame.copy()
    picture[:16, :512, :3], picture[48:, :512, :3] = (86, 180, 233), (213, 94, 0)
    shown = laid_over(frame, patch.patch(packed(picture), packed(frame)))
    assert np.abs(shown.astype(int) - picture).max() <= 3


def test_a_move_sends_a_small_patch_and_moving_back_clears_it():
    lab = OccupationLaw().wait()
    screen = lab.live.screen
    lab.live.present(sharp=True)
    sharp = screen.frame
    lab.paths = 700
    assert screen.frame == sharp
    frame = decoded(b64decode(sharp.partition(",")[2]))
    picture = np.array(lab.engine.picture(960).convert("RGBA"), int)
    assert np.abs(laid_over(frame, screen.patch) - picture).max() < 100
    assert np.abs(frame - picture).max() > 200
    assert runs(screen.patch["drawn"])[:, 2].sum() * patch.SIDE < frame[..., 0].size / 5
    lab.paths = 1_000
    assert not any(screen.patch[part] for part in ("erased", "drawn", "sheet"))


def test_a_whole_frame_follows_a_release_or_a_resize_in_motion():
    lab = LikelihoodStaircase()
    screen = lab.live.screen
    before = screen.frame
    lab.release(keep_controls=True)
    lab.a = 0.5
    assert screen.frame != before
    assert screen.patch == {}
    before = screen.frame
    lab.play("a")
    screen.pixels = 700
    assert screen.frame != before
    assert screen.patch == {}
