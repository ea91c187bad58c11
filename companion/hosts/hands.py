"""Tells a player about their own cards without the others learning them, when there is a way to."""

from companion.saving.setup import Setup
from companion.talk.conversation import Conversation
from rules.contract import Seat


class Hands:
    def __init__(self, talk: Conversation, setup: Setup) -> None:
        self._talk, self._channels, self._setup = talk, talk.channels, setup
        self._on_screen = False
        # Alone with bots there is nobody to hide from.
        shared = sum(not player.bot for player in setup.players) > 1 and (
            talk.channels.screen or talk.channels.headphones
        )
        self.secret = not setup.open_hands and not setup.real and bool(talk.channels.pages or shared)
        talk.on_key = self.hide

    def explain(self) -> None:
        channels = self._channels
        way = "page" if channels.pages else "headphones" if channels.headphones else "screen"
        self._talk.say(f"hands.{way if self.secret else 'open'}")

    def tell(self, seat: Seat, text: str) -> None:
        channels = self._channels
        if not self.secret:
            return self._talk.speak(text)
        if channels.pages:
            channels.pages.whisper(seat, text)  # kept for a page that joins later
            if channels.pages.has_seat(seat):
                return None
        if channels.headphones:
            channels.headphones.say(text)
        elif channels.screen:
            channels.screen.show_privately(text)
            self._on_screen = True
        elif channels.pages:
            self._talk.say("hands.join_first", name=self._setup.players[seat].name)

    def offer(self, seat: Seat, text: str) -> None:
        """Like `tell`, but unasked: a shared screen or headphones wait until that player presses a key."""
        if not self.is_shared_by(seat):
            self.tell(seat, text)

    def hand_over(self, seat: Seat, text: str) -> None:
        """For cards that a player must see before play can go on."""
        if self.is_shared_by(seat):
            self.hide()
            self._talk.choose(
                self._talk.wording.line("hands.come_and_look", name=self._setup.players[seat].name), "ready"
            )
        self.tell(seat, text)

    def take_back(self, seat: Seat) -> None:
        if self.is_shared_by(seat):
            self._talk.choose(self._talk.wording.line("hands.when_seen"), "ready")
            self.hide()

    def is_shared_by(self, seat: Seat) -> bool:
        channels = self._channels
        has_page = channels.pages is not None and channels.pages.has_seat(seat)
        return self.secret and not has_page and bool(channels.screen or channels.headphones)

    def hide(self) -> None:
        if self._on_screen and self._channels.screen:
            self._channels.screen.clear()
        self._on_screen = False
