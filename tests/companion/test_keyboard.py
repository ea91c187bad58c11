"""Keys at a terminal whose microphone is listening, where a letter is a command."""

from contextlib import contextmanager
from types import SimpleNamespace

from prompt_toolkit.input import create_pipe_input

from companion.devices.terminal.keyboard import Keyboard
from companion.dialogue.inbox import Inbox
from companion.dialogue.inputs import Key, Typed, Typing
from companion.prompts import Dictate
from companion.prompts.wanted import AnyWords


@contextmanager
def keyboard_in_a_turn():
    with create_pipe_input() as terminal:
        keyboard = Keyboard(inbox := Inbox(), terminal, redraws=False)
        keyboard.offer(SimpleNamespace(prompt=Dictate(wanted=AnyWords())), can_listen=True)

        def after(keys, until):
            terminal.send_text(keys)
            found = [inbox.take(inbox.now() + 30)]
            while found[-1] and not isinstance(found[-1], until):
                found.append(inbox.take(inbox.now() + 30))
            return found

        with keyboard.reading():
            yield keyboard, after


def test_a_lone_letter_is_a_key_and_a_sentence_presses_none():
    with keyboard_in_a_turn() as (_, after):
        assert after("u", until=Key)[-1].key == "u"
        begun = after("Un giorno", until=Typing)
        ended = after(" piovve\r", until=Typed)
        assert {item.key for item in begun + ended if isinstance(item, Key)} == {"escape"}
        assert ended[-1].text == "Un giorno piovve"


def test_the_up_arrow_brings_back_a_sentence_that_was_not_used():
    with keyboard_in_a_turn() as (keyboard, after):
        keyboard.hand_back("Un divano russava")
        after("\x1b[A", until=Typing)
        assert after(" forte\r", until=Typed)[-1].text == "Un divano russava forte"
