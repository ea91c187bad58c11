import ast
import sys
from pathlib import Path

import rules

IMPURE = {"os", "io", "time", "datetime", "pathlib", "socket", "subprocess", "sys", "threading", "secrets"}


def test_the_rules_import_only_the_pure_standard_library():
    imported = set()
    for path in Path(rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            imported |= {alias.name for alias in node.names} if isinstance(node, ast.Import) else set()
            imported |= {node.module} if isinstance(node, ast.ImportFrom) else set()
    assert {name.split(".")[0] for name in imported} <= (sys.stdlib_module_names - IMPURE) | {"rules"}
