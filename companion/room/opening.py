"""Opens the devices that one run needs, does without those that are missing, and closes them all again."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.errors import EXPLAINED, Problem
from companion.room.engine_table import ENGINES
from companion.room.engines import Engines
from companion.room.upgrade import Upgrade
from companion.settings import Settings
from companion.talk.attention import Leaving
from companion.talk.channels import Channels
from companion.talk.conversation import Conversation
from companion.talk.displays import JsonLines, Terminal
from companion.talk.inbox import Inbox, Stop
from companion.talk.keyboard import Keyboard, follow_lines, input_lines
from companion.talk.scripts import AudioScript, TextScript
from companion.wording import Wording
from speech.audio import recordings_in
from speech.engines import Recogniser
from speech.errors import SpeechError
from speech.language.meaning import word_table
from speech.listener import Listener, Trouble
from speech.microphone import Microphone
from speech.voice import Synthesiser
from speech.voice.loudspeaker import Loudspeaker
from speech.voice.piper_voice import PiperVoice
from speech.voice.speaker import Speaker
from speech.voice.system_voice import SystemVoice

GREETING_FIRST_S = 1.0  # loading a model would slow the first word down, and there is time while it is spoken


@dataclass(frozen=True)
class Wishes:
    text: bool = False
    audio: Path | None = None
    mute: bool = False
    json: bool = False
    listens: bool = True  # false at a table of bots
    web: bool = False
    lan: bool = False
    port: int = 0
    shows_everything: bool = False  # for a recorded game, where nobody has a story to remember


@contextmanager
def open_room(settings: Settings, wishes: Wishes) -> Iterator[Conversation]:
    """Leaving ends the block quietly."""
    wording, channels = Wording(settings.lang), Channels(Inbox())
    talk, notices = Conversation(channels, wording, settings), list[str]()
    if wishes.text and wishes.audio:
        raise Problem("text_or_audio")
    with ExitStack() as closing, suppress(Leaving):
        signal.signal(signal.SIGTERM, _leave)
        _open_screen(talk, wishes)
        if not wishes.mute:
            _open_voices(talk, closing, notices)
        if wishes.audio:
            files, engines = recordings_in(wishes.audio), Engines(wording)
            model = engines.provide(settings.engine)
            channels.script = AudioScript(files, lambda: engines.load(model), wording.language, channels.inbox)
        elif wishes.listens and not wishes.text:
            _open_ear(talk, closing, notices)
        if wishes.web:
            from companion.web.serving import open_pages

            channels.pages = closing.enter_context(open_pages(talk, wishes.lan, wishes.port))
        if not wishes.audio:
            _open_keyboard(talk, wishes, closing)
        unwatched = channels.script is not None and (wishes.json or not sys.stdout.isatty())
        channels.hurried = not channels.pages and (unwatched or (wishes.mute and not wishes.listens))
        for stopping in (signal.SIGTERM, signal.SIGINT):
            closing.callback(signal.signal, stopping, signal.signal(stopping, lambda *_: channels.inbox.put(Stop())))
        for notice in notices:
            talk.speak(notice)
        yield talk


def open_voice(settings: Settings) -> Synthesiser:
    return PiperVoice(Path(settings.voice)) if settings.voice else SystemVoice(settings.lang)


def _leave(*_: object) -> None:
    raise SystemExit(0)


def _open_screen(talk: Conversation, wishes: Wishes) -> None:
    redraws = sys.stdout.isatty() and not talk.settings.screen_reader and not wishes.json
    terminal = Terminal(talk.wording, redraws, wishes.shows_everything)
    talk.channels.displays.append(JsonLines() if wishes.json else terminal)
    talk.channels.screen = terminal if redraws and sys.stdin.isatty() and not wishes.audio else None


def _open_voices(talk: Conversation, closing: ExitStack, notices: list[str]) -> None:
    settings, channels = talk.settings, talk.channels

    def speaker(device: str, has_voice: bool) -> Speaker:
        output = Loudspeaker(device or None)
        voice = open_voice(settings) if has_voice else None
        opened = Speaker(voice, output, settings.rate, lambda error: channels.inbox.put(Trouble(error, fatal=False)))
        closing.callback(opened.close)
        return opened

    try:
        # Either the screen reader speaks or the program does, never both.
        channels.speaker = speaker(settings.loudspeaker, has_voice=not settings.screen_reader)
        channels.headphones = speaker(settings.headphones, has_voice=True) if settings.headphones else None
    except SpeechError as error:
        if error.reason not in ("no_loudspeaker", "no_portaudio", "no_sound_server"):
            raise
        notices.append(talk.wording.explain(SpeechError("no_loudspeaker")))


def _open_ear(talk: Conversation, closing: ExitStack, notices: list[str]) -> None:
    settings, wording, engines = talk.settings, talk.wording, Engines(talk.wording)
    try:
        Microphone(settings.microphone or None).close()  # no download for a machine that cannot listen
        model = engines.provide(settings.engine)
        microphone = Microphone(settings.microphone or None)
    except EXPLAINED as error:
        if error.reason in ("no_such_device", "several_devices"):
            raise
        notices += [wording.explain(error), wording.line("talk.typing_instead")]
        return

    def load() -> Recogniser:
        if talk.channels.speaker:
            talk.channels.speaker.has_begun.wait(GREETING_FIRST_S)
        recogniser = engines.load(model)
        word_table(wording.language).warm_up()
        return recogniser

    talk.channels.ear = listener = Listener(microphone, load, wording.language, talk.channels.inbox.put)
    closing.callback(listener.close)
    if ENGINES[model.engine].has_fixed_vocabulary:
        talk.channels.unknown_words = listener.unknown_words
    if settings.engine == "auto":
        talk.channels.better_ear = upgrade = Upgrade(engines, model, listener, talk)
        closing.callback(upgrade.close)
        upgrade.start_if_wanted()


def _open_keyboard(talk: Conversation, wishes: Wishes, closing: ExitStack) -> None:
    channels = talk.channels
    if sys.stdin is not None and sys.stdin.isatty() and not wishes.text:
        channels.keyboard = Keyboard(channels.inbox)
        closing.enter_context(channels.keyboard.reading())
    elif wishes.text or (wishes.listens and not channels.ear and not channels.pages):
        channels.script = TextScript(input_lines(), channels.inbox)
    elif wishes.listens:
        follow_lines(channels.inbox)
