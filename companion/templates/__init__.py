"""HTML from templates. Everything that users wrote is escaped; only the program's own styles are not."""

import base64
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from companion.decks.deck import Picture
from companion.decks.reading import IMAGE_TYPES
from companion.wording import Wording

STYLES = Path(__file__).with_name("styles")


def render(template: str, wording: Wording, /, **values: object) -> str:
    return _environment().get_template(template).render(lang=wording.code, line=wording.line, wording=wording, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"style": _style, "embedded": _embedded}
    return environment


def _style(name: str) -> Markup:
    return Markup((STYLES / name).read_text(encoding="utf-8"))


def _embedded(picture: Picture) -> str:
    """So that an exported page is one file."""
    if not (file := picture.image_file) or file.suffix.lower() not in IMAGE_TYPES:
        return ""
    return f"data:image/{IMAGE_TYPES[file.suffix.lower()]};base64,{base64.b64encode(file.read_bytes()).decode()}"
