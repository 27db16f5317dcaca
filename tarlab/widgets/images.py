"""Pixels as image files, for the page and for exports."""

from base64 import b64encode
from io import BytesIO

import numpy as np
from PIL import Image

from tarlab.views.painter import Pixels


def as_image(pixels: Pixels) -> Image.Image:
    """It shares its memory with `pixels`."""
    height, width = pixels.shape
    return Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)


def jpeg(pixels: Pixels) -> bytes:
    """Ten times quicker to make than a PNG, so it serves for motion."""
    file = BytesIO()
    # Subsampled color would bleed between the unrelated tiles of a patch.
    as_image(pixels).save(file, "JPEG", quality=70, subsampling="4:4:4")
    return file.getvalue()


def png(pixels: Pixels) -> bytes:
    file = BytesIO()
    as_image(pixels).convert("RGB").save(file, "PNG", compress_level=1)
    return file.getvalue()


def data_uri(image: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{b64encode(image).decode()}"


def few_colors(picture: Image.Image) -> Image.Image:
    reduced = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    # Averaging leaves the ground a shade off white, which shows against the page.
    palette = np.reshape(reduced.getpalette() or [], (-1, 3))
    palette[palette.min(axis=1) >= 252] = 255
    reduced.putpalette(palette.ravel().tolist())
    return reduced


def compact(picture: Image.Image) -> bytes:
    """A small PNG, for files that keep the picture."""
    file = BytesIO()
    few_colors(picture).save(file, "PNG")
    return file.getvalue()
