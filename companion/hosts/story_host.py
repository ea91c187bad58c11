"""What the storytelling games share: hearing a piece, reading it back, correcting it, and telling one for a bot."""

from companion.hosts.card_host import CardHost
from companion.hosts.host import Rewound
from companion.saving.history import Game, History
from companion.talk.conversation import Conversation
from companion.talk.prompt import Prompt
from rules.cards import Card
from rules.contract import Event, Seat
from rules.story import Amend, Amended, Story, Told, stories_in
from speech.judge import names
from speech.turn_ending import closing_silence

NO_SECOND_CHANCE = 1.55  # without a verdict to carry on after, a turn waits this much longer before it ends


class StoryHost(CardHost[Game]):
    story_is_secret = False

    def __init__(self, talk: Conversation, history: History[Game]) -> None:
        super().__init__(talk, history)
        self.commands |= {"read_back": lambda _: self._read_back(), "correct": lambda _: self._correct()}

    def open_story(self) -> Story:
        stories = stories_in(self.history.events(this_game_only=True))
        return stories[-1][0] if stories and not (self.story_is_secret and self.state.winners is None) else ()

    def mentions(self, text: str, card: Card) -> bool:
        return any(names(self.wording.language, text, name) for name in self.deck.picture(card).names)

    def silence_after_piece(self, text: str, card: Card) -> float:
        return closing_silence(self.wording.language, text, self.mentions(text, card))

    def hear_piece(self, question: str, seat: Seat, card: Card) -> str:
        prompt = Prompt(
            question,
            self.name_of(seat),
            seat,
            closing_silence=lambda text: self.silence_after_piece(text, card) * NO_SECOND_CHANCE,
            hints=(card.name,) if card.name else (),
            help=self.wording.line("story.how"),
            secret=self.story_is_secret,
        )
        return self.talk.ask(prompt).text

    def invitation(self, opens: bool, concludes: bool) -> str:
        kind = ("whole" if opens else "conclude") if concludes else "open" if opens else "continue"
        return self.wording.line(f"story.{kind}")

    def bot_piece(self, card: Card, opens: bool, concludes: bool = False) -> str:
        has_article = card.joker or self.deck.picture(card).article
        called = self.called(card) if has_article else self.wording.line("bots.without_article", name=card.name)
        sentences = self.wording.section("bots")["opening" if opens else "ending" if concludes else "middle"]
        told = sum(isinstance(event, Told) and self.is_bot(event.piece.seat) for event in self.history.events())
        return self.wording.format(sentences[(self.setup.seed + told) % len(sentences)], card=called)

    def recap(self, event: Event) -> str:
        if isinstance(event, Amended) and not self.story_is_secret:
            return self.wording.line("story.amended", text=event.text.rstrip("."))
        if not isinstance(event, Told):
            return super().recap(event)
        key = "story.added" if self.story_is_secret else "story.told"
        return self.wording.line(key, name=self.name_of(event.piece.seat), text=event.piece.text.rstrip("."))

    def announce(self, event: Event) -> None:
        if isinstance(event, Told) and self.is_bot(event.piece.seat):
            self.talk.speak(event.piece.text, secret=self.story_is_secret)
        elif isinstance(event, Told) and event.piece.text and not self.mentions(event.piece.text, event.piece.card):
            # It may be chatter or a mishearing, and would otherwise stay in the story unnoticed.
            self.talk.speak(
                self.wording.line("story.understood", text=event.piece.text.rstrip(".")), secret=self.story_is_secret
            )
        elif isinstance(event, Amended):
            self.talk.speak(
                self.wording.line("story.amended", text=event.text.rstrip(".")), secret=self.story_is_secret
            )
        else:
            super().announce(event)

    def _latest_story(self) -> Story:
        """Empty, and said so, when it may not be looked at."""
        stories = stories_in(self.history.events(this_game_only=True))
        if not stories:
            self.talk.say("story.nothing_yet")
        elif self.story_is_secret and self.talk.in_mid_turn:
            self.talk.say("story.not_in_mid_turn")
        else:
            return stories[-1][0]
        return ()

    def _read_back(self) -> None:
        for piece in self._latest_story()[-1:]:
            line = self.wording.line("story.newest", text=piece.text.rstrip(".") or self.called(piece.card))
            self.talk.speak(line, secret=self.story_is_secret)

    def _correct(self) -> None:
        """The newest piece that a person told: bots answer too soon for anyone to speak first."""
        story = self._latest_story()
        for back, piece in enumerate(reversed(story)):
            if not self.is_bot(piece.seat):
                question = self.wording.line("story.say_it_again", name=self.name_of(piece.seat))
                self.play(Amend(self.hear_piece(question, piece.seat, piece.card), back))
                raise Rewound
        if story:
            self.talk.say("refusals.not_now")
