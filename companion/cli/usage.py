"""A mistake on the command line, told in the user's language."""

import re
import sys
from contextlib import suppress
from itertools import pairwise
from typing import Any

import typer

# Typer offers only this one of its parser's errors by name.
UsageError: Any = typer.BadParameter.__base__


def usage_problem(error: Any) -> str:
    # Imported here, so that a command that is right starts sooner.
    from companion.errors import Problem
    from companion.settings import Settings, load_settings
    from companion.wording import LANGUAGES, Wording

    code = Settings().lang
    with suppress(Problem):
        code = load_settings().lang
    given = [value for option, value in pairwise(sys.argv) if option == "--lang" and value in LANGUAGES]
    wording = Wording(given[-1] if given else code)
    command = error.ctx.command_path if error.ctx else "cantastorie"
    line, parameter = wording.line, getattr(error, "param", None)
    if parameter is None:
        option = getattr(error, "option_name", "")
        key = "usage.needs_value" if option else "usage.other"
        if hasattr(error, "possibilities"):
            key = "usage.no_such_option"
        return f"{line(key, name=option, cause=error.format_message())} {line('usage.see_help', command=command)}"
    name = parameter.opts[0] if parameter.opts[0].startswith("-") else parameter.opts[0].upper()
    least, most = (getattr(parameter, limit, None) for limit in ("min", "max"))
    if hasattr(error, "param_type"):
        problem = line("usage.missing", name=name)
    elif choices := re.findall("'([^']+)'", error.message.partition(" one of ")[2]):
        problem = line("usage.choose", name=name, choices=choices)
    elif least is not None and most is not None:
        problem = line("usage.in_range", name=name, least=least, most=most)
    else:
        problem = line("usage.bad_value", name=name, cause=error.message)
    return f"{problem} {line('usage.see_help', command=command)}"
