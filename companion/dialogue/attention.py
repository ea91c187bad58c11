"""Runs the floor: feeds it inputs and the time, and carries out its effects on the devices."""

from collections.abc import Callable

from companion.dialogue import events
from companion.dialogue.channels import Channels
from companion.dialogue.floor import effects
from companion.dialogue.floor.machine import advance
from companion.dialogue.floor.state import Ask, Floor, Spoke, Tick
from companion.dialogue.inputs import Input, Key, Quiet
from companion.dialogue.replies import Commanded
from speech.errors import SpeechError


class Attention:
    def __init__(self, channels: Channels, notice: Callable[[SpeechError], None]) -> None:
        self._channels, self._notice = channels, notice
        self._floor = Floor()
        self.on_key: Callable[[], None] = lambda: None

    def note_own_speech(self) -> None:
        self._advance(Spoke(), lambda _: None)

    def wait(self, ask: Ask, answer_aside: Callable[[Commanded], None]) -> effects.Done:
        done = self._advance(ask, answer_aside)
        while done is None:
            item = self._channels.inbox.take(self._floor.next_timer)
            if isinstance(item, Key):
                self.on_key()
            done = self._advance(item or Tick(), answer_aside)
        if self._channels.script:
            self._channels.script.invite(None)
        return done

    def _advance(
        self, item: Input | Ask | Spoke | Tick, answer_aside: Callable[[Commanded], None]
    ) -> effects.Done | None:
        self._floor, wanted = advance(self._floor, item, self._channels.inbox.now())
        for effect in wanted:
            if isinstance(effect, effects.Done):
                return effect
            if isinstance(effect, effects.Aside):
                answer_aside(effect.commanded)
            else:
                self._carry_out(effect)
        return None

    def _carry_out(self, effect: effects.Effect) -> None:
        channels, inbox = self._channels, self._channels.inbox
        match effect:
            case effects.Show(question, is_open):
                inbox.question = question.number
                if channels.pages:
                    channels.pages.offer(question, is_open)
                if channels.keyboard:
                    channels.keyboard.offer(question, can_listen=channels.ear is not None)
            case effects.Announce(player, microphone):
                channels.emit(events.Listening(player, microphone))
            case effects.Invite(question) if channels.script:
                channels.script.invite(question)
            case effects.Listen(session, expectation, since) if channels.ear:
                channels.ear.listen(session, expectation, since)
            case effects.StopListening() if channels.ear:
                channels.ear.stop()
            case effects.AwaitQuiet(session) if channels.speaker:
                channels.speaker.when_quiet(lambda since: inbox.put(Quiet(session, since + inbox.skipped_s)))
            case effects.Sound(tone) if channels.speaker:
                channels.speaker.sound(tone)
            case effects.Hush() if channels.speaker:
                channels.speaker.hush()
            case effects.Notice(error):
                self._notice(error)
