"""Programs written against a release keep working: its public names, and their arguments, are all still there."""

import importlib
import inspect
import json
from pathlib import Path

import pytest

# For each name of release 037c8df: its parameters in order, or null if it is not a function or a class.
RELEASED = json.loads((Path(__file__).parent / "public-names.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("module", RELEASED)
def test_released_names_take_their_released_arguments(module):
    for name, parameters in RELEASED[module].items():
        found = importlib.import_module(module)
        for part in name.split("."):
            found = getattr(found, part)
        if parameters is not None:
            signature = inspect.signature(found)
            assert list(signature.parameters)[: len(parameters)] == parameters, name
            signature.bind(*parameters)
