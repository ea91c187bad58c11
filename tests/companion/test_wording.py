import re
from pathlib import Path
from string import Formatter

import pytest

from companion.wording import LANGUAGES, Wording, catalogue

ROOT = Path(__file__).parents[2]
LISTS_OF_WORDS = {"words", "grammar", "annaotto_words", "braille"}


def fields(entry):
    forms = entry.values() if isinstance(entry, dict) else entry if isinstance(entry, list) else [entry]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def test_the_catalogues_have_the_same_lines_with_the_same_fields():
    italian, english = (
        {
            (section, key): section in LISTS_OF_WORDS or fields(entry)
            for section, lines in catalogue(code).items()
            for key, entry in lines.items()
        }
        for code in LANGUAGES
    )
    assert italian == english


def test_every_line_that_the_code_names_exists():
    source = "\n".join(
        path.read_text(encoding="utf-8")
        for name in ("companion", "speech", "models", "rules")
        for path in (ROOT / name).rglob("*.*")
        if path.suffix in (".py", ".html")
    )
    lines = catalogue("it")
    wanted = set(re.findall(r"""(?:say|line|confirm)\(\s*["'](\w+)\.(\w+)["']""", source))
    wanted |= {("errors", reason) for reason in re.findall(r'(?:Problem|SpeechError|ModelError)\(\s*"(\w+)"', source)}
    wanted |= {("refusals", reason) for reason in re.findall(r'(?:Illegal\(|require\(.*, )"(\w+)"', source)}
    assert len(wanted) > 200
    assert {(section, key) for section, key in wanted if key not in lines[section]} == set()


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_two_commands_share_a_key_or_a_phrase(code):
    always = "repeat help pause quit faster slower hush finished undo codes"
    always += " whose_turn scores top_card counts describe history hand playable rules"
    wording = Wording(code)
    for own in ("read_back correct overrule", "challenge explain chain my_sides"):
        commands = f"{always} {own}".split()
        sounds = [wording.language.sound_of(phrase) for ways in wording.phrases(*commands).values() for phrase in ways]
        assert len({wording.section("keys")[command] for command in commands}) == len(commands)
        assert len(set(sounds)) == len(sounds)


def test_italian_grammar():
    wording = Wording("it")
    assert [wording.line("table.turn", name=name) for name in ("Anna", "Elena")] == ["Tocca ad Anna.", "Tocca a Elena."]
