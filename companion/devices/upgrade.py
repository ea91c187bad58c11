"""Fetches the most accurate model behind a game. A process of its own does it, so that the table never waits for it."""

import subprocess
import sys
from contextlib import suppress

import psutil

from companion.devices.displays import notify
from companion.devices.engines import Engines, has_memory_for
from companion.dialogue.conversation import Conversation
from companion.dialogue.meanings import Word
from companion.dialogue.prompts import Choose, Manner
from models.catalogue import Model
from models.errors import ModelError
from speech.listener import Listener

OFFER_S = 12.0
LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)  # Windows has classes, the others a number


class Upgrade:
    def __init__(self, engines: Engines, in_use: Model, listener: Listener, talk: Conversation) -> None:
        self._engines, self._store, self._in_use = engines, engines.store, in_use
        self._listener, self._talk, self._lang = listener, talk, talk.wording.code
        self.model = engines.by_accuracy()[0]
        self._fetching: subprocess.Popen[str] | None = None

    async def offer(self) -> None:
        """Once on each machine. No answer is a yes."""
        talk = self._talk
        if self._store.wish(self.model) is not None or not self._is_possible():
            return
        question = talk.wording.line("engines.accurate_offer", gigabytes=self.model.megabytes / 1000)
        answers, timeout = talk.answers(Word.YES, Word.NO), talk.time_limit(OFFER_S)
        chosen = await talk.offer(Choose(question=question, answers=answers, timeout=timeout, manner=Manner.OPTIONAL))
        wanted = chosen is None or chosen.value is Word.YES
        try:
            self._store.record_wish(self.model, wanted)
        except ModelError as error:
            talk.speak(talk.wording.explain(error))
            return
        talk.say("engines.accurate_accepted" if wanted else "engines.accurate_declined", engine=self.model.engine)
        self.start_if_wanted()

    def start_if_wanted(self) -> None:
        if self._fetching or not self._store.wish(self.model) or not self._is_possible():
            return
        command = [sys.executable, "-P", "-m", "companion", "models", "fetch", self.model.name, "--lang", self._lang]
        self._fetching = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8"
        )
        with suppress(psutil.Error):
            psutil.Process(self._fetching.pid).nice(LOWEST_PRIORITY)

    def take_over(self) -> None:
        if self._fetching is None or self._fetching.poll() is None:
            return
        told, self._fetching = self._fetching.communicate()[1], None
        best = self._engines.installed("auto")
        if best and best != self._in_use:
            self._listener.change_recogniser(lambda: self._engines.load(best))
            self._talk.channels.unknown_words = lambda _: []
            self._talk.say("engines.accurate_arrived")
        else:
            notify(told.strip().rpartition("\n")[2])
            self._talk.say("engines.accurate_unusable" if self._store.find(self.model) else "engines.accurate_delayed")

    def close(self) -> None:
        """What has arrived stays, and the next game goes on from there."""
        if self._fetching:
            self._fetching.kill()
            self._fetching.communicate()

    def _is_possible(self) -> bool:
        return not self._store.find(self.model) and has_memory_for(self.model) and self._store.has_room_for(self.model)
