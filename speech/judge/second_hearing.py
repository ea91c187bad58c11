"""What the sound says about a piece that the words alone would fail. It can only ever count for the player."""

from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from speech.judge.alignment import MATCHED, Alignment, PieceEvidence
from speech.judge.comparison import SAME_ROOT, ToldPiece
from speech.language.language import Language, Word
from speech.recognition.protocol import Phrase

BADLY_HEARD = 0.4  # a word's confidence
# Log-likelihood of the story's own words against those that were written, in the same place of the same sound.
COULD_HAVE_BEEN_SAID = -8.0
NEARLY_THE_SAME = 70  # of 100, letter by letter
LONGEST_PAUSE_S = 1.0  # a longer silence ends a phrase, so a longer gap inside one is speech that was not written
SCRAP_WORDS = 3
HIDDEN_BY_A_BAD_WORD = 3  # words of a piece; never the whole of a long one


def differs_by_mishearing(
    alignment: Alignment, piece: ToldPiece, evidence: PieceEvidence, phrases: Sequence[Phrase]
) -> bool:
    start, end = evidence.slot
    places = [place for place in range(start, end) if alignment.explained[place] < MATCHED]
    strangers = [alignment.words[place] for place in places if alignment.content[place] > 0.5]
    is_close = reads_nearly_the_same(alignment.language, piece.text, alignment.words[start:end])
    return is_close and was_heard_badly(alignment.language, strangers, phrases, at_least=round(len(strangers) / 2))


def changed_by_mishearing(
    alignment: Alignment,
    piece: ToldPiece,
    evidence: PieceEvidence,
    place: Sequence[int],
    phrases: Sequence[Phrase],
    is_found: bool,
) -> bool:
    """Whether the meaning that seems changed is the recogniser's. `is_found`: the words alone would have passed it."""
    strangers = [alignment.words[at] for at in place if alignment.content[at] and alignment.explained[at] < SAME_ROOT]
    to_explain = max(len(strangers), int(_words_lacking(alignment, piece, evidence)))
    if is_found and was_heard_badly(
        alignment.language, strangers, phrases, at_least=to_explain // HIDDEN_BY_A_BAD_WORD
    ):
        return True
    return could_have_been_said(piece.text, alignment.text_of(place[0], place[-1] + 1), phrases)


def may_be_misheard(alignment: Alignment, piece: ToldPiece, evidence: PieceEvidence, phrases: Sequence[Phrase]) -> bool:
    (start, end), words = evidence.slot, alignment.words
    if has_unwritten_speech(alignment.said, _room_for(alignment, start, end), phrases):
        return True
    if evidence.last and start == end:  # what seems to be the new piece may be the last one, misheard
        end = min([start + len(alignment.language.words(piece.text)), len(words), *alignment.new_card_places])
    if not phrases or start >= end:
        return False
    strangers = [words[place] for place in range(start, end) if alignment.explained[place] < MATCHED]
    needed = round(_words_lacking(alignment, piece, evidence) / HIDDEN_BY_A_BAD_WORD)
    if was_heard_badly(alignment.language, strangers, phrases, at_least=needed):
        return True
    return could_have_been_said(piece.text, alignment.text_of(start, end), phrases)


def _words_lacking(alignment: Alignment, piece: ToldPiece, evidence: PieceEvidence) -> float:
    return (1 - evidence.cover) * len(alignment.language.words(piece.text))


def _room_for(alignment: Alignment, start: int, end: int) -> tuple[int, int]:
    """A piece's place, as offsets, with the scraps that a recogniser writes before it gives up."""
    words, furthest = alignment.words, min(end + SCRAP_WORDS, len(alignment.words))
    while end < furthest and (alignment.explained[end] < MATCHED or alignment.content[end] <= 0.5):
        end += 1
    return words[start - 1].end if start else 0, words[end].start if end < len(words) else len(alignment.said)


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
    return any(place[0] - 1 <= offset <= place[1] + 1 for offset in _unwritten_offsets(said, phrases))


def _unwritten_offsets(said: str, phrases: Sequence[Phrase]) -> Iterator[int]:
    """`said` may lack remarks that the phrases have, so each word is looked for in it."""
    offset = 0
    for phrase in phrases:
        begins = said.find(phrase.text, offset)
        if begins >= 0:
            offset = begins
        yield from (offset + (mark if begins >= 0 else 0) for mark in phrase.unwritten_at)
        written_until = phrase.start
        for word in phrase.words:
            if word.start - written_until > LONGEST_PAUSE_S:
                yield offset
            if said.startswith(word.text, offset):
                offset += len(word.text) + 1
            written_until = word.end
        if phrase.words and phrase.end - written_until > LONGEST_PAUSE_S:
            yield min(offset, len(said))
        if begins >= 0:
            offset = begins + len(phrase.text) + 1


def could_have_been_said(piece: str, in_its_place: str, phrases: Sequence[Phrase]) -> bool:
    """Only in place of words that were heard: a piece for which there is no sound is never supplied."""
    phrase = next((phrase for phrase in phrases if in_its_place and in_its_place in phrase.text), None)
    if phrase is None or phrase.log_likelihood is None:
        return False
    piece = piece.strip(" .!?")
    opening = piece[:1].upper() if in_its_place[:1].isupper() else piece[:1].lower()
    instead = phrase.text.replace(in_its_place, opening + piece[1:], 1)
    return phrase.log_likelihood(instead) - phrase.log_likelihood(phrase.text) >= COULD_HAVE_BEEN_SAID
