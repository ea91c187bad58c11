"""What the sound says about a piece that the words alone would fail. It can only ever count for the player."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from speech.engines import Phrase
from speech.language.language import Language, Word

BADLY_HEARD = 0.4  # a word's confidence
# Log-likelihood of the story's own words against those that were written, in the same place of the same sound.
COULD_HAVE_BEEN_SAID = -8.0
NEARLY_THE_SAME = 70  # of 100, letter by letter
LONGEST_PAUSE_S = 1.0  # a longer silence ends a phrase, so a longer gap inside one is speech that was not written


def was_heard_badly(language: Language, words: Sequence[Word], phrases: Sequence[Phrase], at_least: int) -> bool:
    """`words` stand in the piece's place and are not accounted for."""
    doubtful = {
        plain
        for phrase in phrases
        for word in phrase.words
        if word.confidence is not None and word.confidence < BADLY_HEARD
        for plain in language.plain_words(word.text)
    }
    return sum(word.plain in doubtful for word in words) >= max(at_least, 1)


def reads_nearly_the_same(language: Language, piece: str, in_its_place: Sequence[Word]) -> bool:
    written = " ".join(word.plain for word in in_its_place)
    return fuzz.ratio(" ".join(language.plain_words(piece)), written) >= NEARLY_THE_SAME


def has_unwritten_speech(said: str, place: tuple[int, int], phrases: Sequence[Phrase]) -> bool:
    """Whether the recogniser wrote nothing for a stretch of voice between these two offsets of what was said."""
    offset = 0
    for phrase in phrases:
        if not phrase.words or (offset := said.find(phrase.text, offset)) < 0:
            return False
        ends = [phrase.start, *(word.end for word in phrase.words)]
        for end, word in zip(ends, [*phrase.words, Phrase("", phrase.end, phrase.end)], strict=True):
            if word.start - end > LONGEST_PAUSE_S and place[0] <= offset <= place[1] + 1:
                return True
            offset += len(word.text) + 1
        offset -= 2
    return False


def could_have_been_said(piece: str, in_its_place: str, phrases: Sequence[Phrase]) -> bool:
    """Only in place of words that were heard: a piece for which there is no sound is never supplied."""
    phrase = next((phrase for phrase in phrases if in_its_place and in_its_place in phrase.text), None)
    if phrase is None or phrase.log_likelihood is None:
        return False
    piece = piece.strip(" .!?")
    opening = piece[:1].upper() if in_its_place[:1].isupper() else piece[:1].lower()
    instead = phrase.text.replace(in_its_place, opening + piece[1:], 1)
    return phrase.log_likelihood(instead) - phrase.log_likelihood(phrase.text) >= COULD_HAVE_BEEN_SAID
