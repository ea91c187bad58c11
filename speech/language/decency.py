"""Slurs and obscenities in a recogniser's guess. One wrong sound makes them, and a child would have them read back."""

from collections.abc import Collection

from speech.language.language import Language, Word
from speech.language.meaning import word_table

NEAR = 0.6  # likeness in sound
MOST_CANDIDATES = 6


def offensive_words(language: Language, text: str, spared: Collection[str] = ()) -> list[Word]:
    """`spared` are plain words that the table itself has chosen, such as its cards."""
    words = language.words(text)
    line, found, offset = " ".join(word.plain for word in words), [], 0
    for word in words:
        if word.plain not in spared and language.offensive.match(line, offset):
            found.append(word)
        offset += len(word.plain) + 1
    return found


def near_words(language: Language, word: str, expected: Collection[str] = ()) -> list[str]:
    """Harmless words that may have been said instead: the expected ones first, then the nearest."""
    table = word_table(language)
    shorter = filter(table.is_common, (word[:place] + word[place + 1 :] for place in range(len(word))))
    candidates = [
        other
        for other in dict.fromkeys([*sorted(expected), *shorter, *table.sound_alikes(word, NEAR)])
        if other not in language.function_words and not offensive_words(language, other)
    ]
    likeness = {other: language.sounds_like(word, other) for other in candidates}
    near = [other for other in candidates if NEAR <= likeness[other] < 1]  # one that sounds the same is no better aloud
    return sorted(near, key=lambda other: (other not in expected, -likeness[other]))[:MOST_CANDIDATES]
