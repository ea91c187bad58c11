"""The kind of an answer, from the kinds of its tries."""

from itertools import pairwise

from companion.language.intents.features import given_names
from companion.therapy.attempt import Mark, Response, Unit
from companion.therapy.marking.naming.actions import PicturedAction, is_action, is_any_verb
from companion.therapy.marking.naming.knowledge import knowledge
from companion.therapy.marking.naming.tries import LONGEST_ANSWER, Try, tries_in
from speech.language.language import Language, Word
from speech.language.meaning import word_table
from speech.language.phonology import Process, explanation, is_real

LIKE_A_WORD, LIKE_A_NON_WORD = 0.74, 0.55  # how alike a sound error and its name sound, at least
SHORTEST_LIST = 3

MARKS: dict[Response, Mark] = {
    "right": "verbatim",
    "synonym": "reworded",
    "self_corrected": "reworded",
    "sound_error": "uncertain",  # it may as well be the recogniser's
    "related": "omitted",
    "circumlocution": "omitted",
    "list": "omitted",
    "other": "omitted",
    "none": "omitted",
}
_NAMED: tuple[Response, ...] = ("right", "synonym")
_NEAREST_FIRST: tuple[Response, ...] = (*_NAMED, "sound_error", "circumlocution", "related", "other")


def response_to(language: Language, unit: Unit, text: str, noted: frozenset[Process] = frozenset()) -> Response:
    picture, text = _picture(language, unit, noted), _after_lead_in(language, unit, text)
    tries = tries_in(language, text, picture.own_words)
    found = [(one, picture.kind_of(one)) for one in tries]
    standing = [(one, kind) for one, kind in found if not one.is_withdrawn]
    if not standing:
        return "related" if any(kind == "related" for _, kind in found) else "other" if found else "none"
    best = min((kind for _, kind in standing), key=_NEAREST_FIRST.index)
    if best not in _NAMED:
        return best
    rivals = [(one, kind) for one, kind in standing if picture.is_rival(one, kind)]
    last = max(place for place, (_, kind) in enumerate(found) if kind in _NAMED)
    is_left_open = any(
        one.is_alternative or (kind == "related" and (one, kind) in found[last:]) for one, kind in rivals
    )
    is_repaired = _has_repair(language, text[: tries[last].things[0].start]) and not is_left_open
    is_guess = tries[last].is_alternative and bool(rivals)
    if is_left_open or is_guess or (len(rivals) + 1 >= SHORTEST_LIST and not is_repaired):
        return "list"
    first = next(place for place, (one, kind) in enumerate(found) if kind in _NAMED and not one.is_withdrawn)
    missed = (picture.is_rival(one, kind) or picture.is_missed(one, kind) for one, kind in found[:first])
    return "self_corrected" if any(missed) or picture.has_false_start(tries[first]) else best


def naming_words(language: Language, unit: Unit, text: str) -> list[Word]:
    """Those that name the picture."""
    picture = _picture(language, unit, frozenset())
    return [word for word in language.words(text) if picture.kind_of_word(word) in _NAMED]


def _after_lead_in(language: Language, unit: Unit, text: str) -> str:
    """A patient may say the sentence again before completing it, and its words are no tries."""
    opening, words = language.plain_words(unit.lead_in), language.words(text[:LONGEST_ANSWER])
    is_echo = 0 < len(opening) <= len(words) and tuple(word.plain for word in words[: len(opening)]) == opening
    return text[words[len(opening) - 1].end :] if is_echo else text


def _has_repair(language: Language, text: str) -> bool:
    said = f" {' '.join(language.plain_words(text))} "
    return any(f" {' '.join(repair)} " in said for repair in language.repairs | knowledge(language).withdrawals)


def _picture(language: Language, unit: Unit, noted: frozenset[Process]) -> "_Picture":
    return (_ActionPicture if is_action(language, unit) else _Picture)(language, unit, noted)


class _Picture:
    def __init__(self, language: Language, unit: Unit, noted: frozenset[Process]) -> None:
        self._language, self._known, self._noted = language, knowledge(language), noted
        self._name, self._category = unit.keyword or unit.text, unit.category
        self._head = self._known.head_of(self._name)
        self._first_name = next((word for word in self._name.split()[1:2] if word[0].isupper()), "")
        self._names: dict[str, Response] = dict.fromkeys(unit.other_names, "synonym")
        self._names[self._name] = "right"
        self.own_words = {word for name in self._names for word in language.plain_words(name)}
        # The head of another name is not enough: "fetta" is no pizza.
        self._singles: dict[str, Response] = {self._head: "right"}
        self._singles |= {name.lower(): kind for name, kind in self._names.items() if " " not in name}

    def kind_of(self, one: Try) -> Response:
        said = [word.plain for word in one.words]
        runs = {"".join(said[start:end]) for start in range(len(said)) for end in range(start + 1, start + 6)}
        kinds = [kind for name, kind in self._names.items() if "".join(self._language.plain_words(name)) in runs]
        if kinds:
            return min(kinds, key=_NEAREST_FIRST.index)
        if self._is_another_compound(one):
            return "related"
        if other := self._other_first_name(one):
            as_the_name = _Picture(self._language, Unit(self._first_name), self._noted).kind_of_word(other)
            return "sound_error" if as_the_name == "sound_error" else "related"
        kinds = [self.kind_of_word(word) for word in one.things]
        if one.is_description:
            # Among many words, one will by chance be like the name in sound or in meaning.
            strong = (kind for word, kind in zip(one.things, kinds, strict=True) if self._is_no_chance(word, kind))
            kinds = [*strong, "circumlocution"]
        return min(kinds, key=_NEAREST_FIRST.index)

    def kind_of_word(self, word: Word) -> Response:
        language, said = self._language, word.written
        is_verb = is_any_verb(language, said)  # "leggere" is the lemma of "letto", but no bed
        for name, kind in self._singles.items():
            is_its_form = language.lemma(said) == language.lemma(name) and not is_verb
            if word.plain == "".join(language.plain_words(name)) or is_its_form:
                return kind
        if is_real(language, said) and not self._known.is_general(said) and self._is_altered(said):
            return "synonym"
        relation = self._known.relation(said, self._head)
        if relation == "synonym" and is_verb:
            relation = "related"
        if relation != "synonym" and self._is_sound_error(said, is_related=relation == "related"):
            return "sound_error"
        is_its_category = word.plain in language.plain_words(self._category)
        return "related" if relation == "other" and is_its_category else relation

    def is_rival(self, one: Try, kind: Response) -> bool:
        """Another name for the picture, as against a remark on it."""
        known, word = self._known, one.things[0].written
        is_remark = known.is_quality(word) or known.is_general(word) or self._is_fragment(word)
        is_own = one.things[0].plain in self.own_words
        return (
            kind in ("related", "other") and not (is_remark or is_own) and (known.is_thing(word) or kind == "related")
        )

    def is_missed(self, one: Try, kind: Response) -> bool:
        is_wrong = kind == "sound_error" or (one.is_withdrawn and kind not in _NAMED)
        return is_wrong and not all(self._is_fragment(word.written) for word in one.things)

    def has_false_start(self, one: Try) -> bool:
        word = one.things[0]
        return self.kind_of_word(word) == "sound_error" and not self._is_fragment(word.written) and len(one.things) > 1

    def _is_no_chance(self, word: Word, kind: Response) -> bool:
        if kind == "sound_error":
            return not is_real(self._language, word.written) and not self._is_fragment(word.written)
        return kind == "right" or (kind == "synonym" and word.plain in self.own_words)

    def _is_another_compound(self, one: Try) -> bool:
        """ "Macchina da scrivere" for "macchina da cucire"."""
        name, said = self._language.plain_words(self._name), [word.plain for word in one.words]
        has_opening = len(name) > 2 and any(tuple(said[at : at + 2]) == name[:2] for at in range(len(said) - 2))
        return has_opening and is_real(self._language, one.things[-1].written)

    def _other_first_name(self, one: Try) -> Word | None:
        """The "Pina" of "zia Pina", for "zia Maria"."""
        for before, word in pairwise(one.words) if self._first_name else ():
            is_foreign = word in one.things and word.plain not in self.own_words
            if before.written == self._head and is_foreign and not self._is_remark(word):
                return word
        return None

    def _is_remark(self, word: Word) -> bool:
        is_a_name = word.plain in given_names(self._language.code)
        return not is_a_name and (self._known.is_quality(word.written) or is_any_verb(self._language, word.written))

    def _is_altered(self, said: str) -> bool:
        base = self._language.without_alteration(said)
        return bool(base) and base.removesuffix("h") == self._head[:-1] and not self._known.is_thing_by_itself(said)

    def _is_fragment(self, said: str) -> bool:
        return len(said) < len(self._head) and self._head.startswith(said)

    def _is_sound_error(self, said: str, is_related: bool) -> bool:
        language = self._language
        is_word = is_real(language, said) and word_table(language).commonness(said) > 0
        for name in self._singles if not is_word else [self._head]:
            found, likeness = explanation(language, name, said, self._noted), language.sounds_like(said, name)
            # "Capello" is related to "cappello" only by its spelling.
            if found and found.processes <= self._noted | {"degemination"}:
                return True
            is_like = bool(found) or likeness >= (LIKE_A_WORD if is_word else LIKE_A_NON_WORD)
            if (is_like and not (is_word and is_related)) or (self._is_fragment(said) and not is_word):
                return True
        return False


class _ActionPicture(_Picture):
    def __init__(self, language: Language, unit: Unit, noted: frozenset[Process]) -> None:
        super().__init__(language, unit, noted)
        self._action = PicturedAction(language, unit)

    def kind_of(self, one: Try) -> Response:
        return self._action.kind_of(one) or self._short_of_named(super().kind_of(one))

    def kind_of_word(self, word: Word) -> Response:
        return self._action.kind_of_word(word) or self._short_of_named(super().kind_of_word(word))

    def is_rival(self, one: Try, kind: Response) -> bool:
        """Only a bare verb is: who does it, and with what, are remarks."""
        return kind not in _NAMED and len(one.things) == 1 and is_any_verb(self._language, one.things[0].written)

    def has_false_start(self, one: Try) -> bool:
        """In "il pescatore pesca" the first word is no slip."""
        return not is_real(self._language, one.things[0].written) and super().has_false_start(one)

    @staticmethod
    def _short_of_named(kind: Response) -> Response:
        """The word table's synonyms are too loose for verbs."""
        return "related" if kind in _NAMED else kind
