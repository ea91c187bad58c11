"""How long the floor waits, and why. The silence that ends a turn is `turn_ending`'s to say."""

ECHO_TAIL_S = 0.17  # after the tone, which itself covers most of the voice's echo
SETTLING_S = 0.1  # before the announcement, so that whoever begins on it is never taken for having begun too soon
AFTER_UTTERANCE_S = 0.25
LONGEST_REACH_BACK_S = 1.5  # an unannounced question takes speech that began this long before it
AFTER_CALL_S, AFTER_KEY_S = 0.5, 0.4  # in a race, another player may follow
FOR_NEXT_PHRASE_S = 3.0  # when it has begun already, and is still to be decoded
AFTER_CHATTER_S = 0.5  # a time limit never runs out straight after somebody's words
NUDGE_S = 5.5
NOTICED_WITHIN_S = 0.55  # so an ear that opens under the voice reaches this far back
TAKE_UP_S = 0.7  # after talk that the voice stopped for in vain
REMIND_S = 1.3  # longer than what ends a finished turn, which needs no reminder
BOUNCE_S = 0.6  # the same key again this soon is one press, though the next question is already up
CALM_S = 1.5  # with no tap, after a race
WHILE_TYPING_S = 10.0  # no time limit runs out this soon after a keystroke
LONGEST_TURN_S = 900.0
LONGEST_SESSION_S = 60.0  # then listening for calls starts afresh at a pause, so that nothing piles up
AFTER_HUSH_S = 0.6  # "aspetta" may be how a turn begins
