"""Fits wording/CODE/learnt/intents.npz on wording/CODE/examples. The talk-*.jsonl cases must never be used here."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from companion.decks.reading import default_deck
from companion.games import GAMES
from companion.language.intents.features import Cast, given_names, sentence_features, word_features
from companion.language.intents.model import MEANING_WEIGHT, REMARK_BEGINS, REMARK_GOES_ON, STORY
from companion.prompts.intents import Intent
from companion.wording import Wording
from models.training.recitations import TUNING, read_cases
from models.training.shipped import LANGUAGES, WORDING
from speech.language.language import Word

NOT_REMARKS = (Intent.STORY, Intent.CARD, Intent.PLAYERS, Intent.GAME, Intent.YES, Intent.NO)
ALL_STORY = {
    *("paraphrase", "shortened", "free_paraphrase", "light_paraphrase", "other_syntax", "same_by_negation"),
    *("small_child", "negated", "other_event", "partial", "reordered", "confabulated", "nearly_whole"),
}
MIXED_TURNS = 14000


Example = tuple[str, Intent]
Arrays = dict[str, Any]


def written(code: str) -> Iterator[Example]:
    for path in sorted((WORDING / code / "examples").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                intent = Intent(line.strip("[]"))
            elif line.strip():
                yield line, intent


def set_phrases(code: str) -> list[Example]:
    """So that one which is out of place is still known for what it is."""
    phrases = Wording(code).section("phrases")
    return [(way, intent) for intent in Intent for way in phrases.get(intent, [])] * 2


def recited(code: str) -> list[list[Example]]:
    """The judge's tuning cases are stories too. A second writer's, meaning-b.jsonl, are kept for checking."""
    if code != "it":
        return [[], []]
    cases = read_cases(TUNING / "recall-tuning.jsonl") + read_cases(TUNING / "meaning-a.jsonl")
    retold = read_cases(TUNING / "retellings.jsonl")
    pieces = {piece["text"] for case in cases for piece in case["story"]} | {case["continuation"] for case in cases}
    pieces |= {unit for case in retold for unit in case["units"]}
    turns = {case["said"] for case in cases + retold if case["kind"] in ALL_STORY}
    return [[(text, Intent.STORY) for text in sorted(texts) if text] for texts in (pieces, turns)]


class Filler:
    def __init__(self, code: str) -> None:
        self.wording, self.chance, self.deck = Wording(code), Random(0), default_deck(code)
        self.names = [name for name in sorted(given_names(code)) if not self.wording.language.has_word(name)]
        self.cast = Cast.of(self.wording.language, (name for picture in self.deck.pictures for name in picture.names))

    def filled(self, line: str) -> list[Word]:
        choice, wording = self.chance.choice, self.wording
        fillings: dict[str, Callable[[], str]] = {
            "card": lambda: choice(self.deck.pictures).with_article,
            "noun": lambda: choice(self.deck.pictures).name,
            "name": lambda: choice(self.names),
            "game": lambda: choice(choice(list(GAMES.values())).names(wording)[:2]),
            "colour": lambda: wording.section("colours")[choice(self.deck.colours)][0],
        }
        return wording.language.words(re.sub(r"\{(\w+)\}", lambda found: fillings[found[1]](), line))

    def with_a_word_lost(self, words: list[Word]) -> list[Word]:
        lost = self.chance.randrange(len(words))
        return words[:lost] + words[lost + 1 :] if len(words) > 4 else words


def in_steps(weights: NDArray[Any], prefix: str = "") -> Arrays:
    step = np.abs(weights).max(axis=0) / 127
    return {f"{prefix}weights": np.round(weights / step).astype(np.int8), f"{prefix}step": step.astype(np.float32)}


def as_bytes(names: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def fit_sentences(filler: Filler, examples: list[tuple[str, int]], strength: float = 15) -> Arrays:
    """Each example has the number of its class."""
    rows = [(filler.filled(line), label) for line, label in examples]
    rows += [(filler.with_a_word_lost(filler.filled(line)), label) for line, label in examples]
    *groups, meanings = zip(*(sentence_features(filler.wording.language, w, filler.cast) for w, _ in rows), strict=True)
    counters = [TfidfVectorizer(analyzer=list, min_df=least) for least in (2, 4)]
    blocks = [counter.fit_transform(group) for counter, group in zip(counters, groups, strict=True)]
    labels = [label for _, label in rows]
    # Half way between the examples' own shares, which are arbitrary, and equal ones.
    shares = {label: (len(labels) / len(set(labels)) / count) ** 0.5 for label, count in Counter(labels).items()}
    model = LogisticRegression(C=strength, max_iter=300, class_weight=shares)
    model.fit(sparse.hstack([*blocks, MEANING_WEIGHT * np.array(meanings)]).tocsr(), labels)
    names = [name for counter in counters for name in counter.get_feature_names_out()]
    return in_steps(model.coef_.T[: len(names)]) | {
        "names": as_bytes(names),
        "rarity": np.concatenate([counter.idf_ for counter in counters]).astype(np.float16),
        "of_meaning": model.coef_.T[len(names) :].astype(np.float32),
        "bias": model.intercept_.astype(np.float32),
    }


def fit_remarks(filler: Filler, examples: list[Example]) -> Arrays:
    """On stories that have a remark spliced in at their start, at their end, or between two of their sentences."""
    stories = [line for line, intent in examples if intent is Intent.STORY]
    remarks = [line for line, intent in examples if intent not in NOT_REMARKS]
    remarks += [line for line, intent in examples if intent is Intent.ASIDE] * 3
    features, tags = [], []
    for _ in range(MIXED_TURNS):
        words = []
        for part in filler.chance.choice(["s", "ss", "sr", "sr", "sr", "srs", "rs"]):
            more = filler.filled(filler.chance.choice(stories if part == "s" else remarks))
            tags += [STORY] * len(more) if part == "s" else [REMARK_BEGINS] + [REMARK_GOES_ON] * (len(more) - 1)
            words += more
        features += word_features(filler.wording.language, words, filler.cast)
    counter = CountVectorizer(analyzer=list, min_df=6)
    model = LogisticRegression(C=0.05, max_iter=300).fit(counter.fit_transform(features), tags)
    names, bias = as_bytes(counter.get_feature_names_out()), model.intercept_.astype(np.float32)
    return in_steps(model.coef_.T, "word_") | {"word_names": names, "word_bias": bias}


def make() -> None:
    for code in LANGUAGES:
        filler = Filler(code)
        pieces, turns = recited(code)
        examples = [
            (line, intent) for line, intent in [*written(code), *set_phrases(code), *pieces] if filler.filled(line)
        ]
        numbered = [(line, list(Intent).index(intent)) for line, intent in examples + turns[::3]]
        parts = fit_sentences(filler, numbered) | fit_remarks(filler, examples + turns)
        np.savez_compressed(WORDING / code / "learnt" / "intents.npz", **parts)
