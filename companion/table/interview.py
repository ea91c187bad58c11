"""Asks for whatever the command line left open: the game, the players, and the cards on the table."""

from dataclasses import replace

from companion.dialogue.conversation import Conversation
from companion.dialogue.meanings import Word
from companion.dialogue.prompts import Answer, Button, Choose, Dictate
from companion.errors import Problem
from companion.games import GAMES
from companion.saving.setup import Setup
from companion.table.seating import check_setup, names_in, seated
from speech.turn_ending import UNFINISHED_S, hangs

AFTER_A_NAME_S = 2.2  # people look round the table between names
DECK_SIZES = range(4, 300)


async def complete(talk: Conversation, draft: Setup) -> Setup:
    """A draft has an empty game or no players where they are still to be asked for."""
    setup, asks_names = replace(draft, game=draft.game or await _game(talk)), not draft.players
    while True:
        try:
            if not setup.players:
                setup = replace(setup, players=seated(await _names(talk), 0, talk.wording))
            setup = _with_enough_bots(talk, setup)
            check_setup(setup, talk.wording)
            if asks_names and setup.referee == "ask":
                setup = await _confirmed(talk, setup)
            if setup.players:
                return await _with_cardboard_counted(talk, setup)
        except Problem as problem:
            if problem.reason == "deck_too_small" and not asks_names:
                raise
            talk.speak(talk.wording.explain(problem))
            setup, asks_names = replace(setup, players=()), True


async def _with_cardboard_counted(talk: Conversation, setup: Setup) -> Setup:
    """Cardboard from a deck that the program has never seen has no known colours or size."""
    if not setup.real or setup.unknown_deck_size or setup.referee == "auto" or GAMES[setup.game].has_own_deck:
        return setup
    if await talk.confirm("interview.our_deck", count=len(setup.deck.cards)):
        return setup
    line, spelled = talk.wording.line, talk.wording.language.numerals.spelled
    answers = [Answer(size, str(size), [spelled(str(size))]) for size in DECK_SIZES]
    prompt = Choose(
        question=line("interview.how_many_cards"), answers=answers, help=line("interview.a_number"), typed=True
    )
    setup = replace(setup, unknown_deck_size=await talk.choose(prompt))
    check_setup(setup, talk.wording)
    return setup


async def _game(talk: Conversation) -> str:
    names = {name: game.names(talk.wording) for name, game in GAMES.items()}
    answers = [Answer(name, name, ways, Button(ways[0], picture=GAMES[name].emoji)) for name, ways in names.items()]
    question = talk.wording.line("interview.which_game", games=[ways[0] for ways in names.values()])
    return await talk.choose(Choose(question=question, answers=answers))


async def _names(talk: Conversation) -> list[str]:
    wording = talk.wording
    prompt = Dictate[None](
        question=wording.line("interview.who_plays"),
        help=wording.line("interview.how_names"),
        closing_silence=lambda text: UNFINISHED_S / 2 if hangs(wording.language, text) else AFTER_A_NAME_S,
        typed=True,
    )
    said = await talk.hear(prompt)
    return names_in(said.text, wording, spoken=said.utterance is not None)


def _with_enough_bots(talk: Conversation, setup: Setup) -> Setup:
    lacking = GAMES[setup.game].seats[0] - len(setup.players)
    return _with_more_bots(talk, setup, lacking) if lacking > 0 and setup.players and not setup.real else setup


def _with_more_bots(talk: Conversation, setup: Setup, more: int) -> Setup:
    people = tuple(player for player in setup.players if not player.bot)
    everybody = seated([player.name for player in people], len(setup.players) - len(people) + more, talk.wording)
    return replace(setup, players=people + everybody[len(people) :])


async def _confirmed(talk: Conversation, setup: Setup) -> Setup:
    """Comes back without players if their names were misheard."""
    wording = talk.wording
    while True:
        wishes = _wishes(talk, setup)
        answers: list[Answer[str]] = [*talk.answers(Word.YES, Word.NO)]
        answers += [Answer(wish, wish, wording.ways(wish), Button(wording.ways(wish)[0])) for wish in wishes]
        names = [
            wording.line("interview.bot", name=player.name) if player.bot else player.name for player in setup.players
        ]
        wish = await talk.choose(Choose(question=wording.line("interview.these_players", names=names), answers=answers))
        if isinstance(wish, Word):
            return setup if wish is Word.YES else replace(setup, players=())
        talk.say(f"wishes.{wish}")
        setup = wishes[wish]


def _wishes(talk: Conversation, setup: Setup) -> dict[str, Setup]:
    """What may still be asked for, with the setup that each gives."""
    game, wishes = GAMES[setup.game], {}
    if not setup.real and len(setup.players) < game.seats[-1]:
        wishes["add_bot"] = _with_more_bots(talk, setup, 1)
    if not setup.real and not any(player.bot for player in setup.players):
        wishes["real_cards"] = replace(setup, cards="real")
    for option in game.options:
        if option.wish and not option.of(setup) and option.applies(setup):
            wishes[option.wish] = option.set_in(setup, True)
    return wishes
