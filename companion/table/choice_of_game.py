"""Choosing a game, by its name or by what it is like."""

from companion.games import GAMES
from companion.language.details import best_described
from companion.language.slots import Lexicon
from companion.prompts import Answer, Button
from companion.wording import Wording


def game_answers(wording: Wording) -> list[Answer[str]]:
    answers = []
    for name, game in GAMES.items():
        ways, description = game.names(wording), " ".join(wording.section(game.section).get("about", []))
        button, about = Button(ways[0], picture=game.emoji), {"as": "game", "game": name}
        answers.append(Answer(name, name, ways, button, about, description=description))
    return answers


def game_named(text: str, wording: Wording) -> str:
    return Lexicon(wording.language, {name: game.names(wording) for name, game in GAMES.items()}).chosen(text) or ""


def game_in(text: str, wording: Wording) -> str:
    """Empty if the words pick none."""
    descriptions = {answer.value: answer.description for answer in game_answers(wording)}
    return game_named(text, wording) or best_described(wording.language, text, descriptions) or ""
