"""Builds the table of opposites from MultiWordNet. Run it after `build_word_table.py`, whose rows it refers to.

python -m speech.language.build_opposites it
"""

import itertools
import re
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from speech.language.build_word_table import senses_of_words, wordnet_rows

RAREST = 2.5  # on the Zipf scale
DATA = Path(__file__).parent / "data"


def sense_pairs(table: str, relation: str) -> list[tuple[str, str]]:
    pattern = re.compile(rf"""\(['"]{relation}['"],['"](\S+?)['"],['"](\S+?)['"]""")
    return [(found[1], found[2]) for row in wordnet_rows(table) if (found := pattern.search(row))]


def build(language: str) -> None:
    with np.load(DATA / f"words-{language}.npz") as table:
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
    np.savez_compressed(DATA / f"opposites-{language}.npz", pairs=np.array(sorted(pairs), np.uint16))


if __name__ == "__main__":
    build(sys.argv[1])
