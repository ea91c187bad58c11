"""A cue for a story's key word can be met by trying several: "la montagna, il lago, la spiaggia"."""

from collections.abc import Sequence

from companion.therapy.attempt import Heard, Unit
from companion.therapy.marking.naming.actions import is_any_verb
from companion.therapy.marking.naming.responses import response_to
from speech.judge import names
from speech.language.language import language


def is_only_guessed(heard: Heard, unit: Unit, answers: Sequence[str]) -> bool:
    """Whether every answer that has the key word has it among rival guesses."""
    with_key_word = [said for said in answers if names(language(heard.lang), said, unit.keyword)]
    return bool(with_key_word) and all(_is_a_list(heard, unit, said) for said in with_key_word)


def _is_a_list(heard: Heard, unit: Unit, said: str) -> bool:
    """The story's other words are no rivals, and nor are the nouns of a sentence."""
    spoken = language(heard.lang)
    if any(is_any_verb(spoken, word) for word in spoken.content_words(said)):
        return False
    story = tuple(word for one in heard.units for word in spoken.content_words(one.text))
    return response_to(spoken, Unit(unit.keyword, other_names=story), said) == "list"
