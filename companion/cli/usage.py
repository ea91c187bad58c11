"""A mistake on the command line, told in the user's language."""

import sys
from contextlib import suppress
from enum import Enum
from inspect import signature
from itertools import pairwise
from typing import Any, Literal, get_args, get_origin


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
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "cantastorie"
    line, parameter = wording.line, getattr(error, "param", None)
    if parameter is None or context is None:
        option = getattr(error, "option_name", "")
        key = "usage.needs_value" if option else "usage.other"
        if hasattr(error, "possibilities"):
            key = "usage.no_such_option"
        return f"{line(key, name=option, cause=error.format_message())} {line('usage.see_help', command=command)}"
    name = parameter.opts[0] if parameter.opts[0].startswith("-") else parameter.opts[0].upper()
    least, most = (getattr(parameter, limit, None) for limit in ("min", "max"))
    if hasattr(error, "param_type"):
        problem = line("usage.missing", name=name)
    elif choices := _choices(signature(context.command.callback).parameters[parameter.name].annotation):
        problem = line("usage.choose", name=name, choices=choices)
    elif least is not None and most is not None:
        problem = line("usage.in_range", name=name, least=least, most=most)
    else:
        problem = line("usage.bad_value", name=name, cause=error.message)
    return f"{problem} {line('usage.see_help', command=command)}"


def _choices(annotation: Any) -> list[str]:
    """The values that a command's own signature allows, if it lists them."""
    if get_origin(annotation) is Literal:
        return [str(value) for value in get_args(annotation)]
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return [str(member.value) for member in annotation]
    return [choice for part in get_args(annotation) for choice in _choices(part)]
