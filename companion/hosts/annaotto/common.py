"""What both ANNAOTTO hosts say and listen for: faces, special cards, places and challenges."""

from abc import abstractmethod
from typing import TypeVar

from companion.hosts.annaotto.move_phrases import MovePhrases
from companion.hosts.host import Host, Look
from companion.saving.history import History
from companion.talk.conversation import Conversation
from companion.talk.prompt import Choice, Prompt, Reply
from rules.annaotto.boxed import Boxed
from rules.annaotto.faces import SPECIALS, WILD, Face
from rules.annaotto.game import Annaotto
from rules.annaotto.moves import Finished
from rules.contract import Event, GameOver

AnyAnnaotto = TypeVar("AnyAnnaotto", bound=Annaotto | Boxed)
# Plain shapes, which take the colour of their card. An emoji star would always be yellow.
SHAPES = {"star": "★", "moon": "☾", "heart": "♥\ufe0e", "triangle": "▲"}


class AnnaottoHost(Host[AnyAnnaotto]):
    name, emoji = "annaotto", "🌈"

    def __init__(self, talk: Conversation, history: History[AnyAnnaotto]) -> None:
        super().__init__(talk, history)
        names = [player.name for player in self.setup.players]
        self.phrases = MovePhrases(names, self.wording)
        self.specials = self.wording.section("specials")
        self.commands |= {"challenge": self.answer_challenge, "explain": self._explain}
        forms = self.wording.section("annaotto_words")
        talk.more_phrases = {
            "challenge": [form.format(name=name) for form in forms["challenges"] for name in names],
            "explain": [form.format(card=ways[0]) for form in forms["questions"] for ways in self.specials.values()],
        }

    @abstractmethod
    def answer_challenge(self, reply: Reply) -> None: ...

    def vocabulary(self) -> list[str]:
        names = [*self.specials.values(), *self.wording.section("designs").values()]
        return [ways[0] for ways in names] + self.names_of(self.people)

    def label(self, face: Face) -> str:
        if face.special == WILD:
            return str(self.specials[WILD][0])
        design = self.wording.section("designs")[face.design][0]
        is_feminine = face.design in self.wording.section("annaotto_words")["feminine"]
        plain = self.line("face", design=design, colour=self.wording.section("colours")[face.colour][is_feminine])
        return f"{self.specials[face.special][0]} {plain}" if face.special else plain

    def look(self, card: Face) -> Look:
        about = self.wording.line(f"special_effects.{card.special}") if card.special else self.line("plain_card")
        badge = self.specials[card.special][0] if card.special else ""
        emoji, shape = self.emoji * (card.special == WILD), SHAPES.get(card.design, "")
        return Look(self.label(card), card.colour, emoji, description=about, badge=badge, shape=shape)

    def scores_line(self) -> str:
        places = [
            self.line(
                "place", place=self.wording.section("annaotto_words")["places"][number], names=self.names_of(seats)
            )
            for number, seats in enumerate(self.state.places)
        ]
        return " ".join(places) or self.line("nobody_out")

    def line_for(self, event: Event) -> str:
        if isinstance(event, Finished) and self.setup.house.placings:
            place = self.wording.section("annaotto_words")["places"][event.place - 1]
            return self.line("finished", name=self.name_of(event.seat), place=place)
        if isinstance(event, GameOver) and self.setup.house.placings:
            return f"{super().line_for(event)} {self.scores_line()}"
        return super().line_for(event)

    def _explain(self, reply: Reply) -> None:
        special = next(iter(self.phrases.specials_in(reply.text)), None)
        if special is None:
            choices = tuple(Choice(self.specials[special][0], special) for special in SPECIALS)
            special = self.talk.ask(Prompt(self.line("which_special"), answers=self.specials, choices=choices)).meaning
        self.talk.say(f"special_effects.{special}")
