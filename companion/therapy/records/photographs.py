"""A picture as it is uploaded, made fit to keep: upright, no larger than a screen, and without its time and place."""

import re
from contextlib import suppress
from pathlib import Path, PurePath

from companion.decks.reading import LARGEST_IMAGE_MB
from companion.errors import Problem
from companion.files import printable
from companion.language.details import people_in
from companion.therapy.library import library
from speech.language.language import Language

LONGEST_SIDE = 1600
_BY_A_DEVICE = re.compile(r"\d{4}|^(img|image|immagine|foto|photo|dsc\w?|pxl|screenshot|schermata|scan)\b", re.I)


def scaled_picture(path: Path, name: str) -> tuple[str, bytes]:
    """Its media type and content. A small moving picture stays as it is, since it may show an action."""
    from PIL import Image  # here, since only an upload need wait for these

    from companion.decks.photographs import LARGEST_PHOTOGRAPH_MB, as_webp, open_photograph

    try:
        scaled = open_photograph(path, LONGEST_SIDE)
    except Problem as error:
        raise Problem("not_a_picture", name=name, megabytes=LARGEST_PHOTOGRAPH_MB) from error
    with suppress(OSError), Image.open(path, formats=("GIF", "WEBP")) as image:
        if getattr(image, "is_animated", False) and path.stat().st_size <= LARGEST_IMAGE_MB * 10**6:
            return Image.MIME[str(image.format)], path.read_bytes()
    return "image/webp", as_webp(scaled)


def name_in(file_name: str, language: Language) -> str:
    """ "03_tazza blu (2).jpg" names its picture, and "IMG_2041.HEIC" does not."""
    stem = printable(PurePath(file_name).stem.replace("_", " ").replace("-", " "))
    name = " ".join(re.sub(r"\(?\b\d+\b[.)]?", " ", stem).split())
    return "" if _BY_A_DEVICE.search(stem) or re.search(r"\d", name) or not language.words(name) else name


def in_usual_case(name: str, language: Language) -> str:
    """ "Tazza" is the library's "tazza" for a goal, while "Maria" and "zia Maria" keep their capital."""
    first, space, rest = name.lower().partition(" ") if name.isupper() else name.partition(" ")
    is_a_thing = any(item.unit.text == first.lower() for item in library(language.code))
    return (first if people_in(language, first) and not is_a_thing else first.lower()) + space + rest
