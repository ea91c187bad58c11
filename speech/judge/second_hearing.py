"""What the sound says about a piece that the words alone would fail. It can only ever count for the player."""

from collections.abc import Sequence

from speech.engines import Phrase
from speech.language.language import Language, Word

BADLY_HEARD = 0.4  # a word's confidence
# Log-likelihood of the story's own words against those that were written, in the same place of the same sound.
COULD_HAVE_BEEN_SAID = -8.0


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


def could_have_been_said(piece: str, in_its_place: str, phrases: Sequence[Phrase]) -> bool:
    """Only in place of words that were heard: a piece for which there is no sound is never supplied."""
    phrase = next((phrase for phrase in phrases if in_its_place and in_its_place in phrase.text), None)
    if phrase is None or phrase.log_likelihood is None:
        return False
    piece = piece.strip(" .!?")
    opening = piece[:1].upper() if in_its_place[:1].isupper() else piece[:1].lower()
    instead = phrase.text.replace(in_its_place, opening + piece[1:], 1)
    return phrase.log_likelihood(instead) - phrase.log_likelihood(phrase.text) >= COULD_HAVE_BEEN_SAID
