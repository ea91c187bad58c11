"""What kind of answer a picture got. The machine proposes, and the therapist confirms."""

from companion.language.slots import Lexicon
from companion.therapy.attempt import Mark, Response, Unit
from speech.language.language import Language, Word, occurrences
from speech.language.meaning import SYNONYM, word_table

SOUND_ERROR = 0.66  # how alike "tattaluga" and "tartaruga" sound, at least
RELATED, SAME_THING = 0.4, 0.6  # cosines
DESCRIPTION_WORDS = 4  # of any kind

MARKS: dict[Response, Mark] = {
    "right": "verbatim",
    "synonym": "reworded",
    "self_corrected": "reworded",
    "sound_error": "uncertain",  # it may as well be the recogniser's
    "related": "omitted",
    "circumlocution": "omitted",
    "other": "omitted",
    "none": "omitted",
}


def response_to(language: Language, unit: Unit, text: str) -> Response:
    """The last thing that is named and not denied is the answer."""
    lexicon = Lexicon(language, {"right": [unit.keyword], "synonym": unit.other_names})
    tokens = lexicon.tokens(text)
    asides = {place for span in _talk_in(language, [token.words[0] for token in tokens]) for place in range(*span)}
    things = [t for place, t in enumerate(tokens) if t.meaning or (lexicon.says_something(t) and place not in asides)]
    if not things:
        return "none"
    kinds = {
        thing: _kind_of(language, unit, thing.words[0], thing.meaning if thing.exact else None) for thing in things
    }
    kept = lexicon.settled_on(tokens, things)
    named = [kinds[thing] for thing in kept if kinds[thing] in ("right", "synonym")]
    if named:
        first = next(thing for thing in kept if kinds[thing] == named[0])
        tried = [thing for thing in things[: things.index(first)] if thing not in kept or kinds[thing] == "sound_error"]
        return "self_corrected" if tried else min(named)
    if any(kinds[thing] == "sound_error" for thing in kept):
        return "sound_error"
    is_described = len(kept) > 1 and len(tokens) >= DESCRIPTION_WORDS and len(kept) == len(things)
    if is_described:
        return "circumlocution"
    return "related" if any(kinds[thing] == "related" for thing in kept) else "other"


def _talk_in(language: Language, words: list[Word]) -> list[tuple[int, int]]:
    return occurrences([word.plain for word in words], language.surrenders | language.repairs | language.hedges)


def _kind_of(language: Language, unit: Unit, word: Word, listed: str | None) -> Response:
    if listed:
        return "right" if listed == "right" else "synonym"
    names, table = [unit.keyword, *unit.other_names], word_table(language)
    if language.lemma(word.written) in map(language.lemma, names):
        return "synonym"
    cosines, links = (matrix[0, 0] for matrix in table.compare([word.written], unit.keyword.split()[-1:]))
    if links == SYNONYM and cosines >= SAME_THING:
        return "synonym"
    is_related = links > 0 or cosines >= RELATED or table.of_one_kind([word.written], [unit.keyword]).any()
    sounds_alike = language.sounds_like(word.written, unit.keyword) >= SOUND_ERROR
    if sounds_alike and not (is_related and table.is_common(word.written)):
        return "sound_error"
    return "related" if is_related and table.knows(word.written) else "other"
