"""Which phrases of an utterance are a turn's, going by whose voices they are."""

from companion.language.context import Context
from companion.language.wanted.reader import SpeechReader
from speech.recognition.protocol import Phrase

Phrases = tuple[Phrase, ...]

SPEAKS_FOR_ANOTHER = 2.0  # a fit such as that of a sentence about the card
A_FALSE_START = 3  # words
ALONE_AFTER_S = 2.5  # in mid-turn a command counts only after this much silence; sooner, it is story


def is_anothers(context: Context, phrase: Phrase) -> bool:
    """Than of whoever has the turn."""
    turn = context.question.prompt.turn
    return turn is not None and (phrase.is_stranger or phrase.speaker not in (None, turn.name))


def text_of(phrases: Phrases) -> str:
    return " ".join(phrase.text for phrase in phrases)


def of_the_teller(context: Context, wanted: SpeechReader, phrases: Phrases) -> Phrases:
    """The teller is whoever has the turn, or a parent who takes over from a child that has barely begun."""
    own = tuple(phrase for phrase in phrases if not is_anothers(context, phrase))
    voices = dict.fromkeys(phrase.speaker for phrase in phrases if phrase not in own)
    others = [tuple(one for one in phrases if one.speaker == voice and one not in own) for voice in voices]
    if not others or len(context.language.words(text_of(own))) > A_FALSE_START:
        return own
    best = max(others, key=lambda group: wanted.fit(text_of(group)))
    fit_of_own = wanted.fit(text_of(own)) if own else 0
    takes_over = wanted.fit(text_of(best)) >= SPEAKS_FOR_ANOTHER > fit_of_own
    return best if takes_over else own or tuple(one for one in phrases if one.speaker == phrases[-1].speaker)


def stands_alone(phrases: Phrases) -> bool:
    """Whether the last of them does."""
    return len(phrases) > 1 and phrases[-1].start - phrases[-2].end >= ALONE_AFTER_S
