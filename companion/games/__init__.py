"""The games. Each folder has one: its description, host, bot and wording. A new game is one more line here."""

from companion.games import annaotto, continua, due_mazzi, pizza, poker, ricorda
from companion.games.kit.description import Game
from companion.wording import add_source

GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.name] = game
    add_source(lambda code: [game.wording(code)])


register(ricorda.GAME)
register(continua.GAME)
register(poker.GAME)
register(due_mazzi.GAME)
register(pizza.GAME)
register(annaotto.GAME)
