"""Whether a sound that the detector doubts has a word in it."""

from speech.audio import Samples
from speech.recognition.protocol import Recogniser

SURE_WORD, LEAST_LETTERS = 0.6, 4  # a laugh may be written as "ah ah"


def holds_words(recogniser: Recogniser, samples: Samples) -> bool:
    words = recogniser.hear(samples).freely()
    sure = [word.text for word in words if word.confidence is None or word.confidence >= SURE_WORD]
    return len({letter for letter in "".join(sure).lower() if letter.isalpha()}) >= LEAST_LETTERS
