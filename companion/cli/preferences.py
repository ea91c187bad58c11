"""`settings`."""

from typing import Annotated

import msgspec
import typer

from companion.cli import common
from companion.cli.common import explained
from companion.devices.terminal.displays import print_json
from companion.errors import Problem
from companion.settings import Settings, load_settings, save_settings, settings_file
from speech.language.invisible import visible


@explained
def settings(
    changes: Annotated[list[str] | None, typer.Argument(help="Such as rate=200 or lang=en.")] = None,
    json: common.Json = False,
) -> None:
    """Show the saved settings, or change them."""
    values = {
        name.strip().lower().replace("-", "_"): value
        for name, _, value in (visible(change).partition("=") for change in changes or [])
    }
    for name in values.keys() - set(Settings.__struct_fields__):
        raise Problem("no_such_setting", name=name, names=Settings.__struct_fields__)
    if values:
        save_settings(**values)
    current = msgspec.structs.asdict(load_settings())
    if json:
        return print_json(current)
    print(
        f"# {settings_file()}",
        *(f"{name}={str(value).lower() if isinstance(value, bool) else value}" for name, value in current.items()),
        sep="\n",
    )
