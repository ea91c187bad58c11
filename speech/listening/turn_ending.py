"""How much silence ends a turn, from what has been said so far. Speed is never bought by cutting people off."""

from speech.language.language import Language, plain

FINISHED_S = 1.1  # after a complete sentence; whoever carries on just after the verdict still extends their turn
PROBABLY_FINISHED_S = 1.2
AFTER_HALF_A_NAME_S = 1.4
UNFINISHED_S = 8.0  # a five-second pause to think is ordinary


def hangs(language: Language, text: str) -> bool:
    """Whether the text stops where no sentence can: on "e poi", an article, a filler or a comma."""
    words = language.words(text)
    if not words or text.rstrip().endswith(","):
        return True
    last = words[-1]
    # An accent may be wrong or missing, but it is not ignored: "lì" and "sì" end a sentence where "li" and "si" cannot.
    misspelt = any(word != plain(word) == last.plain for word in language.hanging)
    return last.written in language.hanging or misspelt or last.plain in language.fillers


def closing_silence(language: Language, sentence: str, on_topic: bool) -> float:
    """`on_topic` says that the sentence has come to its card, which is mostly what it was heading for."""
    if hangs(language, sentence):
        return UNFINISHED_S
    words = language.words(sentence)
    only_a_subject = sum(word.plain not in language.function_words for word in words) < 2
    if on_topic:
        return UNFINISHED_S if only_a_subject and (words[0].plain,) in language.openers else FINISHED_S
    trails_off = sentence.rstrip().endswith(("...", "…"))
    return UNFINISHED_S if only_a_subject or trails_off or language.is_verb(words[-1].written) else PROBABLY_FINISHED_S


def naming_silence(complete: bool) -> float:
    """After a card's name, which may or may not be all that the player has to say."""
    return FINISHED_S if complete else AFTER_HALF_A_NAME_S
