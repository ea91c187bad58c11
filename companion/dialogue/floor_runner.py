"""Runs the floor: feeds it inputs and the time, and carries out its effects on the devices."""

from collections.abc import Callable

from companion.dialogue.channels import Channels
from companion.dialogue.floor import effects
from companion.dialogue.floor.machine import advance
from companion.dialogue.floor.state import Ask, Floor, Spoke, Tick
from companion.dialogue.inputs import Input, Key, LastLine, Quiet
from companion.prompts import events
from companion.prompts.replies import Commanded, Source
from speech.errors import SpeechError
from speech.listening.reports import Paused
from speech.voice.speaker import Line, Speaker


class Attention:
    def __init__(self, channels: Channels, notice: Callable[[SpeechError], None]) -> None:
        self._channels, self._notice = channels, notice
        self._floor = Floor()
        self.on_key: Callable[[], None] = lambda: None
        self._essential: dict[tuple[str, float], Line] = {}  # by text and pitch, since the last answer
        self._cut: list[tuple[str, float]] = []

    def speak(self, text: str, pitch: float = 1.0, is_essential: bool = False, pace: float = 1.0) -> None:
        if speaker := self._channels.speaker:
            self._advance(Spoke(), lambda _: None)
            self._cut = [cut for cut in self._cut if cut[0] != text]
            line = speaker.say(text, pitch, pace)
            if is_essential:
                self._essential[text, pitch] = line

    def say_what_was_cut(self) -> None:
        for text, pitch in self._cut:
            self.speak(text, pitch, is_essential=True)

    def forget_what_was_cut(self) -> None:
        self._essential, self._cut = {}, []

    def wait(self, ask: Ask, answer_aside: Callable[[Commanded], None]) -> effects.Done:
        done = self._advance(ask, answer_aside)
        while done is None:
            item = self._channels.inbox.take(self._floor.next_timer)
            if isinstance(item, Key):
                self.on_key()
            if isinstance(item, Paused) and item.tag == self._floor.session:
                self._channels.on_words(item.utterance.text)
            done = self._advance(item or Tick(), answer_aside)
        if self._channels.script:
            self._channels.script.invite(None)
        if self._channels.speaker:
            self._channels.speaker.release()
        if self._channels.ear and done.spoken:
            self._channels.ear.note_player()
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
            case effects.LetGo(words):
                channels.emit(events.Understood(words, "aside"))
            case effects.HandBack(typed) if typed.stamp.source is Source.PAGE and channels.pages:
                channels.pages.hand_back(typed.stamp.seat, typed.text)
            case effects.HandBack(typed) if channels.keyboard:
                channels.keyboard.hand_back(typed.text)
            case effects.Notice(error):
                self._notice(error)
            case _ if channels.speaker:
                self._steer_voice(channels.speaker, effect)

    def _steer_voice(self, speaker: Speaker, effect: effects.Effect) -> None:
        inbox = self._channels.inbox
        match effect:
            case effects.AwaitQuiet(session):
                speaker.when_quiet(lambda since: inbox.put(Quiet(session, since + inbox.skipped_s)))
            case effects.AwaitLastLine(session):
                speaker.when_last_line_begins(lambda since: inbox.put(LastLine(session, since)))
            case effects.Sound(tone):
                speaker.sound(tone)
            case effects.Hold():
                speaker.hold()
            case effects.Release():
                speaker.release()
            case effects.GiveWay():
                self._cut += [said for said, line in self._essential.items() if line.sentences_left]
                self._essential = {}
                speaker.hush()
            case effects.Remind():
                self._essential |= {said: speaker.say(*said) for said in self._cut}
                self._cut = []
            case effects.Hush():
                self.forget_what_was_cut()
                speaker.hush()
