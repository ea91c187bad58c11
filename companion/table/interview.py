"""Asks for whatever the command line left open: the game, the players, and the cards on the table."""

from dataclasses import replace

from companion.errors import Problem
from companion.hosts import HOSTS
from companion.saving.setup import Setup
from companion.table.seating import check_setup, names_in, seated
from companion.talk.conversation import Conversation
from companion.talk.prompt import Choice, Prompt
from speech.turn_ending import UNFINISHED_S, hangs

AFTER_A_NAME_S = 2.2  # people look round the table between names
MOST_CARDS = 300


def complete(talk: Conversation, draft: Setup) -> Setup:
    """A draft has an empty game or no players where they are still to be asked for."""
    setup, asks_names = replace(draft, game=draft.game or _game(talk)), not draft.players
    while True:
        try:
            if not setup.players:
                setup = replace(setup, players=seated(_names(talk), 0, talk.wording))
            setup = _with_enough_bots(talk, setup)
            check_setup(setup, talk.wording)
            if not asks_names or setup.referee == "auto" or (setup := _confirmed(talk, setup)).players:
                return setup
        except Problem as problem:
            if problem.reason == "deck_too_small" and not asks_names:
                raise
            talk.speak(talk.wording.explain(problem))
            setup, asks_names = replace(setup, players=()), True


def with_cardboard_counted(talk: Conversation, setup: Setup) -> Setup:
    """Cardboard from a deck that the program has never seen has no known colours or size."""
    if not setup.real or setup.unknown_deck_size or setup.referee == "auto" or setup.game == "annaotto":
        return setup
    if talk.confirm("interview.our_deck", count=len(setup.deck.cards)):
        return setup
    language = talk.wording.language
    numbers = {
        str(number): [" ".join(word.written for word in language.words(str(number)))] for number in range(4, MOST_CARDS)
    }
    prompt = Prompt(
        talk.wording.line("interview.how_many_cards"),
        answers=numbers,
        help=talk.wording.line("interview.a_number"),
        typing=True,
    )
    setup = replace(setup, unknown_deck_size=int(str(talk.ask(prompt).meaning)))
    check_setup(setup, talk.wording)
    return setup


def _game(talk: Conversation) -> str:
    answers = {name: talk.wording.section("game_names")[name] for name in HOSTS}
    choices = tuple(Choice(answers[name][0], name, picture=host.emoji) for name, host in HOSTS.items())
    question = talk.wording.line("interview.which_game", games=[choice.label for choice in choices])
    return str(talk.ask(Prompt(question, answers=answers, choices=choices)).meaning)


def _names(talk: Conversation) -> list[str]:
    wording = talk.wording
    prompt = Prompt(
        wording.line("interview.who_plays"),
        help=wording.line("interview.how_names"),
        closing_silence=lambda text: UNFINISHED_S / 2 if hangs(wording.language, text) else AFTER_A_NAME_S,
        typing=True,
    )
    reply = talk.ask(prompt)
    return names_in(reply.text, wording, spoken=reply.utterance is not None)


def _with_enough_bots(talk: Conversation, setup: Setup) -> Setup:
    lacking = HOSTS[setup.game].table_sizes[0] - len(setup.players)
    return _with_more_bots(talk, setup, lacking) if lacking > 0 and setup.players and not setup.real else setup


def _with_more_bots(talk: Conversation, setup: Setup, more: int) -> Setup:
    people = tuple(player for player in setup.players if not player.bot)
    everybody = seated([player.name for player in people], len(setup.players) - len(people) + more, talk.wording)
    return replace(setup, players=people + everybody[len(people) :])


def _confirmed(talk: Conversation, setup: Setup) -> Setup:
    """Comes back without players if their names were misheard."""
    while True:
        wishes = {
            "add_bot": not setup.real and len(setup.players) < HOSTS[setup.game].table_sizes[-1],
            "real_cards": not setup.real and not any(player.bot for player in setup.players),
            "easy": setup.game == "ricorda" and not setup.visible_row,
            "together": setup.game == "ricorda" and not setup.cooperative,
            "open_hands": HOSTS[setup.game].has_hands and not setup.open_hands and not setup.real,
            "untimed": setup.game in ("pizza", "annaotto") and not setup.untimed,
        }
        names = [talk.wording.line("interview.bot", name=p.name) if p.bot else p.name for p in setup.players]
        question = talk.wording.line("interview.these_players", names=names)
        wish = talk.choose(question, "yes", "no", *(wish for wish, offered in wishes.items() if offered)).meaning
        if wish in ("yes", "no"):
            return setup if wish == "yes" else replace(setup, players=())
        talk.say(f"interview.{wish}")
        setup = {
            "add_bot": _with_more_bots(talk, setup, 1),
            "real_cards": replace(setup, cards="real"),
            "easy": replace(setup, visible_row=True),
            "together": replace(setup, cooperative=True),
            "open_hands": replace(setup, open_hands=True),
            "untimed": replace(setup, untimed=True),
        }[str(wish)]
