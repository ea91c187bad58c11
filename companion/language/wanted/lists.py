"""Speech that is no story: a title, people's names, and a move made of a game's own words."""

from collections.abc import Mapping

from companion.language.names import names_in
from companion.language.slots import Lexicon
from companion.language.wanted.reader import SpeechReader
from companion.prompts.intents import Intent
from companion.prompts.wanted import MoveWords
from companion.wording import Wording
from speech.language.language import Language
from speech.listening.turn_ending import Closure, hangs

# Log odds.
A_TITLE = 12.0
FOR_EACH_NAME, NO_NAME = 1.5, -4.0
A_MOVE, MAYBE_A_MOVE, NO_MOVE = 12.0, 3.0, -2.0
MOST_OTHER_WORDS = 4  # around a card that is described in full


class TitleReader(SpeechReader):
    is_story = False

    def fit(self, text: str) -> float:
        return A_TITLE

    def closure(self, text: str) -> Closure:
        return Closure.HALF_NAMED

    def about(self, text: str) -> Mapping[str, object]:
        return {"as": "title"}


class NamesReader(SpeechReader):
    intents, is_story = (Intent.PLAYERS, Intent.JOIN), False

    def __init__(self, wording: Wording) -> None:
        self._wording, self._language = wording, wording.language

    def fit(self, text: str) -> float:
        names = names_in(text, self._wording)
        is_only_names = len(self._language.words(text)) <= len(self._language.words(" ".join(names)))
        return FOR_EACH_NAME * (min(len(names), 3) + 3 * is_only_names) if names else NO_NAME

    def closure(self, text: str) -> Closure:
        return Closure.BROKEN_OFF if hangs(self._language, text) else Closure.LISTING

    def about(self, text: str) -> Mapping[str, object]:
        return {"players": names} if (names := names_in(text, self._wording)) else {"as": "unclear"}


def is_a_move(describing_words: int, other_words: int) -> bool:
    """Chatter may well hold one of a game's words."""
    return other_words <= describing_words // 2 or (describing_words >= 2 and other_words <= MOST_OTHER_WORDS)


class MoveReader(SpeechReader):
    intents, is_story = (Intent.CARD, Intent.STORY), False

    def __init__(self, wanted: MoveWords, language: Language) -> None:
        self._wanted, self._language = wanted, language
        self._describing = {f"slot {place}": phrases for place, phrases in enumerate(wanted.describing)}
        others = {"naming": wanted.naming, "qualifying": wanted.qualifying, "filling": wanted.filling}
        self._lexicon = Lexicon[str](language, self._describing, others)

    def fit(self, text: str) -> float:
        if self._wanted.is_a_list:
            return A_MOVE if self._lexicon.meanings(text) else 0
        if not self._slots_filled(text):
            return NO_MOVE
        return MAYBE_A_MOVE if any(map(self._lexicon.says_something, self._lexicon.tokens(text))) else A_MOVE

    def closure(self, text: str) -> Closure:
        if self._wanted.is_a_list:
            return Closure.LISTING
        filled = self._slots_filled(text)
        if hangs(self._language, text) and "naming" not in filled:
            return Closure.BROKEN_OFF
        is_half_named = filled - {"qualifying"} and not filled >= set(self._describing)
        return Closure.HALF_NAMED if is_half_named else Closure.COMPLETE

    def about(self, text: str) -> Mapping[str, object]:
        return {} if self._wanted.is_a_list or self._slots_filled(text) else {"as": "unclear"}

    def _slots_filled(self, text: str) -> set[str]:
        tokens = self._lexicon.tokens(text)
        slots = [token.meaning for token in tokens if token.meaning and token.meaning != "filling"]
        described = sum(slot in self._describing for slot in slots)
        return set(slots) if is_a_move(described, sum(map(self._lexicon.says_something, tokens))) else set()
