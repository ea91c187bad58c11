"""One time of day has many wordings, such as "19.45" and "otto meno un quarto". They are in data/CODE.toml."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from speech.language.language import Language, Word

HALF_DAY = 12 * 60  # minutes; people seldom say which half they mean


def with_times_as_in(language: Language, texts: Sequence[Sequence[Word]], other: Sequence[Word]) -> list[list[Word]]:
    """The texts, with each time of day worded as the other text words that same time."""
    theirs, reworded = list(_times_in(language, other)), [list(words) for words in texts]
    for words in reworded if theirs else ():
        for start, end, minutes in reversed(list(_times_in(language, words))):
            ways = [other[first:last] for first, last, its_minutes in theirs if its_minutes == minutes]
            if ways and _plain(words[start:end]) not in map(_plain, ways):
                words[start:end] = ways[0]
    return reworded


def _times_in(language: Language, words: Sequence[Word]) -> Iterator[tuple[int, int, int]]:
    """Start, end and minutes of each, by its longest wording."""
    (wordings, longest), plain, start = _wordings(language), _plain(words), 0
    while start < len(words):
        ends = range(min(start + longest, len(words)), start, -1)
        end = next((end for end in ends if plain[start:end] in wordings), None)
        # A bare number is an hour only after a word such as "alle".
        if end and (end > start + 1 or (start and plain[start - 1] in language.numerals.clock["before_hours"])):
            yield start, end, wordings[plain[start:end]]
        start = end or start + 1


@cache
def _wordings(language: Language) -> tuple[dict[tuple[str, ...], int], int]:
    """The minutes of each wording, and the length of the longest."""
    clock = language.numerals.clock

    def names(kind: str, numbers: range) -> list[tuple[int, str]]:
        named = [(number, name) for number in numbers for name in [str(number), *clock[kind].get(str(number), [])]]
        return [(number, " ".join(language.plain_words(name))) for number, name in named]

    hours, minutes = names("hours", range(25)), names("minutes", range(1, 60))
    said = {form.format(hour=name): 60 * hour for hour, name in hours for form in clock["sharp"]}
    for (hour, hour_name), (minute, minute_name) in product(hours, minutes):
        for sign, forms in ((1, clock["past"]), (-1, clock["to"])):
            said |= {form.format(hour=hour_name, minute=minute_name): 60 * hour + sign * minute for form in forms}
    wordings = {tuple(text.split()): time % HALF_DAY for text, time in said.items()}
    return wordings, max(map(len, wordings))


def _plain(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(word.plain for word in words)
