"""Which phrases of an utterance are a turn's, going by whose voices they are."""

from companion.language.context import Context
from companion.language.wanted.reader import SpeechReader
from speech.recognition.protocol import Phrase

Phrases = tuple[Phrase, ...]

ALONE_AFTER_S = 2.5  # in mid-turn a command counts only after this much silence; sooner, it is story


def is_anothers(context: Context, phrase: Phrase) -> bool:
    """Than of whoever has the turn."""
    turn = context.question.prompt.turn
    return turn is not None and (phrase.is_stranger or phrase.speaker not in (None, turn.name))


def text_of(phrases: Phrases) -> str:
    return " ".join(phrase.text for phrase in phrases)


def of_the_teller(context: Context, wanted: SpeechReader, phrases: Phrases) -> Phrases:
    """Another voice stays only where it tells what the teller has not: a parent's, or the teller's own, mistaken."""
    own = tuple(phrase for phrase in phrases if not is_anothers(context, phrase))
    helpers = {
        voice
        for voice in {phrase.speaker for phrase in phrases if phrase not in own}
        if wanted.adds_to(text_of(own), text_of(_of_voice(phrases, voice, own)))
    }
    kept = tuple(phrase for phrase in phrases if phrase in own or phrase.speaker in helpers)
    return kept or _of_voice(phrases, phrases[-1].speaker, own)


def _of_voice(phrases: Phrases, voice: str | None, own: Phrases) -> Phrases:
    return tuple(phrase for phrase in phrases if phrase.speaker == voice and phrase not in own)


def stands_alone(phrases: Phrases) -> bool:
    """Whether the last of them does."""
    return len(phrases) > 1 and phrases[-1].start - phrases[-2].end >= ALONE_AFTER_S
