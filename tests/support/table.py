"""The real table loop with a fake clock, and typed lines or a fake ear. For logic: speech is tested elsewhere."""

import heapq
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from itertools import count

from companion.decks.deck import Deck
from companion.decks.reading import default_deck
from companion.devices.scripts import TextScript
from companion.dialogue import inputs
from companion.dialogue.channels import Channels
from companion.dialogue.dialogue import Dialogue
from companion.dialogue.inbox import Inbox
from companion.games import GAMES
from companion.prompts.replies import Leaving, Source
from companion.saving.setup import Setup
from companion.saving.shelf import find_saved_game, new_saved_game, read_game, saved_files
from companion.settings import Settings
from companion.table.evening import play_evening
from companion.table.seating import seated
from companion.table.table import sit_down
from companion.wording import Wording
from rules.cards import UNKNOWN
from speech.listening.reports import Paused, Speaking
from speech.recognition.protocol import Phrase
from speech.recognition.spotting import Call
from speech.recognition.utterance import Utterance
from tests.support.program import named, said

WORD_S = 0.4


@dataclass(frozen=True)
class Key:
    """It is stamped when its time comes, as the keyboard would."""

    key: str


class FakeInbox(Inbox):
    def __init__(self):
        super().__init__()
        self.time, self._due, self._order = 100.0, [], count()

    def put(self, item, at=None):
        heapq.heappush(self._due, (self.time if at is None else at, next(self._order), item))

    def now(self):
        return self.time

    def take(self, until):
        if self._due and (until is None or self._due[0][0] <= until):
            at, _, item = heapq.heappop(self._due)
            self.time = max(self.time, at)
            return inputs.Key(item.key, self.stamp(Source.KEYBOARD)) if isinstance(item, Key) else item
        if until is None or until > 20_000:
            return inputs.Stop()
        self.time = max(self.time, until)
        return None


def script_of(inbox, lines):
    """The real script, fed from a list or by a function of the prompt."""
    left = iter(lambda: lines(script._question.prompt), None) if callable(lines) else iter(lines)
    script = TextScript(inbox, lambda: script.add(next(left, None)))
    return script


@dataclass(frozen=True)
class Clipped:
    text: str


class FakeEar:
    """Each turn begins at a `listening`: phrases, keys, and the seconds of silence between them.

    "a+b" is two voices at once, "~a" a near miss, and "Luca: a" a voice that was recognised.
    """

    cancels_echo, level = False, 0.0

    def __init__(self, inbox, turns):
        self._inbox, self._turns, self._phrases, self._session = inbox, iter(turns), [], None

    def show(self, event):
        if event.as_json()["event"] != "listening" or any(phrase.end > self._inbox.time for phrase, _ in self._phrases):
            return
        turn, time = next(self._turns, ()), self._inbox.time + 1
        for part in turn if isinstance(turn, tuple) else (turn,):
            if isinstance(part, int | float):
                time += part
            elif isinstance(part, str | Clipped):
                voice, text = re.fullmatch(r"(?:(\w+|\?): )?(.*)", getattr(part, "text", part)).groups()
                phrase = Phrase(text, time, time := time + WORD_S * len(text.split()))
                phrase = replace(phrase, speaker=None if voice == "?" else voice, is_stranger=voice == "?")
                self._phrases.append((phrase, isinstance(part, Clipped)))
            else:
                self._inbox.put(part, time)
        self._report()

    def listen(self, tag, expectation, since):
        self._session = tag, expectation, since
        self._report()

    def note_player(self):
        pass

    def stop(self):
        self._session = None

    def _report(self):
        if self._session is None:
            return
        tag, expectation, since = self._session
        heard = [(phrase, clipped) for phrase, clipped in self._phrases if phrase.start >= since]
        for number, (phrase, _) in enumerate(heard, 1):
            phrases = tuple(phrase for phrase, _ in heard[:number])
            calls = tuple(
                Call(word, p.start + 0.1 * order, sure="+" not in p.text, speaker=p.speaker)
                for p in phrases
                for order, word in enumerate(p.text.split("+"))
                if word in expectation.vocabulary and not expectation.dictate
            )
            near = tuple(Call(p.text[1:], p.start) for p in phrases if p.text.startswith("~"))
            voiced, clipped = tuple((p.start, p.end) for p in phrases), any(clipped for _, clipped in heard[:number])
            self._inbox.put(Speaking(tag), phrase.start + 0.1)
            goes_on = any(later.start < phrase.end + 0.3 for later, _ in heard[number:])
            phrases = tuple(Phrase("boh", p.start, p.end) if p.text.startswith("~") else p for p in phrases)
            pause = Paused(tag, Utterance(phrases, calls, voiced, clipped, near_misses=near), phrase.end, goes_on)
            self._inbox.put(pause, phrase.end + 0.3)


def setup_of(*first, house=None, **others):
    """With the game's options given like the setup's own fields."""
    own = {field.name: others.pop(field.name) for field in fields(Setup) if field.name in others}
    return Setup(*first, **own, options=others | (asdict(house) if house else {}))


class Sitting:
    def __init__(self, lines=None, speech=None, lang="it", **settings):
        self.events, self.path = [], None
        self.channels = Channels(FakeInbox(), [self])
        self.dialogue = Dialogue(self.channels, Wording(lang), Settings(lang=lang, **settings))
        if speech is None:
            self.channels.script = script_of(self.channels.inbox, lines or [])
        else:
            self.channels.ear = FakeEar(self.channels.inbox, speech)
            self.channels.displays.append(self.channels.ear)

    def show(self, event):
        self.events.append({**event.as_json(), "time": self.channels.inbox.time})

    def play(self, game, players="Anna,Luca", bots=0, seed=1, deck=None, **options):
        wording = self.dialogue.wording
        seats = seated(players.split(",") if players else [], bots, wording)
        setup = setup_of(game, seats, seed, deck or default_deck(wording.code), lang=wording.code, **options)
        return self.resume(new_saved_game(setup))

    def evening(self, seed=1, **options):
        """From a bare start."""
        code = self.dialogue.wording.code
        with suppress(Leaving):
            play_evening(self.dialogue, setup_of("", (), seed, default_deck(code), lang=code, **options))
        self.path = find_saved_game(None) if saved_files() else None
        return self

    def resume(self, path):
        self.path = path
        with suppress(Leaving):
            sit_down(self.dialogue, path)
        return self

    @property
    def history(self):
        return read_game(self.path, GAMES)[1]

    @property
    def state(self):
        return self.history.now.state

    @property
    def said(self):
        return said(self.events)

    def all(self, event, field=None):
        return named(self.events, event, field)


def keys(*pressed):
    return tuple(map(Key, pressed))


def stacked(monkeypatch, *names):
    """A deck that is dealt in this order. Names are the default deck's, and "jolly"."""
    monkeypatch.setattr("companion.saving.setup.shuffled", lambda cards, _: cards if UNKNOWN in cards else tuple(order))
    known = {picture.name: picture for picture in default_deck("it").pictures}
    deck = Deck(tuple(known[name] for name in names if name != "jolly"), names.count("jolly"))
    order = [deck.cards[-1] if name == "jolly" else known[name].card for name in names]
    return deck
