"""Writes the lists of given names, from the libraries Faker and Mimesis."""

import json
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files

from models.training.shipped import WORDING
from speech.language.language import language, plain
from speech.language.meaning import word_table

LOCALES = {"it": ["it_IT"], "en": ["en_US", "en_GB"]}
NEIGHBOURS = ["it_IT", "en_US", "en_GB", "es_ES", "de_AT", "de_CH", "fr_FR", "pt_BR"]
# On the Zipf scale. A name that is a commoner word than this, such as "primo" or "will", is mostly that word.
COMMONEST_OWN, COMMONEST_FOREIGN = 5.5, 4.6


def fakers(locales: list[str]) -> set[str]:
    return {
        name for locale in locales for name in import_module(f"faker.providers.person.{locale}").Provider.first_names
    }


def names_for(code: str) -> Iterator[str]:
    spoken = language(code)
    listed = json.loads(files("mimesis").joinpath(f"datasets/{code}/person.json").read_bytes())["names"]
    own = {*fakers(LOCALES[code]), *listed["male"], *listed["female"]}
    for name in own | fakers(NEIGHBOURS):
        is_word = spoken.has_word(name.lower())
        commonness = word_table(spoken).commonness(name.lower()) if is_word else 0
        is_plain = name.isalpha() and len(name) > 2 and plain(name) not in spoken.function_words | spoken.fillers
        if is_plain and commonness < (COMMONEST_OWN if name in own else COMMONEST_FOREIGN):
            yield plain(name)


def make() -> None:
    for code in LOCALES:
        path = WORDING / code / "learnt" / "names.txt"
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(sorted(set(names_for(code)))) + "\n", encoding="utf-8")
