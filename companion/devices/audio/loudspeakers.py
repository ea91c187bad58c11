"""Gives a dialogue its loudspeaker and its headphones."""

from contextlib import ExitStack

from companion import log
from companion.devices.audio.transport import Transport
from companion.dialogue.dialogue import Dialogue
from companion.dialogue.inputs import VoiceTrouble
from speech.audio.echo.playback import Playback
from speech.errors import SpeechError
from speech.voice.speaker import Speaker

NO_OUTPUT = ("no_loudspeaker", "no_portaudio", "no_sound_server")


def open_loudspeakers(
    dialogue: Dialogue, transport: Transport, playback: Playback | None, closing: ExitStack
) -> list[str]:
    """Returns what to tell the table if it must do without."""
    settings, channels = dialogue.settings, dialogue.channels

    def speaker(device: str, has_voice: bool, record: Playback | None = None) -> Speaker:
        output = closing.enter_context(transport.loudspeaker(device, record))
        voice = transport.voice(settings) if has_voice else None
        opened = Speaker(voice, output, settings.rate, lambda error: channels.inbox.put(VoiceTrouble(error)), record)
        closing.callback(opened.close)
        return opened

    try:
        # Either the screen reader speaks or the program does, never both.
        channels.speaker = speaker(settings.loudspeaker, has_voice=not settings.screen_reader, record=playback)
        channels.headphones = speaker(settings.headphones, has_voice=True) if settings.headphones else None
    except SpeechError as error:
        if error.reason not in NO_OUTPUT:
            raise
        log.fault(error)
        return [dialogue.wording.explain(SpeechError("no_loudspeaker"))]
    return []
