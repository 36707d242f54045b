"""Small copies of students' pictures, which keep nothing but the pixels."""

import base64
import io
from contextlib import suppress
from pathlib import Path
from typing import Any

from PIL import Image

WIDTH = 540
MOST_PIXELS = 50_000_000  # a figure of 8 inches square at 900 dpi is just over this


def thumbnail(content: bytes) -> bytes:
    """A small PNG, or nothing if the content is no picture."""
    # Pillow fails in many ways on a file that is not a picture.
    with suppress(Exception):
        picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "TIFF"])
        if picture.width * picture.height <= MOST_PIXELS:
            drawn = picture.convert("RGBA")
            drawn.thumbnail((WIDTH, WIDTH))
            flat = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn)
            small = io.BytesIO()
            flat.convert("RGB").quantize(64, Image.Quantize.FASTOCTREE).save(
                small, "PNG"
            )
            return small.getvalue()
    return b""


def saved_thumbnail(file: Any) -> str:
    """The thumbnail of the file that a check was given, in Base64."""
    try:
        return base64.b64encode(thumbnail(Path(file).read_bytes())).decode()
    except (OSError, TypeError, ValueError):
        return ""
