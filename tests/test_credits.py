import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_credits_give_a_licence_for_each_library_that_the_program_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    section = (ROOT / "docs/credits.md").read_text(encoding="utf-8").split("## Libraries")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (`.+`) \| .+ \| \w.* \|$", section, re.MULTILINE)
    assert {name for row in rows for name in re.findall(r"`(.+?)`", row)} == needed
