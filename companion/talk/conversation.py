"""Says things and asks questions. Commands that may come at any moment are dealt with here, out of the asker's way."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any

from companion.errors import EXPLAINED
from companion.settings import QUICKEST_RATE, SLOWEST_RATE, Settings, save_settings
from companion.talk.attention import Leaving, Pace, Wait
from companion.talk.channels import Channels
from companion.talk.phrasebook import Phrasebook
from companion.talk.prompt import SILENCE, Choice, Prompt, Reply
from companion.wording import Wording
from speech.listener import Trouble
from speech.voice.tones import Tone

IDLE_S = 30.0  # then a reminder, and after as long again the game pauses
READING_S = 3.0
RATE_STEP = 25
MOST_REPROMPTS = 2  # a chatty room should not be told "non ho capito" all evening


class Conversation:
    def __init__(self, channels: Channels, wording: Wording, settings: Settings) -> None:
        self.channels, self.wording, self.settings = channels, wording, settings
        self.emit = channels.emit
        self.pace = Pace(settings.patience, settings.screen_reader, self._meaning_of_key, self._on_trouble)
        self.commands: dict[str, Callable[[Reply], None]] = {
            "repeat": lambda _: self._repeat(),
            "help": lambda _: self._help(),
            "pause": lambda _: self._pause(),
            "quit": lambda reply: self._quit(reply),
            "faster": lambda _: self._change_rate(RATE_STEP),
            "slower": lambda _: self._change_rate(-RATE_STEP),
            "hush": lambda _: channels.speaker.hush() if channels.speaker else None,
        }
        self.more_phrases: dict[str, list[str]] = {}  # for commands: ways of saying them with a player's or card's name
        self.in_mid_turn = False
        self.on_key: Callable[[], None] = lambda: None
        self._numbers = count(1)
        self.prompt = Prompt()
        self._recent: list[str] = []
        self._secret_on_screen = False
        self._troubles_told: set[str] = set()

    @property
    def has_voice(self) -> bool:
        return self.channels.speaker is not None and not self.settings.screen_reader

    def say(self, key: str, /, **values: object) -> None:
        self.speak(self.wording.line(key, **values))

    def speak(self, text: str, secret: bool = False, picture: str = "", local: bool = False) -> None:
        """A `secret` is for everyone's ears now, but is not repeated and does not stay on the screen.

        A `local` line is for the room, and not for whoever may be watching over the network.
        """
        extras = {"secret": secret, "picture": picture, "local": local}
        self.emit("say", text=text, **{name: value for name, value in extras.items() if value})
        self._recent += [] if secret or local else [text]
        self._secret_on_screen |= secret
        if self.channels.speaker:
            self.pace.own_sound = True
            self.channels.speaker.say(text)

    def tone(self, name: Tone) -> None:
        """Tones leave the microphone open: no detector takes them for a voice, and a player may be carrying on."""
        self.emit("tone", name=name)
        if self.channels.speaker:
            self.channels.speaker.sound(name)

    def conceal(self, reading_s: float = READING_S) -> None:
        """Takes secrets off the screens, once there has been time to hear or read them."""
        if self._secret_on_screen:
            self.rest(0 if self.has_voice else reading_s * (self.settings.timers or 10))
        self._secret_on_screen = False
        self.emit("conceal")

    def rest(self, seconds: float) -> None:
        """Waits for the voice and then a little longer, taking commands meanwhile."""
        self.ask(Prompt(timeout=seconds, optional=True, quiet=True))

    def use_screen_reader(self) -> None:
        self.settings, self.pace.push_to_talk = self.settings.overridden(screen_reader=True), True
        if self.channels.speaker:
            self.channels.speaker.drop_voice()
        if self.channels.screen:
            self.channels.screen.redraws, self.channels.screen = False, None

    def time_limit(self, seconds: float) -> float | None:
        return seconds * self.settings.timers or None

    def choose(self, question: str, *meanings: str, **prompt: Any) -> Reply:
        """`prompt` sets other fields of the Prompt."""
        answers, choices = self.wording.phrases(*meanings), self.choices(*meanings)
        return self.ask(Prompt(question, answers=answers, choices=choices, **prompt))

    def choices(self, *meanings: str, seat: int | None = None) -> tuple[Choice, ...]:
        keys = self.wording.section("keys")
        labels = {meaning: phrases[0] for meaning, phrases in self.wording.phrases(*meanings).items()}
        return tuple(Choice(label, meaning, seat, keys.get(meaning, "")) for meaning, label in labels.items())

    def numbered(self, prompt: Prompt) -> Prompt:
        """Asking a numbered prompt again keeps its taps valid, as a race needs."""
        return prompt if prompt.number else replace(prompt, number=next(self._numbers))

    def confirm(self, key: str, /, **values: object) -> bool:
        return self.choose(self.wording.line(key, **values), "yes", "no").meaning == "yes"

    def ask(self, prompt: Prompt, so_far: str = "") -> Reply:
        """Returns an answer, free speech if the prompt takes it, or SILENCE if it has a timeout.

        `so_far` is what the same speaker has already said in this turn; the reply's text includes it.
        """
        prompt = self.numbered(prompt)
        if prompt.question:
            self.speak(prompt.question)
        takes_speech, silences, reprompts = prompt.closing_silence is not None, 0, 0
        hands_free = self.channels.ear is not None and not self.pace.push_to_talk
        idles = hands_free and prompt.timeout is None and not prompt.optional
        waiting = replace(prompt, timeout=self.time_limit(IDLE_S * self.pace.patience)) if idles else prompt
        own = self.wording.phrases("finished") if takes_speech else {}
        commands = self.wording.phrases(*self.commands)
        book = Phrasebook(self.wording.language, prompt.answers, own, commands, self.more_phrases)
        while True:
            self.prompt = prompt
            reply = Wait(self.channels, self.pace, waiting, book, so_far).reply()
            if reply.meaning is None and reply.live and reply.utterance and reply.utterance.near_misses:
                if prompt.race:
                    return reply
                phrase = reply.utterance.near_misses[-1].phrase
                matters = not takes_speech and not prompt.ambient and prompt.accepts(book.meaning(phrase))
                is_yes_or_no = book.meaning(phrase) in ("yes", "no", "valid", "invalid")
                if matters and not is_yes_or_no and self.confirm("talk.did_you_say", phrase=phrase):
                    reply = replace(reply, text=phrase, meaning=book.meaning(phrase))
            interrupted = reply.meaning and reply.live and not prompt.accepts(reply.meaning)
            if interrupted and takes_speech and not book.meaning(reply.text, spoken=True):
                so_far, reply = f"{so_far} {reply.text}".strip(), replace(reply, text="")
            self.in_mid_turn = bool(so_far) and not prompt.optional
            if reply.meaning == "finished" and (so_far or prompt.optional):
                return Reply(so_far, None if so_far else SILENCE, finished=True)
            if prompt.accepts(reply.meaning) or (takes_speech and reply.meaning is None):
                self._note(prompt, reply)
                return replace(reply, text=f"{so_far} {reply.text}".strip(), earlier=so_far)
            if reply.meaning == SILENCE and not idles:
                return reply
            if reply.meaning in self.commands:
                self.commands[reply.meaning](reply)
                self._after_command(prompt)
            elif reply.meaning == SILENCE:
                self._after_silence(silences := silences + 1)
            elif reply.meaning == "too_long":
                self.say("talk.too_long")
            elif reply.meaning is None and prompt.optional and self.channels.script:
                if not prompt.ambient:
                    self.channels.script.put_back()
                return Reply(meaning=SILENCE)
            elif reply.meaning is None and not prompt.quiet and (not reply.live or reprompts < MOST_REPROMPTS):
                reprompts += 1
                self.speak(f"{self.wording.line('talk.not_understood')} {self._how_to_answer()}".strip())

    def _how_to_answer(self) -> str:
        labels = [choice.label for choice in self.prompt.choices_for(None)]
        return self.prompt.help or (self.wording.line("talk.help_now", answers=labels) if labels else "")

    def _note(self, prompt: Prompt, reply: Reply) -> None:
        self._recent = []
        if reply.text and not (prompt.private and reply.utterance is None):
            spoken = reply.utterance is not None
            self.emit("heard", player=prompt.player, text=reply.text, spoken=spoken, secret=prompt.secret)

    def _after_command(self, prompt: Prompt) -> None:
        if prompt.secret and self._secret_on_screen:
            self.conceal()

    def _after_silence(self, times: int) -> None:
        if times % 2:
            self.say("talk.still_listening")
        else:
            self._pause()

    def _repeat(self) -> None:
        lines, self._recent = list(dict.fromkeys(self._recent))[-4:], []
        for line in lines or [self.prompt.question or self.wording.line("talk.nothing_to_repeat")]:
            self.speak(line)

    def _help(self) -> None:
        recent, phrases, keys = self._recent[:], self.wording.phrases(*self.commands), self.wording.section("keys")
        if how := self._how_to_answer():
            self.speak(how)
        self.say("talk.help", commands=[ways[0] for ways in phrases.values()])
        if self.channels.keyboard:
            names = self.wording.section("key_names")
            named = {keys[m]: ways[0] for m, ways in (phrases | self.wording.phrases("finished")).items()}
            named |= {key: c.label for key, c in self.prompt.keyed_choices(None).items() if c.seat is None}
            described = [
                self.wording.line("talk.key", key=names.get(key, key.upper()), phrase=phrase)
                for key, phrase in named.items()
            ]
            self.emit("say", text=self.wording.line("talk.help_keys", keys=", ".join(described)))
        self._recent = recent

    def _pause(self) -> None:
        prompt, recent = self.prompt, self._recent[:]
        self.say("talk.paused")
        answers = self.wording.phrases("resume", "quit")
        self.prompt = waiting = self.numbered(Prompt(answers=answers, choices=self.choices(*answers), optional=True))
        book = Phrasebook(self.wording.language, answers)
        while (reply := Wait(self.channels, self.pace, waiting, book).reply()).meaning not in ("resume", "pause"):
            if reply.meaning == "quit" or (reply.meaning == SILENCE and self.channels.script):
                raise Leaving
        self.say("talk.resumed")
        self.prompt, self._recent = (
            prompt,
            [line for line in recent if line != self.wording.line("talk.still_listening")],
        )
        self._repeat()

    def _quit(self, reply: Reply) -> None:
        """A misheard word must not end the evening, so a spoken one is checked."""
        prompt = self.prompt
        if (
            not reply.live
            or prompt.question == self.wording.line("talk.really_quit")
            or self.confirm("talk.really_quit")
        ):
            raise Leaving
        self.prompt = prompt
        self._repeat()

    def _change_rate(self, step: int) -> None:
        rate = min(max(self.settings.rate + step, SLOWEST_RATE), QUICKEST_RATE)
        self.settings = self.settings.overridden(rate=rate)
        if self.channels.speaker:
            self.channels.speaker.words_per_minute = rate
        self.emit("rate", rate=rate)
        self.say("talk.rate", rate=rate)
        try:
            save_settings(rate=rate)
        except EXPLAINED as error:
            self.speak(self.wording.explain(error))

    def _meaning_of_key(self, key: str) -> str | None:
        self.on_key()
        if choice := self.prompt.keyed_choices(self.prompt.seat).get(key):
            return choice.meaning
        keys = self.wording.section("keys")
        return next((meaning for meaning in (*self.commands, "finished") if keys[meaning] == key), None)

    def _on_trouble(self, trouble: Trouble) -> None:
        if trouble.fatal:
            self.channels.ear = None
        if trouble.error.reason == "recogniser_failed" or trouble.error.reason not in self._troubles_told:
            self._troubles_told.add(trouble.error.reason)
            self.speak(self.wording.explain(trouble.error))
        if trouble.fatal:
            self.say("talk.typing_instead")
            if not self.channels.keyboard and not self.channels.pages:
                raise Leaving
