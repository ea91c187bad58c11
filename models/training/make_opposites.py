"""Builds the table of opposites from MultiWordNet. It refers to the rows of the word table."""

import itertools
import re
from collections import defaultdict

import numpy as np

from models.training.make_word_table import senses_of_words, wordnet_rows
from models.training.shipped import LANGUAGES, WORD_TABLES

RAREST = 2.5  # on the Zipf scale


def sense_pairs(table: str, relation: str) -> list[tuple[str, str]]:
    pattern = re.compile(rf"""\(['"]{relation}['"],['"](\S+?)['"],['"](\S+?)['"]""")
    return [(found[1], found[2]) for row in wordnet_rows(table) if (found := pattern.search(row))]


def build(language: str) -> None:
    with np.load(WORD_TABLES / f"words-{language}.npz") as table:
        words, zipf = table["words"].tobytes().decode().split("\n"), table["zipf"]
    senses, members, akin = senses_of_words(language), defaultdict(list), defaultdict[str, list[int]](list)
    for row, word in enumerate(words):
        for sense in senses.get(word, []) if zipf[row] >= RAREST else []:
            members[sense].append(row)
    for sense, similar in sense_pairs("common/common_relation", "&"):
        akin[sense] += members[similar]  # "gelido" is opposite to "caldo" by way of "freddo"
    pairs = {
        (min(a, b), max(a, b))
        for sense, opposite in sense_pairs("english/english_relation", "!")
        for a, b in itertools.product(members[sense], members[opposite] + akin[opposite])
        if a != b
    }
    np.savez_compressed(WORD_TABLES / f"opposites-{language}.npz", pairs=np.array(sorted(pairs), np.uint16))


def make() -> None:
    for code in LANGUAGES:
        build(code)
