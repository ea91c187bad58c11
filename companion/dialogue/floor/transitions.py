"""Every transition of the floor. A signal takes each row that has the voice's or the ear's state, from the top."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.dialogue.floor import asking, endings, hearing, race, voice
from companion.dialogue.floor.signals import Signal
from companion.dialogue.floor.state import ON_HOLD, EarState, FloorStep, Timer, VoiceState

ASKING, HELD, HELD_AT_END, COUNTING_DOWN, QUIET, REMINDING, REMINDER_HELD = VoiceState
SHUT, OPEN, HEARING, PRESS_WAITS = EarState
ALWAYS = tuple(EarState)


class Transition(NamedTuple):
    signal: Signal | Timer
    states: tuple[VoiceState | EarState, ...]
    action: Callable[[FloorStep, Any], None] | None
    then: VoiceState | EarState | None  # None to stay


# fmt: off
_ROWS: list[Any] = [
    # On                    in                                do                          and go to
    # Putting the question.
    (Signal.ASKED,          ALWAYS,                           asking.begin,               None),
    (Signal.NOTHING_TO_SAY, (ASKING, COUNTING_DOWN),          asking.open_at_once,        QUIET),
    (Signal.VOICE_ENDED,    (ASKING, COUNTING_DOWN),          asking.open_after_voice,    QUIET),
    (Signal.VOICE_ENDED,    (HELD,),                          asking.open_after_voice,    HELD_AT_END),
    (Signal.LAST_LINE,      ALWAYS,                           asking.note_last_line,      None),
    (Signal.LAST_LINE,      (COUNTING_DOWN,),                 race.open_early,            None),
    (Signal.PUSH,           (SHUT,),                          asking.begin_anew,          OPEN),
    (Signal.PUSH,           (QUIET,),                         None,                       ASKING),
    (Timer.ANNOUNCE,        ALWAYS,                           asking.announce,            None),
    (Timer.TIMEOUT,         ALWAYS,                           asking.time_out,            None),
    (Signal.TYPING,         ALWAYS,                           asking.wait_for_typist,     None),
    # Speech over the voice. It is held at once, and the words then decide.
    (Signal.TALKED_OVER,    (ASKING,),                        voice.hold,                 HELD),
    (Signal.TALKED_OVER,    (REMINDING,),                     voice.hold,                 REMINDER_HELD),
    (Signal.WORDS,          (ASKING, HELD),                   voice.give_way,             ASKING),
    (Signal.WORDS,          (HELD_AT_END,),                   voice.give_way,             QUIET),
    (Signal.WORDS,          (REMINDER_HELD,),                 voice.give_way,             REMINDING),
    (Signal.WORDS,          (QUIET, REMINDING),               voice.plan_reminder,        None),
    (Signal.CHATTER,        (QUIET, REMINDING),               voice.plan_reminder,        None),
    (Signal.CHATTER,        (ASKING, *ON_HOLD),               voice.plan_to_take_up,      None),
    (Timer.TAKE_UP,         (HELD,),                          voice.release,              ASKING),
    (Timer.TAKE_UP,         (HELD_AT_END,),                   voice.release,              QUIET),
    (Timer.TAKE_UP,         (REMINDER_HELD,),                 voice.release,              REMINDING),
    (Timer.TAKE_UP,         (OPEN,),                          hearing.forget_chatter,     None),
    (Timer.REMIND,          (ASKING,),                        voice.put_off_reminder,     None),
    (Timer.REMIND,          (QUIET, REMINDING),               voice.remind,               REMINDING),
    (Signal.CUT_IN,         (ASKING, HELD, COUNTING_DOWN),    voice.hush,                 None),
    # Following the microphone. A voice holds the turn open, and its words say how much silence ends it.
    (Signal.PHRASE_BEGAN,   ALWAYS,                           hearing.follow_phrase,      None),
    (Signal.PHRASE_BEGAN,   (OPEN,),                          None,                       HEARING),
    (Signal.WORDS,          ALWAYS,                           hearing.keep_words,         None),
    (Signal.CHATTER,        ALWAYS,                           hearing.let_go,             None),
    (Signal.SILENCE,        (OPEN, HEARING),                  hearing.time_silence,       OPEN),
    (Signal.NEXT_PHRASE,    (OPEN, HEARING),                  hearing.time_silence,       HEARING),
    (Signal.SILENCE,        (PRESS_WAITS,),                   endings.end_turn,           None),
    (Signal.NEXT_PHRASE,    (PRESS_WAITS,),                   endings.end_turn,           None),
    (Signal.BACKGROUND,     (OPEN, HEARING),                  hearing.forget_words,       OPEN),
    (Signal.BACKGROUND,     (PRESS_WAITS,),                   hearing.forget_words,       None),
    (Signal.BACKGROUND,     ON_HOLD,                          voice.plan_to_take_up,      None),
    (Timer.NUDGE,           ALWAYS,                           hearing.nudge,              None),
    (Timer.END,             ALWAYS,                           endings.end_turn,           None),
    (Timer.LIMIT,           ALWAYS,                           endings.cut_turn_off,       None),
    # Keys, taps, lines and recordings.
    (Signal.PRESS,          (SHUT, OPEN),                     endings.end_with_press,     None),
    (Signal.PRESS,          (HEARING, PRESS_WAITS),           hearing.keep_press,         PRESS_WAITS),
    (Signal.URGENT_PRESS,   ALWAYS,                           endings.end_with_press,     None),
    (Signal.CLAIM,          ALWAYS,                           race.claim,                 None),
    (Signal.LINE,           ALWAYS,                           endings.end_with_line,      None),
    (Signal.OTHER_LINE,     ALWAYS,                           endings.end_with_other_line, None),
    (Signal.BLANK,          (SHUT, OPEN),                     endings.end_blank,          None),
    # Interruptions, which take nothing away.
    (Signal.FAULT,          ALWAYS,                           endings.take_fault,         None),
    (Signal.BROKEN_OFF,     ALWAYS,                           endings.end,                None),
    (Signal.LEAVE,          ALWAYS,                           endings.leave,              None),
]
# fmt: on
TRANSITIONS = [Transition(*row) for row in _ROWS]
