"""A picture as it is uploaded, made fit to keep: upright, no larger than a screen, and without its time and place."""

import io
from pathlib import Path

from companion.decks.reading import LARGEST_IMAGE_MB
from companion.errors import Problem

LONGEST_SIDE = 1600
LARGEST_UPLOAD_MB = 100


def scaled_picture(path: Path) -> tuple[str, bytes]:
    """Its media type and content. A small moving picture stays as it is, since it may show an action."""
    from PIL import Image, ImageOps  # here, since only an upload need wait for it

    refusal, size = Problem("not_a_picture", megabytes=LARGEST_UPLOAD_MB), path.stat().st_size
    if size > LARGEST_UPLOAD_MB * 10**6:
        raise refusal
    try:
        with Image.open(path, formats=("JPEG", "PNG", "GIF", "WEBP")) as image:
            moves = image.format in ("GIF", "WEBP") and getattr(image, "is_animated", False)
            if moves and size <= LARGEST_IMAGE_MB * 10**6:
                return Image.MIME[str(image.format)], path.read_bytes()
            is_deep_grey = image.mode == "I;16"  # as scanners save it; converting would only clip it to white
            small = image.point(lambda level: level / 256).convert("L") if is_deep_grey else image
            small.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(small).convert("RGBA" if image.has_transparency_data else "RGB")
            upright.save(scaled := io.BytesIO(), "WEBP", quality=85)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise refusal from error
    return "image/webp", scaled.getvalue()
