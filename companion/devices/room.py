"""Opens the devices that one run needs, does without those that are missing, and closes them all again.

It works from any thread. Signals are the command line's business.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from companion import log
from companion.devices.consent import Audience, audience_here
from companion.devices.provisioning.engine_table import ENGINES
from companion.devices.provisioning.engines import Engines
from companion.devices.provisioning.upgrade import RecogniserUpgrade, VoiceUpgrade
from companion.devices.provisioning.voices import lacks_a_good_voice, open_voice
from companion.devices.scripts import AudioScript, TextScript, reading
from companion.devices.terminal.displays import JsonLines, Terminal, is_watched
from companion.devices.terminal.standard_input import follow_lines, input_lines
from companion.dialogue.channels import Channels, Display
from companion.dialogue.dialogue import Dialogue
from companion.dialogue.inbox import Inbox
from companion.dialogue.inputs import VoiceTrouble
from companion.errors import EXPLAINED, Problem
from companion.language.intents.model import intent_model
from companion.prompts.replies import Leaving
from companion.settings import Settings
from companion.wording import Wording
from speech.audio.devices import look_for_new_devices
from speech.audio.echo.playback import Playback
from speech.audio.echo.source import EchoFreeSource
from speech.audio.echo.steady_loudspeaker import SteadyLoudspeaker
from speech.audio.files import recordings_in
from speech.audio.loudspeaker import Loudspeaker
from speech.audio.microphone import Microphone, SoundSource
from speech.errors import SpeechError
from speech.language.meaning import word_table
from speech.listening.listener import Listener
from speech.recognition.protocol import Recogniser
from speech.voice.speaker import Speaker

GREETING_FIRST_S = 1.0  # loading a model would slow the first word down, and there is time while it is spoken
WRONG_SETTINGS = ("no_such_device", "several_devices")

Attachment = Callable[[Dialogue], AbstractContextManager[object]]


@dataclass(frozen=True)
class Wishes:
    text: bool = False
    audio: Path | None = None
    mute: bool = False
    json: bool = False
    listens: bool = True  # false at a table of bots
    is_exercise: bool = False  # what is read out must be heard whole, and no faint voice may be left out
    shows_everything: bool = False  # for a recorded game, where nobody has a story to remember
    display: Display | None = None  # in place of the terminal, whose keyboard is then left alone too
    has_page: bool = False
    attachments: Sequence[Attachment] = ()  # what a front end adds for as long as the room is open, such as pages


@contextmanager
def open_room(settings: Settings, wishes: Wishes) -> Iterator[Dialogue]:
    """Leaving ends the block quietly."""
    if wishes.text and wishes.audio:
        raise Problem("text_or_audio")
    channels = Channels(Inbox())
    dialogue, notices = Dialogue(channels, Wording(settings.lang), settings), list[str]()
    with ExitStack() as closing, suppress(Leaving):
        redraws = _open_screen(dialogue, wishes)
        is_live = wishes.listens and not wishes.text and not wishes.audio
        playback = Playback() if is_live and not wishes.mute and not settings.screen_reader else None
        if not wishes.mute:
            _open_voices(dialogue, playback, closing, notices)
        script: AudioScript | TextScript | None = None
        if wishes.audio:
            script = _recordings(dialogue, wishes.audio)
        elif is_live:
            _open_ear(dialogue, playback, wishes, closing, notices)
        if channels.ear and channels.speaker and lacks_a_good_voice(settings):
            _add_upgrade(dialogue, VoiceUpgrade(dialogue), closing)
        for attach in wishes.attachments:
            closing.enter_context(attach(dialogue))
        if not wishes.audio and not wishes.display:
            script = _open_standard_input(dialogue, wishes, redraws, closing)
        channels.script = script
        is_unwatched = script is not None and (wishes.json or not is_watched())
        if not channels.pages and (is_unwatched or (wishes.mute and not wishes.listens)):
            channels.inbox.may_skip = lambda: script is None or not script.is_awaited
        for notice in notices:
            dialogue.speak(notice)
        yield dialogue


def _open_screen(dialogue: Dialogue, wishes: Wishes) -> bool:
    """True if it is a terminal whose lines may be taken back."""
    if wishes.display or wishes.json:
        dialogue.channels.displays.append(wishes.display or JsonLines())
        return False
    redraws = is_watched() and not dialogue.settings.screen_reader
    terminal = Terminal(dialogue.wording, redraws, wishes.shows_everything)
    dialogue.channels.displays.append(terminal)
    if redraws and _has_terminal() and not wishes.audio:
        dialogue.channels.screen = terminal
    return redraws


def _open_voices(dialogue: Dialogue, playback: Playback | None, closing: ExitStack, notices: list[str]) -> None:
    settings, channels = dialogue.settings, dialogue.channels

    def speaker(device: str, has_voice: bool, record: Playback | None = None) -> Speaker:
        output = SteadyLoudspeaker(device or None, record) if record else Loudspeaker(device or None)
        if isinstance(output, SteadyLoudspeaker):
            closing.callback(output.close)
        voice = open_voice(settings) if has_voice else None
        opened = Speaker(voice, output, settings.rate, lambda error: channels.inbox.put(VoiceTrouble(error)), record)
        closing.callback(opened.close)
        return opened

    try:
        # Either the screen reader speaks or the program does, never both.
        channels.speaker = speaker(settings.loudspeaker, has_voice=not settings.screen_reader, record=playback)
        channels.headphones = speaker(settings.headphones, has_voice=True) if settings.headphones else None
    except SpeechError as error:
        if error.reason not in ("no_loudspeaker", "no_portaudio", "no_sound_server"):
            raise
        log.fault(error)
        notices.append(dialogue.wording.explain(SpeechError("no_loudspeaker")))


def _recordings(dialogue: Dialogue, folder: Path) -> AudioScript:
    files, engines = recordings_in(folder), Engines(dialogue.wording)
    model = engines.provide(dialogue.settings.engine)
    return AudioScript(files, lambda: engines.load(model), dialogue.channels.inbox, dialogue.wording)


def _open_ear(
    dialogue: Dialogue, playback: Playback | None, wishes: Wishes, closing: ExitStack, notices: list[str]
) -> None:
    settings, wording, is_exercise = dialogue.settings, dialogue.wording, wishes.is_exercise
    engines = Engines(wording, audience=Audience.PAGE if wishes.display else audience_here(wishes.has_page))

    def open_microphone() -> SoundSource:
        opened = Microphone(settings.microphone or None)
        return EchoFreeSource(opened, playback) if playback else opened

    def reopen_microphone() -> SoundSource:
        look_for_new_devices()
        return open_microphone()

    try:
        if not any(map(engines.store.find, engines.by_accuracy(settings.engine))):
            Microphone(settings.microphone or None).close()  # no download for a machine that cannot listen
        model = engines.provide(settings.engine)
        microphone = open_microphone()
    except EXPLAINED as error:
        if error.reason in WRONG_SETTINGS:
            raise
        log.fault(error)
        notices += [wording.explain(error), wording.line("talk.typing_instead")]
        return

    def load() -> Recogniser:
        if dialogue.channels.speaker:
            dialogue.channels.speaker.has_begun.wait(GREETING_FIRST_S)
        recogniser = engines.load(model)
        word_table(wording.language).warm_up()
        intent_model(wording.language)
        return recogniser

    dialogue.channels.ear = listener = Listener(
        microphone,
        load,
        wording.language,
        dialogue.channels.inbox.put,
        playback=playback,
        players_only=not is_exercise,
        reopen=reopen_microphone,
    )
    listener.cancels_echo &= not is_exercise and not settings.take_turns
    closing.callback(listener.close)
    if ENGINES[model.engine].has_fixed_vocabulary:
        dialogue.channels.unknown_words = listener.unknown_words
    if settings.engine == "auto":
        _add_upgrade(dialogue, RecogniserUpgrade(engines, model, listener, dialogue), closing)


def _add_upgrade(dialogue: Dialogue, upgrade: RecogniserUpgrade | VoiceUpgrade, closing: ExitStack) -> None:
    dialogue.channels.upgrades.append(upgrade)
    closing.callback(upgrade.close)
    upgrade.start_if_wanted()


def _open_standard_input(dialogue: Dialogue, wishes: Wishes, redraws: bool, closing: ExitStack) -> TextScript | None:
    channels = dialogue.channels
    if _has_terminal() and not wishes.text:
        # Imported here, since only a person at a terminal should wait for the line editor to load.
        from prompt_toolkit.input import create_input

        from companion.devices.terminal.keyboard import Keyboard

        channels.keyboard = keyboard = Keyboard(channels.inbox, create_input(), redraws)
        closing.enter_context(keyboard.reading())
    elif wishes.text or (wishes.listens and not channels.has_people):
        return reading(input_lines(), channels.inbox)
    elif wishes.listens:
        follow_lines(channels.inbox)
    return None


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
