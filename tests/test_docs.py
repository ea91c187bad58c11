import re
import shlex
from pathlib import Path

import pytest
import typer

from companion.cli import command_line

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = sorted(
    {line for page in PAGES for line in re.findall(r"\./run (\w[^`#\n]*)", page.read_text(encoding="utf-8"))}
)


@pytest.mark.parametrize("line", [line for line in COMMANDS if not line.startswith("test") and "--help" not in line])
def test_a_printed_command_has_only_real_options(line):
    command, words = typer.main.get_command(command_line()), shlex.split(line)
    while words and words[0] in getattr(command, "commands", {}):
        command = command.commands[words.pop(0)]
    assert command.name and command.make_context(command.name, words).args == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
